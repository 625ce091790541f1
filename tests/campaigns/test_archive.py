"""A campaign's archive: what it holds, that it plays on elsewhere, and what an import refuses."""

import io
import json
import zipfile

import pytest

from tests import pictures
from tests.bots import Bot, Cast, command
from tests.campaigns.mid_play import (
    GAMES,
    bots_of,
    bring,
    get,
    go_on,
    import_to,
    records_in,
    scripted,
    send_archive,
    stop_mid_play,
    unzipped,
    upload,
)
from tests.commands import sql
from tests.servers import Postgres, Server


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def fresh(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("fresh")
    if request.param == "sqlite":
        with Server(folder) as server:
            yield server
    else:
        with Postgres() as postgres, Server(folder, DATABASE_URL=postgres.url) as server:
            yield server
    assert "Traceback" not in server.output


def settled(events):
    return [{key: value for key, value in event.items() if key != "undoable"} for event in events]


@pytest.mark.parametrize("game", GAMES)
def test_a_campaign_taken_mid_play_plays_on_as_it_would_have(server, fresh, game):
    cast, step = stop_mid_play(server, game)
    taken = get(cast.gm, "archive/").content
    made, bots = import_to(fresh, taken)
    gm = bots["s1"]
    assert settled(gm.events()[: len(cast.gm.events())]) == settled(cast.gm.events())
    for part in ("sheets/", "rolls/", "seats/"):
        assert get(gm, part).json() == get(cast.gm, part).json()
    assert (made["hidden"], made["missing_pictures"]) == (2, [])

    # And back again, so that each database is exported from as well.
    again = get(gm, "archive/").content
    assert records_in(again) == records_in(taken)
    assert import_to(server, again)[0]["hidden"] >= 2

    with scripted(server), scripted(fresh):
        there, here = go_on(step, bots), go_on(step, bots_of(cast))
    assert [event.get("line") for event in there] == [event.get("line") for event in here] != []


def test_an_archive_holds_only_what_its_gm_may_see_and_no_way_in(server):
    cast, _ = stop_mid_play(server, "black-christmas")
    private = upload(cast.player, pictures.plain((0, 200, 0)), "page")
    cast.player.send("page.create", book="notes", title="A sketch", pictures=[private])
    cast.player.send("pool.save", name="My ambush", dock="", inputs=[])
    files = unzipped(get(cast.gm, "archive/").content)
    text = b"".join([*files.values(), *map(str.encode, files)]).decode("latin1")
    keys = (
        "SELECT link_code FROM campaigns_seat UNION "
        "SELECT digest FROM accounts_token UNION SELECT password FROM accounts_user"
    )
    ways_in = [key for (key,) in sql(server.folder, keys)]
    for secret in ("under the mat", "My diary", "took the key", "ambush", private, cast.invite, *ways_in):
        assert secret not in text
    assert "The tree is the mole." in text and "behind the screen" in text
    assert {"seq": 4, "type": "hidden"} in map(json.loads, files["log.jsonl"].splitlines())
    for bot, status in ((cast.player, 403), (cast.outsider, 404)):
        assert bot.request("GET", f"campaigns/{cast.id}/archive/").status_code == status


def test_after_an_import_secrets_hold_and_undo_and_void_stop_there(server):
    cast, _ = stop_mid_play(server, "valiant")
    _, bots = import_to(server, get(cast.gm, "archive/").content)
    gm, player = bots["s1"], bots[cast.player.seat]
    seen = player.events()
    assert seen[3] == {"seq": 4, "type": "hidden"} and "behind the screen" not in json.dumps(seen)
    with player.socket() as socket:
        assert socket.up_to(len(seen)) == seen
    placed = next(event for event in seen if event["type"] == "sheet.placed")
    roll = get(gm, "rolls/").json()["rolls"][0]["id"]
    assert not any(event.get("undoable") for event in seen)
    assert gm.post(command("undo", seq=placed["seq"])).status_code == 409
    assert "before an import" in gm.post(command("roll.void", roll=roll)).json()["error"]["message"]
    bring(player, "dossier", "enhanced")
    assert player.send("undo")[0]["type"] == "undo"


def test_a_co_gm_who_takes_the_archive_is_the_founder_of_its_copy(cast):
    cast.gm.send("seat.role", seat=cast.player.seat, role="gm")
    made, bots = import_to(cast.server, get(cast.player, "archive/").content)
    seats = get(bots["s1"], "seats/").json()["seats"]
    assert [(seat["role"], seat["founder"]) for seat in seats] == [
        ("gm", False),
        ("gm", True),
        ("player", False),
    ]
    assert made["seat"] == cast.player.seat and made["invite_code"] != cast.invite


def test_pictures_travel_under_their_fog_and_a_missing_one_is_named(cast):
    gm, lost = cast.gm, upload(cast.player, pictures.plain((9, 9, 9)), "portrait")
    cast.player.send("sheet.portrait", figures=[bring(cast.player, "character", "elf")], picture=lost)
    [made] = gm.send("map.create", name="The mall", picture=upload(gm, pictures.mall(), "map"))
    gm.send(
        "fog.paint",
        map=made["map"],
        shape={"covers": True, "form": "rectangle", "points": [[600, 0], [1200, 800]]},
    )
    gm.send("map.show", map=made["map"])
    (cast.server.folder / "uploads" / cast.id / f"{lost}.jpeg").unlink()
    taken = get(gm, "archive/").content
    imported, bots = import_to(cast.server, taken)
    assert json.loads(unzipped(taken)["campaign.json"])["missing_pictures"] == [
        "the portrait of Juniper Sprocket"
    ]
    assert imported["missing_pictures"] == ["the portrait of Juniper Sprocket"]
    shown = {seat: get(bot, f"maps/{made['map']}/picture/").content for seat, bot in bots.items()}
    assert [pictures.shows(data, pictures.SECRET) for data in shown.values()] == [True, False, False]


# Archives that have been changed


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def manifest(**changes):
    return lambda files: zipped(
        files | {"campaign.json": json.dumps(json.loads(files["campaign.json"]) | changes)}
    )


def lines(name, change):
    def changed(files):
        found = change([json.loads(line) for line in files[name].splitlines()])
        return zipped(files | {name: "\n".join(map(json.dumps, found))})

    return changed


def record(kind, /, **changes):
    def change(found):
        next(each for each in reversed(found) if each["kind"] == kind)["data"].update(changes)
        return found

    return lines("records.jsonl", change)


def last_event(**changes):
    return lines("log.jsonl", lambda found: [*found[:-1], found[-1] | changes])


def picture(data):
    return lambda files: zipped(
        {name: data if name.startswith("pictures/") else files[name] for name in files}
    )


def flipped(files):
    data = bytearray(zipped(files))
    data[200] ^= 0xFF
    return bytes(data)


def bomb(files):
    out = io.BytesIO(zipped(files))
    with (
        zipfile.ZipFile(out, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("x", "w") as entry,
    ):
        entry.writelines([bytes(2**20)] * 601)
    return out.getvalue()


REFUSED = {
    "it is empty": lambda files: b"",
    "not a zip file": lambda files: files["campaign.json"],
    "cut short": lambda files: zipped(files)[:-200],
    "is damaged: records.jsonl": flipped,
    "must hold one campaign.json": lambda files: zipped({"word/document.xml": "<x/>"}),
    "has no log.jsonl": lambda files: zipped({n: d for n, d in files.items() if n != "log.jsonl"}),
    "'../evil.py' leads out": lambda files: zipped(files | {"../evil.py": "x"}),
    "'/etc/evil' leads out": lambda files: zipped(files | {"/etc/evil": "x"}),
    "'pictures/../../evil' leads out": lambda files: zipped(files | {"pictures\\..\\..\\evil": "x"}),
    "unpack to at most 600 MB": bomb,
    "at most 10,100 files": lambda files: zipped(files | {str(n): "" for n in range(10_100)}),
    "line may hold at most 4 MB": lambda files: zipped(files | {"log.jsonl": " " * 5 * 2**20}),
    "newer Tabletop: it is in format 2": manifest(version=2, more="from the future"),
    "'chess', which this server does not have": manifest(ruleset="chess"),
    "The id of number 1 in the pictures": manifest(pictures=[{"id": "../x", "seat": "s1", "format": "jpeg"}]),
    "id of a picture is repeated": manifest(pictures=[{"id": "x", "seat": "s1", "format": "jpeg"}] * 2),
    "not one of its GMs": manifest(taken_by="s2"),
    "id 's1' is repeated": lines("records.jsonl", lambda found: [*found, found[0]]),
    "records, and holds": lines("records.jsonl", lambda found: found[:-1]),
    "number 1 is repeated": lines("log.jsonl", lambda found: [found[0], *found]),
    "number 3 stands where 2 should": lines("log.jsonl", lambda found: [found[0], *found[2:]]),
    "its log stops at event": lines("log.jsonl", lambda found: found[:-1]),
    "no event called 'valiant.roll'": last_event(type="valiant.roll"),
    "It is in format 9": last_event(data={"version": 9, "line": "x"}),
    "needs its time": last_event(at="0001-01-01T00:00:00+10:00"),
    "undoes more events": last_event(type="undo", data={"line": "x", "first": 1, "last": 10**12}),
    "Number 1 in the audience": last_event(audience=["ALL"]),
    "needs its `audience`": last_event(audience=[]),
    "NUL": last_event(data={"line": "\0"}),
    "play would repeat it": record("page", id="p999-1"),
    "same name": record("seat", name="PAT"),
    "'all' is not the id of a seat": record("seat", id="all"),
    "not of Black Christmas": record("figure", game="valiant"),
    "cannot have -1": record("figure", sheet={"counters": {"fun": -1}}),
    "seat that is not in it": record("figure", seat="s7"),
    "needs a sheet that is not in it": record("figure", id="f1-9"),
    "no roll called": record("roll", type=["x"]),
    "more nights": record("clock", night=100_000),
    "at most 1,000,000": record("clock", scene=10**30),
    "not a picture that Tabletop reads": picture(b"<svg onload='alert(1)'/>"),
}


@pytest.fixture(scope="module")
def files(shared_server):
    return unzipped(get(stop_mid_play(shared_server, "black-christmas")[0].gm, "archive/").content)


def all_that_is_stored(server):
    tables = ("campaigns_campaign", "campaigns_event", "campaigns_seat", "campaigns_record", "sheets_sheet")
    counts = [sql(server.folder, f"SELECT count(*) FROM {table}") for table in tables]
    return counts, sorted(server.folder.glob("uploads/**/*"))


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_archive_is_refused_with_its_cause_and_leaves_nothing(server, files, cause):
    before = all_that_is_stored(server)
    response = send_archive(Bot.sign_up(server), REFUSED[cause](files))
    assert response.status_code in (400, 413) and cause in response.json()["error"]["message"], response.text
    assert all_that_is_stored(server) == before


def test_an_archive_that_was_unpacked_saved_on_windows_and_zipped_again_is_read(server, files):
    def saved(name, data):
        return (
            data if name.startswith("pictures/") else b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n") + b"\r\n"
        )

    again = {f"My mall/{name}": saved(name, data) for name, data in files.items()}
    made, _ = import_to(server, zipped(again | {"__MACOSX/My mall/._campaign.json": "x"}))
    assert (made["name"], made["missing_pictures"]) == ("Mall at midnight", [])


def test_an_imported_picture_keeps_only_its_pixels(server, files):
    smuggling = pictures.plain(pictures.SECRET) + b"<script>alert(1)</script>"
    _, bots = import_to(server, picture(smuggling)(files))
    served = get(bots["s1"], f"pictures/{json.loads(files['campaign.json'])['pictures'][0]['id']}/").content
    assert pictures.shows(served, pictures.SECRET) and b"script" not in served


def test_a_guest_cannot_import(server, files):
    assert send_archive(Cast(server).player, zipped(files)).status_code == 403
