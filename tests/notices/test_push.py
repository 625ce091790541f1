"""Who is pushed what, and what the push services' answers lead to."""

import time
from dataclasses import replace

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils.http import http_date

from accounts.models import User
from campaigns import deleting, seating
from campaigns.live.hub import hub
from campaigns.models import Campaign, Event, Seat
from campaigns.notices import sending, subscriptions
from campaigns.notices.models import Subscription
from tests.notices.by_post import (
    browser,
    let_time_pass,
    seconds_until_due,
    send_everything,
    send_what_is_due,
)
from tests.services import Device

SEATED = ("gm", "player", "other", "spectator")


def try_once():
    """Ask who is looking, and then push."""
    for _ in range(2):
        let_time_pass()
        send_what_is_due()


def test_each_role_is_pushed_its_own_waits_whispers_and_calls_and_nothing_else(table):
    table.say("gm", "/w player From before the subscription")
    devices = {role: table.subscribe(role) for role in SEATED}
    for role, text in [
        ("other", "Small talk"),
        ("other", "/gmroll 2d6"),
        ("other", "/w player The key, @spectator, is under the mat"),
        ("player", "/w gm I take the key"),
        ("gm", "Still with us, @spectator? And you, @gm?"),
    ]:
        table.say(role, text)
        send_everything()
    table.call_for_a_roll()
    send_everything()
    table.say("other", "More small talk")
    send_everything()
    whisper, wait = devices.pop("player").bodies
    assert whisper == "other whispers to player: The key, @spectator, is under the mat"
    assert wait.startswith("Waiting for you: ")
    assert {role: device.bodies for role, device in devices.items()} == {
        "gm": ["player whispers to the GM: I take the key"],
        "other": [],
        "spectator": ["gm: Still with us, @spectator? And you, @gm?"],
    }
    assert devices["gm"].messages[0] | {"body": ""} == {
        "title": "Test",
        "body": "",
        "url": f"http://localhost{table.url}",
    }


def test_nobody_is_pushed_what_they_did_themselves_have_read_or_is_over(table):
    gm, player = table.subscribe("gm"), table.subscribe("player")
    table.send("gm", "firefly.frame", actor=table.things["figure"])
    assert "Waiting for you" in table.browsers["gm"].get("/").text
    table.send("gm", "night.end")
    read = table.say("other", "/w player Read already")
    Seat.objects.filter(name="player").update(seen=read["seq"])
    table.send("gm", "firefly.frame", actor=table.things["target"])
    send_everything()
    assert gm.bodies == player.bodies == []


def test_a_page_in_view_spares_all_the_seats_devices_what_it_was_asked_about(table, monkeypatch):
    asked = []
    monkeypatch.setattr(hub, "publish", asked.append)
    phone = table.subscribe("player")
    table.browsers["player"] = laptop = browser(table.users["player"])
    table.say("gm", "/w player Seen on the laptop")
    send_what_is_due()
    send_what_is_due()
    [question] = asked
    assert question["audience"].split() == [table.seats["player"]]
    table.say("gm", "/w player Said after it was shut")
    laptop.post(f"{table.url}notices/looking/", question["frame"], content_type="application/json")
    send_everything()
    assert phone.bodies == ["gm whispers to player: Said after it was shut"]


def test_a_push_holds_the_present_words_and_none_that_were_deleted(table, service):
    device = table.subscribe("player")
    edited, deleted = (table.say("gm", f"/w player Old words {number}")["seq"] for number in (1, 2))
    service.answer(503)
    try_once()
    table.send("gm", "chat.edit", seq=edited, text="New words")
    table.send("gm", "chat.delete", seq=deleted)
    send_everything()
    assert device.bodies == ["gm whispers to player: New words"]


def test_much_news_is_one_push_within_the_services_size(table):
    Campaign.objects.update(name="\1" * 100)
    device = table.subscribe("player")
    table.call_for_a_roll()
    for _ in range(30):
        table.say("gm", "/w player " + "\1" * 9000)
    send_everything()
    [body] = device.bodies
    assert body.startswith("Waiting for you") and body.endswith("And 27 more for you.")


def hand_over(table):
    User.objects.filter(username="player").update(is_guest=True)
    seating.claim(Seat.objects.get(name="player").link_code, User.new_guest())


def change_password(table):
    table.users["player"].set_password("another long password")
    table.users["player"].save()


@pytest.mark.parametrize(
    "lose_it",
    [
        hand_over,
        change_password,
        lambda table: Seat.objects.filter(name="player").update(user=None),
        lambda table: table.send("gm", "seat.remove", seat=table.seats["player"]),
        lambda table: table.browsers["player"].post("/logout/"),
        lambda table: table.post("player", "push", do="off"),
        lambda table: browser(table.users["player"]).post(
            f"{table.url}notices/push/", {"do": "off-elsewhere"}
        ),
        lambda table: deleting.delete_account(table.users["player"]),
        lambda table: Session.objects.all().delete(),
    ],
)
def test_a_device_that_can_no_longer_open_the_seat_is_pushed_nothing_more(table, service, lose_it):
    table.subscribe("player")
    table.say("gm", "/w player On its way")
    send_what_is_due()
    lose_it(table)
    send_everything()
    assert service.received == []
    assert not Subscription.objects.exists()


