"""Django's `migrate`, which `serve` runs, with the data checked and a SQLite database copied first."""

import sqlite3
from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tabletop.backups import damage, files


class Command(migrate.Command):
    def execute(self, *args: Any, **options: Any) -> Any:
        damage.check_before_start()  # before Django's own checks, which would make a missing file
        return super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> Any:
        only_looks = options["plan"] or options["check_unapplied"]
        if connection.vendor == "sqlite" and not only_looks and _is_behind():
            try:
                files.make(path := files.new_name("before-upgrade"), pictures=False)
            except (OSError, sqlite3.Error) as error:
                raise CommandError(
                    f"The database is not upgraded, as it cannot be copied first: {error}"
                ) from None
            self.stdout.write(f"The database needs an upgrade. A copy from before it is {path}.")
        return super().handle(*args, **options)


def _is_behind() -> bool:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    return bool(loader.applied_migrations and executor.migration_plan(loader.graph.leaf_nodes()))
