"""Keeping a restore and a running server apart. Each holds the lock until its process ends."""

from functools import cache

from django.conf import settings
from django.core.management import CommandError
from filelock import ReadWriteLock, Timeout


def by_a_server() -> None:
    """Any number of servers may hold it."""
    try:
        _lock().acquire_read()
    except Timeout:
        raise CommandError("A restore is at work on this data. Start the server when it is done.") from None


def by_a_restore() -> None:
    try:
        _lock().acquire_write()
    except Timeout:
        refusal = f"A server is running on {settings.DATA_DIR}. Stop it first; nothing was changed."
        raise CommandError(refusal) from None


@cache  # a lock that nothing refers to would be let go
def _lock() -> ReadWriteLock:
    return ReadWriteLock(settings.DATA_DIR / "in-use.lock", timeout=1)
