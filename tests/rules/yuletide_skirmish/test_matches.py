"""Teams, challenges, refusals, take-backs and the GM's hand."""

import random

import pytest

from rules import engine, rolls
from rules.dice import RandomDice
from rules.errors import Forbidden, Illegal, Malformed, NeedFaces, Stale
from rules.games.yuletide_skirmish.match import Challenge, Frame, Match, PastMatch
from rules.games.yuletide_skirmish.sheets import Team
from tests.rules.cast import GM, SPECTATOR
from tests.rules.yuletide_skirmish.boards import GREEN, RED, Skirmish

BOARD = """
    6  . . . n . . . k
    3  P K . R * . . .
"""


@pytest.mark.parametrize("team", Team.ready_made().values())
def test_each_ready_made_team_spends_exactly_14_points(team):
    review = team.review(None)
    assert (review.budgets[0].spent, review.problems, review.hints) == (14, [], [])


@pytest.mark.parametrize(
    ("sheet", "reason"),
    [
        ({"pieces": {"pawn": 8, "queen": 1, "king": 1}, "upgrades": {"snowball": True}}, "costs 15 points"),
        ({"pieces": {"joker": 3}}, "3 Jokers"),
        ({"pieces": {"queen": 1}, "custom": [{"id": "a", "type": "queen"}]}, "2 Queens"),
        ({}, "needs 1 to 16 pieces"),
        ({"custom": [{"id": "a"}]}, "open board only"),
    ],
)
def test_a_team_that_breaks_the_rules_cannot_be_fielded(sheet, reason):
    game = Skirmish()
    with pytest.raises(Illegal, match=reason):
        game.do(RED, "challenge", seat=GREEN, team=game.create(RED, "team", **sheet))


def test_the_gm_may_approve_such_a_team():
    game = Skirmish()
    team = game.create(RED, "team", pieces={"joker": 3})
    game.send(GM, "sheet.approve", figure=team)
    assert len(game.start(red=team).position.reserve("red")) == 3


@pytest.mark.parametrize("dice", ["", "7d6", "d7", "2d6+1", "lots"])
def test_a_custom_piece_needs_real_dice(dice):
    with pytest.raises(Malformed, match="like 2d6"):
        Skirmish().send(RED, "sheet.create", kind="piece", sheet={"dice": dice})


def test_a_challenge_waits_for_its_seat_and_only_that_seat_accepts():
    game = Skirmish()
    game.do(RED, "challenge", seat=GREEN, team="mummers")
    [challenge] = game.table.all(Challenge)
    assert [wait.seat for wait in rolls.waiting(game.table)] == [GREEN]
    with pytest.raises(Forbidden):
        game.do(RED, "accept", challenge=challenge.id, team="mummers")
    game.do(GREEN, "decline", challenge=challenge.id)
    with pytest.raises(Stale):
        game.do(GREEN, "accept", challenge=challenge.id, team="mummers")


@pytest.mark.parametrize(("seat", "mode"), [(RED, "starter"), (SPECTATOR, "starter"), ("practice", "open")])
def test_some_challenges_make_no_sense(seat, mode):
    with pytest.raises(Illegal):
        Skirmish().do(RED, "challenge", seat=seat, team="mummers", mode=mode)


