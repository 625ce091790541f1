"""Long downloads, bodies in chunks, and stopping in the middle of either."""

import json
import re
import socket
import time
import uuid
from pathlib import Path

import pytest

from tests import pictures
from tests.bots import HTTP, Cast
from tests.campaigns.mid_play import get, send_archive, upload
from tests.commands import sql
from tests.hosting.hosted import Host
from tests.servers import Server, wait_until

SIZE = 200 * 2**20
STALL = 5


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("transfers"), TEST_HTTP_STALL_SECONDS=str(STALL)) as server:
        (server.folder / "backups").mkdir()
        with (server.folder / "backups/large.zip").open("wb") as file:
            file.truncate(SIZE)
        yield Host(server)
        assert "Traceback" not in server.output


def ask(server, path, header):
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**16)
    connection.settimeout(60)
    connection.connect(("127.0.0.1", server.port))
    connection.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n{header}\r\n\r\n".encode())
    return connection


def download(host):
    cookie = f"Cookie: tabletop_session={host.http.cookies['tabletop_session']}"
    connection = ask(host.server, "/host/backups/file/large.zip/", cookie)
    with connection.makefile("rb", 0) as head:
        assert b" 200 " in head.readline()
        while head.readline().strip():
            pass
    return connection


def memory(server):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]) * 1024


def has_open(server, name):
    return any(name in str(file.resolve()) for file in Path(f"/proc/{server.process.pid}/fd").iterdir())


def test_a_slow_download_outlasts_the_idle_timer_and_is_not_held_in_memory(host):
    before, received = memory(host.server), 0
    with download(host) as connection:
        for _ in range(20 * STALL * 2):  # twice the limit, at no more than 600 KB a second
            received += len(connection.recv(30_000))
            time.sleep(0.05)
        assert memory(host.server) - before < SIZE / 4
        while received < SIZE:
            chunk = connection.recv(2**20)
            assert chunk
            received += len(chunk)
    assert received == SIZE


def test_a_download_that_stalls_is_dropped(host):
    with download(host) as connection:
        assert has_open(host.server, "large.zip")
        wait_until(lambda: not has_open(host.server, "large.zip"), "the server to let go")
        with pytest.raises(ConnectionResetError):
            while connection.recv(2**20):
                pass


def test_a_body_sent_in_chunks_is_read_whole(cast, server):
    def chunks(data):
        return (data[at : at + 1000] for at in range(0, len(data), 1000))

    body = json.dumps({"username": f"chunky-{uuid.uuid4().hex[:8]}", "password": "a long password"}).encode()
    kind = {"Content-Type": "application/json"}
    made = HTTP.post(f"{server.url}/api/v1/accounts/", content=chunks(body), headers=kind)
    assert made.status_code == 201 and made.request.headers["Transfer-Encoding"] == "chunked"
    assert upload(cast.gm, chunks(pictures.mall() + bytes(2**20)), "map")
    assert send_archive(cast.gm, chunks(get(cast.gm, "archive/").content)).status_code == 201


def test_a_server_stops_within_ten_seconds_in_the_middle_of_an_abandoned_export(tmp_path):
    with Server(tmp_path) as server:
        cast = Cast(server)
        last = cast.gm.say("/roll 100d6")["seq"]
        kept = [name for _, name, *_ in sql(tmp_path, "PRAGMA table_info(campaigns_event)")]
        kept = ", ".join(name for name in kept if name not in ("id", "seq"))
        sql(
            tmp_path,
            "WITH RECURSIVE more(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM more WHERE n < 30000) "
            f"INSERT INTO campaigns_event (seq, {kept}) SELECT seq + n, {kept} FROM campaigns_event, more "
            f"WHERE seq = {last}",
        )
        sql(tmp_path, "UPDATE campaigns_campaign SET last_seq = last_seq + 30000")
        path, token = f"/api/v1/campaigns/{cast.id}/log.html", f"Authorization: Bearer {cast.gm.token}"
        with ask(server, path, token) as export:
            assert export.recv(12) == b"HTTP/1.1 200"
        with socket.create_connection(("127.0.0.1", server.port)) as half_sent:
            half_sent.sendall(b"POST /login/ HTTP/1.1\r\nHost: localhost\r\n")
            assert server.answers()
            server.process.terminate()
            assert server.process.wait(10) == 0
        assert "Traceback" not in server.output
