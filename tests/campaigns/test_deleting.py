"""Deleting sheets, campaigns, tokens and accounts."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests import pictures
from tests.bots import HTTP, Bot, Cast, command
from tests.campaigns.mid_play import bring, get, upload
from tests.campaigns.visitors import PASSWORD, Visitor
from tests.commands import sql, tabletop


def closed_with(socket):
    """The close code, which must come before a second heartbeat."""
    heard = []
    with pytest.raises(ConnectionClosed) as closed:
        socket.until(lambda frame: heard.append(frame["type"]) or heard.count("heartbeat") > 1)
    return closed.value.rcvd.code


def test_a_removed_sheet_comes_back_for_30_days_however_play_has_moved_on(cast):
    elf, foe = bring(cast.player, "character", "elf"), bring(cast.gm, "grinch", "shambler")
    bring(cast.other, "character", "human")
    cast.gm.send("counter.set", figure=elf, counter="fun", value=3)
    cast.gm.send("turns.start")
    before = get(cast.gm, f"sheets/{elf}/").json()
    [removed, *_] = cast.player.send("sheet.remove", figure=elf)
    cast.gm.send("sheet.remove", figure=foe)
    assert cast.player.post(command("undo", seq=removed["seq"])).json()["error"]["code"] == "stale"
    for bot, figure in ((cast.other, elf), (cast.player, foe)):
        assert bot.post(command("sheet.restore", figure=figure)).status_code == 403
    cast.player.send("sheet.restore", figure=elf)
    assert get(cast.gm, f"sheets/{elf}/").json() == before
    assert cast.player.post(command("sheet.restore", figure=elf)).status_code == 404

    aged = "UPDATE campaigns_event SET at = datetime('now', ?) WHERE campaign_id = ?"
    for days, status in ((31, 404), (29, 200)):
        sql(cast.server.folder, aged, f"-{days} days", cast.id.replace("-", ""))
        assert cast.gm.post(command("sheet.restore", figure=foe)).status_code == status


def test_a_deleted_campaign_is_gone_from_every_route_until_its_founder_brings_it_back(cast):
    here, seen = f"campaigns/{cast.id}/", cast.player.events()
    [(link,)] = sql(
        cast.server.folder,
        "SELECT link_code FROM campaigns_seat WHERE campaign_id = ? AND key = 's2'",
        cast.id.replace("-", ""),
    )
    cast.gm.send("seat.role", seat=cast.other.seat, role="gm")
    assert [bot.request("DELETE", here).status_code for bot in (cast.player, cast.other, cast.outsider)] == [
        403,
        403,
        404,
    ]
    with cast.player.socket() as socket:
        socket.up_to(len(seen))
        assert cast.gm.request("DELETE", here).status_code == 204
        assert closed_with(socket) == 4403
    for part in ("", "events/", "sheets/", "seats/", "rolls/", "archive/", "log.md", "map/"):
        assert cast.gm.request("GET", here + part).status_code == 404
    assert cast.gm.post(command("chat", text="Hello?")).status_code == 404
    for page in (f"join/{cast.invite}/", f"seat/{link}/"):
        assert HTTP.get(f"{cast.server.url}/{page}").status_code == 404
    assert cast.other.request("GET", "campaigns/").json() == {"campaigns": [], "deleted": []}
    assert cast.other.request("POST", here + "restore/").status_code == 404
    assert [each["id"] for each in cast.gm.request("GET", "campaigns/").json()["deleted"]] == [cast.id]

    assert cast.gm.request("POST", here + "restore/").json()["expires"] is None
    assert cast.player.events()[: len(seen)] == seen and cast.player.say("Back again")


def test_a_deleted_campaign_is_erased_after_30_days_and_not_before(server):
    old, recent = Cast(server), Cast(server)
    for cast, days in ((old, 31), (recent, 29)):
        upload(cast.gm, pictures.plain((9, 9, 9)), "page")
        cast.gm.request("DELETE", f"campaigns/{cast.id}/")
        aged = "UPDATE campaigns_campaign SET expires = datetime(expires, ?) WHERE id = ?"
        sql(server.folder, aged, f"-{days} days", cast.id.replace("-", ""))
    tabletop(server.folder, "shell", "-c", "from campaigns import housekeeping; housekeeping.sweep()")
    for cast, status in ((old, 404), (recent, 200)):
        assert cast.gm.request("POST", f"campaigns/{cast.id}/restore/").status_code == status
        assert (server.folder / "uploads" / cast.id).exists() == (status == 200)


def test_only_a_deleted_campaign_can_be_erased_at_once_and_only_by_its_founder(cast):
    here = f"campaigns/{cast.id}/"
    assert cast.gm.request("POST", here + "erase/").status_code == 404
    cast.gm.request("DELETE", here)
    assert [bot.request("POST", here + "erase/").status_code for bot in (cast.player, cast.gm)] == [404, 204]
    assert cast.gm.request("POST", here + "restore/").status_code == 404


def second_token(bot):
    made = bot.request("POST", "tokens/", json={"name": "My bot"}).json()
    return made["id"], Bot(bot.server, made["token"], bot.campaign, bot.seat)


def test_revoking_a_token_closes_its_sockets_and_no_others(cast):
    id, bot = second_token(cast.player)
    listed = bot.request("GET", "tokens/").json()["tokens"]
    assert [token["current"] for token in listed] == [False, True] and bot.token not in str(listed)
    assert cast.gm.request("DELETE", f"tokens/{id}/").status_code == 404
    with bot.socket() as revoked, cast.player.socket() as kept:
        revoked.up_to(3)
        assert cast.player.request("DELETE", f"tokens/{id}/").status_code == 204
        cast.gm.say("Not for the revoked")
        assert closed_with(revoked) == 4403 and "Not for the revoked" not in str(revoked.events)
        assert kept.answer(command("chat", text="Still here"))["type"] == "ack"
    assert bot.request("GET", "campaigns/").status_code == 401


def test_a_socket_notices_a_revocation_that_nobody_told_it_of(cast):
    id, bot = second_token(cast.player)
    with bot.socket() as socket:
        socket.up_to(3)
        sql(cast.server.folder, "DELETE FROM accounts_token WHERE id = ?", id)
        assert closed_with(socket) == 4403


def leave(bot, password=PASSWORD):
    return bot.request("POST", "accounts/me/delete/", json={"password": password}).status_code


def test_deleting_an_account_takes_its_password_and_erases_its_campaigns(cast):
    deleted = cast.gm.request("POST", "campaigns/", json={"name": "Old", "ruleset": "valiant"}).json()["id"]
    cast.gm.request("DELETE", f"campaigns/{deleted}/")
    assert leave(cast.gm, "a wrong password") == 403 and cast.gm.say("Still here")
    with cast.player.socket() as socket:
        socket.up_to(4)
        assert leave(cast.gm) == 204
        assert closed_with(socket) == 4403
    assert cast.gm.request("GET", "campaigns/").status_code == 401
    ids = [id.replace("-", "") for id in (cast.id, deleted)]
    assert sql(cast.server.folder, "SELECT id FROM campaigns_campaign WHERE id IN (?, ?)", *ids) == []


def test_a_campaign_outlives_its_players_and_passes_to_a_co_gm(cast):
    elf = bring(cast.player, "character", "elf")
    cast.gm.send("seat.role", seat=cast.other.seat, role="gm")
    assert (leave(cast.player, ""), leave(cast.gm)) == (204, 204)
    assert [(seat["name"], seat["founder"]) for seat in get(cast.other, "seats/").json()["seats"]] == [
        ("Olive", True)
    ]
    assert get(cast.other, f"sheets/{elf}/").json()["seat"] is None


def test_the_account_pages_are_only_for_those_who_have_one(server):
    stranger = Visitor(server)
    for page in ("/account/", "/account/delete/", "/account/tokens/1/revoke/", "/campaigns/import/"):
        assert stranger.submit(page).url.path == "/login/"
    assert Visitor(server).sign_up().submit(f"/account/tokens/{10**30}/revoke/").status_code == 404
