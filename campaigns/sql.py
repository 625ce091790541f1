"""Plain SQL for the few queries that every command makes. The ORM would be most of their cost."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

M = TypeVar("M", bound=models.Model)

PLAIN = (models.CharField, models.TextField, models.PositiveIntegerField, models.BooleanField)


def run(sql: str, *params: Any) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, params)
        return cursor.fetchall() if cursor.description else []


def select(model: type[M], where: str, *params: Any, lock: bool = False) -> list[M]:
    """With `lock`, it leaves out the rows that another transaction holds, rather than wait.

    SQLite has no row locks, and needs none: a transaction that writes has the whole file.
    """
    database, (sql, converters) = connections[DEFAULT_DB_ALIAS], _selection(model)
    locking = " FOR NO KEY UPDATE SKIP LOCKED" if lock and database.features.has_select_for_update else ""
    rows = [list(row) for row in run(f"{sql} WHERE {where}{locking}", *params)]
    for row in rows:
        for index, column, convert in converters:
            row[index] = convert(row[index], column, database)
    return [model.from_db(DEFAULT_DB_ALIAS, (), row) for row in rows]


@cache
def _selection(model: type[models.Model]) -> tuple[str, list[tuple[int, Any, Any]]]:
    """The query for whole rows, and how Django would turn their columns into values."""
    database, table = connections[DEFAULT_DB_ALIAS], model._meta.db_table
    columns: list[Any] = [field.get_col(table) for field in model._meta.concrete_fields]
    converters = [
        (index, column, convert)
        for index, column in enumerate(columns)
        for convert in database.ops.get_db_converters(column) + column.get_db_converters(database)
    ]
    names = ", ".join(f'"{column.target.column}"' for column in columns)
    return f"SELECT {names} FROM {table}", converters


def insert(rows: Iterable[models.Model]) -> None:
    """Rows of one model, whose primary key the database picks. They are not told what it was."""
    if rows := list(rows):
        database, (sql, fields) = connections[DEFAULT_DB_ALIAS], _insertion(type(rows[0]))
        values = [[_prepared(field, row, database) for field in fields] for row in rows]
        with database.cursor() as cursor:
            cursor.executemany(sql, values)


def _prepared(field: Any, row: models.Model, database: Any) -> Any:
    if type(field) in PLAIN:
        return getattr(row, field.attname)
    return field.get_db_prep_save(field.pre_save(row, True), database)


@cache
def _insertion(model: type[models.Model]) -> tuple[str, Sequence[Any]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns, marks = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({marks})", fields


def uuid(value: object) -> str:
    """A UUID as SQLite stores it, which PostgreSQL reads too."""
    return str(value).replace("-", "")
