"""A campaign whose game is missing or broken is named, its data is kept, and everything else runs."""

import json

import pytest

from accounts.models import Token, User
from campaigns import deleting, seating
from campaigns.models import Campaign, Figure, Record
from rules.engine import registry
from sheets import library
from sheets.models import Sheet
from tests.bots import command
from tests.campaigns.seated import Seated

GONE = "The game “firefly” is not installed on this server"


def stored():
    return [list(model.objects.order_by("pk").values_list("data")) for model in (Figure, Record, Sheet)]


@pytest.fixture
def table(db, monkeypatch):
    table = Seated("firefly")
    table.send("gm", "firefly.frame")
    table.send("gm", "turns.start")
    game = table.campaign.game
    library.add(table.users["player"], game, game.sheets[0](name="Wren"))
    seating.found(table.users["player"], seating.NewCampaign(name="Comics", ruleset="valiant"))
    monkeypatch.delitem(registry.games(), "firefly")
    return table


@pytest.fixture
def monkeypatch(monkeypatch):
    """Putting a game back must not change the order in which they are listed."""
    monkeypatch.setattr(registry.installed(), "games", dict(registry.games()))
    return monkeypatch


def test_the_front_page_and_the_library_name_the_game_and_list_the_rest(table, client):
    client.force_login(table.users["player"])
    front, shelves = (client.get(url) for url in ("/", "/library/"))
    assert (front.status_code, shelves.status_code) == (200, 200)
    assert front.text.count(GONE) == shelves.text.count(GONE) == 1
    assert "Comics" in front.text and "Valiant Universe" in front.text and "Wren" in shelves.text


def test_a_broken_game_is_called_broken_and_its_error_stays_in_the_log(table, client, monkeypatch):
    monkeypatch.setitem(registry.installed().broken, "firefly", ImportError("/srv/secret"))
    client.force_login(table.users["player"])
    front = client.get("/").text
    assert "“firefly” is broken on this server" in front and "/srv/secret" not in front


def test_every_way_into_the_campaign_says_why_it_is_closed(table, client):
    client.force_login(table.users["gm"])
    id, headers = table.campaign.pk, {"Authorization": f"Bearer {Token.issue(table.users['gm'])}"}
    api = f"/api/v1/campaigns/{id}/"
    answers = [client.get(f"/table/{id}/{part}") for part in ("", "log/", "archive/", "panel/shelf/")]
    answers += [client.get(api + part, headers=headers) for part in ("events/", "sheets/", "log.md")]
    body = json.dumps(command("chat", text="Hello"))
    answers.append(client.post(api + "commands/", body, "application/json", headers=headers))
    client.logout()
    answers.append(client.get(f"/join/{table.campaign.invite_code}/"))
    assert {(answer.status_code, "not installed" in answer.text) for answer in answers} == {(409, True)}
    assert answers[-2].json()["error"]["code"] == "game_missing"
    assert client.get(api, headers=headers).json()["ruleset"] == "firefly"


def test_people_can_log_in_leave_and_delete_it_and_its_data_is_kept(table, client):
    before, guest = stored(), table.users["other"]
    User.objects.filter(pk=guest.pk).update(is_guest=True)
    client.force_login(guest)
    assert client.post("/login/", {"username": "outsider", "password": "outsider"}).status_code == 302
    assert table.users["outsider"].seats.count() == 1
    deleting.delete_account(table.users["spectator"])
    client.force_login(table.users["gm"])
    assert client.get(f"/table/{table.campaign.pk}/delete/").status_code == 200
    client.post(f"/table/{table.campaign.pk}/delete/")
    assert Campaign.objects.get(pk=table.campaign.pk).deleted
    deleting.restore(table.campaign.pk, table.users["gm"])
    assert stored() == before