@pytest.mark.parametrize(
    ("sender", "move", "refusal", "reason"),
    [
        (GREEN, ("wait", "d6"), Illegal, "not your move"),
        (SPECTATOR, ("wait", "d3"), Forbidden, "Spectators"),
        (RED, ("wait", "d6"), Illegal, "not Red's"),
        (RED, ("move", "d3", "e4"), Illegal, "cannot reach e4"),
        (RED, ("move", "d3", "f3"), Illegal, "blocked"),
        (RED, ("move", "d3", "e3"), Illegal, "A Bonhomme is standing"),
        (RED, ("attack", "d3", "b3"), Illegal, "no enemy"),
        (RED, ("decline",), Illegal, "does not answer"),
        (RED, ("move", "nobody", "d4"), Illegal, "does not answer"),
        (RED, ("move", "d3", "z9"), Malformed, "square"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason_and_changes_nothing(sender, move, refusal, reason):
    game = Skirmish(BOARD)
    before = game.snapshot()
    with pytest.raises(refusal, match=reason):
        game.play(*move, by=sender)
    assert game.snapshot() == before


def test_a_move_made_on_a_stale_board_is_a_conflict():
    game = Skirmish(BOARD)
    game.play("wait", "a3")
    game.play("wait", "h6")
    with pytest.raises(Stale) as refusal:
        game.hand(RED, "play", at=0, verb="wait", piece="d3")
    assert refusal.value.details == {"current": len(game.store.log)}


def test_the_gm_may_answer_for_a_player_and_the_log_says_so():
    [event] = Skirmish(BOARD).play("wait", "a3", by=GM)
    assert event.by_hand


def test_only_an_overruling_gm_changes_a_starter_board_by_hand():
    game = Skirmish(BOARD)
    with pytest.raises(Illegal, match="starter rules"):
        game.hand(RED, "slay", piece="d6")
    with pytest.raises(Forbidden):
        game.hand(RED, "slay", piece="d6", overrule=True)
    game.hand(GM, "tracker", side="red", value=4, overrule=True)
    game.play("wait", "a3")
    game.play("wait", "h6")
    game.play("wait", "d3")
    game.hand(GM, "slay", piece="d6", overrule=True)
    assert (game.asks, game.position.sides["red"].tracker) == (("red", "activate"), 4)


def test_a_player_may_roll_real_dice_for_their_own_piece():
    game = Skirmish(BOARD)
    game.send(GM, "switch.set", switch="real_dice", value=True)
    move = {"verb": "attack", "piece": "d3", "square": "d6"}
    with pytest.raises(NeedFaces):
        game.hand(RED, "play", faces=[], **move)
    [event] = game.hand(RED, "play", [1, 2], faces=[6, 5], **move)
    assert event.real_dice and "Attack 11 against Defence 3" in event.line


def test_a_move_without_dice_is_taken_back_whole_with_the_reply_if_the_opponent_agrees():
    game = Skirmish(BOARD.replace("P K . R", "P K R ."))
    before = game.position
    game.play("move", "b3", "b4")
    game.play("pick", "a3", detail="blessing")
    game.play("wait", "h6")
    game.do(RED, "take_back", match="m")
    with pytest.raises(Forbidden):
        game.do(RED, "answer_take_back", match="m", agree=True)
    game.do(GREEN, "answer_take_back", match="m", agree=True)
    assert (game.position, game.table.all(Frame), game.match.asks_back) == (before, [], None)


def test_a_players_undo_only_asks_and_the_opponent_may_refuse():
    game = Skirmish(BOARD)
    game.play("move", "d3", "d4")
    game.send(RED, "undo")
    assert [wait.seat for wait in rolls.waiting(game.table)] == [GREEN]
    game.do(GREEN, "answer_take_back", match="m", agree=False)
    assert game.position.piece("d3").square == "d4"
    game.send(GM, "undo", seq=game.match.at)
    assert game.position.piece("d3").square == "d3"


def test_a_gm_who_is_playing_must_ask_too():
    game = Skirmish(BOARD)
    game.send(GM, "seat.role", seat=RED, role="gm")
    game.play("move", "d3", "d4")
    game.send(RED, "undo")
    assert (game.match.asks_back, game.position.piece("d3").square) == ("red", "d4")


def test_nothing_is_taken_back_past_dice():
    game = Skirmish(BOARD)
    game.play("wait", "a3")
    game.play("wait", "h6")
    game.play("attack", "d3", "d6", dice=[1, 1, 6, 6])
    for seat in (RED, GREEN):
        with pytest.raises(Illegal, match="stay rolled"):
            game.do(seat, "take_back", match="m")


def test_a_resignation_ends_the_match_and_a_rematch_keeps_the_teams():
    game = Skirmish().start()
    old = game.match
    with pytest.raises(Forbidden):
        game.do(RED, "resign", match=old.id, side="green")
    game.do(RED, "resign", match=old.id)
    assert game.position.result.winner == "green"
    with pytest.raises(Stale, match="over"):
        game.play("suggest", by=RED)
    game.do(GREEN, "rematch", match=old.id)
    game.do(RED, "rematch", RandomDice(1), match=old.id)
    assert game.match.id != old.id
    assert list(game.match.players.values()) == [old.players["green"], old.players["red"]]


def test_matches_run_side_by_side_and_old_ones_are_put_away_with_their_history():
    game = Skirmish().start()
    first = game.match
    for _ in range(4):
        game.do(RED, "resign", match=game.start().match.id)
    table = game.table
    assert table.find(Match, first.id) == first
    [past] = table.all(PastMatch)
    assert "resigned" in table.find(Frame, f"{past.id}-{past.moves}").beats[0].text


def test_whoever_leaves_the_table_forfeits_and_their_challenges_lapse():
    game = Skirmish().start()
    game.do(GREEN, "challenge", seat=GM, team="mummers")
    game.send(GREEN, "seat.remove")
    assert (game.position.result.winner, game.table.all(Challenge)) == ("red", [])


def run_errands(game, dice):
    while errands := game.game.errands(game.table):
        request = engine.read(game.game, errands[0].sender, errands[0].think())
        game.store.save(engine.run(game.table, errands[0].sender, request, dice))


def test_the_practice_opponent_plays_a_whole_match_through_the_same_commands():
    game, dice = Skirmish(), RandomDice(5)
    game.do(RED, "challenge", dice, seat="practice", team="carollers", practice_team="mummers")
    run_errands(game, dice)
    while game.question:
        assert game.question.side == "red"
        game.play(*game.question.options()[-1], dice=dice)
        run_errands(game, dice)
    assert game.position.result.winner == "green"
    assert len(game.table.all(Frame)) == game.match.moves


def test_the_practice_opponent_lets_a_move_be_taken_back_but_nobody_plays_for_it():
    game, dice = Skirmish(), RandomDice(5)
    game.do(RED, "challenge", [1, 1, 1, 2, 1, 3, 1, 4, 1, 5, 1, 6, 1], seat="practice", team="carollers")
    game.play("deploy", "r1", "a1")
    with pytest.raises(Illegal, match="waiting for Practice opponent"):
        game.play("suggest", by=RED)
    run_errands(game, dice)
    game.do(RED, "take_back", match=game.match.id)
    assert game.position.standing() == []


def test_a_bot_plays_a_whole_match_from_the_options_in_each_moves_event():
    game, dice, whim = Skirmish(), RandomDice(1), random.Random(1)
    game.do(RED, "challenge", seat=GREEN, team="mummers")
    event = game.do(GREEN, "accept", dice, challenge=game.table.all(Challenge)[0].id, team="carollers")[-1]
    while asks := event.asks:
        listed = [(o.verb, o.piece, square, o.detail) for o in asks.options for square in o.squares or [""]]
        assert sorted(listed) == sorted(game.question.options())
        answer = dict(zip(("verb", "piece", "square", "detail"), whim.choice(listed), strict=True))
        event = game.do(asks.seat, "play", dice, match=event.match, at=game.store.last_seq, **answer)[-1]
    assert game.position.result
