"""Rate limits: a bucket for each sender, kept in this process and, for some, in Redis too."""

import math
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import IPv6Address, IPv6Network

from django.conf import settings
from django.http import HttpRequest

from accounts import shared_counts

MAX_BUCKETS = 50_000


class RateLimited(Exception):
    def __init__(self, what: str, seconds: int) -> None:
        super().__init__(f"Too many {what}. Try again in {seconds} s.")
        self.seconds = seconds


@dataclass
class Limit:
    what: str
    burst: int
    per_minute: int
    shared: bool = False  # with Redis, all processes count it together
    _buckets: dict[object, tuple[float, float]] = field(default_factory=dict)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def spend(self, sender: object, cost: int = 1) -> None:
        if not settings.RATE_LIMITS:
            return
        now, per_second = time.monotonic(), self.per_minute / 60
        with self._lock:
            left, then = self._buckets.pop(sender, (self.burst, now))
            left = min(self.burst, left + (now - then) * per_second)
            self._buckets[sender] = (left - cost * (left >= cost), now)
            if len(self._buckets) > MAX_BUCKETS:
                del self._buckets[next(iter(self._buckets))]
        if left < cost:
            raise RateLimited(self.what, math.ceil((cost - left) / per_second))
        if self.shared and settings.REDIS_URL:
            key = f"{self.what}:{sender}"
            if seconds := shared_counts.wait_for(settings.REDIS_URL, key, self.burst, self.per_minute, cost):
                raise RateLimited(self.what, math.ceil(seconds))

    def spend_for(self, request: HttpRequest) -> None:
        self.spend(client_network(request.META.get("REMOTE_ADDR", "")))


def client_network(address: str) -> str:
    """Under IPv6 a home has a whole /64, and may send from any address in it."""
    with suppress(ValueError):
        parsed = IPv6Address(address)
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return address


SIGN_UPS = Limit("sign-ups", burst=60, per_minute=6, shared=True)
LOGINS = Limit("logins", burst=30, per_minute=10, shared=True)
DEMOS = Limit("demos", burst=30, per_minute=3)
JOINS = Limit("attempts to join", burst=120, per_minute=30, shared=True)
RULES = Limit("questions about the rules", burst=600, per_minute=600)
COMMANDS = Limit("commands", burst=600, per_minute=1200)
SOCKET_KB = Limit("long messages", burst=32_000, per_minute=16_000)
