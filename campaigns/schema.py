"""The parts of the OpenAPI schema that come from what the games declare."""

from typing import Any

from pydantic.json_schema import models_json_schema

from rules.commands import COMMANDS
from rules.events import EVENTS
from rules.model import Json
from rules.registry import games

REF = "#/components/schemas/"
SEQ = {"seq": {"type": "integer"}}
COMMAND_ENVELOPE = {
    "id": {"type": "string", "format": "uuid"},
    "faces": {"type": "array", "items": {"type": "integer"}, "description": "Faces read off real dice."},
}


def add_commands_and_events(result: Json, **kwargs: Any) -> Json:
    schemas = result.setdefault("components", {}).setdefault("schemas", {})
    routes = {
        name: [g.routes[name] for g in games().values() if name in g.routes] for name in ("resolve", "odds")
    }
    unions: dict[str, list[Any]] = {
        "ResolveRequest": [route.request for route in routes["resolve"]],
        "ResolveResponse": [route.response for route in routes["resolve"]],
        "OddsRequest": [route.request for route in routes["odds"]],
        "Command": list(COMMANDS.values()),
        "Event": list(EVENTS.values()),
    }
    models = dict.fromkeys(model for members in unions.values() for model in members)
    refs, found = models_json_schema([(m, "validation") for m in models], ref_template=REF + "Rules.{model}")
    schemas |= {f"Rules.{name}": schema for name, schema in found["$defs"].items()}
    for name, members in unions.items():
        schemas[name] = {"anyOf": [refs[model, "validation"] for model in members]}
    for model in unions["Command"]:
        _wrap(schemas, refs[model, "validation"], model.type, COMMAND_ENVELOPE, "id")
    for model in unions["Event"]:
        _wrap(schemas, refs[model, "validation"], model.type, SEQ | {"at": {"type": "string"}}, "seq")
    hidden = {
        "type": "object",
        "properties": SEQ | {"type": {"const": "hidden"}},
        "required": ["seq", "type"],
    }
    schemas["Event"]["anyOf"].append(hidden)
    schemas["Events"] = {
        "type": "object",
        "properties": {
            "events": {"type": "array", "items": {"$ref": REF + "Event"}},
            "more": {"type": "boolean"},
        },
        "required": ["events"],
    }
    return result


def _wrap(schemas: Json, ref: Json, type: str, envelope: Json, required: str) -> None:
    schema = schemas[ref["$ref"].removeprefix(REF)]
    schema["title"] = type
    schema["properties"] = {"type": {"const": type}, **envelope, **schema.get("properties", {})}
    schema["required"] = ["type", required, *schema.get("required", [])]
