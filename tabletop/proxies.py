"""Behind a tunnel or a proxy: who is really asking, by which scheme, and what to change when it is wrong."""

import logging
from functools import cache
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import is_valid_path

from campaigns import addresses

logger = logging.getLogger(__name__)

HOME_SUFFIXES = (".localhost", ".local", ".lan", ".home.arpa", ".internal")
FORWARDED = ("x-forwarded-for", "x-forwarded-proto", "x-real-ip")


class Forwarded:
    """Gives a request that came by the public address that address's scheme and path, and its real sender."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        scope = scope | {"root_path": ""}  # Daphne lets any client name one, in a header
        if settings.PUBLIC_URL:
            scope |= _corrections(scope)
        if settings.PUBLIC_PATH:
            scope |= _under_path(scope)
        await self.application(scope, receive, send)


def site_path(path: str) -> str:
    """A request's path less the public address's, which a proxy may have taken off already."""
    prefix: str = settings.PUBLIC_PATH
    if not prefix or not f"{path}/".startswith(f"{prefix}/"):
        return path
    # The public path may be one of our own first words: /table/ID/ lacks it, and /table/table/ID/ has it.
    rest = path.removeprefix(prefix)
    return path if is_valid_path(path, "tabletop.urls") and not is_valid_path(rest, "tabletop.urls") else rest


def _under_path(scope: dict[str, Any]) -> dict[str, Any]:
    path = settings.PUBLIC_PATH + site_path(scope["path"])
    headers = [(name, value) for name, value in scope["headers"] if name != b"cookie"]
    # A browser may also hold cookies of our names for the whole site. It sends the most specific first,
    # and Django believes the last.
    cookies = b";".join(value for name, value in scope["headers"] if name == b"cookie").split(b";")
    headers.append((b"cookie", b";".join(reversed(cookies))))
    return {"path": path, "path_added": path != scope["path"], "headers": headers}


def lacks_path(request: HttpRequest) -> bool:
    """Is it a browser that came straight here without the public path, and so without its cookies?"""
    is_page = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
    by_name = request.META.get("HTTP_HOST", "").lower() == urlsplit(settings.PUBLIC_URL).netloc
    by_proxy = by_name or any(name in request.headers for name in FORWARDED)
    return is_page and not by_proxy and getattr(request, "scope", {}).get("path_added", False)


def _corrections(scope: dict[str, Any]) -> dict[str, Any]:
    def header(wanted: str) -> str:
        return ",".join(value.decode("latin1") for name, value in scope["headers"] if name == wanted.encode())

    public, peer = urlsplit(settings.PUBLIC_URL), (scope.get("client") or [""])[0]
    forwarded, corrections = any(map(header, FORWARDED)), dict[str, Any]()
    if forwarded and _is_proxy(peer, or_loopback=True):
        corrections["client"] = [_sender(peer, header("x-forwarded-for") or header("x-real-ip")), 0]
    elif forwarded:
        _warn_of_proxy()
    # X-Forwarded-Proto is not asked: a proxy behind a tunnel would say http.
    by_name = header("host").lower() == public.netloc or header("origin").lower() == settings.PUBLIC_URL
    if (corrections or by_name) and public.scheme == "https":
        corrections["scheme"] = "https" if scope["type"] == "http" else "wss"
    return corrections


def _is_proxy(host: str, or_loopback: bool = False) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return False
    address = getattr(address, "ipv4_mapped", None) or address
    named = any(address in network for network in settings.TRUSTED_PROXIES)
    return named or (or_loopback and address.is_loopback)


def _sender(peer: str, chain: str) -> str:
    """Each proxy adds whom it heard from. Whatever stands before the last stranger, that stranger wrote."""
    for hop in reversed(chain.split(",")):
        try:
            peer = str(ip_address(hop.strip()))
        except ValueError:
            break
        if not _is_proxy(peer):
            break
    return peer


@cache
def _warn_of_proxy() -> None:
    logger.warning(
        "A request came through a proxy that TABLETOP_TRUSTED_PROXIES does not name. If the proxy is yours, "
        "name its address there, or everyone behind it will share one set of rate limits."
    )


def wrong_host(request: HttpRequest) -> str:
    """The name that the request came by, if the server was not started for it."""
    host = request.META.get("HTTP_HOST", "")
    name = split_domain_port(host)[0]
    if _is_home_name(name) or name == urlsplit(settings.PUBLIC_URL).hostname:
        return ""
    # A home network may give this machine any name at all.
    on_network = not (settings.PUBLIC_URL or addresses.only_local())
    return "" if on_network and not any(name in request.headers for name in FORWARDED) else host


def _is_home_name(name: str) -> bool:
    try:
        ip_address(name.strip("[]"))
    except ValueError:
        return "." not in name or name.endswith(HOME_SUFFIXES)
    return True


def advice(origin: str) -> str:
    """For somebody who has reached the server at an address that it does not know."""
    change = f"restart Tabletop with --public-url {origin}"
    if address := settings.PUBLIC_URL + settings.PUBLIC_PATH:
        return f"This server's address is {address}, so go there. If it has moved, {change}"
    return f"Tabletop has not been told of this address. If you are its host, {change}"
