"""Changing a password, getting back in without it, and what becomes of the tables that were open."""

import re
import uuid

import pytest

from tests.bots import HTTP, Bot, Cast, command
from tests.campaigns.open_tables import heard_until_closed, open_table
from tests.campaigns.visitors import PASSWORD, Visitor
from tests.commands import sql, tabletop
from tests.servers import Redis, Server, together

NEW = "another long password"


def logs_in(server, username, password):
    browser = Visitor(server)
    browser.submit("/login/", username=username, password=password)
    return browser if "Log out" in browser.http.get("/").text else None


def code_in(response):
    return re.search(r'readonly value="([A-Z0-9-]{24})"', response.text)[1]


@pytest.fixture
def ann(cast):
    """A player with an account."""
    return Visitor(cast.server).sign_up().join(f"/join/{cast.invite}/", "Ann")


def second_device(ann):
    device = logs_in(ann.server, ann.username, PASSWORD)
    device.table = ann.table
    return device


def test_changing_a_password_ends_the_other_sessions_and_keeps_this_one(ann, server):
    phone = second_device(ann)
    for old, new, why in ((NEW, NEW, "not your password"), (PASSWORD, "short", "too short")):
        assert why in ann.submit("/account/password/", old=old, new=new).text
    with open_table(phone) as socket:
        assert "Your password is changed" in ann.submit("/account/password/", old=PASSWORD, new=NEW).text
        heard_until_closed(socket)
    assert (ann.get().status_code, phone.get().status_code) == (200, 404)
    assert logs_in(server, ann.username, NEW) and not logs_in(server, ann.username, PASSWORD)


def test_a_bot_changes_its_password_and_keeps_its_token(server):
    name = f"bot-{uuid.uuid4().hex[:8]}"
    made = HTTP.post(f"{server.url}/api/v1/accounts/", json={"username": name, "password": PASSWORD})
    bot, browser = Bot(server, made.json()["token"]), logs_in(server, name, PASSWORD)
    for body, field in (
        ({"old": NEW, "new": NEW}, "old"),
        ({"old": PASSWORD, "new": "short"}, "new"),
        ({"old": PASSWORD, "new": 12345678}, "new"),
        ({"new": NEW}, "old"),
    ):
        refused = bot.request("POST", "accounts/me/password/", json=body)
        assert (refused.status_code, refused.json()["error"]["field"]) == (400, field)
    changed = bot.request("POST", "accounts/me/password/", json={"old": PASSWORD, "new": NEW})
    assert changed.status_code == bot.request("GET", "campaigns/").status_code == 200
    assert "Log out" not in browser.http.get("/").text
    code = changed.json()["recovery_code"]
    assert code_in(Visitor(server).submit("/recover/", username=name, code=code, new=PASSWORD)) != code


def test_a_guest_has_no_password_to_change(cast):
    body = {"old": "anything", "new": NEW}
    assert cast.player.request("POST", "accounts/me/password/", json=body).status_code == 400


def test_a_recovery_code_works_once_however_it_is_typed_and_only_the_newest(ann, server):
    def recover(code, username=ann.username):
        return Visitor(server).submit("/recover/", username=username, code=code, new=NEW)

    assert "not the recovery code" in recover("-").text  # while it has none
    assert "not your password" in ann.submit("/account/recovery-code/", old=NEW).text
    earlier, code = (code_in(ann.submit("/account/recovery-code/", old=PASSWORD)) for _ in range(2))
    assert code not in str(sql(server.folder, "SELECT * FROM accounts_user"))
    for refused in (
        recover(earlier),
        recover(code, Visitor(server).sign_up().username),
        recover(code, "nobody"),
    ):
        assert "not the recovery code" in refused.text
    with open_table(ann) as socket:
        assert code_in(recover(f" {code.lower().replace('-', ' ')}\n", ann.username.upper())) != code
        heard_until_closed(socket)
    assert "not the recovery code" in recover(code).text
    assert logs_in(server, ann.username, NEW)


def test_a_reset_link_works_once_and_opening_it_spends_nothing(ann, server):
    script = f"from accounts import resets; print(resets.issue(User.called('{ann.username}')))"
    link, phone = tabletop(server.folder, "shell", "-c", script).split()[-1], Visitor(server)
    assert ann.username in phone.http.get(link).text
    assert [phone.http.get(wrong).status_code for wrong in (link[:-2] + "x/", "/reset/x/")] == [404, 404]
    assert "too short" in phone.submit(link, new="short").text
    assert "Your password is changed" in phone.submit(link, new=NEW).text
    assert (phone.http.get(ann.table).status_code, ann.get().status_code) == (200, 404)
    assert Visitor(server).submit(link, new=PASSWORD).status_code == 404


def test_logging_in_ignores_letter_case_as_signing_up_does(server):
    name = f"Zoë.{uuid.uuid4().hex[:8]}"
    Visitor(server).submit("/signup/", username=name, password=PASSWORD)
    assert logs_in(server, name.upper(), PASSWORD) and logs_in(server, name.lower(), PASSWORD)
    assert not logs_in(server, name.replace(".", "-"), PASSWORD) and not logs_in(server, "Zo(.*", PASSWORD)
    assert not logs_in(server, name, PASSWORD.upper())
    assert "is taken" in Visitor(server).submit("/signup/", username=name.upper(), password=NEW).text


def test_logging_out_closes_that_browsers_tables_and_no_others(ann, cast):
    with open_table(ann) as here, open_table(second_device(ann)) as there:
        ann.submit("/logout/")
        cast.gm.say("Said in the open")
        cast.gm.say("/w Ann after-logging-out")
        assert not re.search("in the open|after-logging-out", heard_until_closed(here))
        there.until(lambda frame: "after-logging-out" in str(frame))


def test_the_password_command_closes_open_tables_from_its_own_process(ann, cast):
    with open_table(ann) as socket:
        tabletop(cast.server.folder, "password", ann.username)
        heard_until_closed(socket)


def test_a_login_that_ended_unannounced_neither_speaks_nor_hears_a_whisper(ann, cast):
    with open_table(ann) as speaker, open_table(ann) as listener:
        key = ann.http.cookies["tabletop_session"]
        sql(cast.server.folder, "DELETE FROM django_session WHERE session_key = ?", key)
        speaker.send(command("chat", text="still-speaking"))
        cast.gm.say("/w Ann still-hearing")
        assert "still-hearing" not in heard_until_closed(listener) + heard_until_closed(speaker)
    assert "still-speaking" not in str(cast.gm.events())


def test_logging_out_closes_the_table_in_another_process(tmp_path):
    with Redis(tmp_path / "redis") as redis:
        first, second = (Server(tmp_path / "data", REDIS_URL=redis.url) for _ in range(2))
        with together(first, second):
            ann = Visitor(first).sign_up().join(f"/join/{Cast(first).invite}/", "Ann")
            ann.server = second  # for its socket
            with open_table(ann) as socket:
                ann.submit("/logout/")
                heard_until_closed(socket)
