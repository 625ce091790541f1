"""Paths into JSON. A step names a key of an object, or the id of an item in a list."""

from collections.abc import Sequence
from typing import Any

MISSING: Any = object()


def has_ids(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) and "id" in item for item in value)


def children(value: Any) -> dict[str, Any]:
    if isinstance(value, dict):
        return value
    return {item["id"]: item for item in value} if has_ids(value) else {}


def get(data: Any, path: Sequence[str]) -> Any:
    for step in path:
        data = children(data).get(step, MISSING)
    return data


def put(data: Any, path: Sequence[str], value: Any, index: int | None = None) -> None:
    """Set, add or (with MISSING) remove in place. Nothing happens if the parent is gone."""
    parent, last = get(data, path[:-1]), path[-1]
    if isinstance(parent, dict):
        if value is MISSING:
            parent.pop(last, None)
        else:
            parent[last] = value
    elif has_ids(parent):
        ids = list(children(parent))
        at = ids.index(last) if last in ids else len(ids) if index is None else index
        parent[at : at + (last in ids)] = [] if value is MISSING else [value]


def repeated_id(data: Any) -> str | None:
    if has_ids(data):
        ids = [item["id"] for item in data]
        if len(set(ids)) < len(ids):
            return next(id for id in ids if ids.count(id) > 1)
    inner = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return next(filter(None, map(repeated_id, inner)), None)
