"""Prepared scenes, links, clocks, random tables and grids."""

import pytest

from rules.errors import Malformed, Stale
from rules.features import links
from rules.features.maps import grids
from rules.features.random_tables import lists
from rules.games.firefly.cards import Card
from rules.panels import Look
from rules.records import Clock
from tests.rules.cast import GM, PLAYER, Play


class Preparing(Play):
    def scene(self, title, *cast, **fields):
        scene = self.send(GM, "scene.prepare", title=title, **fields)[0].scene
        for name in cast:
            self.send(GM, "scene.cast", scene=scene, kind="minor", sheet={"name": name})
        return scene

    def in_view(self):
        return sorted(figure.name for figure in self.table.figures())

    def link(self, seat, written):
        table = self.table
        return links.linked(Look(table, table.seat(seat).viewer), written, own=seat == GM).links[written]


@pytest.fixture
def job():
    return Preparing("firefly")


def test_preparing_starts_nothing_and_tells_players_nothing(job):
    before = job.seen_by(PLAYER)
    job.scene("Vault", "Guard", setup={"scene_traits": "Ambush in the Vault d8"})
    job.send(GM, "countdown.create", name="Alarm")
    job.send(GM, "random_table.save", name="Loot", text="Gold\nLead")
    assert job.seen_by(PLAYER) == before
    assert (job.table.one(Clock).night, job.table.all(Card), job.in_view()) == (0, [], [])


def test_playing_swaps_cast_and_traits_and_one_undo_takes_it_back(job):
    saloon = job.scene("Saloon", "Gunhand", "Badger", setup={"scene_traits": "Smoke d6"})
    vault = job.scene("Vault", "Guard", setup={"location_traits": "Thick Walls d8"})
    job.send(GM, "scene.play", scene=saloon)
    with pytest.raises(Stale, match="being played already"):
        job.send(GM, "scene.play", scene=saloon)
    [badger] = [figure.id for figure in job.table.figures() if figure.name == "Badger"]
    job.send(GM, "scene.stay", figure=badger)
    job.send(GM, "scene.play", scene=vault)
    assert (job.in_view(), [card.name for card in job.table.all(Card)]) == (
        ["Badger", "Guard"],
        ["Thick Walls"],
    )
    job.send(GM, "undo")
    assert (job.in_view(), [card.name for card in job.table.all(Card)]) == (["Badger", "Gunhand"], ["Smoke"])
    assert job.table.one(Clock).scene_title == "Saloon"


def test_an_improvised_scene_is_kept_and_found_again_as_it_was_left(job):
    job.send(GM, "scene.start", title="Docks")
    job.create(GM, "minor", name="Porter")
    deal = dict(job.link(GM, "[[Crowded Docks d8]]").command)
    job.send(GM, deal.pop("type"), **deal)
    docks = job.send(GM, "scene.keep")[0].scene
    job.send(GM, "scene.play", scene=job.scene("Vault"))
    assert (job.in_view(), job.table.all(Card)) == ([], [])
    job.send(GM, "scene.play", scene=docks)
    assert (job.in_view(), [(c.name, c.die) for c in job.table.all(Card)]) == (
        ["Porter"],
        [("Crowded Docks", 8)],
    )


def test_a_link_to_a_secret_reads_to_a_player_as_one_to_nothing_does(job):
    vault = job.scene("Vault", "Badger")
    assert job.link(GM, "[[Badger]]").opens.startswith("panel/sheet/")
    for written in ("[[Badger]]", "[[Vault]]", "[[Nobody]]"):
        assert job.link(PLAYER, written) == links.Link("…")
    job.send(GM, "scene.play", scene=vault)
    assert job.link(PLAYER, "[[Badger]]").words == "Badger"
    assert job.link(PLAYER, "[[2d8]]").command == {"type": "chat", "text": "/roll 2d8"}


def test_a_table_is_rolled_in_secret_unless_it_is_for_all(job):
    table = job.send(GM, "random_table.save", name="Sky", text="1-3 Rain\n4-6 Sun")[0].table
    before = job.seen_by(PLAYER)
    assert job.send(GM, "random_table.roll", [3], table=table)[0].result == "Rain"
    assert job.seen_by(PLAYER) == before
    job.send(GM, "random_table.roll", [4], table=table, public=True)
    assert job.seen_by(PLAYER)[-1]["result"] == "Sun"


@pytest.mark.parametrize(
    "text",
    [
        "Rain\nSun",
        "\ufeffRain\r\n\r\nSun\r\n",
        "• Rain\n• Sun",
        "1. Rain\n2. Sun",
        "d2\tWeather\n1\tRain\n2\tSun",
        "| d2 | Weather |\n| --- | --- |\n| 1 | Rain |\n| 2 | Sun |",
    ],
)
def test_a_list_reads_the_same_however_it_was_pasted(text):
    assert lists.read(text) == lists.Rows([lists.Row(1, 1, "Rain"), lists.Row(2, 2, "Sun")], 1, 2)


def test_numbers_in_a_list_are_faces_only_if_they_count_upwards():
    assert lists.read("3 goblins\n2 wolves").result(1) == "3 goblins"
    assert lists.read("2-6 Rain\n7-12 Sun").dice == "2d6"
    with pytest.raises(Malformed, match="should start at 2"):
        lists.read("1. Rain\n3. Sun")


@pytest.mark.parametrize(
    ("name", "size"),
    [("Mall [30x20]", 100), ("dock_30X20", 100), ("photo 1920x1080", None), ("Room 5x5", None)],
)
def test_a_name_gives_a_grid_only_if_it_fits_the_picture(name, size):
    grid = grids.named_grid(name, 3000, 2000)
    assert (grid and grid.size) == size
