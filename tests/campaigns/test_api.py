"""The public routes, and the shape of their errors."""

import pytest

from tests.bots import HTTP, Bot, command
from tests.rules.cast import examples

ZOE = "Zoë <b>宁</b> 🎄"


def refusal(response):
    error = response.json()["error"]
    assert error["code"] and error["message"]
    return response.status_code, error.get("field")


def test_the_front_page_the_health_check_and_the_schema_need_no_login(server):
    front = HTTP.get(server.url)
    assert (front.status_code, HTTP.get(f"{server.url}/healthz").status_code) == (200, 200)
    assert "unsafe" not in front.headers["Content-Security-Policy"]
    schemas = HTTP.get(f"{server.url}/api/v1/schema/").json()["components"]["schemas"]
    assert {"chat", "undo", "black-christmas.attack"} <= {schema.get("title") for schema in schemas.values()}


def test_rulesets_are_listed_and_judge_real_dice_with_no_token(server):
    url = f"{server.url}/api/v1/rulesets/"
    assert {"slug": "black-christmas", "name": "Black Christmas"} in HTTP.get(url).json()
    example = examples("black-christmas.resolve")[0]
    assert HTTP.post(f"{url}black-christmas/resolve/", json=example["request"]).json() == example["response"]
    assert refusal(HTTP.post(f"{url}black-christmas/resolve/", json={"action": [7]})) == (400, "action.0")
    assert refusal(HTTP.post(f"{url}chess/resolve/", json={}))[0] == 404
    assert (
        0.5
        < HTTP.post(f"{url}black-christmas/odds/", json={"action": 12, "opposition": 10}).json()["success"]
        < 1
    )


@pytest.mark.parametrize(
    ("account", "field"),
    [
        ({"username": "no spaces", "password": "a long password"}, "username"),
        ({"username": ["list"], "password": "a long password"}, "username"),
        ({"username": "shorty", "password": "short"}, "password"),
        ({"username": "nul\0", "password": "a long password"}, "username"),
        ({}, "username"),
    ],
)
def test_a_bad_account_names_its_field(server, account, field):
    assert refusal(HTTP.post(f"{server.url}/api/v1/accounts/", json=account)) == (400, field)


def test_a_username_is_taken_whatever_its_case(server):
    url, password = f"{server.url}/api/v1/accounts/", "a long password"
    assert HTTP.post(url, json={"username": "Holly", "password": password}).status_code == 201
    assert refusal(HTTP.post(url, json={"username": "hOLLY", "password": password})) == (400, "username")


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 400),
        (b"{", 400),
        (b"[]", 400),
        (b"\xff\xfe\xfd", 400),
        (b"[" * 100_000, 400),
        (b'{"id": 1, "type": "chat", "text": "hi"}', 400),
        (b'{"type": "chat", "text": "hi"}', 400),
        (b'{ID, "type": ["chat"]}', 400),
        (b'{ID, "type": "dance"}', 400),
        (b'{ID, "type": "firefly.frame"}', 400),
        (b'{ID, "type": "chat", "text": 5}', 400),
        (b'{ID, "type": "chat", "text": "a\\u0000b"}', 400),
        (b'{ID, "type": "chat", "text": "a\\ud800b"}', 400),
        (b'{ID, "type": "undo", "seq": 1e999}', 400),
        (b'{ID, "type": "scene.start"}', 403),
        (b'{ID, "type": "sheet.remove", "figure": "none"}', 404),
        (b'{ID, "type": "undo"}', 409),
        (b'{ID, "type": "chat", "text": "' + b"x" * 600_000 + b'"}', 413),
    ],
    ids=lambda value: str(value)[:50],
)
def test_bad_input_is_a_4xx_in_the_one_shape_and_changes_nothing(cast, body, status):
    before = cast.gm.events()
    body = body.replace(b"ID", b'"id": "0b6c3f6e-0d0a-4b62-9f5c-0f3b1d2a7c11"')
    cast.player.headers["Content-Type"] = "application/json"
    assert refusal(cast.player.request("POST", f"campaigns/{cast.id}/commands/", content=body))[0] == status
    assert cast.gm.events() == before


def test_wrong_tokens_routes_methods_and_cursors_are_refused_in_the_one_shape(cast, server):
    events = f"campaigns/{cast.id}/events/"
    assert refusal(HTTP.get(f"{server.url}/api/v1/{events}"))[0] == 401
    assert refusal(Bot(server, "wrong").request("GET", events))[0] == 401
    assert refusal(cast.gm.request("GET", "campaigns/not-an-id/events/"))[0] == 404
    assert refusal(cast.gm.request("PUT", events))[0] == 405
    assert refusal(cast.gm.request("GET", f"{events}?after=-1")) == (400, "after")
    assert refusal(cast.gm.request("POST", "campaigns/", json={"name": "x", "ruleset": "chess"})) == (
        400,
        "ruleset",
    )
    assert cast.gm.request("GET", f"{events}?after={10**17}").json() == {"events": [], "more": False}


def test_the_same_id_gives_the_same_events_and_with_another_body_is_a_conflict(cast):
    roll = command("chat", text="/roll 20d1000")
    assert cast.player.post(roll).json() == cast.player.post(roll).json()
    assert refusal(cast.player.post(roll | {"text": "/roll d6"})) == (409, "id")
    assert refusal(cast.other.post(roll)) == (409, "id")


def test_names_and_chat_come_back_as_typed(cast):
    said = cast.join(ZOE).say(f"  {ZOE} ")
    assert (said["by"], said["text"]) == (ZOE, f"  {ZOE} ")
    assert cast.gm.events()[-1] == said


def test_a_taken_name_says_so_and_a_replaced_invite_stops_working(cast, server):
    url = f"{server.url}/api/v1/invites/{cast.invite}/join/"
    assert refusal(HTTP.post(url, json={"name": "PAT"})) == (409, "name")
    cast.gm.send("invite.replace")
    assert refusal(HTTP.post(url, json={"name": "Late"}))[0] == 404
    assert cast.player.say("still here")["by"] == "Pat"
