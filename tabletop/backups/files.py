"""Making a backup's file, and restoring from one."""

import json
import shutil
import tempfile
import zipfile
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Literal

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from rules.errors import Refusal
from rules.model import Stored, parse
from tabletop.backups import databases

MANIFEST = "backup.json"
DATABASE, UPLOADS, KEY = "database", "uploads", "secret-key"
NAMES = {"sqlite": "SQLite", "postgresql": "PostgreSQL"}


class Manifest(Stored):
    format: Literal["tabletop-backup"] = "tabletop-backup"
    taken: datetime
    database: Literal["sqlite", "postgresql"]
    migrations: list[databases.Migration]
    pictures: bool  # False: restoring it leaves the pictures that are there


def new_name(stem: str, ending: str = ".zip", folder: Path | None = None) -> Path:
    """A free name, by default among the data folder's backups."""
    folder = folder or settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    stamped = f"{stem}-{timezone.now():%Y-%m-%d-%H%M%S}"
    names = (folder / f"{stamped}{f'-{n}' * (n > 1)}{ending}" for n in count(1))
    return next(name for name in names if not name.exists())


def make(path: Path, pictures: bool = True) -> None:
    """The file appears whole or not at all, and only its owner may read it."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as scratch:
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
            backup.writestr(MANIFEST, Manifest.model_validate(facts).model_dump_json())
            for file in sorted(copy.iterdir()):
                backup.write(file, f"{DATABASE}/{file.name}")
            if (settings.DATA_DIR / KEY).exists():
                backup.write(settings.DATA_DIR / KEY, KEY)
            # After the database: a picture is on disk before its row is, so the copy lacks none.
            for file in _pictures() if pictures else ():
                with suppress(FileNotFoundError):
                    backup.write(file, f"{UPLOADS}/{file.parent.name}/{file.name}", zipfile.ZIP_STORED)
        draft.chmod(0o600)
        draft.replace(path)


def _pictures() -> list[Path]:
    """The originals. Copies under fog are made again when they are asked for."""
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
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restore-") as scratch:
        unpacked = Path(scratch)
        backup.extractall(unpacked)  # it checks every file, and keeps each inside the folder
        if manifest.database == "sqlite":
            databases.check_sqlite(unpacked / DATABASE)
        aside = new_name("replaced", "")
        aside.mkdir()
        if manifest.database == "sqlite":
            databases.replace_sqlite(unpacked / DATABASE, aside)
        else:
            if not databases.is_empty():
                make(aside / "database.zip", pictures=False)
            databases.replace_postgresql(unpacked / DATABASE, manifest.migrations)
        if manifest.pictures:
            _swap(unpacked / UPLOADS, Path(settings.MEDIA_ROOT), aside)
        if (unpacked / KEY).exists():
            (unpacked / KEY).chmod(0o600)
            _swap(unpacked / KEY, settings.DATA_DIR / KEY, aside)
    if {file.name for file in aside.iterdir()} <= {KEY}:  # a new folder's key has signed nothing
        shutil.rmtree(aside)
        return None
    return aside


def _swap(new: Path, place: Path, aside: Path) -> None:
    if place.exists():
        shutil.move(place, aside / place.name)
    if new.exists():
        shutil.move(new, place)
