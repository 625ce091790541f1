"""What the front page and the list of campaigns say of each table."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Token
from campaigns import play, seating
from campaigns.models import Campaign, Seat
from campaigns.notices import marks, waits
from campaigns.store import open_table
from rules.games.firefly import GAME
from tests.bots import command
from tests.notices.by_post import browser

SEATED = ("gm", "player", "other", "spectator")


def listed(table, role):
    headers = {"Authorization": f"Bearer {Token.issue(table.users[role])}"}
    return table.browsers[role].get("/api/v1/campaigns/", headers=headers).json()["campaigns"]


def waited_for(table):
    found = {role for role in SEATED if listed(table, role)[0]["waiting"]}
    assert found == {role for role in SEATED if "Waiting for you" in table.browsers[role].get("/").text}
    return found


def unread(table):
    return [listed(table, role)[0]["unread"] for role in SEATED]


def test_a_table_waits_for_whoever_owes_an_answer_and_otherwise_for_whoever_has_the_turn(table):
    assert waited_for(table) == set()
    table.send("gm", "turns.start")
    table.send("gm", "turns.give", figure=table.things["target"])
    assert waited_for(table) == {"other"}
    table.call_for_a_roll()
    assert waited_for(table) == {"player"}
    table.send("player", "seat.away")
    assert waited_for(table) == {"gm"}
    table.send("gm", "night.end")
    assert waited_for(table) == set()


def test_a_table_from_before_waits_were_kept_is_marked_too_and_opened_only_once(table):
    table.call_for_a_roll()
    Campaign.objects.update(waits=None)
    assert waited_for(table) == {"player"}
    assert Campaign.objects.get().waits["waits"]


def test_a_fault_in_a_games_waiting_refuses_no_command(table, monkeypatch, caplog):
    monkeypatch.setattr(type(GAME), "waiting", lambda game, table: 1 / 0)
    table.call_for_a_roll()
    assert "Could not tell whom" in caplog.text


def test_the_kept_waits_are_those_of_the_table_after_every_move_of_a_match(db, table):
    gm = table.users["gm"]
    campaign = seating.found(gm, seating.NewCampaign(name="Green", ruleset="yuletide-skirmish"))
    seat = seating.join(campaign.invite_code, table.users["player"], seating.NewSeat(name="Pat"))

    def send(user, move, **fields):
        events = play.send(campaign.pk, user.pk, command(f"yuletide-skirmish.{move}", **fields))
        campaign.refresh_from_db()
        kept = [(wait["seat"], wait["what"]) for wait in waits.of(campaign)]
        assert kept == [(wait.seat, wait.what) for wait in campaign.game.waiting(open_table(campaign))]
        return [event for event in events if "match" in event or "challenge" in event][-1]

    challenge = send(gm, "challenge", seat=seat.key, team="mummers")["challenge"]
    last = send(seat.user, "accept", challenge=challenge, team="mummers")
    for _ in range(12):
        assert waits.of(campaign)
        option = last["asks"]["options"][0]
        square = next(iter(option.pop("squares")), "")
        last = send(gm, "play", match=last["match"], at=last["seq"], square=square, **option)
    send(seat.user, "resign", match=last["match"])
    assert waits.of(campaign) == []


def test_unread_lines_are_what_others_said_that_the_seat_may_see_and_has_not(table):
    table.say("gm", 'Hello, "seat":"s1" "deleted":true')
    table.say("player", "/roll 2d6")
    table.say("player", "/w other The key is under the mat")
    table.say("spectator", "/w gm Nice table")
    oops = table.say("other", "Oops")
    assert unread(table) == [2, 2, 2, 2]
    table.send("other", "chat.delete", seq=oops["seq"])
    assert unread(table) == [1, 1, 2, 1]
    assert "2 unread" in table.browsers["other"].get("/").text
    Seat.objects.filter(name="other").update(seen=oops["seq"])
    assert unread(table) == [1, 1, 0, 1]
    assert "unread" not in table.browsers["other"].get("/").text


def test_counting_stops_at_its_limit(table, monkeypatch):
    monkeypatch.setattr(marks, "MOST_UNREAD", 3)
    for number in range(5):
        table.say("gm", f"Line {number}")
    assert unread(table) == [0, 3, 3, 3]
    assert "2+ unread" in table.browsers["player"].get("/").text


@pytest.mark.parametrize("path", ["/", "/api/v1/campaigns/"])
def test_twenty_tables_cost_the_queries_of_one_and_those_that_wait_come_first(table, path):
    user = table.users["player"]
    client, headers = browser(user), {"Authorization": f"Bearer {Token.issue(user)}"}
    table.call_for_a_roll()

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert client.get(path, headers=headers).status_code == 200
        return len(made)

    for_one = queries()
    for number in range(19):
        seating.found(user, seating.NewCampaign(name=f"Table {number}", ruleset="valiant"))
    assert queries() == for_one
    assert re.findall("<h2>(T.*)</h2>", client.get("/").text)[:2] == ["Test", "Table 18"]
