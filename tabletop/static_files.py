"""Static files: under an address that names their version, so that a browser keeps them for a year.

`/static/VERSION/css/a+b.css` is `a.css` and `b.css` in one answer. Without a version, or with another, the
same files are served, to be checked each time.
"""

import base64
import gzip
import hashlib
import json
import re
from collections.abc import Awaitable, Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from django.utils.decorators import async_only_middleware

VERSIONED = re.compile(r"(?:v-[0-9a-f]{12}/)?(.*)", re.S)
STYLES = re.compile(r"css/((?:[a-z-]{1,30}\+){1,30}[a-z-]{1,30})\.css")
FOR_A_YEAR = "public, max-age=31536000, immutable"

View = Callable[[HttpRequest], Awaitable[HttpResponse]]


@cache
def import_map() -> str:
    """A game's script may import ours by their plain address, and must not get a second copy of each."""
    return json.dumps({"imports": {f"{settings.PLAIN_STATIC_URL}js/": f"{settings.STATIC_URL}js/"}})


@cache
def import_map_hash() -> str:
    """For the Content-Security-Policy, which lets no other script stand in a page."""
    return f"sha256-{base64.b64encode(hashlib.sha256(import_map().encode()).digest()).decode()}"


@async_only_middleware
def middleware(get_response: View) -> View:
    """There is no build step to compress them. Pages are left alone: they hold secrets beside users' text."""

    async def serve(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith(settings.PLAIN_STATIC_URL) or request.method not in ("GET", "HEAD"):
            return await get_response(request)
        name = VERSIONED.sub(r"\1", request.path.removeprefix(settings.PLAIN_STATIC_URL), 1)
        is_current = not settings.DEBUG and request.path.startswith(settings.STATIC_URL)
        request.path = request.path_info = settings.PLAIN_STATIC_URL + name
        response: Any = _joined_styles(name) or await get_response(request)
        if response.status_code == 200 and name.endswith((".js", ".css", ".svg")):
            response = await _compressed(request, response)
        if is_current and response.status_code in (200, 304):
            response["Cache-Control"] = FOR_A_YEAR
        return response

    return serve


def _joined_styles(name: str) -> HttpResponse | None:
    if not (found := STYLES.fullmatch(name)):
        return None
    files = [finders.find(f"css/{part}.css") for part in dict.fromkeys(found[1].split("+"))]
    if not all(files):
        return None
    headers = {"Content-Type": "text/css; charset=utf-8", "Cache-Control": "no-cache"}
    return HttpResponse(b"\n".join(Path(str(file)).read_bytes() for file in files), headers=headers)


async def _compressed(request: HttpRequest, response: Any) -> HttpResponse:
    patch_vary_headers(response, ["Accept-Encoding"])
    if request.method != "GET" or "gzip" not in request.headers.get("Accept-Encoding", ""):
        return response
    packed = _gzipped(
        b"".join([chunk async for chunk in response]) if response.streaming else response.content
    )
    return HttpResponse(
        packed, headers={**response.headers, "Content-Encoding": "gzip", "Content-Length": len(packed)}
    )


_gzipped = lru_cache(maxsize=512)(gzip.compress)
