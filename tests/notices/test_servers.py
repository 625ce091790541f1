"""The sending loop in real servers: two processes on PostgreSQL, and one that is killed on SQLite."""

import re

import pytest

from tests.campaigns.visitors import Visitor
from tests.servers import Postgres, Redis, Server, together, wait_until
from tests.services import TOKEN, Device, StandIn


@pytest.fixture
def service():
    with StandIn() as service:
        yield service


def set_up(server, service):
    gm = Visitor(server).found()
    player = Visitor(server).join(gm.links("invite/")[0], "Pat")
    device = Device(service)
    device.server_key = re.search(r'data-key="([^"]+)"', player.get("notices/").text)[1]
    table = gm.table
    player.submit(f"{table}notices/push/", do="on", endpoint=device.endpoint, **device.keys)
    gm.submit(f"{table}notices/discord/", address=service.webhook, rolls="on")
    gm.table = player.table = table
    return gm, player, device


def labels(service):
    return re.findall(r"\((\w+)\)", "".join(service.posts))


def test_two_processes_send_each_notice_once_and_play_goes_on_while_a_service_hangs(tmp_path, service):
    with Postgres() as postgres, Redis(tmp_path) as redis:
        env = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url, "TABLETOP_NOTICE_HOSTS": service.url}
        with together(Server(tmp_path, **env), Server(tmp_path, **env)) as (one, two):
            gm, player, device = set_up(one, service)
            service.may_answer.clear()
            gm.send("chat", text="/roll 1d1 first")
            wait_until(lambda: service.received, "the request that hangs")
            gm.send("chat", text="/roll 1d1 second")
            service.may_answer.set()
            with player.socket("after=0&role=player") as page:
                gm.send("chat", text="/w Pat Are you there?")
                page.until(lambda frame: frame["type"] == "looking")
            wait_until(lambda: device.bodies and "second" in labels(service), "the notices")
            assert "1 unread" in player.http.get("/").text
        assert "Traceback" not in one.output + two.output
    assert labels(service) == ["first", "second"]
    assert len(device.bodies) == 1


def test_what_is_owed_when_the_server_is_killed_is_sent_when_it_is_back(tmp_path, service):
    with Server(tmp_path, TABLETOP_NOTICE_HOSTS=service.url, TEST_NOTICE_ROUND_SECONDS="3600") as server:
        gm, _, device = set_up(server, service)
        gm.send("chat", text="/roll 1d1 owed")
        gm.send("chat", text="/w Pat Still here")
        server.kill()
        assert service.received == []
        del server.env["TEST_NOTICE_ROUND_SECONDS"]
        server.start()
        wait_until(lambda: device.bodies and service.posts, "the notices")
    assert labels(service) == ["owed"]
    assert device.bodies == [f"{gm.username} whispers to Pat: Still here"]
    assert TOKEN not in server.output and "Traceback" not in server.output
