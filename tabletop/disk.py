"""How much of the disk a server's data takes, in bytes."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from django.db import connection


def of_files(paths: Iterable[Path]) -> int:
    total = 0
    for path in paths:
        with suppress(FileNotFoundError):
            total += path.stat().st_size if path.is_file() else 0
    return total


def of_folder(folder: Path) -> int:
    return of_files(folder.rglob("*"))


def of_database() -> int:
    if connection.vendor == "sqlite":
        return of_files(Path(f"{connection.settings_dict['NAME']}{ending}") for ending in ("", "-wal"))
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return cursor.fetchone()[0]
