"""Maps, tokens, fog and marks: what each seat may do, and what each is told."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.pictures.masking import mask_of
from rules.errors import Forbidden, Illegal, Malformed, Unknown
from rules.features.maps import visibility
from rules.features.maps.fog import Fog, Shape
from rules.features.maps.pointing import Pointing
from rules.records import Clock, Turns
from tests.rules.cast import GM, OTHER, PLAYER, SPECTATOR, Play

EAST = {"covers": True, "form": "rectangle", "points": [[1000, 0], [1260, 840]]}


class Mall(Play):
    """A shown map with fog over its east, a hero in the west, and a Grinch offstage."""

    def __init__(self):
        super().__init__("black-christmas")
        self.hero = self.create(PLAYER, "character", name="Pepper")
        self.grinch = self.create(GM, "grinch", place="offstage", name="Lurker")
        self.map = self.send(GM, "map.create", name="Boiler room")[0].map
        self.on_map(GM, "fog.paint", shape=EAST)
        self.on_map(GM, "map.show")
        self.on_map(PLAYER, "token.place", places={self.hero: [100, 100]})

    def on_map(self, sender, type, **fields):
        return self.send(sender, type, map=self.map, **fields)

    def view(self, seat):
        table = self.table
        return visibility.view(table, table.seat(seat).viewer, visibility.shown_map(table))

    def told(self, seat):
        return json.dumps([self.seen_by(seat), self.view(seat)])

    def hearers(self, sender, what, **fields):
        table = self.table
        pointing = Pointing(type="pointing", what=what, map=self.map, pointer="p", **fields)
        audiences = [audience for audience, _ in pointing.frames(table, table.seat(sender))]
        return {s.id for s in table.seats() for audience in audiences if audience.admits(s.viewer)}


@pytest.fixture
def mall():
    return Mall()


@pytest.mark.parametrize("at", [[500, 500], [1150, 500]], ids=["hidden", "under fog"])
def test_nothing_that_is_done_to_an_unseen_token_or_undone_names_it(mall, at):
    mall.on_map(GM, "token.place", places={mall.grinch: at})
    mall.on_map(GM, "token.move", places={mall.hero: [200, 200], mall.grinch: [at[0] + 70, 500]})
    mall.on_map(GM, "token.resize", figures=[mall.grinch], size=2)
    mall.send(GM, "turns.start")
    mall.on_map(GM, "token.remove", figures=[mall.grinch])
    for _ in range(5):
        mall.send(GM, "undo")
    for secret in ("Lurker", mall.grinch, "Boiler"):
        assert secret in mall.told(GM)
        assert secret not in mall.told(PLAYER) + mall.told(SPECTATOR)


def test_a_foe_enters_as_its_fog_lifts_and_undo_takes_both_back(mall):
    mall.on_map(GM, "token.place", places={mall.grinch: [1150, 500]})
    before = mall.snapshot()
    brush = {"covers": False, "form": "brush", "points": [[1050, 520], [1250, 520]], "radius": 30}
    assert mall.on_map(GM, "fog.paint", shape=brush)[-1].line == "In sight: Lurker."
    assert mall.view(OTHER)["tokens"][mall.grinch]["at"] == [1150, 500]
    assert mall.table.figure(mall.grinch).place == "table"
    mall.send(GM, "undo")
    assert mall.snapshot() == before


def test_a_foe_that_walks_into_fog_leaves_the_scene_and_the_turn_order(mall):
    mall.on_map(GM, "token.place", places={mall.grinch: [500, 500]}, hidden=False)
    mall.send(GM, "turns.start")
    assert mall.grinch in mall.table.one(Turns).order
    mall.on_map(GM, "token.move", places={mall.grinch: [1150, 500]})
    assert mall.table.one(Turns).order == [mall.hero]
    assert mall.grinch not in mall.view(PLAYER)["tokens"]


def test_the_gm_can_bring_an_invisible_foe_into_the_scene_without_its_token(mall):
    mall.on_map(GM, "token.place", places={mall.grinch: [500, 500]})
    mall.send(GM, "sheet.move", figure=mall.grinch, place="table")
    mall.on_map(GM, "token.move", places={mall.grinch: [600, 500]})
    assert mall.table.figure(mall.grinch).place == "table"
    assert mall.grinch not in mall.view(PLAYER)["tokens"]


def test_sending_a_figure_offstage_hides_its_token_and_revealing_brings_it_back(mall):
    mall.on_map(GM, "token.place", places={mall.grinch: [500, 500]}, hidden=False)
    mall.send(GM, "sheet.move", figure=mall.grinch, place="offstage")
    assert mall.grinch not in mall.view(PLAYER)["tokens"]
    assert mall.view(GM)["tokens"][mall.grinch]["hidden"]
    mall.on_map(GM, "token.hide", figures=[mall.grinch], hidden=False)
    assert mall.grinch in mall.view(PLAYER)["tokens"]


def test_a_token_shows_of_a_hidden_sheet_only_what_its_card_does(mall):
    mall.on_map(GM, "token.place", places={mall.grinch: [500, 500]}, hidden=False)
    mall.send(GM, "counter.set", figure=mall.grinch, counter="damage", value=2)
    for_gm, for_player = (mall.view(seat)["tokens"][mall.grinch] for seat in (GM, PLAYER))
    assert for_gm["damage"] == for_player["damage"] == 2
    assert any("Wounded" in badge for badge in for_gm["badges"])
    assert not any("Wounded" in badge for badge in for_player["badges"])


def test_a_hero_in_the_fog_is_seen_only_by_their_player_and_the_gm(mall):
    mall.on_map(PLAYER, "token.move", places={mall.hero: [9 * 900, 500]})
    assert mall.view(PLAYER)["tokens"][mall.hero]["at"] == [1260, 500]
    assert mall.view(OTHER)["tokens"] == {}
    assert mall.table.figure(mall.hero).place == "table"


def test_players_move_only_their_own_and_cannot_feel_for_hidden_tokens(mall):
    with pytest.raises(Forbidden, match="Pepper is not yours"):
        mall.on_map(OTHER, "token.move", places={mall.hero: [1, 1]})
    mall.on_map(GM, "token.place", places={mall.grinch: [500, 500]})
    for figure in (mall.grinch, "f999-1"):
        with pytest.raises(Unknown, match="That token is not on the map"):
            mall.on_map(PLAYER, "token.move", places={figure: [1, 1]})


def test_showing_another_map_keeps_the_scene_and_closes_the_first_to_players(mall):
    mall.send(GM, "scene.start")
    clock = mall.table.one(Clock)
    other = mall.send(GM, "map.create")[0].map
    mall.send(GM, "token.place", map=other, places={mall.grinch: [70, 70]})
    assert mall.table.figure(mall.grinch).place == "offstage"
    mall.send(GM, "map.show", map=other)
    assert mall.table.one(Clock) == clock
    assert list(mall.view(PLAYER)["tokens"]) == [mall.grinch]
    with pytest.raises(Unknown, match="not on the table"):
        mall.on_map(PLAYER, "mark.add", points=[[1, 1]])


def test_undo_brings_back_a_removed_map_and_a_removed_figures_token(mall):
    mall.on_map(PLAYER, "mark.add", points=[[1, 1], [5, 5]])
    before = mall.view(PLAYER)
    mall.on_map(GM, "map.remove")
    assert not {kind for kind, _ in mall.snapshot()} & {"map", "token", "mark"}
    mall.send(GM, "undo")
    mall.send(GM, "sheet.remove", figure=mall.hero)
    assert mall.view(GM)["tokens"] == {}
    mall.send(GM, "undo")
    assert mall.view(PLAYER) == before


def test_fog_cuts_a_gms_line_and_hides_their_label(mall):
    mall.on_map(GM, "mark.add", points=[[900, 100], [1250, 100], [900, 300]])
    mall.on_map(GM, "mark.add", points=[[1150, 100]], text="Trapdoor")
    [line] = mall.view(PLAYER)["marks"].values()
    assert len(line["lines"]) == 2
    assert 980 < max(x for run in line["lines"] for x, _ in run) < 1000
    assert "Trapdoor" not in mall.told(PLAYER)


def test_players_erase_only_their_own_marks(mall):
    for seat in (GM, PLAYER):
        mall.on_map(seat, "mark.add", points=[[1, 1]])
    mall.on_map(PLAYER, "mark.erase")
    assert [mark["seat"] for mark in mall.view(PLAYER)["marks"].values()] == [GM]


def test_drags_and_rulers_reach_only_those_who_may_see_them(mall):
    everyone = {GM, PLAYER, OTHER, SPECTATOR}
    mall.on_map(GM, "token.place", places={mall.grinch: [500, 500]})
    assert mall.hearers(PLAYER, "drag", places={mall.hero: [300, 300]}) == everyone
    assert mall.hearers(PLAYER, "drag", places={mall.hero: [1100, 300]}) == {GM, PLAYER}
    assert mall.hearers(OTHER, "drag", places={mall.hero: [300, 300], mall.grinch: [1, 1]}) == set()
    assert mall.hearers(GM, "drag", places={mall.grinch: [300, 300]}) == {GM}
    assert mall.hearers(GM, "ruler", points=[[100, 100], [300, 300]]) == everyone
    assert mall.hearers(GM, "ruler", points=[[100, 100], [510, 500]]) == {GM}
    assert mall.hearers(GM, "ruler", points=[[100, 100], [1150, 500]]) == {GM}
    assert mall.hearers(PLAYER, "ruler", points=[[100, 100], [510, 500]]) == everyone
    mall.send(GM, "map.show")
    assert mall.hearers(GM, "ping", points=[[1, 1]]) == {GM}


def test_a_grid_keeps_the_fields_that_a_change_leaves_out(mall):
    mall.on_map(GM, "map.grid", grid={"size": 50.5, "unit": "ft"})
    mall.on_map(GM, "map.grid", grid={"form": "hex-rows"})
    assert mall.view(PLAYER)["grid"].items() >= {"form": "hex-rows", "size": 50.5, "unit": "ft"}.items()
    with pytest.raises(Malformed, match="size of the grid must be at least 8"):
        mall.on_map(GM, "map.grid", grid={"size": 0})


def test_a_game_without_scenes_has_no_maps():
    with pytest.raises(Illegal, match="not played on maps"):
        Play("yuletide-skirmish").send(GM, "map.create")


points = st.tuples(st.integers(-10, 70), st.integers(-10, 70))
shapes = st.builds(
    Shape, covers=st.booleans(), form=st.just("rectangle"), points=st.lists(points, min_size=2, max_size=2)
) | st.builds(
    Shape,
    covers=st.booleans(),
    form=st.just("brush"),
    points=st.lists(points, min_size=1, max_size=4),
    radius=st.integers(4, 20),
)


@settings(max_examples=60)
@given(st.booleans(), shapes)
def test_the_fog_that_hides_tokens_is_the_fog_that_is_painted(everywhere, shape):
    fog, side = Fog(everywhere=everywhere, shapes=[shape]), 60
    places = [(x, y) for x in range(-2, side + 2) for y in range(-2, side + 2)]
    covered, mask = dict(zip(places, fog.covers(places), strict=True)), mask_of(fog, (side, side))
    for x in range(side):
        for y in range(side):
            around = {covered[x + a, y + b] for a in (-2, 0, 2) for b in (-2, 0, 2)}
            assert bool(mask.getpixel((x, y))) in around
