from datetime import datetime
from typing import Annotated

from drf_spectacular.utils import extend_schema
from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.bearer import token_in, user_of
from accounts.models import Token, digest_of
from rules.model import Model, parse
from tabletop.own_account import actions


class ListedToken(Model):
    id: int
    name: str
    created: datetime
    current: bool = Field(description="This request came with it.")


class MadeToken(ListedToken):
    token: str = Field(description="It is shown this once.")


class MyTokens(Model):
    tokens: list[ListedToken]


class Farewell(Model):
    password: Annotated[str, Field(max_length=1000, description="A guest has none, and sends it empty.")]


def _listed(request: Request, token: Token) -> ListedToken:
    current = token.digest == digest_of(token_in(request.headers["Authorization"]))
    return ListedToken(id=token.pk, name=token.name, created=token.created, current=current)


class Tokens(APIView):
    @extend_schema(operation_id="tokens_list", responses=MyTokens)
    def get(self, request: Request) -> Response:
        """Your tokens, oldest first, without their secrets."""
        tokens = user_of(request).tokens.order_by("pk")
        return Response(MyTokens(tokens=[_listed(request, token) for token in tokens]).dump())

    @extend_schema(request=actions.NewToken, responses={201: MadeToken})
    def post(self, request: Request) -> Response:
        """Make a token. It can do all that you can."""
        token, secret = actions.make_token(user_of(request), parse(actions.NewToken, request.data))
        return Response(MadeToken(**_listed(request, token).dump(), token=secret).dump(), 201)


class OneToken(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, number: int) -> Response:
        """Revoke the token with this `id`. Its sockets are closed with code 4403."""
        actions.revoke_token(user_of(request), number)
        return Response(status=204)


class DeleteAccount(APIView):
    @extend_schema(request=Farewell, responses={204: None})
    def post(self, request: Request) -> Response:
        """Delete your account for good. Campaigns that you made pass to a co-GM, or else are erased."""
        actions.delete_account(request, user_of(request), parse(Farewell, request.data).password)
        return Response(status=204)
