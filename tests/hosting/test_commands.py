"""What a host does from the command line, and what the log holds."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.bots import HTTP, Cast, command
from tests.campaigns.visitors import PASSWORD, Visitor
from tests.servers import ROOT, Server, together


def tabletop(folder, *args, **env):
    line = [sys.executable, "manage.py", *args, "--data-dir", folder]
    env = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings", "DATABASE_URL": ""} | env
    return subprocess.run(line, cwd=ROOT, env=env, capture_output=True, text=True, timeout=120)


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """Two processes that started at once, on a new folder."""
    folder = tmp_path_factory.mktemp("own")
    with together(Server(folder), Server(folder)) as (server, second):
        assert "Traceback" not in server.output + second.output
        second.stop()
        yield server


def test_closing_sign_ups_takes_effect_at_once_and_invites_still_work(own):
    cast, account = Cast(own), {"username": "late", "password": PASSWORD}
    assert tabletop(own.folder, "signups", "close").stdout == "Sign-ups are closed.\n"
    assert HTTP.post(f"{own.url}/api/v1/accounts/", json=account).status_code == 403
    assert "closed sign-ups" in Visitor(own).submit("/signup/", **account).text
    assert cast.join("Quinn").say("hello")
    password = tabletop(own.folder, "password", "friend", "--create").stdout.split()[-1]
    assert "Log out" in Visitor(own).submit("/login/", username="friend", password=password).text
    assert tabletop(own.folder, "signups", "open").stdout == "Sign-ups are open.\n"
    assert HTTP.post(f"{own.url}/api/v1/accounts/", json=account).status_code == 201


def test_a_reset_password_replaces_the_old_one_and_logs_browsers_out(own):
    gm = Visitor(own).found()
    password = tabletop(own.folder, "password", gm.username.upper()).stdout.split()[-1]
    assert gm.get().status_code == 404
    assert "Log out" not in gm.submit("/login/", username=gm.username, password=PASSWORD).text
    gm.submit("/login/", username=gm.username, password=password)
    assert gm.get().status_code == 200
    assert "no account called nobody" in tabletop(own.folder, "password", "nobody").stderr


def test_the_log_holds_no_token_or_invite_code_even_when_a_request_fails(own):
    cast = Cast(own)
    with closing(sqlite3.connect(own.folder / "tabletop.sqlite3", isolation_level=None)) as database:
        database.execute(
            "CREATE TRIGGER broken BEFORE INSERT ON campaigns_event BEGIN SELECT RAISE(FAIL, 'x'); END"
        )
        try:
            assert (
                HTTP.post(f"{own.url}/api/v1/invites/{cast.invite}/join/", json={"name": "Q"}).status_code
                == 500
            )
            assert Visitor(own).submit(f"/join/{cast.invite}/", name="Q").status_code == 500
            assert cast.gm.post(command("chat", text="hello")).status_code == 500
        finally:
            database.execute("DROP TRIGGER broken")
    assert "/invites/[hidden]/join/" in own.output
    assert "/join/[hidden]/" in own.output
    assert cast.invite not in own.output
    assert cast.gm.token not in own.output


def test_check_deploy_is_clean_under_an_https_address(tmp_path):
    real = {"DJANGO_SETTINGS_MODULE": "tabletop.settings", "SECRET_KEY": ""}
    check = ["check", "--deploy", "--fail-level", "WARNING", "--public-url"]
    done = tabletop(tmp_path, *check, "https://Table.example.org:443/", **real)
    assert done.returncode == 0, done.stderr
    assert tabletop(tmp_path, *check, "http://table.example.org", **real).returncode == 1


@pytest.mark.parametrize(
    "url", ["table.example.org", "https://example.org/table", "https://example.org:port"]
)
def test_a_public_url_that_cannot_work_is_refused_at_the_start(tmp_path, url):
    assert "--public-url must look like" in tabletop(tmp_path, "check", "--public-url", url).stderr
