import pytest

from rules.errors import Forbidden, Illegal
from tests.rules.cast import GM, OTHER, PLAYER
from tests.rules.valiant.team import UNASKED, by, hurt, lines, of, power, sides

TIMED = [
    ("stunned", {}, "Stunned"),
    ("debilitate", {}, "Debilitated"),
    ("maneuver", {"how": "down"}, "Knocked down"),
]


@pytest.fixture
def fight(play):
    """Ace goes first, then Vex, then Wisp."""
    figures = play.hero(standing=UNASKED), play.villain(), play.villain("Wisp")
    play.send(GM, "turns.start")
    return figures


def lasts(play, figure, label):
    """Whose turns begin while the condition still holds, and the log of the turn change that ends it."""
    turns = []
    for _ in range(10):
        events = play.next_turn()
        if label not in play.conditions(figure):
            return turns, lines(events)
        turns.append(next(event.line for event in events if "Round" in event.line).split()[4][:-2])
    return turns, ""


def test_v12_the_attacker_picks_and_is_never_offered_staggered_or_knocked_out(play, fight):
    play.crush(*fight[:2])
    assert play.choices(PLAYER) == [
        "stunned",
        "debilitate",
        "defensive",
        "maneuver",
        "ricochet",
        "situational",
    ]


@pytest.mark.parametrize(("choice", "values", "label"), TIMED)
def test_v12_on_a_target_that_has_not_had_its_turn_it_ends_with_that_turn(play, fight, choice, values, label):
    ace, vex, _ = fight
    play.crush(ace, vex, choice, **values)
    turns, log = lasts(play, vex, label)
    assert turns == ["Vex"] and label in log


@pytest.mark.parametrize(("choice", "values", "label"), TIMED)
def test_v12_on_a_target_that_has_had_its_turn_it_lasts_through_next_rounds(
    play, fight, choice, values, label
):
    ace, vex, _ = fight
    play.next_turn()
    play.crush(vex, ace, choice, **values)
    assert lasts(play, ace, label)[0] == ["Wisp", "Ace"]


def test_v12_on_a_target_in_the_middle_of_its_turn_it_lasts_through_the_next(play, fight):
    ace, vex, _ = fight
    play.crush(vex, ace, "stunned")
    assert lasts(play, ace, "Stunned")[0] == ["Vex", "Wisp", "Ace"]


@pytest.mark.parametrize(("attacker", "turns"), [(0, ["Vex", "Wisp"]), (2, ["Vex"])])
def test_v12_defensive_ends_as_the_attackers_next_turn_starts_gone_yet_or_not(play, fight, attacker, turns):
    play.crush(fight[attacker], fight[1], "defensive")
    assert lasts(play, fight[attacker], "Defensive")[0] == turns


def test_v12_defensive_adds_2_to_defence_alone_and_does_not_stack(play, fight):
    ace, vex, _ = fight
    play.crush(ace, vex, "defensive")
    assert of(play.crush(ace, vex), "roll")[0].actor.total == 12
    play.answer(PLAYER, "defensive")
    assert of(play.attack(vex, ace, [1, 1, 1, 1]), "roll")[0].against.total == 4


def test_v12_debilitate_steps_every_die_down_and_a_d4_stays(play):
    ace, vex = (
        play.hero(standing=UNASKED),
        play.villain(powers=[power(4, "keep-both")], weapons=[{"id": "w"}]),
    )
    play.crush(ace, vex, "debilitate")
    events = play.attack(vex, ace, [1, 1, 1, 1, 1, 1], power="p", weapon="w")
    assert (sides(of(events, "roll")[0].actor), of(events, "amount")[0].dice[0].sides) == ([6, 6, 4], 4)
    assert sides(of(play.do(GM, "challenge", [1, 1, 9], actor=vex), "roll")[0].actor) == [10, 6]
    assert sides(of(play.attack(ace, vex, [1, 1, 2, 2]), "roll")[0].against) == [6, 6]


def test_v12_stunned_may_defend_but_not_attack_unless_the_lead_narrator_overrules(play, fight):
    ace, vex, _ = fight
    play.crush(vex, ace, "stunned")
    with pytest.raises(Illegal, match="Ace is Stunned"):
        play.attack(ace, vex, [])
    with pytest.raises(Forbidden):
        play.attack(ace, vex, [], overrule=True)
    assert of(play.attack(vex, ace, [1, 1, 2, 2]), "roll")[0].outcome == "failure"
    assert of(play.do(GM, "attack", [1, 1, 2, 2], actor=ace, target=vex, overrule=True), "roll")[0].by_hand


def test_v12_ricochet_sets_the_same_total_against_a_second_defence_for_normal_damage(play, fight):
    ace, vex, wisp = fight
    events = play.crush(ace, vex, "ricochet", [1, 1, 3], target=wisp)
    assert (of(events, "roll")[0].totals, of(events, "roll")[0].tier) == ((12, 2), None)
    assert (play.pips(vex), play.pips(wisp), play.rolls) == ((26, 10), (27, 10), [])


def test_v12_a_ricochets_second_target_picks_its_own_defence(play):
    ace, bolt = play.hero(standing=UNASKED), play.hero(OTHER, "Bolt")
    play.crush(play.villain(), ace, "ricochet", target=bolt)
    assert of(play.answer(OTHER, "defend-Physical", [8, 8]), "roll")[0].outcome == "failure"


@pytest.mark.parametrize(
    ("ruling", "values", "label"),
    [
        ("approve", {}, "Disarmed"),
        ("situational", {"text": "Tangled"}, "Tangled"),
        ("stunned", {}, "Stunned"),
    ],
)
def test_v12_situational_is_approved_or_replaced_by_the_lead_narrator(play, fight, ruling, values, label):
    ace, vex, _ = fight
    play.crush(ace, vex, "situational", text="Disarmed")
    assert (play.conditions(vex), play.choices(PLAYER)) == ([], ["withdraw"])
    play.answer(GM, ruling, **values)
    assert play.conditions(vex) == [label]


def test_v12_situational_outlasts_turns_and_ends_with_the_scene(play, fight):
    vex = fight[1]
    play.do(GM, "impose", figure=vex, condition="Situational", note="Charmed")
    assert len(lasts(play, vex, "Charmed")[0]) == 10
    assert "Charmed" in lines(play.send(GM, "scene.end")) and not play.conditions(vex)


def test_v12_a_target_that_the_hit_knocked_out_cannot_be_stunned(play):
    play.crush(play.hero(), play.villain(armor=0, health=4))
    assert play.choices(PLAYER) == ["defensive", "maneuver", "situational"]


def test_the_lead_narrator_ends_a_condition_early(play, fight):
    ace, vex, _ = fight
    play.crush(ace, vex, "stunned")
    play.do(GM, "lift", figure=vex, condition=play.sheet(vex).play.conditions[0].id)
    assert not play.conditions(vex)


def test_v14_narrations_go_round_and_pass_over_the_knocked_out(play):
    play.hero(), play.villain(counters=hurt(health=10)), play.villain("Wisp")
    play.send(GM, "turns.start")
    assert "Wisp's turn" in lines(play.send(PLAYER, "turns.next"))
    assert "Round 2: it is Ace's turn" in lines(play.next_turn())


def test_undoing_a_turn_change_brings_its_condition_back(play, fight):
    ace, vex, _ = fight
    play.attack(ace, vex, [*by(10), 1, 1])
    play.answer(PLAYER, "stunned")
    play.next_turn(), play.next_turn()
    play.send(GM, "undo")
    assert play.conditions(vex) == ["Stunned"]
