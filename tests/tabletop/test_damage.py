"""Damaged or missing data is named, and never served or backed up in silence."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from django.db import connection

from tests import pictures
from tests.bots import HTTP, Cast
from tests.campaigns.mid_play import upload
from tests.commands import sql, tabletop
from tests.hosting.hosted import Host
from tests.servers import ROOT, Postgres, Server, free_port, wait_until

OWN_KEY = {"SECRET_KEY": ""}
# `tabletop restore`, killed just after the journal's nth move, or after PostgreSQL has committed.
KILLED = """
import os, sys
from tabletop import cli
from tabletop.backups import databases, journal

def then_die(function, calls):
    def wrapped(*args):
        function(*args)
        calls.pop()
        if not calls:
            os.kill(os.getpid(), 9)
    return wrapped

journal._move = then_die(journal._move, [0] * int(sys.argv.pop()))
databases.replace_postgresql = then_die(databases.replace_postgresql, [0])
cli.main()
"""


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A stopped server's folder, with a picture in it, and a backup of that."""
    folder = tmp_path_factory.mktemp("played")
    with Server(folder / "data", **OWN_KEY) as server:
        upload(Cast(server).gm, pictures.plain(pictures.SECRET), "page")
    tabletop(server.folder, "backup", folder / "good.zip", **OWN_KEY)
    return folder


@pytest.fixture
def data(played, tmp_path):
    return shutil.copytree(played / "data", tmp_path / "data")


def refusal_to_serve(folder, **env):
    [line] = tabletop(folder, "serve", "--port", str(free_port()), fails=True, **OWN_KEY | env).splitlines()
    return line


def spoil(folder):
    """Overwrites one page of the log, which nothing reads at a start."""
    sql(folder, "PRAGMA wal_checkpoint(TRUNCATE)")
    [(page,)] = sql(folder, "SELECT rootpage FROM sqlite_master WHERE name = 'campaigns_event'")
    with (folder / "tabletop.sqlite3").open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


def restore_and_die(folder, backup, moves, **env):
    run = [sys.executable, "-c", KILLED, "restore", backup, "--data-dir", folder, str(moves)]
    assert subprocess.run(run, cwd=ROOT, env=os.environ | OWN_KEY | env).returncode == -9


def test_a_damaged_database_fails_the_health_check_every_backup_and_the_next_start(data, played):
    with Server(data, **OWN_KEY) as server:
        host = Host(server)
        host.sees("daily-")
        assert "already running" in (second := refusal_to_serve(data)) and server.url in second
        spoil(data)
        assert "is damaged" in tabletop(data, "backup", fails=True, **OWN_KEY)
        wait_until(lambda: HTTP.get(f"{server.url}/healthz").status_code == 503, "the health check")
        host.submit("/host/backups/")
        host.sees("No backup was made")
    [daily] = (data / "backups").iterdir()
    assert "is damaged" in (line := refusal_to_serve(data)) and f'tabletop restore "{daily}"' in line
    tabletop(data, "restore", daily, **OWN_KEY)
    assert sql(data, "SELECT count(*) FROM campaigns_event")[0][0] > 0


def test_a_database_that_is_missing_empty_or_no_database_starts_no_server(data):
    file = data / "tabletop.sqlite3"
    for stale in data.glob("tabletop.sqlite3*"):
        stale.unlink()
    assert "is missing" in (line := refusal_to_serve(data)) and str(data / "uploads") in line
    assert not file.exists()
    file.touch()
    assert "is missing or empty" in tabletop(data, "signups", fails=True)
    file.write_text("a disk went bad " * 100)
    assert "is damaged: file is not a database" in refusal_to_serve(data)


def test_an_empty_or_damaged_key_is_named_and_a_restore_brings_it_back(data, played):
    key = (data / "secret-key").read_bytes()
    for cause, content in (("is empty", b"\n"), ("is damaged", b"\xff\0" * 40), ("is damaged", key[:9])):
        (data / "secret-key").write_bytes(content)
        assert cause in refusal_to_serve(data)
    tabletop(data, "restore", played / "good.zip", **OWN_KEY)
    assert (data / "secret-key").read_bytes() == key


@pytest.mark.parametrize("moves", [1, 5, 6, 8], ids=["no database", "old uploads", "no uploads", "no key"])
def test_a_restore_that_was_killed_is_finished_by_the_next_command(data, played, moves):
    key, [picture] = (data / "secret-key").read_text(), data.glob("uploads/*/*")
    sql(data, "UPDATE campaigns_campaign SET name = 'Later'")
    (data / "secret-key").write_text("another key " * 5)
    picture.write_text("later")
    restore_and_die(data, played / "good.zip", moves)
    assert "is now finished" in tabletop(data, "signups", **OWN_KEY)
    assert sql(data, "SELECT name FROM campaigns_campaign") == [("Mall at midnight",)]
    assert (data / "secret-key").read_text() == key and pictures.shows(picture.read_bytes(), pictures.SECRET)
    [aside] = data.glob("backups/replaced-*")
    assert sql(aside, "SELECT name FROM campaigns_campaign") == [("Later",)]
    assert [file.read_text() for file in aside.glob("uploads/*/*")] == ["later"]


def test_on_postgresql_an_empty_database_beside_uploads_or_a_killed_restore_starts_no_server(tmp_path):
    with Postgres() as postgres:
        env = {"DATABASE_URL": postgres.url}
        (stray := tmp_path / "uploads/campaign/picture.jpeg").parent.mkdir(parents=True)
        stray.touch()
        assert "PostgreSQL database is empty" in refusal_to_serve(tmp_path, **env)
        stray.unlink()
        tabletop(tmp_path, "migrate", **env)
        tabletop(tmp_path, "backup", backup := tmp_path / "copy.zip", **env)
        restore_and_die(tmp_path, backup, 1, **env)
        assert f"Run `tabletop restore {backup}` again" in refusal_to_serve(tmp_path, **env)
        tabletop(tmp_path, "restore", backup, **env)
        assert "Sign-ups are open" in tabletop(tmp_path, "signups", **env)
        assert not list(tmp_path.glob(".restore-*"))


def test_a_start_clears_what_killed_jobs_left(data):
    [picture] = data.glob("uploads/*/*")
    left = [
        data / ".restore-x/database",
        data / "backups/.backup-x/copy",
        picture.with_name(".0123456789abcdef"),
    ]
    for file in left:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
        os.utime(file, (0, 0))
    (under_way := picture.with_name(".fedcba9876543210")).touch()
    with Server(data, **OWN_KEY):
        wait_until(lambda: not any(file.exists() for file in left), "the leftovers to go")
    assert picture.exists() and under_way.exists()


def test_a_backup_makes_the_folder_that_it_is_given_and_names_a_cut_short_picture(data, tmp_path):
    [picture] = data.glob("uploads/*/*")
    picture.write_bytes(picture.read_bytes()[:200])
    printed = tabletop(data, "backup", f"{tmp_path}/new/folder/")
    assert f"A picture of “Mall at midnight” is cut short or damaged: {picture}" in printed
    [made] = (tmp_path / "new/folder").iterdir()
    assert zipfile.is_zipfile(made)


@pytest.mark.django_db
def test_sqlite_is_told_to_flush_a_macs_drive_at_each_commit():
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
