"""Portraits: on ready-made sheets, at a table, in a library, on paper and in sheet files."""

import base64
import json
import random
import uuid
from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders
from django.test import Client
from PIL import Image

from campaigns.store import open_table
from rules.engine.registry import games
from rules.errors import Forbidden, Malformed, Unknown
from rules.features.pictures.portraits import file_of, seat_colours
from sheets import library, models, portraits
from tests import pictures
from tests.campaigns.seated import Seated

TEAL = (10, 160, 160)


def data_url(data):
    return f"data:image/png;base64,{base64.b64encode(data).decode()}"


class Visit(Seated):
    def __init__(self):
        super().__init__("black-christmas")
        self.client = Client(headers={"Host": "localhost"})
        self.url, self.hero = f"/table/{self.campaign.pk}/", self.things["figure"]

    def be(self, role):
        self.client.force_login(self.users[role])
        return self.client

    def upload(self, role, data, url=None):
        return self.be(role).post(
            url or f"{self.url}pictures/?for=portrait", data, "application/octet-stream"
        )

    def wear(self, role, figure, data):
        key = self.upload(role, data).json()["picture"]
        self.send(role, "sheet.portrait", figures=[figure], picture=key)
        return key

    def figure(self, id):
        return open_table(self.campaign).figure(id)

    def export(self, role, figure):
        return self.be(role).get(f"{self.url}sheets/{figure}/as/json/")

    def keep(self, file):
        return self.be("player").post("/library/add/", {"file": json.dumps(file)})


@pytest.fixture
def table(db, settings, tmp_path):
    settings.MEDIA_ROOT, settings.RATE_LIMITS = tmp_path, False
    return Visit()


@pytest.mark.parametrize("game", [game for game in games().values() if game.has_scenes], ids=lambda g: g.slug)
def test_each_ready_made_sheet_that_can_be_in_a_scene_has_a_portrait_of_its_own(game):
    keys = [key for kind in game.sheets if kind.keeper != "shelf" for key in kind.starters]
    assert sorted(keys) == sorted(game.portraits)
    for key, label in game.portraits.items():
        assert ElementTree.parse(finders.find(file_of(game, key))).getroot()[0].text == label


def test_a_ready_made_sheet_arrives_with_its_portrait_and_a_copy_with_its_originals(table):
    assert table.figure(table.hero).drawn_portrait == "elf"
    table.send("player", "sheet.portrait", figures=[table.hero], drawn_portrait="demon")
    [copy] = table.send("player", "sheet.create", kind="character", copy_of=table.hero)[0]["figures"]
    assert table.figure(copy).drawn_portrait == "demon"
    table.send("player", "sheet.portrait", figures=[copy])
    assert "drawn_portrait" not in table.figure(copy).dump()


def test_a_portrait_is_one_that_the_game_has_or_the_sender_uploaded_and_goes_on_their_own_sheet(table):
    theirs = table.upload("other", pictures.plain(TEAL)).json()["picture"]
    for type, fields in (
        ("sheet.portrait", {"figures": [table.hero]}),
        ("sheet.create", {"kind": "character"}),
    ):
        with pytest.raises(Malformed, match="no portrait called “captain”"):
            table.send("player", type, drawn_portrait="captain", **fields)
        with pytest.raises(Unknown, match="uploaded no such picture"):
            table.send("player", type, picture=theirs, **fields)
    with pytest.raises(Forbidden):
        table.send("other", "sheet.portrait", figures=[table.hero], drawn_portrait="elf")


def test_a_seat_keeps_its_colour_when_another_leaves(table):
    before = seat_colours(open_table(table.campaign))
    table.send("gm", "seat.remove", seat=table.seats["player"])
    assert seat_colours(open_table(table.campaign)) == before
    assert len(set(before.values())) == 4


def test_a_drawn_portrait_goes_into_the_print_and_the_file_and_comes_back(table):
    printed = table.be("player").get(f"{table.url}sheets/{table.hero}/as/print/")
    assert "black-christmas/portraits/elf.svg" in printed.text
    file = table.export("player", table.hero).json()
    assert file["portrait"] == {"drawn": "elf"}
    kept = table.keep(file).url
    assert table.client.get(f"{kept}as/json/").json() == file
    table.client.post(f"{kept}portrait/pick/", {"drawn": None}, "application/json")
    assert "portrait" not in table.client.get(f"{kept}as/json/").json()


