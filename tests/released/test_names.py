"""What was written against a release still finds its names. The lists beside this never change."""

import inspect
import re
from functools import reduce
from pathlib import Path

import pytest
from drf_spectacular.generators import SchemaGenerator

from rules.commands import Command
from rules.engine import Request, run
from rules.seats import EVERYONE, GM_ONLY
from tests.rules.cast import GM, Play, ScriptedDice

HERE = Path(__file__).parent


def listed(pattern):
    lines = [line for file in HERE.glob(pattern) for line in file.read_text().splitlines()]
    assert len(lines) > 100
    return lines


def test_every_name_that_a_released_game_imports_is_called_as_before():
    for line in listed("rules-names-*.txt"):
        module, path, parameters = re.fullmatch(r"(\S+) ([\w.]+)(?:\((.*)\))?", line).groups()
        steps = path.split(".")
        found = reduce(getattr, steps, __import__(module, fromlist=steps[:1]))
        if parameters is None:
            continue
        now = [p for p in inspect.signature(found).parameters.values() if "VAR" not in p.kind.name]
        before = parameters.split(", ") if parameters else []
        assert [p.name for p in now[: len(before)]] == before, line
        assert all(p.default is not p.empty for p in now[len(before) :]), line


def test_a_path_that_never_was_still_fails_to_import():
    with pytest.raises(ImportError):
        from rules.controls import sledge  # noqa: F401


def test_a_released_game_may_still_assign_to_the_table():
    class Old(Command):
        type = "old"

        def run(self, table):
            table.audience, table.by_hand, table.roll_id = GM_ONLY, True, "r1"
            table.log("In secret.")
            table.audience = EVERYONE
            table.log(f"After {len(table.events)} event.")

    play = Play("black-christmas")
    table = play.table
    events = run(table, table.seat(GM), Request(Old()), ScriptedDice([])).events
    assert [(each.event.line, each.audience) for each in events] == [
        ("In secret.", GM_ONLY),
        ("After 1 event.", EVERYONE),
    ]
    assert {(each.event.by_hand, each.event.roll) for each in events} == {(True, "r1")}


def test_every_released_route_schema_and_field_keeps_its_name():
    schema = SchemaGenerator().get_schema(public=True)
    now = {name: set(each.get("properties", ())) for name, each in schema["components"]["schemas"].items()}
    now |= {path: {each["operationId"] for each in ways.values()} for path, ways in schema["paths"].items()}
    for name, *inside in map(str.split, listed("schema-names-*.txt")):
        assert now[name] >= set(inside), name
