import os
import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from tabletop.backups import damage, databases, files


class Command(BaseCommand):
    help = "Copy the database, the pictures and the secret key into one file. People can play meanwhile."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "target", nargs="?", metavar="file", help="a new file, or a folder/ (default: DATA/backups)"
        )
        parser.add_argument("--data-dir", help="where the database, uploads and secret key are kept")

    def handle(self, *args: Any, target: str | None, **options: Any) -> None:
        file = Path(target) if target else None
        is_folder = not file or file.is_dir() or str(target).endswith(("/", os.sep))
        if file and file.is_file():
            raise CommandError(f"{file} is there already. Name a new file, or a folder.")
        try:
            if databases.is_empty():
                raise CommandError(
                    f"There is nothing to back up in {settings.DATA_DIR}. Is --data-dir right?"
                )
            path = file if file and not is_folder else files.new_name("tabletop", folder=file)
            files.make(path)
            damaged = damage.of_uploads()
        except OSError as error:
            raise CommandError(
                f"Cannot write a backup to {file or settings.BACKUP_DIR}: {error.strerror}."
            ) from None
        except (DatabaseError, sqlite3.Error) as error:
            raise CommandError(f"The database cannot be copied: {error}") from None
        for line in damaged:
            self.stdout.write(f"Warning: {line}")
        self.stdout.write(f"The backup is {path.resolve()} ({path.stat().st_size / 2**20:.1f} MB).")
