"""The parts of the OpenAPI schema that come from what the games declare, and the errors of every route."""

import json
from typing import Any

from pydantic.json_schema import models_json_schema

from rules.commands import COMMANDS
from rules.engine.registry import games
from rules.errors import Refusal
from rules.events import EVENTS
from rules.model import Json

REF = "#/components/schemas/"
# Two classes of one name are told apart by their modules, so moving one would rename its schema.
RELEASED_NAMES = {"rules__features__chat__events__Rolled": "rules__controls__chat__Rolled"}
TEXT = {"type": "string"}
SEQ = {"seq": {"type": "integer", "minimum": 1}}
EVENT_ENVELOPE = SEQ | {"at": {"type": "string", "format": "date-time"}}
COMMAND_ENVELOPE = {
    "id": {"type": "string", "format": "uuid", "description": "Yours to pick. A repeat is carried out once."},
    "faces": {
        "type": ["array", "null"],
        "items": {"type": "integer"},
        "description": "Faces read off real dice. Start with none: `need_faces` says what to roll.",
    },
    "pause": {
        "type": "boolean",
        "description": "With `faces`: there are no more for now, so let the roll wait for its next throw.",
    },
}
# What every event has, besides its envelope.
EVENT_FIELDS = {
    "version": "The version of this type's shape.",
    "line": "The event as one sentence.",
    "big": "It is worth a place in the night's recap.",
    "seat": "The seat that sent its command.",
    "by": "That seat's name at the time.",
    "roll": "The roll that it belongs to.",
    "by_hand": "A GM overruled the rules, or acted for a player.",
    "real_dice": "The faces were typed in.",
    "undoable": "`undo` with this `seq` can reverse its command.",
    "throws": "The dice that were rolled for it, if any.",
}
STATUSES = {
    400: "Malformed.",
    401: "No token, or a bad one.",
    403: "Not allowed.",
    404: "Not there, or not yours to know of.",
    409: "Against the rules, or stale.",
    413: "Too large.",
    429: "Too fast. `Retry-After` says how many seconds to wait.",
    503: "The database does not answer. Send the command again, with the same `id`.",
    507: "The server has no room left.",
}
# The errors that are not a `Refusal`.
OTHER_CODES = {"unauthenticated": 401, "method_not_allowed": 405, "server_error": 500}


def add_commands_and_events(result: Json, **kwargs: Any) -> Json:
    schemas = result.setdefault("components", {}).setdefault("schemas", {})
    unions = _unions()
    models = dict.fromkeys(model for members in unions.values() for model in members)
    refs, found = models_json_schema([(m, "validation") for m in models], ref_template=REF + "Rules.{model}")
    schemas |= {f"Rules.{name}": schema for name, schema in found["$defs"].items()}
    for name, members in unions.items():
        schemas[name] = {"anyOf": [dict(refs[model, "validation"]) for model in members]}
    of = {model: schemas[refs[model, "validation"]["$ref"].removeprefix(REF)] for model in models}
    for command in unions["Command"]:
        _wrap(of[command], command.type, COMMAND_ENVELOPE, ["id"])
        of[command]["x-roles"] = sorted(command.who)
    for event in unions["Event"]:
        always = [name for name, field in event.model_fields.items() if not field.exclude_if]
        _wrap(of[event], event.type, EVENT_ENVELOPE, [*EVENT_ENVELOPE, *always])
        for name, description in EVENT_FIELDS.items():
            of[event]["properties"][name]["description"] = description
    for game in games().values():
        for sheet in game.sheets:
            of[sheet]["title"] = f"{game.slug}.{sheet.kind}"
        for name, view in game.views.items():
            of[view.response]["title"] = f"{game.slug}.{name}"
    schemas |= _log() | _frames() | _errors()
    schemas["Event"]["anyOf"].append(component("HiddenEvent"))
    schemas["TableSheet"]["properties"]["sheet"]["anyOf"] = [component("AnySheet"), {"type": "null"}]
    _add_errors(result["paths"])
    return _with_released_names(result)


def _with_released_names(schema: Json) -> Json:
    text = json.dumps(schema, default=str)  # some descriptions are lazy strings
    for name, released in RELEASED_NAMES.items():
        text = text.replace(f'Rules.{name}"', f'Rules.{released}"')
    return json.loads(text)


