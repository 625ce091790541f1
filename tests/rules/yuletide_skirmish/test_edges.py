"""What counts on the open board, and which team a new match starts with."""

import pytest

from rules.games.yuletide_skirmish import panels
from rules.panels import Look
from tests.rules.cast import GM
from tests.rules.yuletide_skirmish.boards import GREEN, RED, Skirmish


def test_y10_on_the_open_board_only_a_rule_that_works_there_can_be_borrowed():
    game = Skirmish("4  J . . r . . n k", mode="open", red=["feast"])
    game.hand(RED, "activate", piece="a4")
    assert [(o.piece, o.detail) for o in game.question.options() if o.verb == "borrow"] == [("g4", "sharing")]


def test_y10_with_nothing_to_borrow_no_card_is_asked_for():
    game = Skirmish("4  J . . r . . . k", mode="open", red=["feast"])
    game.hand(RED, "activate", piece="a4")
    assert (game.question, game.position.cards_up) == (None, 2)


def test_a_piece_that_was_never_placed_scores_nothing_and_one_set_aside_still_does():
    game = Skirmish("4  R . . r . . . .", mode="open", turn=10)
    game.hand(GREEN, "summon", design="queen")
    game.hand(RED, "place", piece="a4")
    game.hand(RED, "end_turn")
    assert game.position.result.why == "2 points each after turn 10"


def test_during_deployment_a_side_shows_all_its_points():
    assert Skirmish().start("open").position.score("red") == 14


@pytest.mark.parametrize("seat", [RED, GM])
def test_a_match_started_from_a_teams_sheet_has_that_team_picked(seat):
    game = Skirmish()
    second = [game.create(RED, "team", name=name) for name in ("First", "Second")][1]
    table = game.table
    assert (
        panels.new_match(Look(table, table.seat(seat).viewer, {"team": second}))["teams"][0]["key"] == second
    )
