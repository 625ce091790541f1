"""Adventure files, music and map makers' files, through their routes."""

import base64
import io
import json
import zipfile
from pathlib import Path

import pytest
from django.test import Client
from PIL import Image

from accounts.models import Token
from campaigns.models import KeptAdventure
from campaigns.store import open_table
from rules.features.maps.records import Map
from tests.campaigns.seated import Seated

pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")]

KEPT = Path(__file__).parents[1] / "fixtures" / "adventure-1.zip"
OGG = b"OggS\0\2" + bytes(range(250))


class Visited(Seated):
    def ask(self, route, body=None, role="gm", **headers):
        client = Client(headers={"Host": "localhost", "Accept": "application/json", **headers})
        client.force_login(self.users[role])
        url = route if route.startswith("/") else f"/table/{self.campaign.pk}/{route}"
        return client.get(url) if body is None else client.post(url, body, "application/octet-stream")

    def scenes(self):
        url, bearer = (
            f"/api/v1/campaigns/{self.campaign.pk}/scenes/",
            f"Bearer {Token.issue(self.users['gm'])}",
        )
        return self.ask(url, Authorization=bearer).json()["scenes"]

    def map(self, id):
        return open_table(self.campaign).find(Map, id)

    def exported(self, query=""):
        return b"".join(self.ask(f"adventure/{query}"))


@pytest.fixture
def table(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return Visited("firefly")


def png(width, height):
    Image.new("RGB", (width, height), "teal").save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def without(data, unwanted):
    with zipfile.ZipFile(io.BytesIO(data)) as whole, zipfile.ZipFile(file := io.BytesIO(), "w") as less:
        for name in whole.namelist():
            if not name.startswith(unwanted):
                less.writestr(name, whole.read(name))
    return file.getvalue()


def test_a_kept_file_imports_twice_and_changes_nothing_that_is_there(table):
    assert table.ask("adventure/", KEPT.read_bytes()).status_code == 201
    first = table.scenes()
    assert [(scene["title"], len(scene["cast"])) for scene in first] == [("Saloon", 2), ("Vault", 0)]
    assert table.ask("adventure/", KEPT.read_bytes()).status_code == 201
    both = table.scenes()
    assert both[:2] == first
    assert len({figure for scene in both for figure in scene["cast"]}) == 4
    assert table.map(both[3]["map"]).grid.size == 20
    assert table.ask(f"pictures/{both[2]['backdrop']}/").status_code == 200
    assert table.ask(f"pictures/{both[2]['backdrop']}/", role="player").status_code == 404
    assert table.ask(f"music/{both[2]['music']}/").content == OGG


def test_an_export_holds_the_chosen_scenes_and_nothing_of_the_players(table):
    table.ask("adventure/", KEPT.read_bytes())
    with zipfile.ZipFile(io.BytesIO(table.exported(f"?scene={table.scenes()[0]['id']}"))) as file:
        records = [json.loads(line) for line in file.read("records.jsonl").splitlines()]
    assert sorted(record["kind"] for record in records) == ["adventure", "figure", "figure", "scene"]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[: len(data) // 2], "zip"),
        (lambda data: without(data, "adventure.json"), "not an adventure's file"),
        (lambda data: without(data, "pictures/"), "pictures/"),
    ],
    ids=["cut short", "no manifest", "no pictures"],
)
def test_a_damaged_file_is_refused_whole_with_the_cause(table, damage, cause):
    assert cause in table.ask("adventure/", damage(KEPT.read_bytes())).json()["error"]["message"]
    assert (table.scenes(), table.campaign.uploads.count()) == ([], 0)


def test_another_games_adventure_is_refused():
    refusal = Visited("valiant").ask("adventure/", KEPT.read_bytes()).json()["error"]
    assert refusal["message"] == "That adventure is for Firefly, not Valiant Universe."


def test_the_library_keeps_an_adventure_and_gives_it_back(table):
    table.ask("adventure/", KEPT.read_bytes())
    assert table.ask("adventure/library/", b"").status_code == 201
    kept = KeptAdventure.objects.get()
    assert kept.title in table.ask("/library/adventures/").text
    table.ask(f"adventure/library/{kept.pk}/", b"")
    assert [scene["title"] for scene in table.scenes()] == ["Saloon", "Vault"] * 2


def test_music_is_served_by_ranges_and_to_players_only_while_it_plays(table):
    assert "Use an MP3, Ogg or M4A" in table.ask("music/", png(8, 8)).json()["error"]["message"]
    key = table.ask("music/", OGG).json()["music"]
    scene = table.send("gm", "scene.prepare", title="Dance")[0]["scene"]
    table.send("gm", "scene.furnish", scene=scene, music=key)
    assert table.ask(f"music/{key}/", role="player").status_code == 404
    table.send("gm", "scene.play", scene=scene)
    part = table.ask(f"music/{key}/", role="player", Range="bytes=2-9")
    assert (part.status_code, part["Content-Range"], part.content) == (206, "bytes 2-9/256", OGG[2:10])
    assert table.ask(f"music/{key}/", Range="bytes=-6").content == OGG[-6:]
    assert table.ask(f"music/{key}/", Range="bytes=256-").status_code == 416


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_universal_vtt_file_makes_a_map_with_its_grid(table, encoding):
    resolution = {"map_origin": {"x": 3, "y": -2}, "map_size": {"x": 6, "y": 4}, "pixels_per_grid": 50}
    file = {"format": 0.3, "resolution": resolution, "image": base64.b64encode(png(300, 200)).decode()}
    made = table.ask("maps/import/?name=Crypt.dd2vtt", json.dumps(file).encode(encoding)).json()
    map = table.map(made["map"])
    assert (map.name, map.grid.form, map.grid.size, map.grid.x, map.grid.y) == ("Crypt", "square", 50, 25, 25)
    assert "walls, doors and lights are not used" in made["remark"]
    cut = table.ask("maps/import/", json.dumps(file).encode(encoding)[:-40])
    assert "cut short" in cut.json()["error"]["message"]


def test_a_grid_is_typed_in_the_pixels_of_the_picture_before_it_was_shrunk(table):
    id = table.ask("maps/import/?name=Hall.png", png(40 * 140, 2 * 140)).json()["map"]
    table.send("gm", "map.grid", map=id, original_size=140)
    assert table.map(id).width / table.map(id).grid.size == pytest.approx(40)
    table.send("gm", "map.grid", map=id, columns=20)
    assert table.map(id).width / table.map(id).grid.size == pytest.approx(20)
