"""What a viewer may not see reaches them by no page, socket or route."""

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.bots import command
from tests.campaigns.visitors import Visitor, frames_until

SECRETS = ("whispered-words", "gm-roll-label", "grinch-concept", "offstage-lurker")
PARTS = (
    "",
    "log/",
    "log/?topic=sheet",
    "log/?topic=roll",
    "night/1/",
    "log/?topic=story",
    "log/?around=3",
    "search/?q=e",
    "panel/speakers/",
    "panel/dock/?move=attack",
    "panel/shelf/",
)


def keep_secrets(cast):
    cast.gm.send("night.start")
    cast.player.say("/w gm whispered-words")
    cast.player.say("/gmroll d6 gm-roll-label")
    [grinch] = cast.gm.send("sheet.create", kind="grinch", sheet={"name": "Gloop"})[0]["figures"]
    cast.gm.send("sheet.edit", figure=grinch, path="concept", value="grinch-concept", expected="")
    cast.gm.send("sheet.create", kind="grinch", sheet={"name": "offstage-lurker"}, place="offstage")
    return grinch, cast.gm.say("the end")["seq"]


def found_in(text):
    return [secret for secret in SECRETS if secret in str(text)]


@pytest.mark.parametrize("role", ["player", "spectator"])
def test_secrets_reach_no_other_browser_by_page_or_socket(cast, server, role):
    nosy = Visitor(server).join(f"/join/{cast.invite}/", "Nosy", role=role)
    with nosy.socket(f"after=0&role={role}") as socket:
        socket.until(lambda frame: frame["type"] == "presence")
        grinch, _ = keep_secrets(cast)
        live = frames_until(socket, "the end")
    with nosy.socket(f"after=0&role={role}") as socket:
        replayed = frames_until(socket, "the end")
    pages = [nosy.get(part).text for part in (*PARTS, f"panel/sheet/?figure={grinch}", "log/?q=words")]
    assert "Gloop" in live and "Gloop" in replayed and "Gloop" in pages[0]
    assert found_in([live, replayed, pages]) == []
    assert [nosy.get(part).status_code for part in ("invite/", f"?as={cast.gm.seat}")] == [403, 403]

    cast.gm.send("seat.role", seat=nosy.seat, role="gm")
    assert found_in([nosy.get(part).text for part in PARTS]) == list(SECRETS)


def test_a_barred_bot_gets_the_number_and_nothing_else(cast):
    with cast.other.socket() as socket:
        _, last = keep_secrets(cast)
        assert socket.up_to(last) == cast.other.events()
    hidden = [event for event in socket.events if event["type"] == "hidden"]
    assert (len(hidden), {tuple(event) for event in hidden}) == (4, {("seq", "type")})
    assert found_in(socket.events) == []
    assert found_in(cast.gm.events()) == list(SECRETS)


def test_a_revealed_grinchs_sheet_opens_but_cannot_be_edited(cast, server):
    nosy = Visitor(server).join(f"/join/{cast.invite}/", "Nosy")
    grinch, _ = keep_secrets(cast)
    cast.gm.send("sheet.reveal", figure=grinch)
    assert found_in(nosy.get(f"panel/sheet/?figure={grinch}").text) == ["grinch-concept"]
    assert cast.other.post(command("sheet.remove", figure=grinch)).status_code == 403


def test_whispers_between_players_are_hidden_from_the_gm_even_in_view_as(cast, server):
    gm = Visitor(server).join(f"/join/{cast.invite}/", "Co")
    cast.gm.send("seat.role", seat=gm.seat, role="gm")
    with gm.socket(f"after=0&role=player&as={cast.player.seat}") as socket:
        socket.until(lambda frame: frame["type"] == "presence")
        cast.other.say("/w Pat between-us")
        keep_secrets(cast)
        live = frames_until(socket, "the end")
    page = gm.get(f"?as={cast.player.seat}").text
    assert found_in(page) == found_in(live) == ["whispered-words", "gm-roll-label"]
    assert "between-us" not in page + live + str(cast.gm.events())


def test_an_outsider_gets_nothing(cast, server):
    keep_secrets(cast)
    assert cast.outsider.request("GET", f"campaigns/{cast.id}/events/").status_code == 404
    assert cast.outsider.post(command("chat", text="let me in")).status_code == 404
    stranger = Visitor(server).sign_up()
    stranger.table = f"/table/{cast.id}/"
    for part in (*PARTS, "invite/", "seats/"):
        response = stranger.get(part)
        assert (response.status_code, "Mall at midnight" in response.text) == (404, False)
    for opening in (cast.outsider.socket, stranger.socket):
        with opening() as socket, pytest.raises(ConnectionClosed, match="4403"):
            socket.until(lambda frame: True)


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:1", "null"])
def test_a_cookie_opens_a_socket_only_from_our_own_pages(cast, server, origin):
    with pytest.raises(InvalidStatus, match="403"):
        Visitor(server).join(f"/join/{cast.invite}/", "Nosy").socket(origin=origin)
