"""Past a limit the refusal is quick and clear, and another table plays on."""

import json
import socket
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from accounts import limits
from rules.features.seats import MAX_SEATS
from tests.bots import HTTP, Bot, Cast, command
from tests.campaigns.visitors import Visitor
from tests.servers import Server, wait_until

SMALL = {"TABLETOP_MAX_CAMPAIGNS": "2", "TABLETOP_MAX_SOCKETS": "260"}


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    """Its limits are on. With a public address, a test can be any sender that it likes."""
    folder = tmp_path_factory.mktemp("limited")
    with Server(
        folder, "--public-url", "http://table.example.org", TABLETOP_RATE_LIMITS="on", **SMALL
    ) as server:
        server.neighbours = Cast(server)
        yield server


@pytest.fixture
def server(limited):
    yield limited
    assert "total" in limited.neighbours.player.say("/roll d6")
    assert "Traceback" not in limited.output


def answer_to(server, head, body=b""):
    with socket.create_connection(("127.0.0.1", server.port), 30) as connection:
        connection.sendall(head.replace("\n", "\r\n").encode() + b"\r\nHost: localhost\r\n\r\n" + body)
        return connection.recv(65_536).decode()


@pytest.mark.parametrize(
    ("path", "most"),
    [
        ("/api/v1/accounts/", "512 KB"),
        ("/nowhere/?/campaigns/import/", "512 KB"),
        ("/table/00000000-0000-0000-0000-000000000001/pictures/?use=map", "30 MB"),
        ("/api/v1/campaigns/import/", "600 MB"),
    ],
)
def test_a_large_body_is_refused_before_it_is_sent(server, path, most):
    answer = answer_to(server, f"POST {path} HTTP/1.1\nContent-Length: {2**30}")
    assert answer.startswith("HTTP/1.1 413")
    assert most in json.loads(answer.partition("\r\n\r\n")[2])["error"]["message"]


def test_a_body_of_no_stated_length_is_refused_before_it_ends(server):
    chunks = (b"10000\r\n" + bytes(0x10000) + b"\r\n") * 9
    answer = answer_to(server, "POST /login/ HTTP/1.1\nAccept: text/html\nTransfer-Encoding: chunked", chunks)
    assert answer.startswith("HTTP/1.1 413")
    assert "<p>A request may hold at most 512 KB.</p>" in answer


def test_a_client_that_sends_all_of_a_large_body_still_gets_its_answer(server):
    assert HTTP.post(f"{server.url}/api/v1/accounts/", content=bytes(20 * 2**20)).status_code == 413


def test_a_large_frame_is_refused_and_a_huge_one_closes_the_socket(cast):
    with cast.player.socket() as player:
        assert player.answer(command("chat", text="x" * 600_000))["error"]["code"] == "too_large"
        with pytest.raises(ConnectionClosed):
            player.answer(command("chat", text="x" * 2**21))


@pytest.mark.parametrize(
    ("fields", "limit"),
    [
        ({"type": "chat", "text": "x" * 10_001}, "10000"),
        ({"type": "chat", "text": "/roll 1001d6"}, "1000"),
        ({"type": "chat", "text": json.loads("[" * 17 + "]" * 17)}, "16"),
        ({"type": "sheet.create", "kind": "character", "sheet": {"name": "x" * 200_000}}, "60"),
    ],
    ids=["text", "dice", "depth", "field"],
)
def test_a_command_past_a_limit_is_told_the_limit(cast, fields, limit):
    refused = cast.player.post(command(**fields))
    assert 400 <= refused.status_code < 500
    assert limit in refused.json()["error"]["message"].replace(",", "")


def test_a_sheet_is_limited_as_a_whole_too(server):
    sheet = dict.fromkeys(("cues", "dispositions", "history", "personality"), "\x01" * 5000)  # 6 bytes each
    refused = Cast(server, "valiant").gm.post(command("sheet.create", kind="dossier", sheet=sheet))
    assert (refused.status_code, refused.json()["error"]["message"]) == (
        413,
        "A sheet may hold at most 100 KB.",
    )


def test_a_full_table_turns_the_next_away(cast):
    url, sender = f"{cast.server.url}/api/v1/invites/{cast.invite}/join/", {"X-Forwarded-For": "203.0.113.1"}
    joins = [HTTP.post(url, json={"name": f"P{n}"}, headers=sender) for n in range(MAX_SEATS - 2)]
    assert [response.status_code for response in joins] == [201] * (MAX_SEATS - 3) + [409]
    assert str(MAX_SEATS) in joins[-1].json()["error"]["message"]


