"""`tabletop backup`, `tabletop restore`, and the copy that `serve` takes before it migrates."""

import json
import sqlite3
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests import pictures
from tests.bots import Bot, Cast
from tests.campaigns.mid_play import get, upload
from tests.campaigns.visitors import Visitor
from tests.commands import sql, tabletop
from tests.servers import Postgres, Server

OWN_KEY = {"SECRET_KEY": ""}  # so that the data folder's own is used


@pytest.fixture(params=["sqlite", "postgresql"])
def env(request):
    if request.param == "sqlite":
        yield OWN_KEY
    else:
        with Postgres() as postgres:
            yield OWN_KEY | {"DATABASE_URL": postgres.url}


def count_up(bot, stop):
    """Each command writes a record and an event, so a copy that is torn between them shows."""
    for value in range(1, 3):
        bot.send("counter.set", counter="bank", value=value)
    for _ in range(5000):
        if stop.wait(0.005):
            return
        bot.send("counter.set", counter="bank", change=1)


def test_a_backup_taken_while_people_play_is_one_moment_and_comes_back(tmp_path, env):
    file, stop = tmp_path / "copy.zip", threading.Event()
    with Server(tmp_path / "old", **env) as old, ThreadPoolExecutor() as pool:
        cast, browser = Cast(old, "firefly"), Visitor(old).found()
        picture = upload(cast.gm, pictures.plain(pictures.SECRET), "page")
        playing = pool.submit(count_up, cast.gm, stop)
        try:
            tabletop(old.folder, "backup", file, **env)
        finally:
            stop.set()
        playing.result()
        cast.gm.say("After the backup")
        played = cast.gm.events()
        assert "Stop it first" in tabletop(old.folder, "restore", file, fails=True, **env)
    assert file.stat().st_mode & 0o077 == 0

    tabletop(tmp_path / "new", "restore", file, **env)
    with Server(tmp_path / "new", **env) as new:
        gm = cast.gm.on(new)
        restored = gm.events()
        assert 10 < len(restored) < len(played) and restored == played[: len(restored)]
        assert gm.send("counter.set", counter="bank", change=1)[0]["value"] == restored[-1]["value"] + 1
        assert pictures.shows(get(gm, f"pictures/{picture}/").content, pictures.SECRET)
        assert browser.http.get(new.url + browser.table).status_code == 200  # still logged in
        assert Cast(new).player.say("New rows get new ids")


@pytest.fixture(scope="module")
def backup(shared_server, tmp_path_factory):
    Cast(shared_server)
    folder = tmp_path_factory.mktemp("backups")
    tabletop(shared_server.folder, "backup", folder)
    [file] = folder.iterdir()
    return file


def test_a_restore_replaces_a_broken_database_and_keeps_it(tmp_path, backup):
    (tmp_path / "tabletop.sqlite3").write_text("a disk went bad")
    assert "cannot be copied" in tabletop(tmp_path, "backup", fails=True)
    assert "What it replaced is in" in tabletop(tmp_path, "restore", backup)
    [kept] = tmp_path.glob("backups/replaced-*/tabletop.sqlite3")
    assert kept.read_text() == "a disk went bad" and sql(tmp_path, "SELECT name FROM campaigns_campaign")


def rewritten(backup, to, name, change):
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(to, "w") as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == name else old.read(each))
    return to


def test_a_backup_that_cannot_be_restored_changes_nothing(tmp_path, backup):
    data, file = tmp_path / "data", tmp_path / "bad.zip"
    data.mkdir()
    (data / "tabletop.sqlite3").write_text("mine")
    for cause, changes in {
        "newer Tabletop": {"migrations": [["campaigns", "9999_later"]]},
        "is of PostgreSQL": {"database": "postgresql"},
        "in format 2": {"version": 2},
    }.items():
        rewritten(backup, file, "backup.json", lambda text, new=changes: json.dumps(json.loads(text) | new))
        assert cause in tabletop(data, "restore", file, fails=True)
    rewritten(backup, file, "database/tabletop.sqlite3", lambda whole: whole[:20_000])
    assert "damaged" in tabletop(data, "restore", file, fails=True)
    file.write_bytes(backup.read_bytes()[:-100])
    assert "damaged" in tabletop(data, "restore", file, fails=True)
    assert (data / "tabletop.sqlite3").read_text() == "mine"


def test_a_backup_overwrites_nothing_and_says_when_there_is_nothing_to_copy(tmp_path, backup):
    assert "there already" in tabletop(tmp_path, "backup", backup, fails=True)
    assert "nothing to back up" in tabletop(tmp_path, "backup", fails=True)


def test_serve_copies_sqlite_before_it_migrates_and_only_then(tmp_path):
    with Server(tmp_path) as server:
        token = Bot.sign_up(server).token
    tabletop(tmp_path, "migrate", "campaigns", "0003")
    assert not list(tmp_path.glob("backups/*"))
    with Server(tmp_path) as server:
        assert Bot(server, token).request("GET", "campaigns/").status_code == 200
        [copy] = tmp_path.glob("backups/before-upgrade-*.zip")
        assert str(copy) in server.output
    with (
        zipfile.ZipFile(copy) as zipped,
        closing(sqlite3.connect(zipped.extract("database/tabletop.sqlite3", tmp_path))) as old,
    ):
        assert "deleted" not in [column[1] for column in old.execute("PRAGMA table_info(campaigns_campaign)")]
        assert old.execute("SELECT count(*) FROM accounts_user").fetchone() == (1,)


def test_a_backup_of_an_older_postgresql_schema_is_restored_over_a_newer_one(tmp_path):
    with Postgres() as postgres:
        env = {"DATABASE_URL": postgres.url}
        with Server(tmp_path, **env) as server:
            cast = Cast(server)
        tabletop(tmp_path, "migrate", "campaigns", "0003", **env)
        tabletop(tmp_path, "backup", tmp_path / "old.zip", **env)
        tabletop(tmp_path, "migrate", **env)
        tabletop(tmp_path, "restore", tmp_path / "old.zip", **env)
        with Server(tmp_path, **env) as server:
            assert cast.player.on(server).say("Hello again")["seq"] == 4


def test_a_cut_short_backup_is_not_mistaken_for_an_adventure_stored_inside_it(tmp_path):
    inner, file = tmp_path / "adventure.zip", tmp_path / "cut.zip"
    with zipfile.ZipFile(inner, "w") as adventure:
        adventure.writestr("adventure.json", "{}")
    with zipfile.ZipFile(file, "w") as backup:
        backup.writestr("backup.json", "{}")
        backup.write(inner, "uploads/library/one.zip")
    file.write_bytes(file.read_bytes()[:-100])
    assert "cut short" in tabletop(tmp_path / "data", "restore", file, fails=True)
