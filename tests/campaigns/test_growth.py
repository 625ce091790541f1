"""Costs that must grow no faster than the job, counted in rows, bytes and calls."""

import json
import random
from contextlib import suppress

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from campaigns import housekeeping
from campaigns.markdown import to_html
from campaigns.models import Campaign, Entry, Event
from campaigns.store import DatabaseStore, open_table
from rules.dice import RandomDice
from rules.engine.registry import games
from rules.errors import Malformed, Refusal, Stale
from rules.features.maps.fog import Shape
from rules.features.maps.records import Map
from rules.games.firefly.action import Action
from rules.records import KINDS
from tests.campaigns.seated import Seated
from tests.campaigns.test_any_command import Guesser
from tests.campaigns.test_watching import updates  # noqa: F401

pytestmark = pytest.mark.django_db


def stored(table):
    return Campaign.objects.get(pk=table.campaign.pk)


def everything(campaign):
    store = DatabaseStore(campaign)
    return {kind: list(store.load(kind).items()) for kind in KINDS}


def calls(monkeypatch, owner, name):
    made, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args: made.append(args) or real(*args))
    return made


@pytest.fixture
def drawn(updates, django_capture_on_commit_callbacks):  # noqa: F811
    """Sends a command, and gives all that the GM's browser is sent of the panels."""

    def send(table, /, *command, **fields):
        with django_capture_on_commit_callbacks(execute=True):
            table.send(*command, **fields)
        return "".join(versions.get("gm", "") for versions in updates[-1]["panels"])

    return send


@pytest.mark.parametrize("slug", games())
def test_what_is_kept_of_a_table_is_what_the_database_holds(slug, drawn, monkeypatch):
    dice, chance = RandomDice(3), random.Random(3)
    monkeypatch.setattr("tests.scripted.dice", lambda: dice)
    table = Seated(slug)
    guesser = Guesser(table, chance)
    for _ in range(100):
        guesser.look()
        name, fields = (chance.random() < 0.2 and guesser.answer()) or guesser.command()
        with suppress(Refusal), transaction.atomic():
            drawn(table, chance.choice(["gm", "gm", "player"]), name, **fields)
            transaction.set_rollback(chance.random() < 0.1)
        kept, afresh = stored(table), stored(table)
        afresh.stamp = "unknown"
        assert everything(kept) == everything(afresh), name


def test_a_reader_that_a_command_overtakes_leaves_nothing_wrong_behind():
    table = Seated("firefly")
    [page] = table.send("gm", "page.create", book="journal", title="Saved")
    Campaign.objects.update(stamp="restarted")
    slow = DatabaseStore(stored(table))
    slow.load("clock")
    slower = DatabaseStore(stored(table))
    with transaction.atomic():
        table.send("gm", "page.edit", page=page["page"], revision=1, title="Never saved")
        assert slow.load("page")[page["page"]]["title"] == "Never saved"
        transaction.set_rollback(True)
    assert slower.load("page")[page["page"]]["title"] == "Saved"


def test_fog_is_stored_once_undone_stroke_by_stroke_and_not_read_again_for_a_move(drawn, monkeypatch):
    table = Seated("black-christmas")
    map = table.send("gm", "map.create")[0]["map"]
    table.send("gm", "map.show", map=map)
    table.send("gm", "token.place", map=map, places={table.things["figure"]: [50, 50]})
    strokes = []
    for n in range(100):
        shape = {
            "covers": True,
            "form": "brush",
            "radius": 5,
            "points": [[200 + n * 5, y] for y in range(20)],
        }
        strokes += table.send("gm", "fog.paint", map=map, shape=shape)

    def fog():
        return open_table(stored(table)).find(Map, map).fog.dump()

    whole = fog()
    assert sum(len(json.dumps(entry.data)) for entry in Entry.objects.all()) < 5 * len(json.dumps(whole))
    looked_at = calls(monkeypatch, Shape, "holds")
    assert "map-patch" in drawn(
        table, "player", "token.move", map=map, places={table.things["figure"]: [200, 10]}
    )
    assert 0 < len(looked_at) < 10

    with pytest.raises(Stale):
        table.send("gm", "undo", seq=strokes[50]["seq"])
    undos = [table.send("gm", "undo", seq=stroke["seq"])[0] for stroke in reversed(strokes[-2:])]
    assert fog()["shapes"] == whole["shapes"][:-2]
    for undo in reversed(undos):
        table.send("gm", "redo", seq=undo["seq"])
    assert fog() == whole


