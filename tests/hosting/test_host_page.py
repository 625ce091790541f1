"""The host's page. test_route_permissions.py holds that every route of it is refused to all others."""

import io
import os
import re
import signal
import socket
import zipfile
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from campaigns import addresses
from tests.bots import HTTP
from tests.campaigns.visitors import PASSWORD, Visitor
from tests.commands import sql, tabletop
from tests.hosting.hosted import TUNNEL, Cloudflared, Host, host_link
from tests.servers import Server, wait_until


@pytest.fixture(scope="module")
def cloudflared(tmp_path_factory):
    return Cloudflared(tmp_path_factory.mktemp("programs"))


@pytest.fixture(scope="module")
def host(tmp_path_factory, cloudflared):
    with Server(tmp_path_factory.mktemp("hosted"), **cloudflared.env) as server:
        yield Host(server).found()
        assert "Traceback" not in server.output


def is_host(visitor):
    return visitor.http.get("/host/").status_code == 200


def listens(address, server):
    with socket.socket() as probe:
        return probe.connect_ex((address, server.port)) == 0


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def test_the_link_makes_one_host_and_loopback_makes_none(host):
    server = host.server
    other = Visitor(server).found()
    assert other.http.get(host_link(server)).status_code == 404
    assert is_host(host) and not is_host(other) and not is_host(Visitor(server))
    assert "Let the home network in" in host.get("invite/").text
    assert "host/" not in other.get("invite/").text + other.http.get("/").text
    assert other.submit("/host/friends/", open_home="127.0.0.2").status_code == 403
    assert (
        host.http.post("/host/friends/", data={"open_home": "127.0.0.2"}).status_code == 403
    )  # no CSRF token
    assert not listens("127.0.0.2", server)
    assert host.http.get(host_link(server)).url.path == "/"  # opening it again does the host no harm


def test_a_command_names_a_host_or_prints_a_link_that_follows_a_login_and_runs_out(host):
    server, named = host.server, Visitor(host.server).sign_up()
    assert "now a host" in tabletop(server.folder, "host", named.username.upper())
    assert is_host(named)
    number = sql(server.folder, "SELECT id FROM accounts_user WHERE username = ?", named.username)[0][0]
    assert named.submit(f"/host/accounts/{number}/host/", host="false").status_code == 403
    host.submit(f"/host/accounts/{number}/host/", host="false")
    assert not is_host(named)

    link, browser = tabletop(server.folder, "host").split()[-1], Visitor(server)
    assert link.startswith(server.url)
    sql(server.folder, "UPDATE tabletop_hostlink SET expires = datetime(expires, '-61 minutes')")
    assert browser.http.get(link).status_code == 404
    sql(server.folder, "UPDATE tabletop_hostlink SET expires = datetime(expires, '+61 minutes')")
    browser.http.get(link)
    browser.submit("/login/", username=named.username, password=PASSWORD)
    assert is_host(named) and "A browser with no account" not in host.page


def test_the_home_network_is_let_in_moved_and_shut_out_with_no_restart(host):
    server = host.server
    assert "not on offer" in host.press("open_home", "127.0.0.9")
    with socket.create_server(("127.0.0.2", server.port)):
        assert "cannot listen on 127.0.0.2" in host.press("open_home", "127.0.0.2")
    for _ in range(2):
        assert "Use 127.0.0.3" in host.press("open_home", "127.0.0.2")
    [invite] = host.links("invite/")
    assert invite.startswith(f"http://127.0.0.2:{server.port}/join/")
    assert Visitor(SimpleNamespace(url=f"http://127.0.0.2:{server.port}")).join(invite, "Pat").table

    with socket.create_connection(("127.0.0.2", server.port), 30) as connected:
        connected.sendall(b"GET /healthz HTTP/1.1\r\n")
        host.press("open_home", "127.0.0.3")
        with pytest.raises(ConnectionResetError):
            connected.recv(1)
    assert listens("127.0.0.3", server) and not listens("127.0.0.2", server)
    host.press("close_home")
    wait_until(lambda: not listens("127.0.0.3", server), "the port to close")
    assert "Only this machine" in host.get("invite/").text


def test_a_tunnel_is_started_taken_as_the_address_seen_to_die_and_stopped(host, cloudflared):
    server, name = host.server, TUNNEL.removeprefix("https://")
    assert "Download and install it" in host.page and "not installed" in host.press("open_tunnel")
    cloudflared.install()
    (cloudflared.folder / "offline").touch()
    host.press("open_tunnel")
    host.sees("The tunnel has stopped")
    assert "&lt;no such host&gt;" in host.get("invite/").text
    (cloudflared.folder / "offline").unlink()

    host.press("open_tunnel")
    host.press("open_tunnel")
    host.sees(TUNNEL)
    assert [start[1:] for start in cloudflared.starts] == [
        ["tunnel", "--no-autoupdate", "--url", server.url]
    ] * 2
    [invite] = host.links("invite/")
    assert invite.startswith(f"{TUNNEL}/join/")
    afar = httpx.Client(base_url=server.url, headers={"Host": name, "X-Forwarded-For": "203.0.113.9"})
    page = afar.get(path := invite.removeprefix(TUNNEL))
    token = re.search(r"tabletop_csrf=(\w+)", page.headers["Set-Cookie"])[1]
    form = {"csrfmiddlewaretoken": token, "name": "Quinn"}
    joined = afar.post(path, data=form, headers={"Origin": TUNNEL, "Cookie": f"tabletop_csrf={token}"})
    assert joined.status_code == 302 and "Secure" in joined.headers["Set-Cookie"]
    assert afar.get("/host/").status_code == 403

    os.kill(cloudflared.pid, signal.SIGKILL)
    host.sees("The tunnel has stopped")
    assert "Only this machine" in host.get("invite/").text and afar.get("/").status_code == 400

    host.press("open_tunnel")
    host.sees(TUNNEL)
    assert "has stopped" not in host.press("close_tunnel")
    wait_until(lambda: not is_running(cloudflared.pid), "the program to end")
    assert TUNNEL not in host.page and "has stopped" not in host.page


