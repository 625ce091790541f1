"""Things break under a steady flow of commands. Each test ends with the checks of `Flow`."""

import json
import resource
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.bots import HTTP, Cast, command
from tests.campaigns.visitors import Visitor
from tests.hosting.flow import Flow
from tests.servers import Postgres, Redis, Server, need, together, wait_until


def seated(cast):
    return [cast.gm, cast.player, cast.other]


def health(server):
    return HTTP.get(f"{server.url}/healthz").status_code


def test_kill_9_loses_nothing_and_200_sockets_come_back_at_once(cast, server):
    with Flow(seated(cast), watchers=[cast.gm, cast.player] * 100) as flow:
        wait_until(lambda: all(client.events for client in flow.clients), "every socket")
        flow.goes_on(2)
        server.kill()
        server.start()
        flow.goes_on(2)
    assert all(client.connections >= 2 for client in flow.clients)
    assert not any(player.refused for player in flow.players)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    with Postgres() as postgres, Redis(folder) as redis:
        env = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        with together(Server(folder, **env), Server(folder, **env)) as (one, two):
            yield postgres, redis, one, two
            assert "Traceback" not in one.output + two.output


def across(one, two):
    cast = Cast(one)
    return cast, Flow([cast.gm, cast.player.on(two), cast.other], watchers=[cast.gm.on(two)])


def test_play_goes_on_while_redis_restarts(cluster):
    _, redis, one, two = cluster
    cast, flow = across(one, two)
    with flow:
        flow.goes_on()
        redis.kill()
        flow.goes_on()
        assert health(one) == 503
        redis.start()
        wait_until(lambda: health(one) == health(two) == 200, "health")
        with cast.player.on(two).socket() as far:
            far.until(lambda frame: cast.other.seat in frame.get("seats", ()))  # which only Redis can tell it
        flow.goes_on()
    assert [client.connections for client in flow.clients] == [1] * 4


def test_play_resumes_after_postgresql_restarts(cluster):
    postgres, _, one, two = cluster
    cast, flow = across(one, two)
    with flow:
        flow.goes_on()
        postgres.stop()
        with ThreadPoolExecutor() as pool:
            status = pool.submit(health, two)
            refused = cast.gm.post(command("chat", text="anyone?"))
        assert (status.result(), refused.status_code, refused.json()["error"]["code"]) == (
            503,
            503,
            "unavailable",
        )
        postgres.start()
        flow.goes_on()
    assert not any(player.refused for player in flow.players)


def test_the_other_process_plays_on_while_one_is_killed(cluster):
    _, _, one, two = cluster
    cast, flow = across(one, two)
    with flow:
        flow.goes_on()
        two.kill()
        cast.gm.say("still here")
        two.start()
        flow.goes_on()
    assert flow.players[1].connections >= 2


def test_a_database_that_cannot_grow_refuses_clearly_and_recovers(tmp_path):
    prlimit = need(getattr(resource, "prlimit", None), "a limit on another process's files", "use Linux")
    with Server(tmp_path) as server:
        cast = Cast(server)
        with Flow(seated(cast)) as flow:
            flow.goes_on()
            before = prlimit(server.process.pid, resource.RLIMIT_FSIZE)
            prlimit(server.process.pid, resource.RLIMIT_FSIZE, (64 * 1024, before[1]))
            wait_until(lambda: all(player.refused for player in flow.players), "refusals")
            refused = cast.gm.post(command("chat", text="no room"))
            assert (refused.status_code, refused.json()["error"]["code"]) == (507, "storage_full")
            assert len(cast.gm.events()) > 15  # the log can still be read
            prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)
            flow.goes_on()
        assert {answer["error"]["code"] for p in flow.players for answer in p.refused} == {"storage_full"}
        assert "Traceback" not in server.output


def test_a_client_that_stops_reading_is_dropped_and_can_catch_up(tmp_path):
    with Server(tmp_path, TEST_STALL_SECONDS="3") as server:
        cast = Cast(server)
        stalled = cast.join("Sal")
        with Flow(seated(cast)) as flow, narrow_socket(stalled) as unread, cast.gm.socket() as gm:
            gm.until(lambda frame: stalled.seat in frame.get("seats", ()))
            for _ in range(60):  # 14 MB, which is more than the system will hold for it
                assert gm.answer(command("chat", text="🎄" * 10_000))["type"] == "ack"
            gm.send(command("chat", text="Sal?"))
            gm.until(lambda frame: frame.get("text") == "Sal?")
            with cast.gm.socket(after=gm.events[-1]["seq"]) as fresh:
                fresh.until(lambda frame: stalled.seat not in frame.get("seats", [stalled.seat]))
            flow.goes_on()
            heard = []
            with pytest.raises(ConnectionClosed):
                for _ in range(10_000):
                    heard += [frame for frame in [json.loads(unread.recv(timeout=30))] if "seq" in frame]
        log = cast.gm.events()
        assert len(heard) < len(gm.events)
        with stalled.socket(after=len(heard)) as again:
            assert heard + again.up_to(len(log)) == log
        assert "Traceback" not in server.output


def narrow_socket(bot):
    """Its library stops reading from the network as soon as a frame is waiting."""
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16_384)
    raw.connect(("127.0.0.1", bot.server.port))
    url = f"ws://127.0.0.1:{bot.server.port}/ws/v1/campaigns/{bot.campaign}/"
    return connect(url, sock=raw, additional_headers=bot.headers, max_queue=1, ping_interval=None)


def test_requests_that_are_abandoned_halfway_harm_nothing(server):
    gm = Visitor(server).found()
    cookie = f"Cookie: tabletop_session={gm.http.cookies['tabletop_session']}"
    for number in range(60):
        with socket.create_connection(("127.0.0.1", server.port)) as connection:
            connection.sendall(f"GET {gm.table} HTTP/1.1\r\nHost: localhost\r\n{cookie}\r\n\r\n".encode())
            time.sleep(number / 1000)
    assert gm.get().status_code == 200


def test_a_table_that_a_frozen_process_holds_stalls_no_other(cluster):
    postgres, _, one, _ = cluster
    held, free = Cast(one), Cast(one)
    with held.gm.socket(after=3) as waiting, free.gm.socket(after=3) as playing:
        said = command("chat", text="At last")
        with psycopg.connect(postgres.url) as frozen:
            frozen.execute("UPDATE campaigns_campaign SET name = name WHERE id = %s", [held.id])
            waiting.send(said)
            assert playing.answer(command("chat", text="Unhindered"))["type"] == "ack"
            busy = held.player.post(command("chat", text="Hello?"))
            assert (busy.status_code, busy.json()["error"]["code"]) == (503, "unavailable")
            with pytest.raises(ConnectionClosed, match="4000"):
                waiting.until(lambda frame: frame["type"] in ("ack", "refused"))
    assert held.gm.post(said).json()["events"][0]["text"] == "At last"
