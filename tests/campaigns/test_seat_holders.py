"""A seat changes hands only when it should: personal links, “I'm Pat”, and guests who log in."""

import re
from html import unescape
from importlib import import_module

import pytest
from django.apps import apps

from accounts.models import User
from campaigns import seating
from campaigns.models import Seat
from tests.bots import command
from tests.campaigns.open_tables import heard_until_closed, open_table
from tests.campaigns.seated import Seated
from tests.campaigns.visitors import PASSWORD, Visitor
from tests.commands import sql


@pytest.fixture
def pat(cast):
    """A guest in a browser."""
    return Visitor(cast.server).join(f"/join/{cast.invite}/", "Patty")


def link_of(cast, seat):
    query = "SELECT link_code FROM campaigns_seat WHERE campaign_id = ? AND key = ?"
    return f"/seat/{sql(cast.server.folder, query, cast.id.replace('-', ''), seat)[0][0]}/"


def takes(server, link):
    return Visitor(server).submit(link).url.path.startswith("/table/")


def log_in(guest, account):
    return guest.submit("/login/", username=account.username, password=PASSWORD)


# Personal links


def test_a_link_is_spent_once_used_and_still_leads_its_user_to_the_table(pat, server):
    [link], phone = pat.links("seats/"), Visitor(server)
    phone.submit(link)
    again = pat.submit(link)
    assert (again.status_code, "has been used" in again.text) == (404, True)
    assert not takes(server, link)
    assert phone.http.get(link).url.path == phone.submit(link).url.path == pat.table
    assert takes(server, *phone.links("seats/"))


def test_only_a_link_that_the_gm_issues_for_it_takes_a_seat_from_an_account(pat, cast, server):
    seat = pat.seat
    cast.gm.send("seat.relink", seat=seat)
    [before] = pat.links("seats/")
    pat.sign_up()
    assert "An account holds this seat" in Visitor(server).http.get(before).text
    assert not takes(server, before) and pat.links("seats/") == []
    pat.send("seat.relink")
    assert not takes(server, link_of(cast, seat)) and pat.seat == seat

    cast.gm.send("seat.relink", seat=seat)
    heir = Visitor(server).sign_up()
    with open_table(pat) as socket:
        heir.submit(link_of(cast, seat))
        cast.gm.say("/w Patty for-the-heir")
        assert "for-the-heir" not in heard_until_closed(socket)
    assert heir.seat == seat and not takes(server, link_of(cast, seat))


@pytest.mark.parametrize(
    "ending", [("seat.remove", {}), ("seat.role", {"role": "player"}), ("seat.relink", {"put_out": True})]
)
def test_a_co_gm_who_goes_leaves_no_working_link_behind(pat, cast, server, ending):
    seat = pat.seat
    cast.gm.send("seat.role", seat=seat, role="gm")
    seen = pat.links("seats/") + pat.links("invite/")
    assert [Visitor(server).http.get(link).status_code for link in seen] == [200] * 4
    cast.gm.send(ending[0], seat=seat, **ending[1])
    assert [Visitor(server).submit(link, name="Again").status_code for link in seen] == [404] * 4
    assert cast.player.say("Still mine") and takes(server, link_of(cast, cast.other.seat))


def test_removing_a_player_voids_nobody_elses_link(pat, cast, server):
    link = link_of(cast, cast.other.seat)
    cast.gm.send("seat.remove", seat=pat.seat)
    assert takes(server, link) and cast.join("Newcomer")


def test_issuing_a_link_can_put_the_holder_out_and_the_seat_keeps_its_sheet(pat, cast, server):
    seat, [old] = pat.seat, pat.links("seats/")
    [figure] = pat.send("sheet.create", kind="character")["figures"]
    assert cast.player.post(command("seat.relink", put_out=True)).status_code == 403
    assert cast.gm.post(command("seat.relink", put_out=True)).status_code == 409
    with open_table(pat) as socket:
        cast.gm.send("seat.relink", seat=seat, put_out=True)
        heard_until_closed(socket)
    assert pat.get().status_code == pat.submit(old).status_code == 404
    owner = Visitor(server)
    owner.submit(link_of(cast, seat))
    owner.send("sheet.edit", figure=figure, path="notes", value="Mine", expected="")