def test_a_killed_server_takes_its_tunnel_along_and_comes_back_to_the_home_network_unless_flags_win(tmp_path):
    cloudflared = Cloudflared(tmp_path).install()
    with Server(tmp_path / "data", **cloudflared.env) as server:
        host = Host(server)
        host.press("open_home", "127.0.0.2")
        host.press("open_tunnel")
        host.sees(TUNNEL)
        server.kill()
        wait_until(lambda: not is_running(cloudflared.pid), "the program to end")
        server.start()
        assert HTTP.get(f"http://127.0.0.2:{server.port}/healthz").status_code == 200
        assert TUNNEL not in host.page

        server.stop()
        server.args = ("--host", "127.0.0.1", "--public-url", "http://table.example.org")
        server.start()
        assert "a flag decides it" in host.press("open_home", "127.0.0.2")
        assert "--public-url, which wins" in host.press("open_tunnel")
        assert not listens("127.0.0.2", server) and len(cloudflared.starts) == 1


def test_the_host_closes_sign_ups_adds_an_account_and_hands_out_a_reset_link(host):
    server = host.server
    assert "Sign-ups are closed" in host.submit("/host/signups/", open="false").text
    assert Visitor(server).http.get("/signup/").status_code == 403
    assert "taken" in host.submit("/host/accounts/", username=host.username.upper()).text
    [link] = re.findall(r'readonly value="([^"]+)"', host.submit("/host/accounts/", username="robin").text)
    assert link not in host.page
    assert "Log out" in Visitor(server).submit(link, new=PASSWORD).text
    assert Visitor(server).http.get(link).status_code == 404

    [reset] = re.findall(r'action="([^"]+/reset/)"', host.http.get("/host/?name=ROB").text)
    [link] = re.findall(r'readonly value="([^"]+)"', host.submit(reset).text)
    Visitor(server).submit(link, new="another password")
    assert "Log out" in Visitor(server).submit("/login/", username="robin", password="another password").text
    assert "Sign-ups are open" in host.submit("/host/signups/", open="true").text


def test_a_backup_is_made_and_downloaded_and_no_other_file_is(host):
    host.submit("/host/backups/")
    host.sees("Kept for good")
    [link] = re.findall(r'href="(/host/backups/file/[^"]+)"', host.page)
    with zipfile.ZipFile(io.BytesIO(host.http.get(link).content)) as backup:
        assert backup.testzip() is None and "database/tabletop.sqlite3" in backup.namelist()
    assert host.http.get("/host/backups/file/..%2Ftabletop.sqlite3/").status_code == 404
    assert re.search(r"Backups <b>[\d.]+\sKB", host.page)
    assert host.submit("/host/backups/daily/", kept="366").status_code == 400


def test_a_daily_backup_is_made_and_pushes_out_only_older_daily_ones(tmp_path):
    def names():
        return sorted(file.name for file in (tmp_path / "backups").glob("*.zip"))

    with Server(tmp_path) as server:
        host = Host(server).found()
        assert "the newest 7 are kept" in host.page
        host.submit("/host/backups/daily/", kept="2")
        server.stop()
        server.start()
        [first] = wait_until(names, "a daily backup")
        server.stop()
        daily = (tmp_path / "backups" / first).read_bytes()
        (tmp_path / "backups" / first).unlink()
        tabletop(tmp_path, "backup", tmp_path / "backups/daily-2020-01-01-000000.zip")
        for name in ("renamed.zip", "daily-2020-01-02-000000.zip", "daily-2020-01-03-000000.zip"):
            (tmp_path / "backups" / name).write_bytes(daily)
            os.utime(tmp_path / "backups" / name, (len(names()), len(names())))
        server.start()
        wait_until(lambda: "daily-2020-01-02-000000.zip" not in names(), "the oldest to go")
        by_hand, older, today, renamed = names()
        assert (by_hand[:16], older[:16], renamed) == ("daily-2020-01-01", "daily-2020-01-03", "renamed.zip")
        assert today >= first


def test_the_default_routes_address_comes_first_and_a_vpns_last(settings, monkeypatch):
    def adapter(name, address):
        return SimpleNamespace(name=name, ips=[SimpleNamespace(ip=address)])

    found = [adapter("{A}", "192.168.56.1"), adapter("{B}", "10.0.0.7"), adapter("utun3", "10.8.0.2")]
    settings.NETWORK_ADDRESSES = []
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: [*found, adapter("lo", "127.0.0.1")])
    monkeypatch.setattr(addresses, "default_route_address", lambda: "10.0.0.7")
    assert addresses.network_addresses() == ["10.0.0.7", "192.168.56.1", "10.8.0.2"]
    monkeypatch.setattr(addresses, "default_route_address", lambda: "10.8.0.2")
    assert addresses.network_addresses()[-1] == "10.8.0.2"


def test_finding_the_default_route_sends_nothing(monkeypatch):
    with socket.socket(type=socket.SOCK_DGRAM) as far_away:
        far_away.bind(("127.0.0.1", 0))
        far_away.setblocking(False)
        monkeypatch.setattr(addresses, "FAR_AWAY", far_away.getsockname())
        assert addresses.default_route_address() == "127.0.0.1"
        with pytest.raises(BlockingIOError):
            far_away.recv(1)
