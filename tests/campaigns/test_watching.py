"""A panel is drawn again when what it read has changed, and only then."""

import random
import re
from contextlib import suppress

import pytest

from campaigns import drawing
from campaigns.live.hub import hub
from campaigns.models import Campaign
from campaigns.store import open_table
from rules.dice import RandomDice
from rules.engine.registry import games, panels_of
from rules.errors import Refusal
from rules.panels import Look
from rules.seats import ANY_GM
from tests.campaigns.seated import Seated
from tests.campaigns.test_any_command import Guesser


def look(table, seat, **params):
    now = open_table(Campaign.objects.get(pk=table.campaign.pk))
    return Look(now, now.seat(table.seats.get(seat, "s1")).viewer, params)


def watched(seen, name):
    [panel] = [panel for panel in drawing.panels_for(seen) if panel.name == name]
    return set(re.search(r'data-watch="([^"]*)"', drawing.draw(panel, seen))[1].split())


@pytest.fixture
def updates(db, monkeypatch):
    published = []
    monkeypatch.setattr(hub, "may_have_browsers", lambda campaign: True)
    monkeypatch.setattr(hub, "publish", published.append)
    monkeypatch.setattr("campaigns.play.start_errands", lambda *args: None)
    return published


def test_experience_watches_the_house_rules_that_price_it(db):
    table = Seated("black-christmas")
    assert "house-rules" in watched(look(table, "player"), "experience")


def test_the_story_watches_the_crew_that_it_lists(db):
    assert "figure.link" in watched(look(Seated("firefly"), "gm"), "story")


def test_a_browser_is_never_told_to_watch_a_figure_that_it_does_not_know(db):
    table = Seated("black-christmas")
    [placed] = table.send("gm", "sheet.create", kind="grinch", ready_made="shambler", place="offstage")
    [hidden], own = placed["figures"], table.things["figure"]
    path = {"figure": own, "path": "gadgets"}
    table.send("gm", "sheet.add_item", **path, item={"name": "Lure", "holder": hidden})
    names = watched(look(table, "player"), "workbench")
    assert f"figure:{own}" in names
    assert f"figure:{hidden}" not in names


def test_an_editor_watches_nothing(db):
    assert watched(look(Seated("firefly"), "player", book="notes"), "write") == set()


def test_a_wound_sends_one_card_and_not_the_party(updates, django_capture_on_commit_callbacks):
    table = Seated("black-christmas")
    with django_capture_on_commit_callbacks(execute=True):
        table.send("gm", "counter.set", figure=table.things["figure"], counter="damage", change=1)
    sent = "".join(versions.get("gm", "") for versions in updates[-1]["panels"])
    assert table.things["figure"] in sent
    assert 'id="panel-party"' not in sent


@pytest.mark.parametrize("slug", games())
def test_no_pushed_panel_is_left_stale_by_any_command(
    slug, updates, monkeypatch, django_capture_on_commit_callbacks
):
    dice, chance = RandomDice(2), random.Random(2)
    monkeypatch.setattr("tests.scripted.dice", lambda: dice)
    table = Seated(slug)
    guesser = Guesser(table, chance)
    guesser.look()
    # Cards are sent by themselves, and the test above holds that.
    panels = [
        p for p in panels_of(table.campaign.game) if p.pushed and p.live and p.name not in ("party", "scene")
    ]

    def drawn():
        return {p.name: drawing.draw(p, Look(guesser.now, ANY_GM)) for p in panels if "gm" in p.who}

    on_screen, redrawn = drawn(), 0
    for _ in range(200):
        name, fields = (chance.random() < 0.2 and guesser.answer()) or guesser.command()
        with suppress(Refusal), django_capture_on_commit_callbacks(execute=True):
            table.send(chance.choice(["gm", "gm", "player"]), name, **fields)
        if not updates:
            continue
        for html in (versions.get("gm", "") for versions in updates.pop()["panels"]):
            if (found := re.search(r'id="panel-([\w-]+)"', html)) and found[1] in on_screen:
                on_screen[found[1]] = html
                redrawn += 1
        guesser.look()
        assert on_screen == drawn(), name
    assert redrawn
