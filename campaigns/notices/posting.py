"""One request to a service, and how long to leave it alone after one that failed."""

import math
import random
import re
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cache
from typing import Any

import httpx
from django.utils import timezone
from django.utils.http import parse_http_date_safe

from campaigns.notices import hosts
from campaigns.notices.models import Destination

TIMEOUT_SECONDS = 10
FIRST_RETRY_SECONDS = 10
AFTER_429_SECONDS = 60  # when the service names no time
LONGEST_BACK_OFF_SECONDS = 3600
LONGEST_WAIT_SECONDS = 24 * 3600  # whatever a service names


class NotAllowed(Exception):
    """The host has taken this address out of the setting since it was stored."""


@cache
def _client() -> httpx.Client:
    agent = {"User-Agent": "Tabletop"}
    return httpx.Client(headers=agent, timeout=TIMEOUT_SECONDS, follow_redirects=False)


def post(service: re.Pattern[str], address: str, **request: Any) -> httpx.Response | None:
    """None if there was no answer. The error is dropped, since it may quote the address."""
    url = hosts.parsed(address)
    if url is None or not hosts.may_call(service, url):
        raise NotAllowed
    try:
        return _client().post(url, **request)
    except httpx.HTTPError:
        return None


def may_pass(response: httpx.Response) -> bool:
    """Is it a failure that a later try may not meet?"""
    return response.status_code in (408, 429) or response.is_server_error


def seconds_in(value: object) -> float:
    """A wait that a service named, or 0 if that is no number."""
    with suppress(ValueError):
        seconds = float(str(value))
        if math.isfinite(seconds):
            return min(max(seconds, 0), LONGEST_WAIT_SECONDS)
    return 0


def retry_after(response: httpx.Response | None) -> float:
    """The header holds either seconds or a date."""
    header = response.headers.get("Retry-After", "") if response else ""
    date = parse_http_date_safe(header)
    return seconds_in(date - timezone.now().timestamp() if date else header)


def after(seconds: float) -> datetime:
    return timezone.now() + timedelta(seconds=seconds)


def back_off(destination: Destination, response: httpx.Response | None, service: str) -> None:
    """Wait twice as long as the last time, and at least as long as the service asks."""
    first = AFTER_429_SECONDS if response and response.status_code == 429 else FIRST_RETRY_SECONDS
    doubled = min(first * 2 ** min(destination.failures, 10), LONGEST_BACK_OFF_SECONDS)
    # The random part keeps all that failed together from coming back together.
    seconds = max(retry_after(response), doubled * random.uniform(1, 1.25))
    problem = (
        f"{service} answered with error {response.status_code}." if response else f"{service} did not answer."
    )
    destination.change(due=after(seconds), failures=destination.failures + 1, problem=problem)


def delivered(destination: Destination, pause: float = 0, **progress: Any) -> None:
    destination.change(due=after(pause), delivered=timezone.now(), failures=0, problem="", **progress)
