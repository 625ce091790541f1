"""What a table's Discord channel is told, and what Discord's answers lead to."""

import io
import json
import logging
import re
import time
import zipfile
from datetime import timedelta

import pytest
from django.utils import timezone
from hypothesis import example, given
from hypothesis import strategies as st

from campaigns import log, recap, seating
from campaigns.models import Event
from campaigns.notices import discord_news, discord_text
from campaigns.notices.models import Webhook
from tabletop.logs import WithoutSecrets
from tests.notices.by_post import let_time_pass, seconds_until_due, send_everything, send_what_is_due
from tests.services import TOKEN


def as_shown(message):
    """Discord drops a backslash that stands before anything but a letter, a digit or a space."""
    return re.sub(r"\\([^0-9A-Za-z\s])", r"\1", message).replace("@\u200b", "@")


def warnings_for(table, role):
    seat = table.campaign.seats.get(name=role)
    seat.campaign.refresh_from_db()
    return log.visible(seat.campaign, seat.viewer).filter(words__contains="discord fails").count()


def play_a_night(table):
    table.send("gm", "night.start")
    table.say("player", "Small talk")
    table.say("player", "/w other A secret whisper")
    table.say("player", "/gmroll 1d1 a secret roll")
    table.say("player", "/roll 3d1 in the open")
    table.call_for_a_roll()
    send_everything()
    table.send("gm", "night.end")
    send_everything()


@pytest.mark.parametrize("topics", [("rolls",), ("moves",), ("recaps",), ("rolls", "moves", "recaps"), ()])
def test_the_channel_gets_what_the_gm_picked_once_and_only_what_is_public(table, service, topics):
    table.say("player", "/roll 1d1 from before")
    table.connect_discord(topics)
    play_a_night(table)
    table.campaign.refresh_from_db()
    channel = as_shown("\n".join(service.posts))
    the_recap = "\n".join(filter(None, recap.as_text(table.campaign, 1).splitlines()))
    assert channel.count(the_recap) == ("recaps" in topics)
    channel = channel.replace(the_recap, "")
    assert channel.count("player rolls 3d1 (in the open): 3.") == ("rolls" in topics)
    assert channel.count("Waiting for player: ") == ("moves" in topics)
    assert not re.search("secret|Small talk|from before", channel + the_recap)


def test_a_secret_wait_stays_off_discord(table, service):
    table.connect_discord()
    table.call_for_a_roll()
    table.campaign.refresh_from_db()
    for wait in table.campaign.waits["waits"]:
        wait["audience"] = f" gm {table.seats['player']} "
    table.campaign.save()
    send_everything()
    assert "Waiting" not in "".join(service.posts)


def test_a_move_is_posted_with_the_servers_present_address(table, service, settings):
    table.connect_discord(["moves"])
    settings.PUBLIC_URL = "https://table.example.org"
    table.call_for_a_roll()
    send_everything()
    assert service.posts[0].endswith(f"\n<https://table.example.org{table.url}>")


def test_a_players_words_ping_nobody_and_are_no_markup(table, service):
    table.connect_discord()
    table.send("player", "seat.rename", seat=table.seats["player"], name="# @everyone")
    table.say("player", "/roll 1d1 # <@&1> **hi** [x](https://a.example) :die:")
    send_everything()
    [request] = service.received
    assert request.path.endswith("?wait=true")
    assert json.loads(request.body) == {
        "content": "\\# \\@\u200beveryone rolls 1d1 (\\<\\@\u200b&1\\> \\*\\*hi\\*\\* "
        "\\[x\\](https\\://a.example) \\:die\\:): 1.",
        "allowed_mentions": {"parse": []},
        "flags": 4,
    }


@given(st.lists(st.text("\\*_~`|<>[]#@:/-+.1a \n🎲", max_size=12), max_size=6), st.integers(1, 600))
@example(["@"], 5000)
@example(["🎲"], 5000)
def test_any_text_is_split_within_the_limit_and_shown_to_the_letter(words, times):
    text = "".join(words) * times
    messages = discord_text.messages(discord_text.pieces(text))
    assert all(0 < len(message.encode("utf-16-le")) <= 4000 for message in messages)
    assert "".join("".join(map(as_shown, messages)).split()) == "".join(text.split())
    unescaped = re.sub(r"\\[^0-9A-Za-z\s]", "x", "\n".join(messages))
    assert not re.search(r"[\\*_~`|<>\[\]#@]|^[-+]|^\d+\. |:\S", unescaped, re.MULTILINE)


def test_a_long_recap_and_many_rolls_arrive_whole_and_in_order_across_failures(table, service, monkeypatch):
    lines = [f"Line {number} of the recap, {'and so on, ' * 8}to its end." for number in range(60)]
    monkeypatch.setattr(recap, "as_text", lambda campaign, night: "\n".join(lines))
    monkeypatch.setattr(discord_news, "EVENTS_AT_ONCE", 7)
    table.connect_discord()
    table.send("gm", "night.start")
    before = [table.say("player", f"/roll 1d1 before {number}")["line"] for number in range(20)]
    table.send("gm", "night.end")
    after = table.say("player", "/roll 1d1 after")["line"]
    for status in (200, 500, 200, 200, 200, 429, 200, None):
        service.answer(status)
    send_everything()
    assert as_shown("\n".join(service.posts)).splitlines() == [*before, *lines, after]
    assert len(service.posts) < 10


