"""The OpenAPI schema, and the page that is drawn from it. Each is made once, when first asked for."""

import json
import re
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from campaigns.schema import EVENT_ENVELOPE, EVENT_FIELDS, REF, STATUSES
from rules.engine.registry import games
from rules.model import Json

LIMITS = {
    "minimum": "from {}",
    "maximum": "up to {}",
    "maxLength": "at most {} characters",
    "maxItems": "at most {} items",
    "default": "default {}",
}
ROLES = {"gm": "GMs", "player": "players", "spectator": "spectators"}
COMMON = {"command": ("type", "id", "faces"), "event": ("type", *EVENT_ENVELOPE, *EVENT_FIELDS)}


@cache
def _schema_json() -> bytes:
    return OpenApiJsonRenderer().render(SchemaGenerator().get_schema(public=True), renderer_context={})


class Schema(APIView):
    authentication_classes = ()
    permission_classes = ()

    @extend_schema(exclude=True)
    def get(self, request: Request) -> HttpResponse:
        return HttpResponse(_schema_json(), content_type=OpenApiJsonRenderer.media_type)


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "tabletop/api.html", {"reference": _drawn()})


@cache
def _drawn() -> SafeString:
    document = json.loads(_schema_json())
    shapes = document["components"]["schemas"]
    reader = Reader(shapes)
    members = {
        union: [member["$ref"].removeprefix(REF) for member in shapes[union]["anyOf"]]
        for union in ("Command", "Event", "Frame")
    }
    drawn_above = {*members, "Error", *(name for names in members.values() for name in names)}
    context = {
        "routes": [
            reader.route(method, path, operation)
            for path, operations in document["paths"].items()
            for method, operation in operations.items()
        ],
        "commands": reader.by_game(members["Command"], "command"),
        "events": reader.by_game(members["Event"], "event"),
        "command_fields": reader.fields(shapes[members["Command"][0]], only=COMMON["command"][1:]),
        "event_fields": reader.fields(shapes[members["Event"][0]], only=COMMON["event"][1:]),
        "frames": [reader.shape(name) for name in members["Frame"]],
        "error_fields": reader.fields(shapes["Error"]),
        "errors": _errors(shapes["Error"]["properties"]["code"]["x-statuses"]),
        "shapes": sorted(
            (reader.shape(name) for name in shapes if name not in drawn_above),
            key=lambda s: s["title"].lower(),
        ),
    }
    return mark_safe(render_to_string("tabletop/api_reference.html", context))


def _errors(statuses: dict[str, int]) -> list[Json]:
    return [
        {"status": status, "about": _prose(about), "codes": [c for c in statuses if statuses[c] == status]}
        for status, about in STATUSES.items()
    ]


def _prose(text: str) -> SafeString:
    return mark_safe(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text)))


class Reader:
    """Turns JSON Schema into words and links."""

    def __init__(self, shapes: Json) -> None:
        self.shapes = shapes

    def route(self, method: str, path: str, operation: Json) -> Json:
        asked = [each for each in operation.get("parameters", ()) if each["in"] == "query"]
        query = {
            each["name"]: each["schema"] | {"description": each.get("description", "")} for each in asked
        }
        answers = {status: answer for status, answer in operation["responses"].items() if status < "400"}
        return {
            "id": operation["operationId"],
            "method": method.upper(),
            "path": path,
            "about": _prose(operation.get("description", "")),
            "open": not all(operation.get("security") or [{}]),
            "fields": self.fields({"properties": query}),
            "body": self.content(operation["requestBody"]) if "requestBody" in operation else "",
            "answers": [(status, self.content(answer)) for status, answer in answers.items()],
            "errors": [status for status in operation["responses"] if status not in answers],
        }

    def content(self, part: Json) -> str:
        kinds = part.get("content", {})
        as_json = next((kinds[kind] for kind in ("application/json", "*/*") if kind in kinds), None)
        return self.kind(as_json["schema"]) if as_json else " or ".join(kinds) or "nothing"

    def by_game(self, names: list[str], what: str) -> list[tuple[str, list[Json]]]:
        titles = ["Every game", *(game.name for game in games().values())]
        groups: dict[str, list[Json]] = {title: [] for title in titles}
        for shape in sorted((self.shape(name, COMMON[what]) for name in names), key=lambda s: s["title"]):
            game = games().get(shape["title"].partition(".")[0])
            groups[game.name if game else "Every game"].append(shape)
        return list(groups.items())

    def shape(self, name: str, without: tuple[str, ...] = ()) -> Json:
        schema = self.shapes[name]
        return {
            "id": name,
            "title": schema.get("title", name),
            "about": _prose(schema.get("description", "")),
            "roles": [ROLES[role] for role in schema.get("x-roles", ())],
            "fields": [field for field in self.fields(schema) if field["name"] not in without],
            "kind": "" if "properties" in schema else self.kind(schema),
        }

    def fields(self, schema: Json, only: tuple[str, ...] = ()) -> list[Json]:
        return [
            {
                "name": name,
                "kind": self.kind(field),
                "required": name in schema.get("required", ()),
                "about": _prose(field.get("description", "")),
            }
            for name, field in schema.get("properties", {}).items()
            if not only or name in only
        ]

    def kind(self, schema: Json) -> str:
        limits = [words.format(json.dumps(schema[key])) for key, words in LIMITS.items() if key in schema]
        return format_html("{}{}", self._bare(schema), f" ({', '.join(limits)})" * bool(limits))

    def _bare(self, schema: Json) -> str:
        if "$ref" in schema:
            name = schema["$ref"].removeprefix(REF)
            return format_html('<a href="#{}">{}</a>', name, self.shapes[name].get("title", name))
        if members := schema.get("anyOf") or schema.get("oneOf"):
            return format_html_join(" or ", "{}", ([self.kind(member)] for member in members))
        if values := schema.get("enum") or ("const" in schema and [schema["const"]]):
            return format_html_join(", ", "<code>{}</code>", ([json.dumps(value)] for value in values))
        if parts := schema.get("prefixItems"):
            return format_html("[{}]", format_html_join(", ", "{}", ([self.kind(part)] for part in parts)))
        for key, words in (("items", "list of {}"), ("additionalProperties", "object of {}")):
            if isinstance(schema.get(key), dict):
                return format_html(words, self.kind(schema[key]))
        kind = schema.get("format") or schema.get("type", "any JSON")
        return " or ".join(kind) if isinstance(kind, list) else kind
