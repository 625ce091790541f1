"""How many sockets this process may hold open at once."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

from rules.errors import Refusal

_open: Counter[tuple[str, object]] = Counter()


class Crowded(Refusal):
    status = 429
    code = "too_many_sockets"


@contextmanager
def counted(seat: object, address: str) -> Iterator[None]:
    """Hold one socket's place. It must be called on the server's loop."""
    keys = [("seat", seat), ("address", address), ("server", None)]
    for key in keys:
        if settings.RATE_LIMITS and _open[key] >= (most := settings.MAX_SOCKETS[key[0]]):
            raise Crowded(f"This {key[0]} has {most:,} connections open, which is the most. Close some tabs.")
    _open.update(keys)
    try:
        yield
    finally:
        _open.subtract(keys)
        for key in keys:
            if not _open[key]:
                del _open[key]