def error_codes() -> dict[str, int]:
    """Each code with its HTTP status."""
    kinds, codes = [Refusal], dict(OTHER_CODES)
    for kind in kinds:
        kinds += kind.__subclasses__()
        codes[kind.code] = kind.status
    return dict(sorted(codes.items(), key=lambda pair: pair[::-1]))


def _unions() -> dict[str, list[Any]]:
    unions: dict[str, list[Any]] = {
        "Command": list(COMMANDS.values()),
        "Event": list(EVENTS.values()),
        "AnySheet": [sheet for game in games().values() for sheet in game.sheets],
        "GameView": [view.response for game in games().values() for view in game.views.values()],
    }
    for game in games().values():
        for name, route in game.routes.items():
            stem = name.title().replace("-", "")
            unions.setdefault(f"{stem}Request", []).append(route.request)
            unions.setdefault(f"{stem}Response", []).append(route.response)
    return {name: list(dict.fromkeys(members)) for name, members in unions.items()}


def component(name: str) -> Json:
    """A reference to one of the schemas that this module adds."""
    return {"$ref": REF + name}


def _wrap(schema: Json, type: str, envelope: Json, required: list[str]) -> None:
    schema["title"] = type
    schema["properties"] = {"type": {"const": type}, **envelope, **schema.get("properties", {})}
    schema["required"] = list(dict.fromkeys(["type", *required, *schema.get("required", [])]))


def _typed(type: str, description: str, **fields: Json) -> Json:
    schema = {"type": "object", "description": description, "additionalProperties": False}
    _wrap(schema, type, fields, list(fields))
    return schema


def _log() -> Json:
    events = {"events": {"type": "array", "items": component("Event")}, "more": {"type": "boolean"}}
    return {
        "HiddenEvent": _typed("hidden", "An event that you may not see: its number and nothing more.", **SEQ),
        "Events": {"type": "object", "properties": events, "required": ["events"]},
    }


def _frames() -> Json:
    frames = {
        "AckFrame": _typed("ack", "The command is stored. Its events have come before this.", id=TEXT),
        "RefusedFrame": _typed(
            "refused",
            "The command changed nothing.",
            id={"type": ["string", "null"]},
            error=component("Error"),
        ),
        "HeartbeatFrame": _typed(
            "heartbeat", "Every 10 seconds, with the last `seq`.", last={"type": "integer"}
        ),
        "PresenceFrame": _typed("presence", "Who is connected.", seats={"type": "array", "items": TEXT}),
    }
    about = "What a socket sends besides events. It has no `seq`. Pass over types that you do not know."
    return frames | {"Frame": {"description": about, "anyOf": [component(name) for name in frames]}}


def _errors() -> Json:
    fields = {
        "code": {"enum": list(error_codes()), "x-statuses": error_codes()},
        "message": TEXT | {"description": "The cause, in a player's words."},
        "field": TEXT | {"description": "The field at fault, where there is one."},
        "current": {"description": "With `stale`: the value that stands now."},
        "sides": {
            "type": "array",
            "items": {"type": "integer"},
            "description": "With `need_faces`: what to roll.",
        },
        "title": {"type": "string", "description": "With `need_faces`: the roll that the dice are for."},
        "readings": {
            "type": "array",
            "items": {"type": "object", "properties": {"text": TEXT, "notation": TEXT, "means": TEXT}},
            "description": "With dice notation that is in doubt: each `text` is a line to send instead.",
        },
    }
    return {
        "Error": {"type": "object", "properties": fields, "required": ["code", "message"]},
        "Refusal": {"type": "object", "properties": {"error": component("Error")}, "required": ["error"]},
    }


def _add_errors(paths: Json) -> None:
    for path, operations in paths.items():
        for method, operation in operations.items():
            applies = {
                401: any(operation.get("security", ())),
                404: "{" in path,
                409: method != "get",
                507: method != "get",
                413: "requestBody" in operation,
            }
            for status, description in STATUSES.items():
                if applies.get(status, True):
                    content = {"application/json": {"schema": component("Refusal")}}
                    operation["responses"].setdefault(
                        str(status), {"description": description, "content": content}
                    )
