"""Backups that the server makes itself: one a day, and those asked for on the host's page."""

import logging
import re
import shutil
import sqlite3
import threading
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.utils import timezone
from filelock import Timeout

from campaigns.models import Campaign
from tabletop import disk
from tabletop.backups import damage, files
from tabletop.models import HostChoices

logger = logging.getLogger(__name__)

EVERY_SECONDS = 3600
DAILY_NAME = re.compile(r"daily-[\d-]+\.zip")
DAILY_MARK = b"A daily backup of Tabletop"  # the zip's comment, which a backup made by hand never has
SPARE_MB = 200  # a backup must not take the room that play needs
MAX_PROBLEMS = 20

_asked_for = threading.Lock()


def listed() -> list[Path]:
    """Newest first."""
    found = []
    for file in settings.BACKUP_DIR.glob("*.zip"):
        with suppress(FileNotFoundError):
            found.append((file.stat().st_mtime, file))
    return [file for _, file in sorted(found, reverse=True)]


def is_daily(file: Path) -> bool:
    """One that its host has renamed is theirs to keep."""
    with suppress(OSError, zipfile.BadZipFile):
        if DAILY_NAME.fullmatch(file.name):
            with zipfile.ZipFile(file) as backup:
                return backup.comment == DAILY_MARK
    return False


def is_running() -> bool:
    try:
        with files.lock().acquire(timeout=0):
            return False
    except Timeout:
        return True


def problems() -> list[str]:
    """What the last of these backups found wrong."""
    with suppress(FileNotFoundError):
        return _problems_file().read_text("utf-8").splitlines()
    return []


def _problems_file() -> Path:
    return settings.DATA_DIR / "backup-problems.txt"


def start_one() -> threading.Thread:
    """In the background, as a tunnel would not wait for a large one. Asking twice meanwhile makes one."""

    def work() -> None:
        if _asked_for.acquire(blocking=False):
            try:
                _run(lambda: _make("tabletop"))
            finally:
                _asked_for.release()

    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread


def daily_in_thread() -> None:
    _run(_daily)


def _daily() -> None:
    files.clear_leftovers()
    kept, today = HostChoices.get().daily_backups, f"daily-{timezone.now():%Y-%m-%d}"
    dailies = list(filter(is_daily, listed()))
    # A server with nothing on it must not push out the backups of the one that had something.
    if kept and Campaign.objects.exists() and not any(file.name.startswith(today) for file in dailies):
        _make("daily", DAILY_MARK)
        for file in dailies[kept - 1 :]:
            with suppress(OSError):  # Windows keeps one that is being downloaded; it goes tomorrow
                file.unlink()


def _make(stem: str, comment: bytes = b"") -> None:
    path = files.new_name(stem)
    needed = disk.of_database() + disk.of_files(files.originals()) + SPARE_MB * 2**20
    if shutil.disk_usage(path.parent).free < needed:
        raise CommandError(f"It needs {needed / 2**20:,.0f} MB free in {path.parent}.")
    files.make(path, comment=comment)
    _report(damage.of_uploads())


def _run(job: Callable[[], None]) -> None:
    try:
        with files.lock():
            try:
                job()
            except (CommandError, OSError, DatabaseError, sqlite3.Error) as error:
                _report([f"No backup was made on {timezone.now():%Y-%m-%d}. {error}"])
    except Exception:
        logger.exception("A backup failed")
    finally:
        connection.close()


def _report(lines: list[str]) -> None:
    if len(lines) > MAX_PROBLEMS:
        lines = [
            *lines[:MAX_PROBLEMS],
            f"And {len(lines) - MAX_PROBLEMS:,} more: `tabletop backup` names all.",
        ]
    for line in lines:
        logger.warning(line)
    _problems_file().write_text("\n".join(lines), "utf-8")
