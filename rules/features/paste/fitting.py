"""Making what was read fit a sheet, and saying what had to give."""

from typing import Any

from pydantic import ValidationError

from rules import edits
from rules.model import Json
from rules.sheet import Sheet
from rules.vocabulary import Found
from rules.words import clipped


def fitted(kind: type[Sheet], data: Json, found: Found) -> Sheet:
    """Cut from `data` what is too long for the sheet, and what it cannot hold."""
    while True:
        try:
            return edits.checked(kind, kind.model_validate(data).dump())
        except ValidationError as failure:
            for error in failure.errors(include_url=False):
                _fit(data, error, found)


def _fit(data: Json, error: Any, found: Found) -> None:
    *path, last = error["loc"]
    parent: Any = data
    try:
        for step in path:
            parent = parent[step]
        value = parent[last]
    except IndexError:
        return  # its list has been cut already
    what, most = str(last).replace("_", " "), error.get("ctx", {}).get("max_length")
    owner = f" of {parent['name']}" if path and last != "name" and parent.get("name") else ""
    if most is None:
        del parent[last]
        found.problems.append(f"The {what}{owner} cannot be {clipped(str(value))}, so that is not read.")
        return
    if isinstance(value, str):
        between_words = value.rfind(" ", most // 2, most + 1)
        at = most if between_words < 0 else between_words
        parent[last], lost = value[:at], value[at:].strip()
    else:
        parent[last] = value[:most]
        lost = ", ".join(
            str(item.get("name", "") if isinstance(item, dict) else item) for item in value[most:]
        )
    found.remarks.append(f"There is no room in the {what}{owner} for “{lost}”.")
