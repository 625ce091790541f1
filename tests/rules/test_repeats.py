"""A command that names the state which its sender saw is one deed, however often it is sent."""

import pytest

from rules.errors import Forbidden, Stale
from tests.rules.black_christmas.party import Night
from tests.rules.cast import GM, OTHER, PLAYER
from tests.rules.firefly.crew import BOLD, Job
from tests.rules.valiant.team import Comic, hurt
from tests.rules.yuletide_skirmish.boards import RED, Skirmish

GADGETS = [{"id": name, "name": name, "attribute": "OFF", "dice": 4} for name in "ab"]


def elf(sender, type, folk="Elf", **fields):
    night = Night()
    hero = night.hero(folk=folk, ep=30, fun=6, PHY=2, ETech=4, gadgets=GADGETS, play={"lost_dice": 2})
    return night, sender, {"type": f"black-christmas.{type}", "figure": hero, **fields}


def hero(type, **fields):
    comic = Comic()
    ace = comic.hero(counters=hurt(armor=4, pp=3, ep=60))
    return comic, PLAYER, {"type": f"valiant.{type}", "figure": ace, **fields}


def training():
    job = Job()
    veteran = job.crew(acts=[{"id": f"a{n}", "name": f"Act {n}"} for n in range(3)])
    values = {"skill": "Fix", "name": "Engines"}
    command = {"type": "firefly.train", "figure": veteran, "lesson": "specialty", "values": values}
    return job, PLAYER, command | {"seen": 3}


def stepping():
    job = Job()
    return job, GM, {"type": "firefly.step_card", "card": job.deal(die=6), "steps": 1, "seen": 6}


def keeping():
    job = Job()
    job.give(job.wren, 2)
    rope = job.deal("asset", "Rope")
    job.stakes([6, 5])
    job.roll([4, 4, 3, 2], [*BOLD, f"card:{rope}"])
    return job, PLAYER, {"type": "roll.answer", "roll": job.rolls[-1].id, "choice": "keep-actor", "seen": 0}


CASES = {
    "a rating": lambda: elf(PLAYER, "buy", trait="PHY", seen=2),
    "a new hobby": lambda: elf(PLAYER, "buy", folk="Human", trait="HOB", name="Knitting", seen=0),
    "a trade": lambda: elf(PLAYER, "trade", seen=6),
    "tinkering": lambda: elf(PLAYER, "tinker", shares={"a": 6, "b": 2}, lose="b", seen=2),
    "a gadget's die": lambda: elf(GM, "restore", count=1, seen=2),
    "Restoration": lambda: hero("restore", track="armor", seen=6),
    "a new power": lambda: hero("advance", advance="new-power", name="Flight", seen=0),
    "training": training,
    "a card's step": stepping,
    "keeping a die": keeping,
}


@pytest.mark.parametrize("case", CASES)
def test_a_repeat_as_drawn_is_stale_and_changes_nothing(case):
    play, sender, fields = CASES[case]()
    type = fields.pop("type")
    assert play.send(sender, type, **fields)
    after = play.snapshot()
    with pytest.raises(Stale) as refused:
        play.send(sender, type, **fields)
    assert refused.value.field == "seen"
    assert refused.value.details["current"] != fields["seen"]
    assert play.snapshot() == after


@pytest.mark.parametrize("case", ["a rating", "Restoration", "keeping a die"])
@pytest.mark.parametrize("names_it", [True, False])
def test_a_second_go_on_the_new_state_or_naming_none_is_a_second_deed(case, names_it):
    play, sender, fields = CASES[case]()
    type, seen = fields.pop("type"), fields.pop("seen")
    play.send(sender, type, seen=seen, **fields)
    after = play.snapshot()
    play.send(sender, type, **fields, **({"seen": seen + 1} if names_it else {}))
    assert play.snapshot() != after


def test_the_refusal_tells_nobody_a_number_from_a_sheet_that_is_not_theirs():
    night, _, fields = elf(PLAYER, "buy", trait="PHY", seen=9)
    with pytest.raises(Forbidden):
        night.send(OTHER, fields.pop("type"), **fields)


def test_a_repeated_award_leaves_the_next_stunt_unread():
    night = Night()
    pip = night.hero()
    for stunt in ("I juggle", "I tumble"):
        night.move(PLAYER, "race", actor=pip, stunt=stunt)
    award = {"roll": night.rolls[0].id, "choice": "award-1", "seen": 0}
    night.send(GM, "roll.answer", [4, 4], **award)
    with pytest.raises(Stale):
        night.send(GM, "roll.answer", **award)
    assert [roll.plan.stunt for roll in night.rolls] == ["I tumble"]


def test_a_repeated_end_turn_on_the_open_board_is_stale():
    game = Skirmish("4  R . . r . * . k", mode="open")
    at, turn = game.match.at, game.position.turn
    game.hand(RED, "end_turn", at=at)
    with pytest.raises(Stale):
        game.hand(RED, "end_turn", at=at)
    assert game.position.turn == turn + 1
