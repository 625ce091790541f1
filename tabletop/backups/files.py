"""Making a backup's file, and restoring from one."""

import hashlib
import json
import os
import shutil
import tempfile
import time
import zipfile
from contextlib import suppress
from datetime import datetime
from functools import cache
from itertools import count
from pathlib import Path
from typing import Literal

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone
from filelock import FileLock

from rules.errors import Refusal
from rules.model import Stored, parse
from tabletop.backups import databases, journal

MANIFEST = "backup.json"
DATABASE, UPLOADS, KEY = "database", "uploads", "secret-key"
NAMES = {"sqlite": "SQLite", "postgresql": "PostgreSQL"}
DRAFT_SECONDS = 600  # a younger draft may be another process's, at work


class Manifest(Stored):
    format: Literal["tabletop-backup"] = "tabletop-backup"
    taken: datetime
    database: Literal["sqlite", "postgresql"]
    migrations: list[databases.Migration]
    pictures: bool  # False: restoring it leaves the pictures that are there


def new_name(stem: str, ending: str = ".zip", folder: Path | None = None) -> Path:
    """A free name, by default among the server's backups."""
    folder = folder or settings.BACKUP_DIR
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    stamped = f"{stem}-{timezone.now():%Y-%m-%d-%H%M%S}"
    names = (folder / f"{stamped}{f'-{n}' * (n > 1)}{ending}" for n in count(1))
    return next(name for name in names if not name.exists())


def lock() -> FileLock:
    """Held while a backup is made, so that any scratch folder seen by its holder is a killed one's."""
    return _lock_at(settings.DATA_DIR / "backup.lock")


_lock_at = cache(FileLock)  # a thread may take the same object's lock twice


def _scratch_prefix() -> str:
    """Another server may be backing up into the same folder."""
    return f".backup-{hashlib.sha256(os.fsencode(settings.DATA_DIR)).hexdigest()[:8]}-"


def _clear(folder: Path, pattern: str) -> None:
    for scratch in folder.glob(pattern):
        shutil.rmtree(scratch, ignore_errors=True)


def clear_leftovers() -> None:
    """What killed backups, restores and uploads left. It is for a server: no restore runs beside one."""
    with lock():
        _clear(settings.DATA_DIR / "backups", ".backup-*")
        _clear(settings.BACKUP_DIR, f"{_scratch_prefix()}*")
    _clear(settings.DATA_DIR, ".restore-*")
    for draft in [
        *Path(settings.MEDIA_ROOT).glob(f"*/.{'[0-9a-f]' * 16}"),
        *settings.DATA_DIR.glob(".key-*"),
    ]:
        with suppress(FileNotFoundError):
            if draft.stat().st_mtime < time.time() - DRAFT_SECONDS:
                draft.unlink()


def make(path: Path, pictures: bool = True, comment: bytes = b"") -> None:
    """The file appears whole or not at all, and only its owner may read it. A damaged database is refused."""
    with lock():
        _clear(path.parent, f"{_scratch_prefix()}*")
        _write(path, pictures, comment)


def _write(path: Path, pictures: bool, comment: bytes) -> None:
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=_scratch_prefix()) as scratch:
        copy, draft = Path(scratch) / DATABASE, Path(scratch) / path.with_suffix(".part").name
        copy.mkdir()
        taken, migrations = timezone.now(), databases.copy_to(copy)
        facts = {
            "taken": taken,
            "database": connection.vendor,
            "migrations": migrations,
            "pictures": pictures,
        }
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as backup:
            backup.comment = comment
            backup.writestr(MANIFEST, Manifest.model_validate(facts).model_dump_json())
            for file in sorted(copy.iterdir()):
                backup.write(file, f"{DATABASE}/{file.name}")
            if (settings.DATA_DIR / KEY).exists():
                backup.write(settings.DATA_DIR / KEY, KEY)
            # After the database: a picture is on disk before its row is, so the copy lacks none.
            for file in originals() if pictures else ():
                with suppress(FileNotFoundError):
                    backup.write(file, f"{UPLOADS}/{file.parent.name}/{file.name}", zipfile.ZIP_STORED)
        with draft.open("ab") as written:
            os.fsync(written.fileno())  # an older backup may be deleted on the strength of this one
        draft.chmod(0o600)
        draft.replace(path)