def test_a_picture_goes_home_into_a_file_and_back_to_a_table_once_however_often_it_is_sent(table):
    table.wear("player", table.hero, pictures.plain(TEAL))
    table.client.post(f"{table.url}sheets/{table.hero}/home/")
    [home] = library.owned(table.users["player"])
    copy = table.client.post(f"/library/{home.pk}/duplicate/").url
    assert 'src="data:image/jpeg;base64,' in table.client.get(f"{copy}as/print/").text
    kept = table.keep(table.client.get(f"{copy}as/json/").json()).url
    assert pictures.shows(table.client.get(f"{kept}portrait/").content, TEAL)
    form = {"table": table.campaign.pk, "once": uuid.uuid4()}
    assert [table.client.post(f"{kept}bring/", form).status_code for _ in range(2)] == [302, 302]
    *_, brought = figures = open_table(table.campaign).figures()
    assert len(figures) == 3
    assert pictures.shows(table.be("other").get(f"{table.url}pictures/{brought.portrait}/").content, TEAL)


def test_the_heaviest_upload_still_comes_back_from_its_file(table):
    noise = Image.frombytes("RGBA", (384, 384), random.Random(1).randbytes(384 * 384 * 4))
    key = table.wear("player", table.hero, pictures.saved(noise))
    assert table.campaign.uploads.get(key=key).size > portraits.MAX_KB * 1000
    text = table.export("player", table.hero).text
    preview = table.client.post(f"{table.url}paste/", {"text": text}, "application/json")
    assert 'data-brings-picture="data:image/webp' in preview.text
    assert table.keep(json.loads(text)).status_code == 302


@pytest.mark.parametrize(
    ("portrait", "cause"),
    [
        ({"drawn": "captain"}, "no portrait called “captain”"),
        ({"drawn": "elf", "picture": "data:image/png;base64,"}, "either drawn or a picture"),
        ({"picture": "face.png"}, "data:image/png;base64"),
        ({"picture": "data:image/png;base64,abcde"}, "not valid base64"),
        ({"picture": data_url(pictures.plain(TEAL)[:80])}, "damaged or cut short"),
        ({"picture": data_url(b"<svg></svg>")}, "not a picture that Tabletop reads"),
        ({"picture": data_url(bytes(200_100))}, "at most 200 KB, and this is 200.1 KB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_with_a_bad_portrait_is_refused_with_the_cause(table, portrait, cause):
    refused = table.keep({"ruleset": "black-christmas", "kind": "character", "portrait": portrait})
    assert refused.status_code in (400, 413)
    assert cause in refused.text
    assert not library.owned(table.users["player"])


def test_only_the_pixels_of_a_files_picture_are_kept(table):
    picture = data_url(pictures.plain(TEAL, (900, 600)) + b"trailing words")
    kept = table.keep(
        {"ruleset": "black-christmas", "kind": "character", "portrait": {"picture": picture}}
    ).url
    served = table.client.get(f"{kept}portrait/").content
    assert (pictures.opened(served).size, b"trailing" in served) == ((384, 256), False)


def test_a_full_library_refuses_a_picture_and_keeps_the_portrait_that_was_there(table, monkeypatch):
    kept = table.keep(table.export("player", table.hero).json()).url
    monkeypatch.setattr(library, "MAX_PICTURES_MB", 0)
    assert table.upload("player", pictures.plain(TEAL), f"{kept}portrait/").status_code == 413
    assert models.Portrait.objects.get().drawn == "elf"


def test_nothing_of_an_offstage_foes_portrait_reaches_a_player(table):
    made = table.send("gm", "sheet.create", kind="grinch", ready_made="manta", place="offstage", count=2)
    drawn, pictured = made[0]["figures"]
    key = table.wear("gm", pictured, pictures.plain(TEAL))
    assert "manta.svg" in table.be("gm").get(table.url).text
    for page in (table.be("gm").get(f"{table.url}?as=tv"), table.be("player").get(table.url)):
        assert "manta" not in page.text
        assert key not in page.text
    assert table.client.get(f"{table.url}pictures/{key}/").status_code == 404
    assert {table.export("player", foe).status_code for foe in (drawn, pictured)} == {404}