@pytest.mark.django_db
def test_an_upgrade_spends_the_links_that_were_used_and_keeps_the_rest():
    table = Seated("valiant")
    rows = Seat.objects.filter(campaign=table.campaign)
    User.objects.update(is_guest=True)
    for role in ("player", "other"):
        seating.claim(rows.get(key=table.seats[role]).link_code, User.new_guest())
    table.send("gm", "seat.relink", seat=table.seats["other"])
    before = dict(rows.values_list("name", "link_code"))
    import_module("campaigns.migrations.0010_seats").spend_used_links(apps, None)
    assert [(s.name, s.spent_link) for s in rows if s.link_code != before[s.name]] == [
        ("player", before["player"])
    ]


# “I'm Pat”


def ask(cast, seat, browser=None):
    """The browser, the page that it is shown, and the newest request that the GM has heard of."""
    browser = browser or Visitor(cast.server)
    page = browser.submit(f"/join/{cast.invite}/ask/", seat=seat)
    browser.table = f"/table/{cast.id}/"
    asked = [event for event in cast.gm.events() if event["type"] == "seat.requested"]
    return browser, page, asked[-1] if asked else None


def test_a_device_gets_nothing_until_the_gm_lets_it_in_and_then_the_old_one_gets_nothing(pat, cast):
    seat, [link] = pat.seat, pat.links("seats/")
    (rival, _, first), (phone, page, asked) = ask(cast, seat), ask(cast, seat)
    assert (page.status_code, str(asked["number"]) in page.text, asked["seat"]) == (202, True, seat)
    assert ask(cast, seat, phone)[2] == asked
    assert phone.get().status_code == 404 and "asks for" not in str(cast.player.events()) + pat.get().text
    with open_table(pat) as socket:
        cast.gm.send("seat.let_in", request=asked["request"])
        cast.gm.say("/w Patty for-the-phone")
        assert "for-the-phone" not in heard_until_closed(socket)
    assert "for-the-phone" in phone.get("asking/").text and phone.seat == seat
    assert pat.submit(link).status_code == 404
    assert "You were not let in" in rival.get("asking/").text
    for request in (first, asked):
        assert cast.gm.post(command("seat.let_in", request=request["request"])).status_code == 409


def test_a_request_ends_when_it_is_refused_withdrawn_or_overtaken(pat, cast):
    seat = pat.seat
    endings = [
        lambda phone, request: cast.gm.send("seat.turn_away", request=request),
        lambda phone, request: phone.submit(f"{pat.table}asking/"),
        lambda phone, request: ask(cast, cast.other.seat, phone),
        lambda phone, request: phone.join(f"/join/{cast.invite}/", "Somebody new"),
        lambda phone, request: pat.sign_up(),
    ]
    for end in endings:
        phone, _, asked = ask(cast, seat)
        end(phone, asked["request"])
        assert cast.gm.post(command("seat.let_in", request=asked["request"])).status_code == 409
        assert pat.seat == seat


def test_nobody_asks_for_an_accounts_seat_or_floods_the_gm(pat, cast, server):
    seat = pat.sign_up().seat
    offered = re.findall(r"I'm <bdi>(\w+)", Visitor(server).http.get(f"/join/{cast.invite}/").text)
    assert offered == ["Pat", "Olive"]
    assert [ask(cast, key)[1].status_code for key in (seat, "s1", "s999", "")] == [409, 404, 404, 400]
    assert [ask(cast, cast.player.seat)[1].status_code for _ in range(4)] == [202, 202, 202, 409]


def test_a_device_that_logs_in_while_it_waits_is_let_in_as_that_account(pat, cast, server):
    seat, account = pat.seat, Visitor(server).sign_up()
    phone, _, asked = ask(cast, seat)
    log_in(phone, account)
    cast.gm.send("seat.let_in", request=asked["request"])
    account.table = pat.table
    assert account.seat == seat


