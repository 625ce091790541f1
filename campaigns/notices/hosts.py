"""The only addresses that the server calls. They are judged as text, and nothing is looked up."""

import re
from contextlib import suppress

import httpx
from django.conf import settings

from campaigns.notices.models import MAX_ADDRESS

DISCORD = re.compile(r"((ptb|canary)\.)?discord(app)?\.com")
PUSH_SERVICES = re.compile(
    r"""fcm\.googleapis\.com | jmt17\.google\.com  # Chrome and its kin; Chromium
    | updates\.push\.services\.mozilla\.com
    | ([a-z0-9-]+\.)+ (push\.apple\.com | notify\.windows\.com)""",
    re.VERBOSE,
)


def parsed(address: str) -> httpx.URL | None:
    """Read by the library that will call it, so that the two cannot disagree about its host."""
    if len(address) <= MAX_ADDRESS and re.fullmatch(r"[!-~]+", address) and "\\" not in address:
        with suppress(httpx.InvalidURL, ValueError):
            url = httpx.URL(address)
            if url.scheme in ("https", "http") and url.host and not url.userinfo:
                return url
    return None


def origin(url: httpx.URL) -> str:
    return f"{url.scheme}://{url.netloc.decode()}"


def added() -> set[str]:
    """The origins in the host's setting. One with no scheme is https."""
    origins = set()
    for entry in filter(None, map(str.strip, settings.NOTICE_HOSTS)):
        url = parsed(entry if "://" in entry else f"https://{entry}")
        if url is None or url.raw_path != b"/" or "*" in entry:
            raise ValueError(f"TABLETOP_NOTICE_HOSTS must list hosts such as push.example.org, not {entry}")
        origins.add(origin(url))
    return origins


def belongs_to(service: re.Pattern[str], url: httpx.URL) -> bool:
    return url.scheme == "https" and url.port is None and bool(service.fullmatch(url.host))


def may_call(service: re.Pattern[str], url: httpx.URL) -> bool:
    return belongs_to(service, url) or origin(url) in added()