def test_a_flood_of_commands_is_slowed_for_its_sender_alone(cast):
    flood = [command("nothing") for _ in range(limits.COMMANDS.burst * 3)]
    with cast.player.socket() as player:
        for body in flood:
            player.send(body)
        errors = [player.until(lambda frame: "error" in frame)["error"] for _ in flood]
    codes = [error["code"] for error in errors]
    assert codes.index("too_fast") >= limits.COMMANDS.burst
    assert "Too many commands. Try again in 1 s." in {error["message"] for error in errors}
    assert cast.other.say("unbothered")


@pytest.mark.parametrize(
    ("path", "limit"),
    [("accounts/", limits.SIGN_UPS), ("invites/guess/join/", limits.JOINS)],
    ids=["sign-ups", "joins"],
)
def test_one_address_may_try_only_so_often(server, path, limit):
    def attempt(sender):
        return HTTP.post(f"{server.url}/api/v1/{path}", json={}, headers={"X-Forwarded-For": sender})

    tries = [attempt("203.0.113.2") for _ in range(limit.burst + 20)]
    first = [response.status_code for response in tries].index(429)
    assert first >= limit.burst
    assert int(tries[first].headers["Retry-After"]) >= 1
    assert attempt("203.0.113.3").status_code != 429


def test_guessing_passwords_is_slowed(server):
    guesser = Visitor(server)
    guesser.http.headers["X-Forwarded-For"] = "203.0.113.4"
    tries = [
        guesser.submit("/login/", username="gale", password="guess") for _ in range(limits.LOGINS.burst + 10)
    ]
    first = [response.status_code for response in tries].index(429)
    assert first >= limits.LOGINS.burst
    assert "Too many logins" in tries[first].text


def found(gm):
    return gm.request("POST", "campaigns/", json={"name": "Another", "ruleset": "valiant"})


def test_an_account_has_only_so_many_campaigns(server):
    gm = Bot.sign_up(server)
    assert [found(gm).status_code for _ in range(3)] == [201, 201, 409]


def open_sockets(stack, bot, count):
    sockets = [stack.enter_context(bot.socket(after=3)) for _ in range(count)]
    return [socket.until(lambda frame: True) for socket in sockets], sockets[-1]


def test_sockets_are_capped_by_seat_and_by_server_until_some_close(cast):
    with ExitStack() as stack:
        frames, last = open_sockets(stack, cast.player, 251)
        assert [frame["type"] for frame in frames] == ["presence"] * 250 + ["refused"]
        assert "seat has 250" in frames[-1]["error"]["message"]
        with pytest.raises(ConnectionClosed, match="4429"):
            last.until(lambda frame: False)
        frames, _ = open_sockets(stack, cast.other, 11)
        assert frames[0]["type"] == "presence"
        assert "server has 260" in frames[-1]["error"]["message"]
    with ExitStack() as stack:
        wait_until(lambda: open_sockets(stack, cast.player, 1)[0][0]["type"] == "presence", "a free place")


def test_one_address_holds_only_so_many_sockets_and_uploads_wait_their_turn(tmp_path):
    with Server(tmp_path, TABLETOP_RATE_LIMITS="on", TEST_CRAMPED="yes") as server, ExitStack() as stack:
        cast = Cast(server)
        firsts = [open_sockets(stack, bot, 1)[0][0] for bot in (cast.gm, cast.player, cast.other)]
        assert [frame["type"] for frame in firsts] == ["presence", "presence", "refused"]
        assert "address has 2" in firsts[-1]["error"]["message"]

        head = f"POST /api/v1/campaigns/{cast.gm.campaign}/pictures/ HTTP/1.1\nContent-Length: "
        with socket.create_connection(("127.0.0.1", server.port), 30) as slow:
            slow.sendall(f"{head}{2**22}\nHost: localhost\n\n".replace("\n", "\r\n").encode() + bytes(2**21))
            wait_until(lambda: "on their way here" in answer_to(server, f"{head}1", b"x"), "a refusal")
        wait_until(lambda: answer_to(server, f"{head}1", b"x").startswith("HTTP/1.1 401"), "room again")


def test_a_flood_of_long_frames_is_slowed_for_its_sender_alone(cast):
    enough = 3 * limits.SOCKET_KB.burst // 500
    with cast.player.socket() as player:
        errors = (player.answer(command("nothing", text="x" * 512_000))["error"] for _ in range(enough))
        first = next(n for n, error in enumerate(errors) if "Too many long messages" in error["message"])
    assert first >= limits.SOCKET_KB.burst // 500
    assert cast.other.say("unbothered")


def test_turning_rate_limits_off_lifts_the_caps_too(tmp_path):
    with (
        Server(tmp_path, TABLETOP_MAX_CAMPAIGNS="1", TABLETOP_MAX_SOCKETS="1") as server,
        ExitStack() as stack,
    ):
        cast = Cast(server)
        assert found(cast.gm).status_code == 201
        assert [frame["type"] for frame in open_sockets(stack, cast.gm, 3)[0]] == ["presence"] * 3
