"""Several villains attack with one command."""

import pytest

from rules.errors import Illegal
from tests.rules.cast import GM, PLAYER
from tests.rules.valiant.team import UNASKED, Comic, hurt, of, power

LOW, FAIR, CRUSHING, DEFENCE = [1, 1], [3, 3], [7, 7], [2, 2]


def raid(count=3, **hero):
    comic = Comic()
    comic.ace = comic.hero(**hero)
    comic.mob = [comic.villain("Drone") for _ in range(count)]
    return comic


def assault(comic, dice, **fields):
    return comic.do(GM, "mob_attack", dice, actors=comic.mob, target=comic.ace, **fields)


def test_the_target_picks_a_defence_once_and_rolls_it_against_each():
    comic = raid(powers=[power(12)])
    assault(comic, [*LOW, *FAIR, *FAIR])
    start = len(comic.seen_by(PLAYER))
    comic.answer(PLAYER, "defend-power-p", [2, 12, *DEFENCE, *DEFENCE, 3, 4])
    card, armor = comic.seen_by(PLAYER)[start:]
    assert card["line"] == "Drone ×3 attack Ace: 2 hits, 7 damage."
    assert [each["result"] for each in card["exchanges"]][:2] == ["Miss by 12", "Hit by 2, 3 damage"]
    assert (armor["change"], comic.pips(comic.ace), comic.rolls) == (7, (3, 10), [])


def test_a_target_that_one_blow_staggers_meets_the_next_staggered_and_the_rest_stop_when_it_falls():
    comic = raid(standing=UNASKED, counters=hurt(10, 7))
    [card] = of(assault(comic, [*FAIR, *DEFENCE, *FAIR, *DEFENCE * 3, 1, 2]), "mob")
    assert [each.roll.totals for each in card.exchanges] == [(6, 4), (4, 2)]
    assert comic.sheet(comic.ace).knocked_out


def test_each_win_by_ten_brings_its_own_condition():
    comic = raid(standing=UNASKED)
    assault(comic, [*CRUSHING, *LOW, *CRUSHING, *DEFENCE * 3, 1, 1, 1, 1])
    comic.answer(GM, "stunned")
    comic.answer(GM, "defensive")
    assert [comic.conditions(id) for id in (comic.ace, *comic.mob)] == [["Stunned"], [], [], ["Defensive"]]
    assert comic.rolls == []


def test_a_ricochet_goes_on_to_its_second_target_and_the_next_condition_to_the_first():
    comic = raid(2, standing=UNASKED)
    kit = comic.hero(name="Kit", standing=UNASKED)
    assault(comic, [*CRUSHING * 2, *DEFENCE * 2, 1, 1, 1, 1])
    comic.answer(GM, "ricochet", [*DEFENCE, 3], target=kit)
    comic.answer(GM, "stunned")
    assert (comic.pips(kit), comic.conditions(kit), comic.conditions(comic.ace)) == ((7, 10), [], ["Stunned"])


def test_one_void_takes_back_every_blow_and_condition():
    comic = raid(2, standing=UNASKED)
    [card] = of(assault(comic, [*CRUSHING, *FAIR, *DEFENCE * 2, 1, 1, 3]), "mob")
    comic.answer(GM, "stunned")
    comic.send(GM, "roll.void", roll=card.roll)
    assert (comic.pips(comic.ace), comic.conditions(comic.ace)) == ((10, 10), [])


def test_one_that_is_stunned_cannot_join_in():
    comic = raid()
    comic.do(GM, "impose", figure=comic.mob[1], condition="Stunned")
    with pytest.raises(Illegal, match="Drone 2 is Stunned"):
        assault(comic, [])


def test_a_shared_turn_regenerates_and_times_the_conditions_of_each():
    comic = Comic()
    comic.hero()
    mob = [comic.villain("Drone", powers=[power(regeneration=1)], counters=hurt(armor=2)) for _ in range(2)]
    comic.send(GM, "turns.start", mobs=True)
    comic.do(GM, "impose", figure=mob[1], condition="Stunned")
    comic.next_turn()
    assert ([comic.pips(id)[0] for id in mob], comic.conditions(mob[1])) == ([29, 29], ["Stunned"])
    comic.next_turn()
    assert comic.conditions(mob[1]) == []


def test_with_real_dice_each_side_throws_its_own():
    comic = raid(2, powers=[power(12)])
    comic.switch("real_dice", True)
    assault(comic, [], faces=[*FAIR, *LOW])
    roll = comic.rolls[0].id
    comic.send(PLAYER, "roll.answer", roll=roll, choice="defend-power-p", faces=[2, 2, 2, 12])
    [card] = of(comic.send(GM, "roll.answer", roll=roll, choice="damage", faces=[4]), "mob")
    assert (card.result, card.real_dice, comic.rolls) == ("1 hit, 4 damage", True, [])