def test_the_next_turn_sends_the_cards_of_just_those_who_get_and_lose_it(drawn):
    table = Seated("black-christmas")
    table.send("gm", "sheet.create", kind="grinch", ready_made="shambler", count=10)
    drawn(table, "gm", "turns.start")
    sent = drawn(table, "gm", "turns.next")
    assert (sent.count('id="figure-'), sent.count("Up now"), 'id="panel-turns"' in sent) == (2, 2, True)


def test_open_rolls_are_worked_out_only_when_they_may_change_and_not_for_each_viewer(drawn, monkeypatch):
    table = Seated("firefly")
    for actor in (table.things["figure"], table.things["target"]) * 2:
        drawn(table, "gm", "firefly.frame", actor=actor)
    roll = open_table(stored(table)).all(Action)[0].id
    worked_out = calls(monkeypatch, Action, "choices")
    drawn(table, "gm", "counter.set", counter="bank", change=1)
    assert worked_out == []
    drawn(table, "gm", "roll.answer", roll=roll, choice="high-stakes")
    assert len(worked_out) <= 3 * 4 + 2  # each: is it stuck, whom does it wait for, and its card


def test_finding_who_uses_a_picture_parses_no_other_record(monkeypatch):
    table = Seated("black-christmas")
    table.campaign.uploads.create(
        key="face", seat=table.seats["player"], format="webp", width=1, height=1, size=1
    )
    table.send("player", "sheet.portrait", figures=[table.things["figure"]], picture="face")
    table.send("player", "page.create", book="journal", title="A face in the text")
    table.send("gm", "sheet.create", kind="grinch", ready_made="shambler", count=10)
    parsed = calls(monkeypatch, KINDS["figure"], "load")
    assert [each.id for each in DatabaseStore(stored(table)).picture_users("face")] == [
        table.things["figure"]
    ]
    assert len(parsed) == 1


def test_a_long_campaign_is_erased_in_short_transactions():
    table = Seated("black-christmas")
    row = Event.objects.values().last() | {"id": None}
    Event.objects.bulk_create(Event(**row | {"seq": 100 + n}) for n in range(1000))
    with CaptureQueriesContext(connection) as queries:
        housekeeping.erase(stored(table))
    assert sum("DELETE FROM campaigns_event" in query["sql"] for query in queries) == 4
    assert (Campaign.objects.count(), Event.objects.count()) == (0, 0)


VAST = {
    "5,000 cells": "\n".join(["|" + "a|" * 200, "|" + "-|" * 200, *"x" * 325]),
    "100,000 characters": f"[a]: https://example.org/{'x' * 9000}\n\n" + "[a] " * 2500,
}


@pytest.mark.parametrize("limit", VAST)
def test_markdown_that_would_become_vast_is_refused_and_if_stored_already_shown_as_typed(limit):
    table = Seated("firefly")
    with pytest.raises(Malformed, match=limit):
        table.send("player", "page.create", book="journal", title="Vast", text=VAST[limit])
    KINDS["page"].load({"id": "p1", "book": "journal", "seat": "s1", "title": "Old", "text": VAST[limit]})
    assert len(to_html(VAST[limit])) < 3 * len(VAST[limit])
    assert "<td>1</td>" in to_html("|a|b|\n|-|-|\n" + "|1|2|\n" * 500)
