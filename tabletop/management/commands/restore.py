import sqlite3
import zipfile
import zlib
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection

from tabletop.backups import files, in_use


class Command(BaseCommand):
    help = "Put a backup in place of this server's data. What it replaces is kept. Stop the server first."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `tabletop backup` made")
        parser.add_argument("--data-dir", help="where the database, uploads and secret key are kept")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        # Not imported by name: on Windows on ARM, psycopg imports only where PostgreSQL is installed.
        driver = connection.Database  # type: ignore[attr-defined]
        try:
            with zipfile.ZipFile(file) as backup:
                manifest = files.read(backup)
                in_use.by_a_restore()
                replaced = files.restore(backup, manifest)
        except (zipfile.BadZipFile, zlib.error, EOFError, sqlite3.Error) as error:
            raise CommandError(
                f"{file} is damaged, or is not a backup ({error}). Nothing was changed."
            ) from None
        except (DatabaseError, driver.Error) as error:
            raise CommandError(f"The database did not take the backup, and is as it was: {error}") from None
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error}") from None
        self.stdout.write(f"Restored the backup of {manifest.taken:%Y-%m-%d %H:%M} UTC.")
        if replaced:
            self.stdout.write(f"What it replaced is in {replaced}.")
