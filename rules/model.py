"""The pydantic bases and text types that commands, events, sheets and records share."""

import json
import math
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError, model_validator

from rules.errors import Malformed
from rules.validation import explain
from rules.words import clipped

MAX_DEPTH = 16

Json = dict[str, Any]
Id = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,40}$")]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60)]
Short = Annotated[str, StringConstraints(max_length=60)]
Line = Annotated[str, StringConstraints(max_length=200)]
Prose = Annotated[str, StringConstraints(max_length=5000)]


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    def dump(self) -> Json:
        return self.model_dump(mode="json")


def is_none(value: Any) -> bool:
    """For `exclude_if`: JSON that does not use a newer field keeps the shape that it always had."""
    return value is None


def is_empty(value: Any) -> bool:
    """Like `is_none`, for a list or a flag."""
    return not value


class Item(Model):
    """A member of a list. Its id never changes, so edits and undo can find it whatever its position."""

    id: Id


class Stored(Model):
    """JSON that outlives a release. To change its shape, raise `VERSION` and extend `upgrade`."""

    VERSION: ClassVar[int] = 1
    version: int = 1

    @classmethod
    def upgrade(cls, data: Json, version: int) -> Json:
        """Return `data`, written as `version`, in the shape of the next version."""
        return data

    @model_validator(mode="before")
    @classmethod
    def _bring_up_to_date(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        written = data.get("version", cls.VERSION)
        if isinstance(written, float) and written.is_integer():
            written = int(written)  # JSON has one kind of number, and some programs write 1 as 1.0
        if type(written) is not int or not 1 <= written <= cls.VERSION:
            named = clipped(repr(written), 20)
            raise ValueError(f"it is in format {named}, and this Tabletop reads up to {cls.VERSION}")
        for version in range(written, cls.VERSION):
            data = cls.upgrade(dict(data), version)
        return {**data, "version": cls.VERSION}


M = TypeVar("M", bound=BaseModel)


def parse(model: type[M], data: Any) -> M:
    """Validate what came from outside; the refusal names the first bad field in a player's words."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        field = ".".join(str(part) for part in first["loc"])[:100]
        raise Malformed(explain(model, data, first), field) from None


def check_storable(value: Any, field: str = "", depth: int = 0) -> None:
    """Refuse what one of the databases could not hold, so that all of them behave alike."""
    if depth > MAX_DEPTH:
        raise Malformed(f"JSON may be nested at most {MAX_DEPTH} deep.", field)
    if isinstance(value, str):
        if "\0" in value:
            raise Malformed("Text may not hold a NUL character.", field)
        try:
            value.encode()
        except UnicodeEncodeError:
            raise Malformed("Text may not hold half of a surrogate pair.", field) from None
    elif isinstance(value, float) and not math.isfinite(value):
        raise Malformed("Numbers must be finite.", field)
    elif isinstance(value, dict):
        for key, item in value.items():
            check_storable(key, field, depth)
            check_storable(item, field or key[:100], depth + 1)
    elif isinstance(value, list):
        for item in value:
            check_storable(item, field, depth + 1)


def read_json(text: str | bytes) -> Json:
    """A JSON object that came from outside."""
    try:
        value = json.loads(text)
    except RecursionError:
        raise Malformed(f"JSON may be nested at most {MAX_DEPTH} deep.") from None
    except json.JSONDecodeError as error:
        raise Malformed(
            f"That is not JSON: it goes wrong at line {error.lineno}, column {error.colno}."
        ) from None
    except UnicodeDecodeError:
        raise Malformed("That is not JSON: it is not UTF-8 text.") from None
    except ValueError:
        raise Malformed("That JSON holds a number that is far too long.") from None
    if not isinstance(value, dict):
        raise Malformed("Send a JSON object.")
    check_storable(value)
    return value
