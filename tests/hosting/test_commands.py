"""What a host does from the command line, and what the log holds."""

import pytest

from tests.bots import HTTP, Cast, command
from tests.campaigns.visitors import PASSWORD, Visitor
from tests.commands import sql, tabletop
from tests.servers import Redis, Server, together


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """Two processes that started at once, on a new folder."""
    folder = tmp_path_factory.mktemp("own")
    with Redis(folder) as redis:
        pair = [Server(folder, REDIS_URL=redis.url) for _ in range(2)]
        with together(*pair) as (server, second):
            assert "Traceback" not in server.output + second.output
            second.stop()
            yield server


def test_closing_sign_ups_takes_effect_at_once_and_invites_still_work(own):
    cast, account = Cast(own), {"username": "late", "password": PASSWORD}
    assert tabletop(own.folder, "signups", "close") == "Sign-ups are closed.\n"
    assert HTTP.post(f"{own.url}/api/v1/accounts/", json=account).status_code == 403
    assert "closed sign-ups" in Visitor(own).submit("/signup/", **account).text
    assert cast.join("Quinn").say("hello")
    password = tabletop(own.folder, "password", "friend", "--create").split()[-1]
    assert "Log out" in Visitor(own).submit("/login/", username="friend", password=password).text
    assert tabletop(own.folder, "signups", "open") == "Sign-ups are open.\n"
    assert HTTP.post(f"{own.url}/api/v1/accounts/", json=account).status_code == 201


def test_a_reset_password_replaces_the_old_one_and_logs_browsers_out(own):
    gm = Visitor(own).found()
    password = tabletop(own.folder, "password", gm.username.upper()).split()[-1]
    assert gm.get().status_code == 404
    assert "Log out" not in gm.submit("/login/", username=gm.username, password=PASSWORD).text
    gm.submit("/login/", username=gm.username, password=password)
    assert gm.get().status_code == 200
    assert "no account called nobody" in tabletop(own.folder, "password", "nobody", fails=True)


def test_the_log_holds_no_token_or_invite_code_even_when_a_request_fails(own):
    cast = Cast(own)
    sql(
        own.folder, "CREATE TRIGGER broken BEFORE INSERT ON campaigns_event BEGIN SELECT RAISE(FAIL, ''); END"
    )
    failed = [
        HTTP.post(f"{own.url}/api/v1/invites/{cast.invite}/join/", json={"name": "Q"}),
        Visitor(own).submit(f"/join/{cast.invite}/", name="Q"),
        cast.gm.post(command("chat", text="hello")),
    ]
    sql(own.folder, "DROP TRIGGER broken")
    assert [response.status_code for response in failed] == [500] * 3
    assert "/invites/[hidden]/join/" in own.output
    assert "/join/[hidden]/" in own.output
    assert cast.invite not in own.output
    assert cast.gm.token not in own.output


def test_check_deploy_is_clean_under_an_https_address(tmp_path):
    real = {"DJANGO_SETTINGS_MODULE": "tabletop.settings", "SECRET_KEY": "", "DJANGO_ALLOW_ASYNC_UNSAFE": ""}
    check = ["check", "--deploy", "--fail-level", "WARNING", "--public-url"]
    assert "no issues" in tabletop(tmp_path, *check, "https://Table.example.org:443/", **real)
    assert "SESSION_COOKIE_SECURE" in tabletop(
        tmp_path, *check, "http://table.example.org", fails=True, **real
    )


@pytest.mark.parametrize(
    "url", ["table.example.org", "https://example.org/table?x", "https://example.org:port"]
)
def test_a_public_url_that_cannot_work_is_refused_at_the_start(tmp_path, url):
    assert "--public-url must look like" in tabletop(tmp_path, "check", "--public-url", url, fails=True)
