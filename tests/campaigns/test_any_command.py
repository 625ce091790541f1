"""Seeded random commands of every type, built from their schemas and aimed at what is really on the table.

Each is carried out or refused, and after it every panel is still sound HTML for everybody.
"""

import contextlib
import logging
import os
import random
import re
from collections import Counter

import pytest
from django.utils.html import escape

from campaigns import drawing
from campaigns.models import Campaign
from campaigns.store import open_table
from rules import rolls
from rules.commands import COMMANDS
from rules.dice import RandomDice
from rules.engine.registry import find_command, games
from rules.errors import Refusal
from rules.panels import Look
from rules.rolls import Roll
from tests.campaigns.seated import Seated
from tests.markup import UNRULY, faults_in

STEPS = int(os.environ.get("FUZZ_STEPS", 500))
SEED = int(os.environ.get("FUZZ_SEED", 1))
# These would end the game for everyone, or wait on a thread.
LEFT_OUT = {"seat.remove", "seat.role", "safety.pause", "campaign.delete"}
WORDS = [
    "",
    "x",
    UNRULY,
    "r1",
    "g1",
    "d4",
    "e5",
    "mummers",
    "attribute:Mental",
    "skill:Fix",
    "die:6",
]


class Guesser:
    def __init__(self, table, chance):
        self.table, self.chance = table, chance

    def look(self):
        self.now = open_table(Campaign.objects.get(pk=self.table.campaign.pk))
        self.figures = self.now.figures(place=None)
        self.records = list(self.table.campaign.records.values_list("kind", "key", "data"))

    def text(self, key):
        pick, figures = self.chance.choice, [figure.id for figure in self.figures] or ["none"]
        sheet = pick(self.figures).sheet if self.figures else pick(self.now.game.sheets)()
        inner = re.findall(r"'id': '([\w-]+)'", str(sheet.dump()))
        of_kind = [id for kind, id, _ in self.records if kind.endswith(key)]
        known = {
            "seat": list(self.table.seats.values()),
            "kind": [kind.kind for kind in self.now.game.sheets],
            "ready_made": [*sheet.ready_made(), "none"],
            "counter": [*sheet.counters, "bank"],
            "path": list(sheet.dump()),
            "team": ["mummers", "carollers"],
            "piece": ["r1", "r2", "g1", "g2"],
            "pool": ["attribute:Mental", "skill:Fix", "difficulty:6", "die:6"],
            "switch": list(self.now.game.Switches.model_fields),
        }
        if key in ("figure", "figures", "actor", "target", "to", "owner", "defender", "copy_of", "places"):
            return pick(figures)
        return pick(known.get(key) or of_kind or inner + WORDS)

    def value(self, schema, key, defs):
        pick = self.chance.choice
        if "$ref" in schema:
            return self.value(defs[schema["$ref"].split("/")[-1]], key, defs)
        if "anyOf" in schema:
            return self.value(pick(schema["anyOf"]), key, defs)
        if "enum" in schema or "const" in schema:
            return pick(schema.get("enum") or [schema["const"]])
        if "properties" in schema:
            wanted = [k for k in schema["properties"] if k in schema.get("required", ()) or pick([0, 0, 1])]
            return {k: self.value(schema["properties"][k], k, defs) for k in wanted}
        return self.plain(schema, key, defs)

    def plain(self, schema, key, defs):
        pick, kind = self.chance.choice, schema.get("type")
        if kind == "array":
            items = schema.get("prefixItems") or [schema.get("items", {})] * pick([0, 1, 2, 2])
            return [self.value(item, key, defs) for item in items]
        if kind == "object":
            inner = schema.get("additionalProperties") or next(
                iter(schema.get("patternProperties", {}).values()), {}
            )
            return {self.text(key): self.value(inner, key, defs)} if isinstance(inner, dict) else {}
        if kind in ("integer", "number"):
            times = [data["at"] for _, _, data in self.records if "at" in data] * (key == "at")
            return pick(times or [schema.get("minimum", -1), schema.get("maximum", 10**12), 0, 1, 1, 2])
        options = {"boolean": [True, False], "null": [None], "string": [self.text(key)]}
        return pick(options.get(kind, [0, 1, "", None, [], {}, True]))

    def answer(self):
        offers = [(roll, c) for roll in self.now.all(Roll) for c in rolls.open_choices(self.now, roll)]
        if not offers:
            return None
        roll, choice = self.chance.choice(offers)
        values = {}
        for ask in choice.asks:
            options = [option.value for option in ask.options] or [
                ask.low if ask.kind == "number" else "Ouch"
            ]
            some = self.chance.sample(options, min(2, len(options)))
            values[ask.name] = some if ask.kind == "many" else some[0]
        return "roll.answer", {"roll": roll.id, "choice": choice.id, "values": values}

    def command(self):
        names = [name for name in COMMANDS if find_command(self.now.game, name) and name not in LEFT_OUT]
        own = [name for name in names if name.startswith(self.now.game.slug)]
        name = self.chance.choice(self.chance.choice([names, own]))
        schema = COMMANDS[name].model_json_schema()
        return name, self.value({"properties": {}, **schema}, "", schema.get("$defs", {}))


def draw_everything(table):
    drawn = []
    for seat in table.seats():
        for params in [{}, *({"figure": figure.id} for figure in table.figures(place=None)[-3:])]:
            look = Look(table, seat.viewer, params)
            for panel in drawing.panels_for(look):
                if not params or panel.name in ("sheet", "dock"):
                    with contextlib.suppress(Refusal):
                        drawn.append(drawing.draw(panel, look))
                        assert faults_in(drawn[-1]) == [], (panel.name, seat.role, params)
    return "".join(drawn)


@pytest.mark.parametrize("slug", games())
def test_any_command_is_carried_out_or_refused_and_never_breaks_the_table(
    db, slug, caplog, monkeypatch, django_capture_on_commit_callbacks
):
    dice = RandomDice(SEED)
    monkeypatch.setattr("tests.scripted.dice", lambda: dice)
    table, chance, seen = Seated(slug), random.Random(SEED), Counter()
    for kind in table.campaign.game.sheets:
        for key in list(kind.ready_made())[-1:]:
            table.send("gm", "sheet.create", kind=kind.kind, ready_made=key)
    named = open_table(Campaign.objects.get(pk=table.campaign.pk)).figure(table.things["figure"])
    table.send("player", "sheet.edit", figure=named.id, path="name", value=UNRULY, expected=named.sheet.name)
    guesser = Guesser(table, chance)
    guesser.look()
    assert escape(UNRULY) in draw_everything(guesser.now)
    for _ in range(STEPS):
        name, fields = (chance.random() < 0.2 and guesser.answer()) or guesser.command()
        try:
            with django_capture_on_commit_callbacks(execute=True):
                table.send(chance.choice(["gm", "gm", "player", "other"]), name, **fields)
        except Refusal:
            continue
        seen[name] += 1
        guesser.look()
        if seen.total() % 40 == 0:
            draw_everything(guesser.now)
    assert [record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR] == []
    assert len(seen) >= 15, seen
