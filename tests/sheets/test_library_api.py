"""The library and `read-sheet` over REST, on a real server."""

import sqlite3
from contextlib import closing

import pytest

from tests.bots import HTTP, Bot
from tests.servers import wait_until

DOSSIER = {"ruleset": "valiant", "kind": "dossier", "sheet": {"name": "Moth", "luck": 7}}


@pytest.fixture
def owner(server):
    return Bot.sign_up(server)


def added(owner, file=DOSSIER):
    response = owner.request("POST", "sheets/", json=file)
    assert response.status_code == 201, response.text
    return f"sheets/{response.json()['id']}/"


def names(owner, query=""):
    return [sheet["name"] for sheet in owner.request("GET", f"sheets/{query}").json()["sheets"]]


def test_a_sheet_is_added_edited_exported_and_imported(owner):
    path = added(owner)
    edit = {"type": "sheet.edit", "path": "luck", "value": 2, "expected": 7}
    assert owner.request("POST", f"{path}edits/", json=edit).json()["traits"]["Luck"] == 2
    stale = owner.request("POST", f"{path}edits/", json=edit | {"value": 3})
    assert (stale.status_code, stale.json()["error"]["current"]) == (409, 2)
    item = {"type": "sheet.add_item", "path": "weapons", "item": {"name": "Lamp"}}
    sheet = owner.request("POST", f"{path}edits/", json=item).json()["sheet"]

    file = owner.request("GET", f"{path}json/").json()
    assert (file["format"], file["version"]) == ("tabletop-sheet", 1)
    assert owner.request("GET", added(owner, file)).json()["sheet"] == sheet
    text = owner.request("GET", f"{path}text/").text
    read = owner.request("POST", "rulesets/valiant/read-sheet/", json={"text": text}).json()
    assert (read["sheet"]["weapons"][0]["name"], read["traits"]["Luck"]) == ("Lamp", 2)

    owner.request("PUT", path, json={"sheet": {"name": "Lacewing"}})
    assert names(owner) == ["Lacewing", "Moth"]


@pytest.mark.parametrize(
    ("method", "route", "body"),
    [
        ("PUT", "", {"sheet": {"luck": 99}}),
        ("PUT", "", {}),
        ("POST", "edits/", {"type": "sheet.edit", "path": "luck", "value": 1}),
        ("POST", "edits/", {"type": "sheet.edit", "path": "wings", "value": 1, "expected": 0}),
        ("POST", "edits/", {"type": "sheet.remove_item", "path": "name"}),
        ("POST", "edits/", {"type": "chat", "path": "name"}),
    ],
)
def test_a_bad_change_leaves_the_sheet_alone(owner, method, route, body):
    path = added(owner)
    before = owner.request("GET", path).json()
    assert owner.request(method, path + route, json=body).status_code == 400
    assert owner.request("GET", path).json() == before


def test_nobody_else_can_reach_it(server, owner):
    path, other = added(owner), Bot.sign_up(server)
    edit = {"type": "sheet.edit", "path": "luck", "value": 2, "expected": 7}
    tries = [("GET", "", None), ("GET", "json/", None), ("GET", "text/", None), ("DELETE", "", None)]
    for method, route, body in [*tries, ("PUT", "", {"sheet": {}}), ("POST", "edits/", edit)]:
        assert other.request(method, path + route, json=body).status_code == 404
    owner.request("DELETE", path)
    assert other.request("POST", f"{path}restore/").status_code == 404
    assert names(other) == names(other, "?deleted=true") == []
    assert HTTP.get(f"{server.url}/api/v1/sheets/").status_code == 401


def test_a_deleted_sheet_can_be_restored_until_it_is_swept(server, owner):
    kept, swept = added(owner), added(owner)
    for path in (kept, swept):
        assert owner.request("DELETE", path).json()["erased_at"]
    assert (names(owner), names(owner, "?deleted=true")) == ([], ["Moth", "Moth"])
    key = [swept.split("/")[1].replace("-", "")]
    with closing(sqlite3.connect(server.folder / "tabletop.sqlite3", isolation_level=None)) as database:
        database.execute("UPDATE sheets_sheet SET deleted = datetime('now', '-31 days') WHERE id = ?", key)
        assert owner.request("POST", f"{swept}restore/").status_code == 404
        server.stop()
        server.start()
        left = "SELECT 1 FROM sheets_sheet WHERE id = ?"
        wait_until(lambda: not database.execute(left, key).fetchall(), "the sweep")
    assert owner.request("POST", f"{kept}restore/").status_code == 200
    assert names(owner) == ["Moth"]


def test_read_sheet_takes_a_file_and_needs_no_token(server):
    url = f"{server.url}/api/v1/rulesets/black-christmas/read-sheet/"
    file = "Zoë, Human\r\nPHY 2".encode("cp1252")
    answer = HTTP.post(url, content=file, headers={"Content-Type": "text/plain"}).json()
    assert (answer["kind"], answer["sheet"]["name"], answer["traits"]["PHY"]) == ("character", "Zoë", 2)
    assert HTTP.post(url, json={"text": "PHY 2", "kind": "grinch"}).json()["kind"] == "grinch"


@pytest.mark.parametrize(
    ("slug", "body", "status"),
    [
        ("firefly", {}, 400),
        ("firefly", {"text": 8}, 400),
        ("firefly", {"text": "", "kind": "extra"}, 400),
        ("firefly", {"text": "x" * 100_001}, 413),
        ("yuletide-skirmish", {"text": ""}, 404),
        ("chess", {"text": ""}, 404),
    ],
)
def test_read_sheet_refusals(server, slug, body, status):
    response = HTTP.post(f"{server.url}/api/v1/rulesets/{slug}/read-sheet/", json=body)
    assert response.status_code == status and response.json()["error"]["message"]
