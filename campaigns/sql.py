"""Plain SQL for the few queries that every command makes. The ORM would be most of their cost."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

M = TypeVar("M", bound=models.Model)


def run(sql: str, *params: Any) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, params)
        return cursor.fetchall() if cursor.description else []


def select(model: type[M], where: str, *params: Any, lock: bool = False) -> list[M]:
    """SQLite has no row locks, and needs none: a transaction that writes has the whole file."""
    locking = " FOR UPDATE" * (lock and connections[DEFAULT_DB_ALIAS].features.has_select_for_update)
    return list(
        model._default_manager.raw(f"SELECT * FROM {model._meta.db_table} WHERE {where}{locking}", params)
    )


def insert(rows: Iterable[models.Model], on_conflict: str = "") -> None:
    """Rows of one model, whose primary key the database picks. They are not told what it was."""
    if rows := list(rows):
        database, (sql, fields) = connections[DEFAULT_DB_ALIAS], _insertion(type(rows[0]))
        values = [[f.get_db_prep_save(f.pre_save(row, True), database) for f in fields] for row in rows]
        with database.cursor() as cursor:
            cursor.executemany(f"{sql} {on_conflict}", values)


@cache
def _insertion(model: type[models.Model]) -> tuple[str, Sequence[Any]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns, marks = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({marks})", fields


def uuid(value: object) -> str:
    """A UUID as SQLite stores it, which PostgreSQL reads too."""
    return str(value).replace("-", "")
