"""Order, repeats and crashes, against real servers."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.bots import Bot, Cast, command
from tests.servers import Postgres, Redis, Server, wait_until


def crowd_in(bots):
    """150 commands at once, half by socket and half by REST. Every socket must end with the whole log."""
    with ExitStack() as stack:
        sockets = [stack.enter_context(bot.socket()) for bot in bots]
        start = len(bots[0].events())
        rolls = [command("chat", text=f"/roll d1000 number {n}") for n in range(150)]
        with ThreadPoolExecutor(75) as pool:
            posted = [pool.submit(bots[n % len(bots)].post, roll) for n, roll in enumerate(rolls[:75])]
            for n, roll in enumerate(rolls[75:]):
                sockets[n % len(bots)].send(roll)
        assert {response.result().status_code for response in posted} == {200}
        heard = [socket.up_to(start + 150) for socket in sockets]
    log = bots[0].events()
    assert [event["seq"] for event in log] == list(range(1, start + 151))
    assert {event["label"] for event in log[start:]} == {f"number {n}" for n in range(150)}
    assert heard == [log] * len(bots)


def send_twice_at_once(first, second):
    start, roll = len(first.events()), command("chat", text="/roll 20d1000")
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda bot: bot.post(roll).json(), [first, second] * 4))
    assert answers == [{"events": first.events()[start:]}] * 8
    assert len(first.events()) == start + 1


def test_a_command_sent_twice_at_once_rolls_once(cast):
    send_twice_at_once(cast.player, cast.player)


def test_150_concurrent_commands_leave_one_log_without_gaps_on_every_socket(cast):
    crowd_in([cast.gm, cast.player, cast.other])


def test_one_table_works_across_two_processes_on_postgresql_and_redis(tmp_path):
    with Postgres() as postgres, Redis(tmp_path / "redis") as redis:
        env = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        with Server(tmp_path, **env) as one, Server(tmp_path, **env) as two:
            cast = Cast(one)
            far = cast.player.on(two)
            with cast.gm.socket() as gm, far.socket() as player:
                gm.until(lambda frame: frame.get("seats") == sorted([cast.gm.seat, far.seat]))
                player.until(lambda frame: frame.get("seats") == sorted([cast.gm.seat, far.seat]))
            send_twice_at_once(cast.player, far)
            crowd_in([cast.gm, far, cast.other.on(two)])
            [placed] = cast.gm.send("sheet.create", kind="grinch", ready_made="shambler")
            assert cast.gm.on(two).send("undo")[0]["first"] == placed["seq"]
            with far.socket() as player, pytest.raises(ConnectionClosed, match="4403"):
                cast.gm.send("seat.remove", seat=far.seat)
                player.until(lambda frame: False)
            assert "Traceback" not in one.output + two.output


def test_a_socket_replays_from_its_cursor_and_acks_after_the_events(cast):
    with cast.player.socket(after=2) as socket:
        hello = command("chat", text="hello")
        assert socket.answer(hello) == {"type": "ack", "id": hello["id"]}
        assert socket.answer(hello) == {"type": "ack", "id": hello["id"]}
        assert [event["seq"] for event in socket.events] == [3, 4]


def test_a_bad_frame_is_refused_and_the_socket_carries_on(cast):
    with cast.player.socket() as socket:
        for frame in ("not json", "[]", b"binary"):
            socket.connection.send(frame)
            assert socket.until(lambda frame: frame["type"] == "refused")["error"]["code"] == "malformed"
        assert socket.answer(command("chat", text="a\0"))["error"]["field"] == "text"
        assert socket.answer(command("chat", text="fine"))["type"] == "ack"


def test_removing_a_seat_closes_its_sockets_at_once_and_for_good(cast):
    with cast.player.socket() as socket, pytest.raises(ConnectionClosed, match="4403"):
        socket.up_to(3)
        cast.gm.send("seat.remove", seat=cast.player.seat)
        socket.until(lambda frame: frame["type"] == "heartbeat" and frame["last"] > 3)
    assert len(socket.events) == 3
    with cast.player.socket() as again, pytest.raises(ConnectionClosed, match="4403"):
        again.until(lambda frame: True)


def test_a_socket_needs_a_real_token(cast, server):
    with pytest.raises(InvalidStatus, match="403"):
        Bot(server, "wrong", cast.id).socket()


def test_an_event_that_was_never_broadcast_arrives_by_the_gap_or_the_heartbeat(cast, server, tmp_path):
    # A second process on the same file, whose Redis the first does not use: all that it says is lost.
    with (
        Redis(tmp_path) as redis,
        Server(server.folder, REDIS_URL=redis.url) as unheard,
        cast.gm.socket() as socket,
    ):
        socket.up_to(3)
        cast.player.on(unheard).say("lost")
        cast.player.say("heard")
        cast.player.on(unheard).say("lost, and last")
        assert [event["text"] for event in socket.up_to(6)[3:]] == ["lost", "heard", "lost, and last"]


def test_all_that_was_acknowledged_is_there_after_kill_9(cast, server):
    [pip] = cast.player.send("sheet.create", kind="character", ready_made="elf")[0]["figures"]
    open_roll = cast.player.send("black-christmas.race", actor=pip, stunt="Wheee")[-1]["roll"]
    acknowledged = []

    def keep_rolling(bot):
        with suppress(httpx.TransportError):
            for _ in range(500):
                roll = command("chat", text="/roll d1000")
                acknowledged.append((bot, roll, bot.post(roll).json()))

    with ThreadPoolExecutor(3) as pool:
        pool.map(keep_rolling, [cast.gm, cast.player, cast.other])
        wait_until(lambda: len(acknowledged) >= 30, "some rolls")
        server.kill()
    server.start()
    log = cast.gm.events()
    for bot, roll, answer in acknowledged:
        assert answer["events"][0] in log
        assert bot.post(roll).json() == answer
    assert cast.gm.events() == log
    assert cast.gm.send("roll.answer", roll=open_roll, choice="award-1")[1]["type"] == "black-christmas.roll"
