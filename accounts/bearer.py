"""`Authorization: Bearer …`, for the API and for sockets."""

from typing import Any

from django.http import HttpRequest
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts.models import Token, User


def token_in(header: str) -> str:
    scheme, _, token = header.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def bearer_of(header: str) -> User | None:
    return Token.holder(token_in(header))


def user_of(request: HttpRequest | Request) -> User:
    """The user of a route that lets nobody else in."""
    assert isinstance(request.user, User)
    return request.user


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, None] | None:
        if not (header := request.headers.get("Authorization")):
            return None
        if user := bearer_of(header):
            return user, None
        raise AuthenticationFailed("That is not a token of this server. Send Authorization: Bearer TOKEN.")

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "bearer"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
