"""Keeping a restore and a running server apart.

The lock is SQLite's own, on an empty file: it works on every system, and goes when its process does.
"""

import sqlite3

from django.conf import settings
from django.core.management import CommandError

_held: list[sqlite3.Connection] = []


def by_a_server() -> None:
    """Any number of servers may hold it, each until it stops."""
    _hold("BEGIN", "A restore is at work on this data. Start the server when it is done.")


def by_a_restore() -> None:
    _hold(
        "BEGIN EXCLUSIVE", f"A server is running on {settings.DATA_DIR}. Stop it first; nothing was changed."
    )


def _hold(begin: str, refusal: str) -> None:
    lock = sqlite3.connect(settings.DATA_DIR / "in-use.lock", timeout=1, isolation_level=None)
    try:
        lock.execute(begin)
        lock.execute("SELECT * FROM sqlite_master").fetchall()
    except sqlite3.OperationalError:
        raise CommandError(refusal) from None
    _held.append(lock)
