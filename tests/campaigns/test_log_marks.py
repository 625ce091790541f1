"""The server marks what was taken back, and offers Undo, Redo and Void only where they would work."""

import io
import re

import pytest

from campaigns.archive import reading
from tests.campaigns.seated import Seated


def lines(client, campaign, **params):
    """Each line of the log's page: whether it is taken back, and the commands that it offers."""
    page = client.get(f"/table/{campaign.pk}/log/", params).text
    found = re.findall(
        r'<li\s+class="(line[^"]*)".*?data-line="([^"]*)"(.*?)(?=<li\s+class="line|\Z)', page, re.S
    )
    return {
        text: ("taken-back" in marks, re.findall(r">(Undo|Redo|Void)<", rest)) for marks, text, rest in found
    }


@pytest.fixture
def table(db, client):
    table = Seated("black-christmas")
    client.force_login(table.users["gm"])
    return table


def wound(table, value):
    [event] = table.send("gm", "counter.set", figure=table.things["figure"], counter="damage", value=value)
    return event["line"]


def race(table):
    events = table.send("player", "black-christmas.race", actor=table.things["figure"], difficulty=1)
    return next(event for event in events if event["type"] == "black-christmas.roll")


def test_a_search_and_a_filter_show_what_was_undone_or_voided(table, client):
    wounded, raced = wound(table, 1), race(table)
    table.send("gm", "undo")
    table.send("gm", "roll.void", roll=raced["roll"])
    assert lines(client, table.campaign, q="damage, now 1")[wounded][0] is True
    assert lines(client, table.campaign, topic="roll", before=raced["seq"] + 1)[raced["line"]] == (True, [])
    table.send("gm", "redo")
    assert lines(client, table.campaign, q="damage, now 1")[wounded] == (False, ["Undo"])


def test_undo_is_not_offered_for_what_has_changed_again(table, client):
    first, second = wound(table, 1), wound(table, 3)
    shown = lines(client, table.campaign)
    assert (shown[first], shown[second]) == ((False, []), (False, ["Undo"]))
    [undone, _] = table.send("gm", "undo")
    shown = lines(client, table.campaign)
    assert (shown[first], shown[undone["line"]]) == ((False, ["Undo"]), (False, ["Redo"]))


@pytest.mark.filterwarnings("ignore:StreamingHttpResponse")
def test_an_imported_log_keeps_its_marks_and_offers_nothing(table, client):
    wounded, raced = wound(table, 1), race(table)
    assert lines(client, table.campaign)[raced["line"]] == (False, ["Void"])
    for command in ("undo", "redo") * 10 + ("undo",):
        table.send("gm", command)
    archive = b"".join(client.get(f"/table/{table.campaign.pk}/archive/"))
    copy, _ = reading.bring_in(table.users["gm"], io.BytesIO(archive))
    shown = lines(client, copy) | lines(client, copy, before=raced["seq"] + 1)
    assert shown[wounded][0] is True
    assert {control for _, controls in shown.values() for control in controls} == set()


def test_a_match_offers_no_undo_in_the_log(db, client):
    table = Seated("yuletide-skirmish")
    client.force_login(table.users["gm"])
    [*_, asked] = table.send("gm", "yuletide-skirmish.challenge", seat="practice", team="mummers")
    while True:
        option = asked["asks"]["options"][0]
        move = {key: option[key] for key in ("verb", "piece", "detail")} | {
            "square": [*option["squares"], ""][0]
        }
        [asked] = table.send("gm", "yuletide-skirmish.play", match=asked["match"], at=asked["seq"], **move)
        if asked["undoable"]:
            break
    assert lines(client, table.campaign)[asked["line"].replace("'", "&#x27;")] == (False, [])
