"""Noticing data that is damaged or missing, before a server starts on it or a backup vouches for it."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection

from campaigns.models import MUSIC, KeptAdventure, Upload
from tabletop import disk
from tabletop.backups import databases

RECHECK_AFTER = 100  # times as long as a check took, so that checking costs a hundredth of one core


def check_before_start() -> None:
    """Refuse a damaged database, and a new one where the folder shows that there was an old one."""
    if connection.vendor != "sqlite":
        # Uploads beside a SQLite file are that file's: its host is moving to PostgreSQL.
        if (
            _has_uploads()
            and not (settings.DATA_DIR / databases.SQLITE_FILE).exists()
            and databases.is_empty()
        ):
            raise _missing("The PostgreSQL database is empty", Path(settings.MEDIA_ROOT))
        return
    if connection.is_in_memory_db():  # type: ignore[attr-defined]
        return
    file = Path(connection.settings_dict["NAME"])
    if file.exists() and (cause := of_database()):
        raise CommandError(f"The database {file} is damaged: {cause}. {how_to_restore()}")
    if not file.exists() or databases.is_empty():
        if _has_uploads():
            raise _missing(f"The database {file} is missing or empty", Path(settings.MEDIA_ROOT))
        if any((settings.DATA_DIR / "backups").glob("[!.]*")):
            raise _missing(f"The database {file} is missing or empty", settings.DATA_DIR / "backups")


def _has_uploads() -> bool:
    return any(Path(settings.MEDIA_ROOT).glob("*/*"))


def _missing(what: str, remains: Path) -> CommandError:
    replaced = max(settings.BACKUP_DIR.glob(f"replaced-*/{databases.SQLITE_FILE}"), default=None)
    earlier = f" A restore moved an earlier database to {replaced}." if replaced else ""
    return CommandError(
        f"{what}, but {remains} holds files of an earlier one.{earlier} {how_to_restore()} "
        "If DATABASE_URL has changed, change it back. To start afresh, name another folder with --data-dir."
    )


def how_to_restore() -> str:
    newest = max(settings.BACKUP_DIR.glob("*.zip"), key=lambda file: file.stat().st_mtime, default=None)
    if newest:
        return f'The newest backup goes back with `tabletop restore "{newest}"`.'
    return "A backup goes back with `tabletop restore FILE`."


def of_database() -> str:
    """What is wrong with the SQLite database in use, if anything."""
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        if isinstance(error.__cause__, sqlite3.Error) and databases.is_damage(error.__cause__):
            return str(error)
        raise
    return databases.damage_in(connection.connection)


class Watch:
    """`of_database` for a health check, which may be asked for far more often than the file can be read."""

    def __init__(self) -> None:
        self.lock, self.due, self.found = threading.Lock(), 0.0, ""

    def damage(self) -> str:
        if connection.vendor == "sqlite" and time.monotonic() >= self.due and self.lock.acquire(False):
            try:
                began = time.thread_time()
                self.found = of_database()
                self.due = time.monotonic() + RECHECK_AFTER * (time.thread_time() - began)
            finally:
                self.lock.release()
        return self.found


def of_uploads() -> list[str]:
    """A line for each uploaded file that is not as it was stored."""
    return [
        f"{what} is {'cut short or damaged' if path.exists() else 'missing'}: {path}"
        for what, path in _damaged_uploads()
    ]


def _damaged_uploads() -> Iterator[tuple[str, Path]]:
    # A backup may be taken before an upgrade, so ask only for tables that are there, and their first columns.
    tables = connection.introspection.table_names()
    if Upload._meta.db_table in tables:
        rows = Upload.objects.only("campaign_id", "key", "format", "size", "campaign__name")
        for upload in rows.select_related("campaign").order_by("pk"):
            if not upload.is_whole():
                kind = "Music" if upload.format in MUSIC else "A picture"
                yield f"{kind} of “{upload.campaign.name}”", upload.path
    if KeptAdventure._meta.db_table in tables:
        for adventure in KeptAdventure.objects.only("title", "size"):
            if disk.of_files([adventure.path]) != adventure.size:
                yield f"The adventure “{adventure.title}” in a library", adventure.path
