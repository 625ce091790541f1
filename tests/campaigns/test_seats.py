"""Invites, personal links, and guests who become accounts."""

import pytest
from websockets.exceptions import ConnectionClosed

from campaigns import addresses
from tests.campaigns.visitors import PASSWORD, Visitor
from tests.servers import Server


@pytest.fixture
def gm(server):
    return Visitor(server).found()


@pytest.fixture
def pat(gm, server):
    return Visitor(server).join(gm.links("invite/")[0], "Pat")


def test_the_invite_takes_somebody_already_seated_straight_to_the_table(gm, pat):
    assert pat.http.get(gm.links("invite/")[0]).url.path == gm.table
    assert "Mall at midnight" in pat.http.get("/").text


def test_the_cookie_that_holds_a_seat_outlives_the_browser(pat):
    [cookie] = [cookie for cookie in pat.http.cookies.jar if cookie.name == "tabletop_session"]
    assert cookie.expires


def test_a_taken_name_says_so_and_never_claims_the_seat(gm, pat, server):
    copycat = Visitor(server)
    response = copycat.submit(gm.links("invite/")[0], name="pat")
    assert (response.status_code, "already called pat" in response.text) == (409, True)
    assert copycat.http.get(gm.table).status_code == 404


def test_a_personal_link_moves_the_seat_only_when_it_is_tapped(pat, server):
    [link], seat, phone = pat.links("seats/"), pat.seat, Visitor(server)
    assert "Are you Pat?" in phone.http.get(link).text
    with pat.socket() as socket, pytest.raises(ConnectionClosed, match="4403"):
        socket.until(lambda frame: frame["type"] == "presence")
        phone.submit(link)
        socket.until(lambda frame: False)
    assert (phone.seat, pat.get().status_code) == (seat, 404)


def test_the_gm_issues_a_personal_link_again_and_the_old_one_dies(gm, pat, server):
    [old] = gm.links("seats/")
    gm.send("seat.relink", seat=pat.seat)
    [new] = gm.links("seats/")
    assert [Visitor(server).http.get(link).status_code for link in (old, new)] == [404, 200]


def test_a_guest_becomes_an_account_and_keeps_the_seat(pat, server):
    seat = pat.seat
    pat.sign_up().submit("/logout/")
    assert pat.get().status_code == 404
    elsewhere = Visitor(server)
    elsewhere.submit(f"/login/?next={pat.table}", username=pat.username, password=PASSWORD)
    assert elsewhere.seat == seat


def test_a_guest_who_logs_in_brings_the_seat_along(pat, server):
    seat, account = pat.seat, Visitor(server).sign_up()
    pat.submit("/login/", username=account.username, password=PASSWORD)
    account.table = pat.table
    assert pat.seat == account.seat == seat


def test_the_invite_says_when_only_this_machine_can_reach_the_server(gm):
    page = gm.get("invite/").text
    assert "Only this machine" in page and "--host 0.0.0.0" in page and "--public-url" in page


def test_the_invite_is_built_from_the_public_url(tmp_path):
    with Server(tmp_path, "--public-url", "http://table.example.org/") as server:
        gm = Visitor(server).found()
        assert gm.links("invite/")[0].startswith("http://table.example.org/join/")
        assert "Only this machine" not in gm.get("invite/").text
        assert "http://table.example.org/" in server.output


def test_on_the_home_network_the_invite_has_the_network_address(rf, settings, monkeypatch):
    monkeypatch.setattr(addresses, "network_address", lambda: "192.0.2.7")
    settings.LISTEN_HOST = "0.0.0.0"
    request = rf.get("/", HTTP_HOST="localhost:8000", SERVER_PORT="8000")
    assert addresses.link(request, "/join/x/") == "http://192.0.2.7:8000/join/x/"
