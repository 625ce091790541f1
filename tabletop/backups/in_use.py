"""Keeping a restore and servers out of each other's way. Each holds its lock until its process ends."""

from functools import cache

from django.conf import settings
from django.core.management import CommandError
from filelock import FileLock, ReadWriteLock, Timeout


def by_a_server() -> None:
    """Any number of servers may hold it."""
    try:
        _lock().acquire_read()
    except Timeout:
        raise CommandError("A restore is at work on this data. Start the server when it is done.") from None


def by_one_server() -> bool:
    """Whether this is the only one. Two with no Redis between them would not hear each other's tables."""
    try:
        _only_lock().acquire()
    except Timeout:
        return False
    return True


def note_server_url(url: str) -> None:
    (settings.DATA_DIR / "address.txt").write_text(url)


def server_url() -> str:
    """Where the server that last started on this folder listens."""
    file = settings.DATA_DIR / "address.txt"
    return file.read_text() if file.exists() else ""


def by_a_restore() -> None:
    try:
        _lock().acquire_write()
    except Timeout:
        refusal = f"A server is running on {settings.DATA_DIR}. Stop it first; nothing was changed."
        raise CommandError(refusal) from None


@cache  # a lock that nothing refers to would be let go
def _lock() -> ReadWriteLock:
    return ReadWriteLock(settings.DATA_DIR / "in-use.lock", timeout=1)


@cache
def _only_lock() -> FileLock:
    return FileLock(settings.DATA_DIR / "serve.lock", timeout=1)
