"""What logins may cost: attempts are counted across processes, and passwords are hashed out of the way."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.contrib.sessions.backends.db import SessionStore

from accounts import hashing, limits
from accounts.models import User
from campaigns.live import logins
from rules.errors import Forbidden
from tabletop import settings as real_settings
from tests.bots import HTTP, Cast
from tests.campaigns.visitors import Visitor
from tests.servers import Redis, Server, together


def test_two_processes_count_attempts_together_and_play_goes_on_without_redis(tmp_path):
    def guess(server):
        return HTTP.post(f"{server.url}/api/v1/accounts/", json={})

    with Redis(tmp_path / "redis") as redis:
        env = {"REDIS_URL": redis.url, "TABLETOP_RATE_LIMITS": "on"}
        with together(*(Server(tmp_path / "data", **env) for _ in range(2))) as servers:
            cast = Cast(servers[0])
            # Each process alone would allow all of its share.
            tries = [guess(servers[n % 2]) for n in range(limits.SIGN_UPS.burst + 20)]
            first = [response.status_code for response in tries].index(429)
            assert first >= limits.SIGN_UPS.burst - 2  # the cast signed up twice
            assert 1 <= int(tries[first].headers["Retry-After"]) <= 10

            redis.kill()
            assert cast.join("Latecomer").say("Let in without Redis")
            assert (
                Visitor(servers[1]).submit("/login/", username="nobody", password="guess").status_code == 200
            )
            assert 429 in [guess(servers[1]).status_code for _ in range(limits.SIGN_UPS.burst)]
            assert "Traceback" not in servers[0].output + servers[1].output


def test_logins_and_joins_are_shared_too_and_play_never_waits_for_redis():
    assert limits.LOGINS.shared and limits.JOINS.shared and not limits.COMMANDS.shared


def test_passwords_are_hashed_as_before_in_one_thread_of_low_priority(monkeypatch):
    assert real_settings.PASSWORD_HASHERS == ["accounts.hashing.OneAtATime"]
    usual, threads, encode = (
        PBKDF2PasswordHasher().encode("secret", "salt", 10),
        set(),
        PBKDF2PasswordHasher.encode,
    )

    def noted(*args):
        threads.add(threading.get_native_id())
        return encode(*args)

    monkeypatch.setattr(PBKDF2PasswordHasher, "encode", noted)
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(hashing.OneAtATime().verify, ["secret"] * 29, [usual] * 29))
    [thread] = threads
    assert os.getpriority(os.PRIO_PROCESS, thread) == min(19, os.nice(0) + hashing.NICENESS)


@pytest.mark.django_db
def test_checking_a_login_is_one_query(django_assert_num_queries):
    user, session = User.objects.create_user("ann", password="one"), SessionStore()
    session.create()
    login = logins.Login(user.pk, session.session_key, user.password)
    with django_assert_num_queries(1):
        logins.check(login)
    for ended in (
        logins.Login(user.pk, "other", user.password),
        logins.Login(user.pk, login.session, "older"),
    ):
        with pytest.raises(Forbidden):
            logins.check(ended)