@pytest.mark.parametrize(
    ("status", "headers", "body", "seconds"),
    [
        (429, {"Retry-After": "300"}, "<html>", 300),
        (429, {}, '{"retry_after": 200.5, "global": false}', 200.5),
        (429, {"Retry-After": "1e99"}, "[]", 24 * 3600),
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "100.5"}, "", 100.5),
    ],
)
def test_discord_is_left_alone_for_as_long_as_it_asks(table, service, status, headers, body, seconds):
    table.connect_discord()
    service.answer(status, headers, body)
    table.say("player", "/roll 1d1 first")
    started = time.monotonic()
    send_what_is_due()
    assert seconds_until_due(Webhook) <= seconds <= seconds_until_due(Webhook) + time.monotonic() - started
    table.say("player", "/roll 1d1 second")
    assert not send_what_is_due()
    assert "Connected." in table.page("gm")
    send_everything()
    assert re.findall("first|second", "".join(service.posts)) == ["first", "second"]


def test_a_global_limit_holds_every_tables_webhook(table, service):
    table.connect_discord()
    campaign = seating.found(table.users["gm"], seating.NewCampaign(name="Other", ruleset="valiant"))
    table.post("gm", "discord", do="test")
    service.answer(429, {}, '{"retry_after": 500, "global": true}')
    Webhook.objects.create(campaign=campaign, address=service.webhook, told=0, testing=True)
    send_what_is_due()
    assert len(service.received) == 1


@pytest.mark.parametrize("status", [401, 403, 404, 302])
def test_a_webhook_that_is_turned_away_is_not_tried_again_and_only_the_gm_is_shown(table, service, status):
    table.connect_discord()
    service.answer(status, {"Location": f"{service.url}/elsewhere"})
    for _ in range(2):
        table.say("player", "/roll 1d1")
        table.post("gm", "discord", do="test")
        send_everything()
    assert len(service.received) == 1
    assert "paste a new address" in table.page("gm")
    for role, shown in (("gm", 1), ("player", 0)):
        assert warnings_for(table, role) == table.browsers[role].get("/").text.count("Discord fails") == shown
    table.connect_discord()
    table.say("player", "/roll 1d1 mended")
    send_everything()
    assert service.posts == ["player rolls 1d1 (mended): 1."]


def test_the_gm_hears_once_of_an_outage_and_old_rolls_are_not_posted_after_it(table, service):
    table.connect_discord()
    table.say("player", "/roll 1d1 old")
    for failures in range(1, 6):
        service.answer(503)
        let_time_pass()
        send_what_is_due()
        assert warnings_for(table, "gm") == (failures >= 3)
    assert "error 503" in table.page("gm")
    Event.objects.update(at=timezone.now() - timedelta(days=2))
    table.say("player", "/roll 1d1 new")
    send_everything()
    assert service.posts == ["player rolls 1d1 (new): 1."]
    assert "fails" not in table.browsers["gm"].get("/").text


def test_a_message_that_discord_refuses_does_not_hold_up_the_next(table, service):
    table.connect_discord()
    service.answer(400)
    for label in ("refused", "taken"):
        table.say("player", f"/roll 1d1 {label}")
        send_everything()
    assert service.posts == ["player rolls 1d1 (taken): 1."]


def test_the_gm_changes_what_goes_there_without_the_address_and_can_disconnect(table, service):
    table.connect_discord()
    table.post("gm", "discord", address="", moves="on", do="test")
    table.say("player", "/roll 1d1")
    send_everything()
    assert service.posts == ["This is a test. News of Test reaches this channel."]
    assert "posts whose move it is to a Discord channel" in " ".join(table.page("player").split())
    table.post("gm", "discord", do="off")
    assert not Webhook.objects.exists() and "Discord" not in table.page("player")


@pytest.mark.filterwarnings("ignore:StreamingHttpResponse")
def test_the_address_is_in_no_page_archive_or_log(table, service, caplog, monkeypatch):
    caplog.set_level(logging.INFO)
    monkeypatch.setattr(caplog.handler, "formatter", WithoutSecrets())
    table.connect_discord()
    device = table.subscribe("player")
    for status in (None, 500, 404):
        service.answer(status)
    table.say("player", "/roll 1d1")
    send_everything()
    pages = ["/", *(table.url + part for part in ("", "notices/", "log/", "log.md", "seats/"))]
    seen = [b"".join(client.get(page)) for client in table.browsers.values() for page in pages]
    seen.append(table.post("gm", "discord", address=f"{service.webhook}/slack").content)
    with zipfile.ZipFile(io.BytesIO(b"".join(table.browsers["gm"].get(f"{table.url}archive/")))) as archive:
        seen += map(archive.read, archive.namelist())
    everything = b"".join(seen).decode() + caplog.text
    assert "/webhooks/1234/" in caplog.text
    assert TOKEN not in everything and device.path not in everything
