"""Editing a sheet one field at a time, at a table or away from one."""

import json
from typing import Any, TypeVar

from rules import paths
from rules.errors import Malformed, Stale, TooLarge
from rules.model import Json, parse
from rules.sheet import Sheet

MAX_SHEET_BYTES = 100_000

S = TypeVar("S", bound=Sheet)


def checked(kind: type[S], data: Any) -> S:
    """A whole sheet that came from outside."""
    sheet = parse(kind, data)
    stored = sheet.dump()
    if len(json.dumps(stored, ensure_ascii=False).encode()) > MAX_SHEET_BYTES:
        raise TooLarge(f"A sheet may hold at most {MAX_SHEET_BYTES // 1000} KB.")
    if repeated := paths.repeated_id(stored):
        raise Malformed(f"Two items of one list have the id {repeated!r}.")
    return sheet


def set_field(sheet: S, path: str, value: Any, expected: Any) -> S:
    data = sheet.dump()
    current = _existing(data, path)
    if current not in (expected, value):
        raise Stale("Somebody else changed this first.", path, current=current)
    paths.put(data, path.split("."), value)
    return checked(type(sheet), data)


def add_item(sheet: S, path: str, item: Json, new_id: str) -> S:
    data = sheet.dump()
    items = _existing(data, path)
    if not paths.has_ids(items):
        raise Malformed(f"{path} is not a list of items.", "path")
    items.append({**item, "id": new_id})
    return checked(type(sheet), data)


def remove_item(sheet: S, path: str) -> S:
    data, steps = sheet.dump(), path.split(".")
    _existing(data, path)
    if not paths.has_ids(paths.get(data, steps[:-1])):
        raise Malformed(f"{path} is not an item of a list.", "path")
    paths.put(data, steps, paths.MISSING)
    return checked(type(sheet), data)


def _existing(data: Json, path: str) -> Any:
    steps = path.split(".")
    if steps[-1] in ("id", "version"):
        raise Malformed(f"{path} cannot be edited.", "path")
    value = paths.get(data, steps)
    if value is not paths.MISSING:
        return value
    if any(paths.has_ids(paths.get(data, steps[:depth])) for depth in range(len(steps))):
        raise Stale("That item is no longer on the sheet.", path)
    raise Malformed(f"The sheet has no field {path}.", "path")
