from drf_spectacular.utils import extend_schema
from pydantic import BaseModel
from rest_framework.exceptions import PermissionDenied, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import limits
from accounts.forms import CLOSED, SignUpForm
from accounts.models import Host, Token


class NewAccount(BaseModel):
    username: str
    password: str


class IssuedToken(BaseModel):
    token: str


class Accounts(APIView):
    authentication_classes = ()
    permission_classes = ()

    @extend_schema(request=NewAccount, responses={201: IssuedToken})
    def post(self, request: Request) -> Response:
        """Make an account."""
        limits.SIGN_UPS.spend_for(request)
        if not Host.takes_sign_ups():
            raise PermissionDenied(CLOSED)
        for field in NewAccount.model_fields:
            if not isinstance(request.data.get(field), str):
                raise ValidationError({field: [f"Give a {field}, as text."]})
        form = SignUpForm(request.data)
        if form.is_valid() and (user := form.save()):
            return Response({"token": Token.issue(user, "Made with the account")}, 201)
        raise ValidationError({field: list(map(str, errors)) for field, errors in form.errors.items()})
