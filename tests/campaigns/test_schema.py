"""The API keeps to its schema: schemathesis makes the requests, and real play makes the events."""

import os
import uuid

import jsonschema
import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from rules.commands import COMMANDS
from rules.engine.registry import find_command, games
from rules.events import EVENTS
from tests.bots import HTTP, command
from tests.campaigns.mid_play import GAMES, bots_of, get, go_on, scripted, stop_mid_play

EXAMPLES = int(os.environ.get("SCHEMA_EXAMPLES", 5))  # for each command; a route gets twice as many
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]


def bounded(examples):
    return settings(max_examples=examples, phases=[Phase.generate], suppress_health_check=list(HealthCheck))


@pytest.fixture(scope="module")
def document(shared_server):
    return HTTP.get(f"{shared_server.url}/api/v1/schema/").json()


def members(document, union):
    shapes = document["components"]["schemas"]
    return {shapes[ref["$ref"].split("/")[-1]]["title"]: ref for ref in shapes[union]["anyOf"]}


def check(document, name, value):
    jsonschema.validate(value, {"$ref": f"#/components/schemas/{name}", "components": document["components"]})


def fuzz(server, operation, examples, bot, known, mode=GenerationMode.POSITIVE):
    """Most requests name things that exist, or they would all stop at a 404. Returns the statuses."""
    statuses = set()

    @bounded(examples)
    @given(operation.as_strategy(generation_mode=mode), st.integers(0, 5))
    def run(case, aim):
        if aim < 5 and case.path_parameters:
            case.path_parameters.update({key: known[key] for key in case.path_parameters if key in known})
        if aim < 5 and isinstance(case.body, dict) and mode is GenerationMode.POSITIVE:
            real = known | {"id": str(uuid.uuid4())}
            case.body = case.body | {key: real[key] for key in case.body if key in real}
        response = case.call(base_url=server.url, headers=bot.headers, allow_redirects=False)
        case.validate_response(response, checks=CHECKS)
        statuses.add(response.status_code)

    run()
    return statuses


def test_every_command_and_event_is_described(document):
    assert members(document, "Command").keys() >= COMMANDS.keys() > {"chat"}
    assert members(document, "Event").keys() >= {*EVENTS, "hidden"}
    shapes = document["components"]["schemas"]
    described = [
        shapes[ref["$ref"].split("/")[-1]]
        for union in ("Command", "Event")
        for ref in members(document, union).values()
    ]
    assert [shape["title"] for shape in described if not shape.get("description")] == []


@pytest.mark.parametrize("game", GAMES)
def test_real_events_frames_and_sheets_fit_the_schema(server, document, game):
    cast, step = stop_mid_play(server, game)
    check(document, "OpenRolls", get(cast.gm, "rolls/").json())
    with scripted(server):
        go_on(step, bots_of(cast))
    check(document, "Events", {"events": cast.gm.events()})
    check(document, "TableSheets", get(cast.player, "sheets/").json())
    with cast.player.socket() as socket:
        check(document, "Frame", socket.until(lambda frame: "seq" not in frame))
        for text in ("Hello", ""):
            check(document, "Frame", socket.answer(command("chat", text=text)))


def things_at(server, game):
    """A table's GM, and what is really there by the names that requests give it."""
    cast, step = stop_mid_play(server, game)
    sheets = get(cast.gm, "sheets/").json()["sheets"] or [{"id": "none", "kind": "team"}]
    known = {"id": cast.id, "code": cast.invite, "slug": game, "ruleset": game, **step}
    known |= dict.fromkeys(("figure", "actor"), sheets[0]["id"])
    known |= {"target": sheets[-1]["id"], "kind": sheets[0]["kind"], "seat": cast.player.seat}
    return cast.gm, {key: value for key, value in known.items() if key != "type"}


def test_no_route_breaks_or_answers_outside_the_schema(server, document):
    api = schemathesis.openapi.from_dict(document)
    operations = [api[path][method] for path, methods in document["paths"].items() for method in methods]
    gm, answered = None, set()
    for operation in operations:
        if gm is None:
            gm, things = things_at(server, "valiant")
            things["number"] = gm.request("POST", "tokens/", json={"name": "Spare"}).json()["id"]
            kept = gm.request("POST", "sheets/", json={"ruleset": "valiant", "kind": "dossier"}).json()["id"]
        known = things | ({"id": kept} if operation.path.startswith("/api/v1/sheets/") else {})
        modes = [GenerationMode.POSITIVE] + [GenerationMode.NEGATIVE] * bool(operation.body)
        if any(
            status < 300
            for mode in modes
            for status in fuzz(server, operation, EXAMPLES * 2, gm, known, mode)
        ):
            answered.add(operation.label)
        gm = None if operation.method == "delete" else gm
    assert len(answered) > len(operations) / 2


@pytest.mark.parametrize("game", GAMES)
def test_no_command_breaks_or_answers_outside_the_schema(server, document, game):
    gm, known = things_at(server, game)
    path, statuses = "/api/v1/campaigns/{id}/commands/", set()
    for name, ref in members(document, "Command").items():
        own = name.partition(".")[0] == game
        if own or (game == "valiant" and find_command(games()[game], name)):
            body = {"required": True, "content": {"application/json": {"schema": ref}}}
            just_this = {path: {"post": document["paths"][path]["post"] | {"requestBody": body}}}
            operation = schemathesis.openapi.from_dict(document | {"paths": just_this})[path]["post"]
            statuses |= fuzz(server, operation, EXAMPLES, gm, known)
    assert 200 in statuses and len(statuses) > 1