@pytest.mark.parametrize("form", ["signup", "login"])
def test_a_guests_device_keeps_its_pushes_when_the_guest_gets_an_account(table, form):
    table.browsers["guest"] = client = browser(guest := User.new_guest())
    seating.join(table.campaign.invite_code, guest, seating.NewSeat(name="Quinn"))
    device = table.subscribe("guest")
    account = {"signup": ("quinn", "a long password"), "login": ("outsider", "outsider")}[form]
    assert (
        client.post(f"/{form}/", dict(zip(("username", "password"), account, strict=True))).status_code == 302
    )
    table.say("gm", "/w Quinn Welcome")
    send_everything()
    assert device.bodies == ["gm whispers to Quinn: Welcome"]


def test_the_device_on_which_the_password_is_changed_keeps_its_pushes(table):
    device = table.subscribe("player")
    table.browsers["player"].post(
        reverse("change-password"), {"old": "player", "new": "another long password"}
    )
    assert User.objects.get(username="player").check_password("another long password")
    table.say("gm", "/w player Still you?")
    send_everything()
    assert len(device.bodies) == 1


def test_a_deleted_campaign_pushes_nothing(table):
    device = table.subscribe("player")
    table.say("gm", "/w player Goodbye")
    deleting.delete(table.campaign.pk, table.users["gm"])
    send_everything()
    assert device.bodies == []


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(table, service, status):
    table.subscribe("player")
    service.answer(status)
    table.post("player", "push", do="test")
    send_everything()
    assert len(service.received) == 1
    assert not Subscription.objects.exists()


def test_each_failure_doubles_the_wait_or_waits_as_long_as_asked_and_the_push_comes_once(table, service):
    device = table.subscribe("player")
    table.say("gm", "/w player At last")
    for status, headers, seconds in [
        (500, {}, 10),
        (None, {}, 20),
        (429, {}, 240),
        (429, {"Retry-After": "7000"}, 7000),
        (503, {"Retry-After": http_date(time.time() + 9000)}, 9000),
        (502, {"Retry-After": "soon"}, 320),
    ]:
        service.answer(status, headers)
        started = time.monotonic()
        try_once()
        assert seconds * 0.98 <= seconds_until_due(Subscription) + time.monotonic() - started
        assert seconds_until_due(Subscription) <= seconds * 1.25
    assert not send_what_is_due()
    assert "error 502" in table.page("player")
    send_everything()
    assert device.bodies == ["gm whispers to player: At last"]
    assert "Notices are on" in table.page("player")


@pytest.mark.parametrize("status", [307, 403])
def test_a_redirect_or_a_refusal_is_shown_and_neither_followed_nor_repeated(table, service, status):
    table.subscribe("player")
    service.answer(status, {"Location": f"{service.url}/elsewhere"})
    table.say("gm", "/w player Hello")
    send_everything()
    assert len(service.received) == 1
    assert f"status {status}" in table.page("player")


def test_a_claim_keeps_other_processes_off_and_runs_out_if_its_own_dies(table, service):
    device = table.subscribe("player")
    table.post("player", "push", do="test")
    push = sending.KINDS[0]
    [id] = push.ready()
    replace(push, deliver=lambda subscription: None).send(id)
    push.send(id)
    assert service.received == []
    send_everything()
    assert len(device.bodies) == 1


def test_a_fault_with_one_seats_news_holds_up_no_other_seat(table):
    table.subscribe("player"), table.subscribe("other")
    unreadable = table.say("gm", "/w player Hello")["seq"]
    table.say("gm", "/w other Hello")
    Event.objects.filter(seq=unreadable).update(data={})
    assert len(sending.KINDS[0].ready()) == 2


def test_a_seat_has_one_subscription_a_browser_and_only_so_many(table, monkeypatch):
    monkeypatch.setattr(subscriptions, "MOST_FOR_A_SEAT", 2)
    devices = []
    for _ in range(3):
        table.browsers["player"] = browser(table.users["player"])
        devices += [table.subscribe("player"), table.subscribe("player")]
    table.say("gm", "/w player Hello")
    send_everything()
    assert [len(device.bodies) for device in devices] == [0, 0, 0, 1, 0, 1]
    assert "Turn off on 1 other device" in table.page("player")


@pytest.mark.parametrize(
    ("wrong", "named"),
    [
        ({"p256dh": "AAAA"}, "key"),
        ({"p256dh": "é"}, "key"),
        ({"auth": "AAAA"}, "16 bytes"),
        ({"do": ""}, "Say"),
    ],
)
def test_a_subscription_that_could_not_be_used_is_refused_with_the_cause(table, service, wrong, named):
    device = Device(service)
    response = table.post(
        "player", "push", **{"do": "on", "endpoint": device.endpoint, **device.keys} | wrong
    )
    assert response.status_code == 400 and named in response.text
    assert not Subscription.objects.exists()
