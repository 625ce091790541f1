"""Each game's shipped adventure, played from its file."""

import random
from itertools import cycle, islice

import pytest

from adventures import build
from rules.features import links
from rules.features.countdowns import Countdown
from rules.features.maps.records import ShownMap
from rules.features.pages.commands import Page
from rules.features.preparing import records
from rules.features.preparing.records import Adventure, Scenery
from rules.features.random_tables.commands import RandomTable
from rules.panels import Look
from tests.rules.adventuring import Evening
from tests.rules.cast import GM, PLAYER

PARTIES = {
    "black-christmas": ("character", ["elf", "human", "demon", "angel", "mythic"]),
    "firefly": ("crew", ["muscle", "captain", "mechanic", "pilot", "medic"]),
    "valiant": ("dossier", ["super", "enhanced", "support", "icon", "legend"]),
}
each_game = pytest.mark.parametrize("slug", PARTIES)


class SeededDice:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def roll(self, sides):
        return self.random.randint(1, sides)


class Run(Evening):
    def __init__(self, slug):
        super().__init__(slug)
        kind, party = PARTIES[slug]
        self.party = [self.create(PLAYER, kind, ready_made=each) for each in party]
        self.dice = SeededDice(1)
        self.scenes = records.scenes_in_order(self.table)

    def do(self, type, /, **fields):
        events = self.send(GM, type, self.dice, **fields)
        while self.rolls:
            self.send(GM, "roll.settle", self.dice, roll=self.rolls[-1].id)
        return events

    def links(self, record):
        table = self.table
        look = Look(table, table.seat(GM).viewer)
        return links.linked(look, record.notes, records.neighbours(table, record.id)).links

    def foes(self, place="table"):
        return [figure.id for figure in self.table.figures(place=place) if not figure.in_party]

    def fight(self, foe):
        """The foe strikes once, and the party takes turns at it until it is out."""
        strike = STRIKES[self.game.slug]
        strike(self, foe, self.party[-1])
        for hero in islice(cycle(self.party), 100):
            if self.sheet(foe).sits_out():
                return
            if not self.sheet(hero).sits_out():
                strike(self, hero, foe)
        pytest.fail(f"{self.sheet(foe).name} cannot be beaten")


def strike_in_black_christmas(run, actor, target):
    run.do("black-christmas.attack", actor=actor, target=target)
    if target not in run.party and run.sheet(target).wound_penalty >= 2:
        run.do("black-christmas.out", figure=target)


def strike_in_firefly(run, actor, target):
    """A foe's attack is at low stakes, so that it is still there for the crew's."""
    hero, foe = (actor, target) if actor in run.party else (target, actor)
    sheet = run.sheet(foe)
    pool = {
        "extra": ["difficulty:6", f"{foe}:die"],
        "minor": ["difficulty:6", f"{foe}:die:a1"],
        "major": [f"{foe}:attribute:Social", f"{foe}:skill:Influence"],
    }[sheet.kind]
    run.send(
        GM, "firefly.frame", run.dice, actor=actor, defender=target, high_stakes=hero == actor, pool=pool
    )
    run.do("firefly.roll", figure=hero, pool=["attribute:Physical", "skill:Fight", "distinction:d1"])


def strike_in_valiant(run, actor, target):
    powers = run.sheet(actor).powers
    run.do("valiant.attack", actor=actor, target=target, power=powers[0].id if powers else None)


STRIKES = {
    "black-christmas": strike_in_black_christmas,
    "firefly": strike_in_firefly,
    "valiant": strike_in_valiant,
}


@each_game
def test_an_adventure_plays_to_its_end_and_going_back_finds_a_scene_as_it_was_left(slug):
    run = Run(slug)
    rolled, opened, shown, casts = set(), set(), [], []
    for scene in run.scenes:
        run.do("scene.play", scene=scene.id)
        run.do("scene.read", scene=scene.id)
        assert run.seen_by(PLAYER)[-1]["text"] == scene.read_aloud.strip()
        map = run.table.one(ShownMap).map
        assert bool(map) != bool(run.table.one(Scenery).backdrop)

        for written, link in run.links(scene).items():
            assert link.opens or link.command, f"{written} leads nowhere"
            opened.add(link.opens)
            if link.command:
                fields = dict(link.command)
                assert run.do(fields.pop("type"), **fields)
                rolled.add(fields.get("table"))
        for page in scene.handouts:
            run.do("handout.show", page=page, everyone=True)
            shown.append(page)

        if map:
            run.do("fog.fill", map=map, covers=False)
        waiting = {member.id for member in scene.cast if member.waits}
        assert set(run.foes("offstage")) == waiting
        for foe in sorted(waiting):
            run.do("sheet.move", figure=foe, place="table")
        assert set(run.foes()) == {member.id for member in scene.cast}
        for foe in run.foes():
            if not run.sheet(foe).sits_out():
                run.fight(foe)
        casts.append({foe: run.sheet(foe).counters for foe in run.foes()})

    table = run.table
    assert rolled - {None} == {each.id for each in table.all(RandomTable)}
    assert sorted(shown) == sorted(page.id for page in table.all(Page))
    for clock in table.all(Countdown):
        assert f"panel/clocks/#clock-{clock.id}" in opened
        run.do("countdown.set", countdown=clock.id, shown="open", filled=clock.size)
        assert clock.name in run.seen_by(PLAYER)[-1]["line"]

    run.do("scene.play", scene=run.scenes[1].id)
    assert {foe: run.sheet(foe).counters for foe in run.foes()} == casts[1]


@each_game
def test_an_adventures_overview_links_every_scene_and_nothing_that_is_missing(slug):
    run = Run(slug)
    opens = [link.opens for link in run.links(run.table.all(Adventure)[0]).values()]
    assert all(opens)
    assert {f"panel/prepared/?scene={scene.id}" for scene in run.scenes} <= set(opens)


@each_game
def test_a_shipped_file_is_what_its_sources_make(slug):
    evening = Evening(slug)
    made = build.Source(build.HERE / slug).records()
    assert [r.dump() for r in evening.shipped.records] == [r.dump() for r in made], "run `make adventures`"
    assert evening.game.adventures[0].title == evening.shipped.title


@each_game
def test_a_demo_is_the_first_scene_of_its_games_adventure(slug):
    evening = Evening(slug)
    evening.game.demo.set_up(evening.as_gm)
    table = evening.table
    first = records.scenes_in_order(table)[0]
    assert records.on_stage(table).id == first.id
    assert {figure.id for figure in table.figures() if not figure.in_party} == {m.id for m in first.cast}
