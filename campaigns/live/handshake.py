"""Who is opening a socket."""

from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, parse_cookie

from accounts.bearer import bearer_of, token_in
from accounts.models import Token, digest_of
from campaigns.live.logins import Login
from rules.errors import Forbidden


def user_of(scope: Any) -> Any:
    """A bearer token needs no Origin, and its cookies are ignored. A cookie must come from our own pages."""
    headers = {name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]}
    if "authorization" in headers:
        if user := bearer_of(headers["authorization"]):
            return user
        raise Forbidden("That is not a token of this server.")
    if not is_ours(headers.get("origin", "").lower(), headers.get("host", "").lower()):
        raise Forbidden("A socket needs a token, or must be opened by one of this server's pages.")
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(_session_key(scope))
    return auth.get_user(request)


def _session_key(scope: Any) -> str:
    cookies = dict(scope["headers"]).get(b"cookie", b"").decode("latin1")
    return parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME, "")


def login_of(scope: Any, user: Any) -> Login | None:
    """If the socket came with a cookie."""
    return Login(user.pk, _session_key(scope), user.password) if user.pk and not token_of(scope) else None


def token_of(scope: Any) -> str:
    """The digest of the socket's token, if it came with one."""
    header = dict(scope["headers"]).get(b"authorization")
    return digest_of(token_in(header.decode("latin1"))) if header else ""


def check_token(digest: str) -> None:
    if digest and not Token.objects.filter(digest=digest).exists():
        raise Forbidden("That token has been revoked.")


def is_ours(origin: str, host: str) -> bool:
    if settings.PUBLIC_URL and origin == settings.PUBLIC_URL:
        return True
    return bool(host) and origin in (f"http://{host}", f"https://{host}")
