from datetime import datetime

from django.forms import BaseForm
from drf_spectacular.utils import extend_schema
from pydantic import BaseModel, Field
from rest_framework.exceptions import PermissionDenied, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import limits, passwords, tokens
from accounts.bearer import token_in, user_of
from accounts.forms import CLOSED, ChangeForm, SignUpForm
from accounts.models import Host, Token, digest_of
from accounts.open_view import OpenView
from rules.model import Model, parse


class NewAccount(BaseModel):
    username: str
    password: str


class IssuedToken(BaseModel):
    token: str


def _check_text(request: Request, shape: type[BaseModel]) -> None:
    """A Django form would take a number or a list, and make text of it."""
    for field in shape.model_fields:
        if not isinstance(request.data.get(field), str):
            raise ValidationError({field: [f"Give {field}, as text."]})


class Accounts(OpenView):
    @extend_schema(request=NewAccount, responses={201: IssuedToken})
    def post(self, request: Request) -> Response:
        """Make an account."""
        limits.SIGN_UPS.spend_for(request)
        if not Host.takes_sign_ups():
            raise PermissionDenied(CLOSED)
        _check_text(request, NewAccount)
        form = SignUpForm(request.data)
        if form.is_valid() and (user := form.save()):
            return Response({"token": Token.issue(user, "Made with the account")}, 201)
        raise _refusal(form)


def _refusal(form: BaseForm) -> ValidationError:
    return ValidationError({field: list(map(str, errors)) for field, errors in form.errors.items()})


class PasswordChange(BaseModel):
    old: str
    new: str = Field(description="From 8 to 1,000 characters.")


class PasswordChanged(Model):
    recovery_code: str = Field(description="It takes the place of the one before, and is shown this once.")


class Password(APIView):
    @extend_schema(request=PasswordChange, responses=PasswordChanged)
    def post(self, request: Request) -> Response:
        """Change your password. Every browser is logged out; tokens go on working until they are revoked."""
        limits.LOGINS.spend_for(request)
        _check_text(request, PasswordChange)
        form = ChangeForm(user_of(request), request.data)
        if not form.is_valid():
            raise _refusal(form)
        passwords.replace(form.user, form.cleaned_data["new"])
        return Response(PasswordChanged(recovery_code=passwords.new_recovery_code(form.user)).dump())


class ListedToken(Model):
    id: int
    name: str
    created: datetime
    current: bool = Field(description="This request came with it.")


class MadeToken(ListedToken):
    token: str = Field(description="It is shown this once.")


class MyTokens(Model):
    tokens: list[ListedToken]


def _listed(request: Request, token: Token) -> ListedToken:
    current = token.digest == digest_of(token_in(request.headers["Authorization"]))
    return ListedToken(id=token.pk, name=token.name, created=token.created, current=current)


class Tokens(APIView):
    @extend_schema(operation_id="tokens_list", responses=MyTokens)
    def get(self, request: Request) -> Response:
        """Your tokens, oldest first, without their secrets."""
        rows = user_of(request).tokens.order_by("pk")
        return Response(MyTokens(tokens=[_listed(request, token) for token in rows]).dump())

    @extend_schema(request=tokens.NewToken, responses={201: MadeToken})
    def post(self, request: Request) -> Response:
        """Make a token. It can do all that you can."""
        token, secret = tokens.make_token(user_of(request), parse(tokens.NewToken, request.data))
        return Response(MadeToken(**_listed(request, token).dump(), token=secret).dump(), 201)


class OneToken(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, number: int) -> Response:
        """Revoke the token with this `id`. Its sockets are closed with code 4403."""
        tokens.revoke_token(user_of(request), number)
        return Response(status=204)