# Guests who log in


def test_a_guests_seat_merges_with_the_accounts_keeping_sheets_notes_and_the_higher_role(cast, server):
    account = Visitor(server).sign_up().join(f"/join/{cast.invite}/", "Ann", role="spectator")
    cast.gm.say("/w Ann an-old-whisper")
    guest = Visitor(server).join(f"/join/{cast.invite}/", "Annie")
    [figure] = guest.send("sheet.create", kind="character")["figures"]
    guest.send("page.create", book="notes", title="My suspicions")
    guest.send("pool.save", name="Sneak", dock="", inputs=[])
    seat, [link] = account.seat, guest.links("seats/")
    with open_table(guest) as socket:
        log_in(guest, account)
        heard_until_closed(socket)
    page = guest.get().text
    assert (
        guest.seat == seat and 'data-role="player"' in page and "an-old-whisper" in page and "Sneak" in page
    )
    assert "My suspicions" in account.get("panel/pages/?book=notes").text
    account.send("sheet.edit", figure=figure, path="notes", value="Mine", expected="")
    assert "Annie" not in cast.gm.request("GET", f"campaigns/{cast.id}/seats/").text
    assert not takes(server, link)


def test_a_demos_gm_who_logs_in_as_one_of_its_players_stays_its_gm_and_keeps_it(server):
    guest = Visitor(server)
    guest.submit("/demo/firefly/")
    account = Visitor(server).sign_up().join(guest.links("invite/")[0], "Ann")
    [figure] = account.send("sheet.create", kind="crew")["figures"]
    log_in(guest, account)
    page = account.get().text
    assert account.seat == guest.seat == "s1" and 'data-role="gm"' in page and "cleared away" not in page
    query = "SELECT data ->> 'seat' FROM campaigns_figure WHERE campaign_id = ? AND key = ?"
    assert sql(server.folder, query, account.table.split("/")[2].replace("-", ""), figure) == [("s1",)]


@pytest.mark.django_db
def test_a_match_goes_on_when_its_players_seat_is_merged():
    table = Seated("yuletide-skirmish")
    offer = {"seat": table.seats["other"], "team": "mummers", "mode": "open"}
    challenge = table.send("gm", "yuletide-skirmish.challenge", **offer)[-1]["challenge"]
    match = table.send("other", "yuletide-skirmish.accept", challenge=challenge, team="carollers")[-1][
        "match"
    ]
    seating.bring_seats_along(table.users["other"], table.users["player"])
    assert table.send("player", "yuletide-skirmish.deploy", match=match)


def test_a_guests_deleted_campaign_follows_them(server):
    guest, account = Visitor(server), Visitor(server).sign_up()
    guest.submit("/demo/valiant/")
    table = guest.table
    guest.submit(f"{table}delete/")
    assert guest.http.get(table).status_code == 404
    log_in(guest, account)
    account.submit(f"{table}restore/")
    assert 'data-role="gm"' in account.http.get(table).text


def test_logging_in_from_an_invite_or_a_table_returns_there(pat, cast, server):
    pat.sign_up()
    for start in (f"/join/{cast.invite}/", pat.table):
        browser = Visitor(server)
        [login] = set(re.findall(r'href="(/login/[^"]*)"', browser.http.get(start).text))
        arrived = browser.submit(unescape(login), username=pat.username, password=PASSWORD)
        assert (arrived.status_code, arrived.url.path) == (200, pat.table)


def test_a_page_drawn_for_another_seat_or_before_an_upgrade_is_told_to_reload(pat):
    version = re.search(r'data-version="(\w+)"', pat.get().text)[1]
    for query, told in (
        (f"seat={pat.seat}&version={version}", "html"),
        (f"seat=s1&version={version}", "reload"),
        (f"seat={pat.seat}&version=older", "reload"),
    ):
        with pat.socket(f"after=0&role=player&{query}") as socket:
            assert socket.until(lambda frame: True)["type"] == told
