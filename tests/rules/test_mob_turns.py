"""Like foes share a place in the turn order, when it is started with `mobs`."""

import pytest

from rules.errors import Stale
from rules.features.turns import mobs
from rules.panels import Look
from rules.records import Turns
from tests.rules.cast import GM, PLAYER, Play


class Brawl(Play):
    """Pip, then Gloop 1 and 2, a Manta, and Gloop 3, who came late."""

    def __init__(self, **start):
        super().__init__("black-christmas")
        self.create(PLAYER, "character", name="Pip")
        for name, count in (("Gloop", 2), ("Manta", 1), ("Gloop 1", 1)):
            self.add(name, count)
        self.send(GM, "turns.start", **start)

    def add(self, name, count=1):
        self.send(GM, "sheet.create", kind="grinch", sheet={"name": name}, count=count)

    def id(self, name):
        return next(figure.id for figure in self.table.figures() if figure.name == name)

    def names(self, ids):
        return [self.table.figure(id).name for id in ids]

    @property
    def up(self):
        return self.names(mobs.whose_turn(self.table))

    def next(self, **fields):
        self.send(GM, "turns.next", **fields)
        return self.up

    def ticked(self, name, **params):
        table = self.table
        look, figure = Look(table, table.seat(GM).viewer, params), table.figure(self.id(name))
        return [each["number"] for each in mobs.on_offer(look, figure, lambda _: True) if each["ticked"]]


GLOOPS = ["Gloop 1", "Gloop 2", "Gloop 3"]


@pytest.fixture
def brawl():
    return Brawl(mobs=True)


def test_an_order_that_is_started_as_before_gives_each_figure_its_own_turn():
    brawl = Brawl()
    assert [brawl.next() for _ in range(5)] == [["Gloop 1"], ["Gloop 2"], ["Manta"], ["Gloop 3"], ["Pip"]]


def test_like_foes_share_one_turn(brawl):
    assert brawl.send(GM, "turns.next")[0].line == "Round 1: it is the turn of Gloop ×3."
    assert (brawl.up, brawl.next(), brawl.next(), brawl.table.one(Turns).round) == (
        GLOOPS,
        ["Manta"],
        ["Pip"],
        2,
    )


def test_a_second_tap_on_next_turn_skips_nobody(brawl):
    brawl.next()
    after = brawl.table.one(Turns).current
    brawl.next(after=after)
    with pytest.raises(Stale):
        brawl.next(after=after)


def test_a_newcomer_joins_its_mob_and_one_that_is_out_sits_its_turn_out(brawl):
    brawl.add("Gloop 1")
    brawl.send(GM, "black-christmas.out", figure=brawl.id("Gloop 1"))
    assert brawl.next() == ["Gloop 2", "Gloop 3", "Gloop 4"]


def test_the_turn_stays_with_a_mob_until_the_last_of_it_leaves(brawl):
    brawl.next()
    seen = []
    for name in GLOOPS:
        brawl.send(GM, "sheet.remove", figure=brawl.id(name))
        seen.append(brawl.up)
    assert seen == [GLOOPS[1:], GLOOPS[2:], ["Manta"]]


def test_giving_one_of_a_mob_the_turn_gives_it_to_all_and_undo_takes_it_back(brawl):
    brawl.send(GM, "turns.give", figure=brawl.id("Gloop 2"))
    assert brawl.up == GLOOPS
    brawl.send(GM, "undo")
    assert brawl.up == ["Pip"]


def test_a_mob_that_is_ordered_apart_takes_its_turns_apart(brawl):
    brawl.send(GM, "turns.order", order=[brawl.id(name) for name in ("Pip", "Gloop 1", "Manta", *GLOOPS[1:])])
    assert [brawl.next() for _ in range(3)] == [["Gloop 1"], ["Manta"], GLOOPS[1:]]


def test_a_foe_that_a_player_runs_is_no_part_of_a_mob(brawl):
    brawl.send(GM, "sheet.hand", figure=brawl.id("Gloop 3"), seat=PLAYER)
    assert [brawl.next(), brawl.next()] == [GLOOPS[:2], ["Gloop 3"]]


def test_the_dock_ticks_those_who_have_yet_to_attack_in_the_mobs_turn(brawl):
    assert (brawl.ticked("Gloop 2"), brawl.ticked("Manta")) == (["2"], [])
    brawl.next()
    assert (brawl.ticked("Gloop 1"), brawl.ticked("Gloop 2", figure="picked")) == (["1", "2", "3"], ["2"])
    brawl.send(GM, "black-christmas.attack", [2, 5], actor=brawl.id("Gloop 1"), target=brawl.id("Pip"))
    assert brawl.ticked("Gloop 1") == ["2", "3"]
