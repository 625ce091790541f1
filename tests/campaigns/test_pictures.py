"""Uploads and maps through the API of a real server, and what its database keeps of the safety card."""

import random
import sqlite3
import uuid
from contextlib import closing

from PIL import Image

from tests import pictures
from tests.bots import HTTP, Cast, command
from tests.servers import Server


def upload(bot, data, use="map"):
    return bot.request("POST", f"campaigns/{bot.campaign}/pictures/?for={use}", content=data)


def get(bot, path):
    return bot.request("GET", f"campaigns/{bot.campaign}/{path}")


def new_map(gm, data):
    key = upload(gm, data).json()["picture"]
    return key, gm.send("map.create", picture=key)[0]["map"]


def noise(side):
    return pictures.saved(
        Image.frombytes("RGB", (side, side), random.Random(1).randbytes(3 * side**2)), compress_level=0
    )


def database(server):
    return closing(sqlite3.connect(server.folder / "tabletop.sqlite3", timeout=30))


def test_a_maps_pixels_are_served_only_as_far_as_they_are_shown(cast):
    gm, player = cast.gm, cast.player
    key, map = new_map(gm, pictures.mall())
    path = f"maps/{map}/picture/"
    for secret in (path, f"pictures/{key}/", f"map/?map={map}"):
        assert [get(bot, secret).status_code for bot in (gm, player, cast.outsider)] == [200, 404, 404]
    assert get(player, "map/").json()["map"] is None
    gm.send("fog.fill", map=map)
    gm.send("map.show", map=map)
    for width in (300, 600):
        gm.send(
            "fog.paint",
            map=map,
            shape={"covers": False, "form": "rectangle", "points": [[0, 0], [width, 800]]},
        )
        seen = get(player, f"{path}?v=whole")
        assert pictures.shows(seen.content, pictures.FLOOR)
        assert not pictures.shows(seen.content, pictures.SECRET)
        assert seen.headers["cache-control"] == "no-store"
    assert len(list((cast.server.folder / "uploads" / cast.id).iterdir())) == 2  # the original, and one copy
    assert pictures.shows(get(gm, path).content, pictures.SECRET)
    assert not pictures.shows(get(gm, f"{path}?as=tv").content, pictures.SECRET)
    assert get(gm, f"pictures/{key}/?as=tv").status_code == get(player, f"pictures/{key}/").status_code == 404
    assert player.post(command("page.create", book="notes", title="Peek", pictures=[key])).status_code == 404
    assert HTTP.get(f"{cast.server.url}/table/{cast.id}/{path}").status_code == 404


def test_fog_hides_the_outline_of_a_transparent_map(cast):
    island = Image.new("RGBA", (200, 100))
    island.paste((*pictures.SECRET, 255), (130, 30, 170, 70))
    _, map = new_map(cast.gm, pictures.saved(island))
    cast.gm.send(
        "fog.paint", map=map, shape={"covers": True, "form": "rectangle", "points": [[100, 0], [200, 100]]}
    )
    cast.gm.send("map.show", map=map)
    alpha = pictures.opened(get(cast.player, f"maps/{map}/picture/").content).getchannel("A")
    assert alpha.crop((100, 0, 200, 100)).getextrema() == (255, 255)
    assert alpha.getpixel((10, 10)) == 0


def test_a_picture_is_seen_by_whoever_may_see_what_uses_it(cast):
    def seers(key):
        return [get(bot, f"pictures/{key}/").is_success for bot in (cast.gm, cast.player, cast.other)]

    key = upload(cast.player, pictures.mall(), "page").json()["picture"]
    cast.player.send("page.create", book="notes", title="Mine", pictures=[key])
    assert seers(key) == [False, True, False]
    key = upload(cast.gm, pictures.mall(), "portrait").json()["picture"]
    [grinch] = cast.gm.send("sheet.create", kind="grinch", place="offstage")[0]["figures"]
    cast.gm.send("sheet.portrait", figures=[grinch], picture=key)
    assert seers(key) == [True, False, False]
    cast.gm.send("sheet.move", figure=grinch, place="table")
    assert seers(key) == [True, True, True]


def test_a_file_of_25_mb_is_taken_and_bad_uploads_are_refused(cast):
    big, watcher = noise(3000), cast.join("Sam", role="spectator")
    assert len(big) > 25 * 2**20
    assert upload(cast.gm, big).json()["width"] == 3000
    refused = [
        upload(cast.gm, big + bytes(5 * 2**20)),
        upload(cast.gm, b""),
        upload(cast.gm, pictures.mall(), "wall"),
        upload(cast.player, pictures.mall()),
        upload(watcher, pictures.mall(), "page"),
        upload(cast.outsider, pictures.mall()),
    ]
    assert [response.status_code for response in refused] == [413, 400, 400, 403, 403, 404]
    assert all(response.json()["error"]["message"] for response in refused)


def test_a_full_quota_is_freed_by_removing_a_map(tmp_path):
    with Server(tmp_path, TABLETOP_UPLOAD_QUOTA_MB="1") as server:
        gm, data = Cast(server).gm, noise(650)
        key, map = new_map(gm, data)
        with database(server) as rows, rows:
            rows.execute("UPDATE campaigns_upload SET created = datetime('now', '-1 hour')")
        assert "1 MB for pictures and music are used up" in upload(gm, data).json()["error"]["message"]
        gm.send("map.remove", map=map)
        assert upload(gm, data).status_code == 201
        assert not list(tmp_path.glob(f"uploads/*/{key}*"))
        gm.send("undo")
        assert pictures.opened(get(gm, f"maps/{map}/picture/").content).size == (650, 650)


def test_the_database_cannot_tell_who_tapped_the_safety_card(server):
    traces = []
    for who in ("player", "other"):
        cast = Cast(server)
        getattr(cast, who).send("safety.pause")
        queries = [
            "SELECT audience, words, data FROM campaigns_event WHERE campaign_id = ? AND seq > 3",
            "SELECT digest FROM campaigns_receipt WHERE campaign_id = ?",
            "SELECT seat, data FROM campaigns_entry WHERE campaign_id = ?",
            "SELECT kind, data FROM campaigns_record WHERE campaign_id = ?",
        ]
        with database(server) as rows:
            traces.append([rows.execute(query, [uuid.UUID(cast.id).hex]).fetchall() for query in queries])
    assert traces[0] == traces[1]
    assert [len(found) for found in traces[0]] == [1, 1, 0, 1]
