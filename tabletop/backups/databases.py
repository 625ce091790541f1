"""Copying a database as of one moment while others write to it, and putting such a copy back."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from tabletop.backups.journal import Move

Migration = tuple[str, str]

SQLITE_FILE = "tabletop.sqlite3"
HISTORY = "SELECT app, name FROM django_migrations ORDER BY id"
CHUNK = 2**20


def is_empty() -> bool:
    return not MigrationRecorder(connection).applied_migrations()


def copy_to(folder: Path) -> list[Migration]:
    """Returns the migrations that the copy has had."""
    return _copy_sqlite(folder) if connection.vendor == "sqlite" else _copy_postgresql(folder)


def _copy_sqlite(folder: Path) -> list[Migration]:
    connection.ensure_connection()
    with closing(sqlite3.connect(folder / SQLITE_FILE)) as copy:
        connection.connection.backup(copy)  # in one step, so it is one moment; with WAL no writer waits
        if cause := damage_in(copy):
            raise CommandError(f"The database {connection.settings_dict['NAME']} is damaged: {cause}.")
        return copy.execute(HISTORY).fetchall()


def is_damage(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def damage_in(database: sqlite3.Connection) -> str:
    """The first fault in it, on one line, or nothing. It reads the whole file."""
    try:
        verdict = database.execute("PRAGMA quick_check(1)").fetchall()[0][0]
    except sqlite3.Error as error:
        if is_damage(error):
            return str(error)
        raise
    return "" if verdict == "ok" else verdict.splitlines()[-1]


def check_sqlite(folder: Path) -> None:
    if not (folder / SQLITE_FILE).is_file():
        raise CommandError("The backup is damaged: it holds no database.")
    with closing(sqlite3.connect(folder / SQLITE_FILE)) as copy:
        if cause := damage_in(copy):
            raise CommandError(f"The backup's database is damaged: {cause}. Nothing was changed.")


def sqlite_moves(folder: Path, aside: Path) -> list[Move]:
    """They never open the database that is there, which may well be broken."""
    path = Path(connection.settings_dict["NAME"]).absolute()
    endings = ("", "-wal", "-shm", "-journal")
    old = [(path.with_name(path.name + ending), aside / (SQLITE_FILE + ending)) for ending in endings]
    return [*old, (folder / SQLITE_FILE, path)]


# PostgreSQL's own pg_dump must match the server's version, so these use COPY and need no program.


def _our_tables() -> list[str]:
    ours = tuple(f"{app.label}_" for app in apps.get_app_configs())
    return [table for table in connection.introspection.table_names() if table.startswith((*ours, "django_"))]


def _copy_postgresql(folder: Path) -> list[Migration]:
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        for table in _our_tables():
            command = f"COPY {connection.ops.quote_name(table)} TO STDOUT (FORMAT csv, HEADER)"
            with (folder / f"{table}.csv").open("wb") as file, cursor.cursor.copy(command) as rows:
                file.writelines(rows)
        cursor.execute(HISTORY)
        return cursor.fetchall()


def replace_postgresql(folder: Path, migrations: list[Migration]) -> None:
    """In one transaction: build the tables as they were then, and fill them."""
    quote = connection.ops.quote_name
    with transaction.atomic(), connection.cursor() as cursor:
        for table in _our_tables():
            cursor.execute(f"DROP TABLE {quote(table)} CASCADE")
        executor = MigrationExecutor(connection)
        graph = executor.loader.graph
        had = {key: graph.nodes[key] for last in migrations for key in graph.forwards_plan(last)}
        state = executor.migrate(None, plan=[(migration, False) for migration in had.values()])
        tables = _our_tables()
        cursor.execute(f"TRUNCATE {', '.join(map(quote, tables))}")
        for table in tables:
            with (folder / f"{table}.csv").open("rb") as file:
                columns = ", ".join(map(quote, file.readline().decode().replace('"', "").strip().split(",")))
                with cursor.cursor.copy(f"COPY {quote(table)} ({columns}) FROM STDIN (FORMAT csv)") as rows:
                    while chunk := file.read(CHUNK):
                        rows.write(chunk)
        models: list[Any] = [*state.apps.get_models(include_auto_created=True), MigrationRecorder.Migration]
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
