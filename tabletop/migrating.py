"""Bringing the database up to date, when several processes may be starting at once."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from filelock import FileLock

LOCK = 0x7AB1E707  # any number, so long as every process uses it
WAIT_SECONDS = 3600


def migrate() -> None:
    with _postgresql_lock() if connection.vendor == "postgresql" else _folder_lock():
        call_command("migrate", verbosity=0, interactive=False)


@contextmanager
def _postgresql_lock() -> Iterator[None]:
    with closing(connection.copy()) as holder, holder.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [LOCK])


def _folder_lock() -> FileLock:
    return FileLock(settings.DATA_DIR / "start.lock", timeout=WAIT_SECONDS)
