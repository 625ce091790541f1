"""Saying what pydantic found wrong in a player's words, such as "Luck must be at most 12."

A field is called by its `title`, or else by its name. A list's item is called by its own `name`.
"""

from collections.abc import Iterator, Mapping
from typing import Any, get_args

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from rules.words import clipped, plural

# By the error's type. What is in braces comes from its context.
FAULTS = {
    "missing": "must be given",
    "greater_than": "must be more than {gt}",
    "greater_than_equal": "must be at least {ge}",
    "less_than": "must be less than {lt}",
    "less_than_equal": "must be at most {le}",
    "multiple_of": "must be a multiple of {multiple_of}",
    "finite_number": "must be a number",
    "int_parsing_size": "is far too large",
    "too_long": "can hold at most {max_length}, and that is {actual_length}",
    "too_short": "must hold at least {min_length}",
    "literal_error": "must be {expected}",
    "enum": "must be {expected}",
    "union_tag_invalid": "must be of one of these kinds: {expected_tags}",
    "union_tag_not_found": "must say which kind it is",
    "string_pattern_mismatch": "cannot be written that way",
}
# By the first word of the error's type: what a value of the wrong type must be.
TYPES = {
    "int": "a whole number",
    "float": "a number",
    "bool": "yes or no",
    "string": "text",
    "list": "a list",
    "tuple": "a list",
    "set": "a list",
    "dict": "a group of named fields",
    "model": "a group of named fields",
    "datetime": "a date and time",
    "uuid": "an id",
    "none": "left out",
}


def explain(model: type[BaseModel], data: Any, error: Mapping[str, Any]) -> str:
    """One sentence for one of a `ValidationError`'s errors, which `model` found in `data`."""
    kind, context, path = error["type"], error.get("ctx", {}), error["loc"]
    if kind == "extra_forbidden":
        owner = _label(model, data, path[:-1])
        return _sentence(f"{owner or 'this'} has nothing called “{clipped(str(path[-1]), 40)}”")
    label = _label(model, data, path, is_missing=kind == "missing")
    if kind == "value_error":  # one of our own validators, which has its own words
        reason = str(context["error"]).rstrip(".")
        return _sentence(f"{label}: {reason}" if label else reason)
    return _sentence(f"{label or 'that'} {_fault(kind, context)}")


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def _fault(kind: str, context: Mapping[str, Any]) -> str:
    if kind == "string_too_long":
        return f"can be at most {plural(context['max_length'], 'character')} long"
    if kind == "string_too_short":
        least = context["min_length"]
        return "cannot be empty" if least == 1 else f"must be at least {least} characters long"
    if kind == "too_long" and context.get("actual_length") is None:
        return f"can hold at most {context['max_length']}"
    if kind in FAULTS:
        return FAULTS[kind].format_map({name: _plain(value) for name, value in context.items()})
    wanted = TYPES.get(kind.partition("_")[0])
    return f"must be {wanted}" if wanted else "cannot be that"


def _plain(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:g}"
    return clipped(str(value).replace("''", "empty").replace("'", ""), 300)


def _label(model: type[BaseModel], data: Any, path: tuple[int | str, ...], is_missing: bool = False) -> str:
    """The last thing on the path, with what it belongs to: "the highlights of “Canyon Runner”"."""
    names: list[str] = []
    annotation: Any = model
    for index, step in enumerate(path):
        if isinstance(step, int) and isinstance(data, list | tuple):
            data = data[step] if step < len(data) else None
            own_name = data.get("name") if isinstance(data, dict) else None
            if isinstance(own_name, str) and own_name.strip():
                names = [f"“{clipped(own_name.strip())}”"]
            else:
                names = [f"number {step + 1} in {names[-1] if names else 'the list'}"]
        elif isinstance(data, dict) and (step in data or (is_missing and index == len(path) - 1)):
            data = data.get(step)
            if field := next(_fields_called(annotation, str(step)), None):
                annotation = field.annotation
                names.append(field.title or f"the {str(step).replace('_', ' ')}")
            else:
                names = [
                    clipped(str(step).replace("_", " "))
                ]  # a key of a dictionary, such as an attribute's name
        # Any other step is pydantic's own, and names a branch of a union.
    return " of ".join(reversed(names[-2:]))


def _fields_called(annotation: Any, name: str) -> Iterator[FieldInfo]:
    """In the model that this annotation is, or in those that it holds."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        if name in annotation.model_fields:
            yield annotation.model_fields[name]
        return
    for inner in get_args(annotation):
        yield from _fields_called(inner, name)
