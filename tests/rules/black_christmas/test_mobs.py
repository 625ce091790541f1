"""Several Grinches attack with one command, and one with no dice left is offered as out of action."""

import pytest

from rules.dice import RandomDice
from rules.errors import Forbidden, Illegal, NeedFaces
from tests.rules.black_christmas.party import Night, contests
from tests.rules.cast import GM, PLAYER

HIT, MISS, ONE_DAMAGE = [5, 2], [2, 5], [5, 2]


def ambush(count=3, grinch=None, **hero):
    night = Night()
    night.pip = night.hero(**hero)
    night.mob = [night.grinch(**grinch or {}) for _ in range(count)]
    return night


def swarm(night, dice=(), **fields):
    return night.move(GM, "mob_attack", dice, **{"actors": night.mob, "target": night.pip} | fields)


def cards(events):
    return [event for event in events if event.type == "black-christmas.mob"]


@pytest.mark.parametrize("seed", range(8))
def test_a_mobs_attack_comes_to_the_same_as_its_attacks_one_by_one(seed):
    stance = {"evades": True, "fun_to_dodge": 1, "fun_to_soak": 2}
    together, apart = (ambush(4, {"OFF": 3, "DEX": 2}, PHY=2, MOV=1, fun=4, stance=stance) for _ in range(2))
    [card] = cards(swarm(together, RandomDice(seed)))
    dice = RandomDice(seed)
    singly = [
        r for id in apart.mob for r in contests(apart.move(GM, "attack", dice, actor=id, target=apart.pip))
    ]
    rolled = [roll for blow in card.blows for roll in blow.rolls]
    assert [(r.line, r.action, r.opposition) for r in rolled] == [
        (r.line, r.action, r.opposition) for r in singly
    ]
    assert together.sheet(together.pip).counters == apart.sheet(apart.pip).counters


def test_players_read_one_card_and_one_line_of_damage_and_nothing_of_the_hidden_sheets():
    night = ambush(PHY=1)
    night.send(GM, "scene.start")
    start = len(night.seen_by(PLAYER))
    swarm(night, [*MISS, *MISS, *HIT, *ONE_DAMAGE])
    card, damage = night.seen_by(PLAYER)[start:]
    assert card["line"] == "Gloop ×3 attack Pip: 1 hit, 1 damage."
    assert (damage["change"], card["blows"][0]["rolls"][0]["action"]["pool"], night.rolls) == (1, None, [])


def test_one_void_takes_back_the_whole_mobs_attack():
    night = ambush(2, fun=2, stance={"fun_to_dodge": 1})
    [card] = cards(swarm(night, [2, 5, 5] * 2))
    assert night.counter(night.pip, "fun") == 0
    night.send(GM, "roll.void", roll=card.roll)
    assert night.counter(night.pip, "fun") == 2


def test_a_target_who_wants_to_be_asked_is_asked_once():
    night = ambush(2, fun=3, stance={"ask_me": True})
    swarm(night)
    [card] = cards(night.answer(PLAYER, "dodge", [2, 5, 5] * 2, fun_to_dodge=1))
    assert (card.result, night.counter(night.pip, "fun"), night.rolls) == ("all miss", 1, [])


def test_a_gm_with_real_dice_throws_them_after_the_target_has_answered():
    night = ambush(2, fun=1, stance={"ask_me": True})
    night.send(GM, "switch.set", switch="real_dice", value=True)
    swarm(night, faces=[])
    night.answer(PLAYER, "dodge")
    throw = {"roll": night.rolls[0].id, "choice": "throw"}
    with pytest.raises(NeedFaces):
        night.send(GM, "roll.answer", faces=[], **throw)
    assert cards(night.send(GM, "roll.answer", [5, 5], faces=[2, 3], **throw))[0].real_dice


def test_a_mob_of_one_is_a_plain_attack():
    night = ambush(1)
    assert len(contests(swarm(night, MISS, actors=night.mob * 2))) == 1


def test_a_mob_is_the_gms_foes_that_are_in_the_scene_and_in_action():
    night = ambush()
    with pytest.raises(Forbidden):
        night.move(PLAYER, "mob_attack", actors=night.mob, target=night.pip)
    with pytest.raises(Illegal, match="Pip is not one of the GM's foes"):
        swarm(night, actors=[night.pip], target=night.mob[0])
    with pytest.raises(Illegal, match="both sides"):
        swarm(night, target=night.mob[1])
    night.move(GM, "out", figure=night.mob[1])
    with pytest.raises(Illegal, match="out of action"):
        swarm(night)
    night.send(GM, "sheet.move", figure=night.mob[0], place="offstage")
    with pytest.raises(Illegal, match="not in the scene"):
        swarm(night)


def test_a_foe_with_no_dice_left_is_offered_to_the_gm_as_out_of_action():
    night = ambush(1, {"OFF": 1})
    [gloop] = night.mob
    night.move(PLAYER, "attack", [*HIT, *ONE_DAMAGE], actor=night.pip, target=gloop)
    assert night.rolls == []
    night.move(PLAYER, "attack", [5, 5], actor=night.pip, target=gloop)
    assert (night.choices(None), night.choices(PLAYER)) == (["out"], [])
    night.move(PLAYER, "attack", [5, 5], actor=night.pip, target=gloop)
    night.answer(GM, "out")
    assert (night.sheet(gloop).play.out, night.rolls) == (True, [])


def test_a_hero_with_no_dice_left_is_not_offered():
    night = ambush(1)
    night.move(GM, "attack", [*HIT, *ONE_DAMAGE], actor=night.mob[0], target=night.pip)
    assert (night.sheet(night.pip).has_no_dice, night.rolls) == (True, [])