def originals() -> list[Path]:
    """The uploaded files. Copies under fog are made again when they are asked for."""
    kinds = ("jpeg", "webp", "mp3", "ogg", "m4a", "zip")  # a zip is an adventure in somebody's library
    return sorted(file for kind in kinds for file in Path(settings.MEDIA_ROOT).glob(f"*/*.{kind}"))


def read(backup: zipfile.ZipFile) -> Manifest:
    """The manifest of a backup that this server can take."""
    if backup.infolist() and backup.infolist()[0].header_offset:
        # With its own end gone, what opens is the last adventure file stored inside it.
        raise zipfile.BadZipFile("it is cut short")
    if MANIFEST not in backup.namelist():
        archive = " It is a campaign's archive: import it on the front page."
        raise CommandError(
            f"That is not a Tabletop backup.{archive * ('campaign.json' in backup.namelist())}"
        )
    try:
        manifest = parse(Manifest, json.loads(backup.read(MANIFEST)))
    except (Refusal, ValueError) as error:
        raise CommandError(f"The backup's {MANIFEST} cannot be read: {error}") from None
    if manifest.database != connection.vendor:
        raise CommandError(
            f"The backup is of {NAMES[manifest.database]}, and this server uses {connection.display_name}. "
            "To move between them, export each campaign's archive and import it."
        )
    if unknown := set(manifest.migrations) - set(MigrationLoader(None).graph.nodes):
        raise CommandError(f"The backup is from a newer Tabletop ({'.'.join(min(unknown))}). Upgrade first.")
    return manifest


def restore(backup: zipfile.ZipFile, manifest: Manifest) -> Path | None:
    """Returns the folder that now holds what was replaced, if anything was."""
    folder, name = settings.DATA_DIR, str(Path(backup.filename or "").resolve())
    with journal.lock(folder):
        _clear(folder, ".restore-*")
        unpacked = Path(tempfile.mkdtemp(dir=folder, prefix=".restore-"))
        try:
            backup.extractall(unpacked)  # it checks every file, and keeps each inside the folder
            if manifest.database == "sqlite":
                databases.check_sqlite(unpacked / DATABASE)
            aside = new_name("replaced", "")
            aside.mkdir()
            if manifest.database == "sqlite":
                moves = databases.sqlite_moves(unpacked / DATABASE, aside)
            else:
                moves = []
                _replace_postgresql(unpacked, manifest, name, aside)
        except BaseException:
            shutil.rmtree(unpacked)
            raise
        if manifest.pictures:
            moves += _swap(unpacked / UPLOADS, Path(settings.MEDIA_ROOT), aside)
        if (unpacked / KEY).exists():
            (unpacked / KEY).chmod(0o600)
            moves += _swap(unpacked / KEY, folder / KEY, aside)
        journal.carry_out(folder, name, aside, moves)
        shutil.rmtree(unpacked)
    if {file.name for file in aside.iterdir()} <= {KEY}:  # a new folder's key has signed nothing
        shutil.rmtree(aside)
        return None
    return aside


def _replace_postgresql(unpacked: Path, manifest: Manifest, name: str, aside: Path) -> None:
    if not databases.is_empty():
        make(aside / "database.zip", pictures=False)
    was_cut_short = (settings.DATA_DIR / journal.NAME).exists()
    journal.write(settings.DATA_DIR, name, aside, None)
    try:
        databases.replace_postgresql(unpacked / DATABASE, manifest.migrations)
    except Exception:
        if not was_cut_short:  # the transaction is rolled back, so all is as it was
            journal.discard(settings.DATA_DIR)
        raise


def _swap(new: Path, place: Path, aside: Path) -> list[journal.Move]:
    return [(place, aside / place.name), (new, place)]
