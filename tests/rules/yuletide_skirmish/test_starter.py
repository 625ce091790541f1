"""S1 to S7, and the known facts of the base game."""

from itertools import product

import pytest

from rules.errors import Illegal
from rules.games.yuletide_skirmish import odds
from rules.games.yuletide_skirmish.referee import Option
from tests.rules.yuletide_skirmish.boards import Skirmish


def test_s1_bonhommes_start_on_the_middle_ranks_and_a_roll_picks_who_deploys_first():
    game = Skirmish().start(first=2)
    game.assert_board("4  * * * * * * . .")
    assert game.asks == ("green", "deploy")
    assert game.offered("deploy") == {file + rank for file in "abcdefgh" for rank in "78"}


def test_s1_players_deploy_a_piece_each_in_turn_or_take_the_suggestion_and_are_then_skipped():
    game = Skirmish().start()
    game.play("deploy", "r1", "a1")
    game.play("suggest")
    game.play("deploy", "r2", "h2")
    assert game.asks == ("red", "deploy")
    game.assert_board("""
        8  . . n . q n . .
        7  . . p p p p r .
        4  * * * * * * . .
        2  . . . . . . . B
        1  K . . . . . . .
    """)
    game.play("suggest")
    assert (game.position.turn, game.asks) == (1, ("red", "activate"))


def test_s2_players_alternate_until_all_have_activated_and_the_first_player_alternates_by_turn():
    game = Skirmish("4  P . P . P . . p")
    order = []
    for piece in ["a4", "h4", "c4", "e4", "h4", "a4"]:
        order.append((game.position.turn, game.question.side))
        game.play("wait", piece)
    assert order == [(1, "red"), (1, "green"), (1, "red"), (1, "red"), (2, "green"), (2, "red")]
    with pytest.raises(Illegal, match="already Activated"):
        game.play("wait", "a4")


def test_s3_pieces_and_bonhommes_block_paths_which_do_not_bend_but_a_knight_leaps():
    game = Skirmish("""
        4  p . . . . . . .
        3  p . . . . . . .
        2  . P P . . . . .
        1  R . * N . . . .
    """)
    assert (game.offered("move", "a1"), game.offered("attack", "a1")) == ({"a2", "b1"}, {"a3", "c1"})
    assert game.offered("move", "d1") == {"c3", "e3", "f2"}


def test_s3_where_a_piece_shares_a_bonhomme_only_the_piece_can_be_attacked():
    game = Skirmish("4  R . . n* . . . k")
    game.play("attack", "a4", "d4", dice=[6, 6, 1, 1])
    game.assert_board("4  . . R * . . . k")


def test_s4_a_higher_attack_slays_takes_the_square_and_earns_an_advantage_token():
    game = Skirmish("4  R . . n . . . k")
    game.play("attack", "a4", "d4", dice=[4, 3, 3, 3])
    game.assert_board("4  . . . R . . . k")
    assert game.tokens("a4") == {"advantage": 1}


def test_s4_a_tie_fails_and_the_attacker_stops_short_while_a_knight_stays_put():
    game = Skirmish("""
        5  . . . . n . . .
        4  R . . n . . . .
    """)
    game.play("attack", "a4", "d4", dice=[3, 3, 3, 3])
    game.play("attack", "e5", "c4", dice=[1, 1, 1, 1])
    game.assert_board("""
        5  . . . . n . . .
        4  . . R n . . . .
    """)


DUEL = "4  . . R n . . . k"


def totals(events):
    return [total.total for beat in events[0].beats for total in beat.totals]


def test_s5_advantage_keeps_the_higher_roll_and_the_attacker_declares_first():
    game = Skirmish(DUEL, c4={"advantage": 1}, d4={"advantage": 2})
    game.play("attack", "c4", "d4")
    assert game.asks == ("red", "advantage")
    game.play("spend", "c4", detail="advantage")
    assert totals(game.play("spend", "d4", detail="advantage", dice=[1, 1, 2, 3, 6, 6, 1, 2])) == [5, 12]
    assert (game.tokens("c4"), game.tokens("d4")) == ({}, {"advantage": 1})


def test_s5_one_disadvantage_token_must_be_spent_and_keeps_the_lower_roll():
    game = Skirmish(DUEL, c4={"disadvantage": 2})
    assert totals(game.play("attack", "c4", "d4", dice=[6, 6, 1, 2, 2, 2])) == [3, 4]
    assert game.tokens("c4") == {"disadvantage": 1}


def test_s5_spent_together_they_cancel():
    game = Skirmish(DUEL, c4={"advantage": 1, "disadvantage": 1})
    game.play("attack", "c4", "d4")
    assert totals(game.play("spend", "c4", detail="advantage", dice=[1, 2, 2, 2])) == [3, 4]
    assert game.tokens("c4") == {}


def test_s5_blessings_add_to_defence_and_curses_take_from_attack_and_both_last():
    held = {"blessing": 2, "curse": 3}
    game = Skirmish(DUEL, c4=held, d4=held)
    assert totals(game.play("attack", "c4", "d4", dice=[4, 4, 4, 4])) == [5, 10]
    assert game.tokens("c4") == game.tokens("d4") == held


def test_s6_one_face_down_joker_card_turns_up_as_each_turn_starts():
    game = Skirmish("4  R . . . . . . r")
    position = game.position
    assert position.cards_up == 2
    position.cards_up = 0
    game.put(position)
    for expected in (1, 2, 2):
        game.wait_out_the_turn()
        assert game.position.cards_up == expected


@pytest.mark.parametrize(
    ("letter", "dice", "squares"),
    [
        ("P", [4, 4], "a2 b1 b2"),
        ("N", [6, 6], "b3 c2"),
        ("B", [6, 6], "b2 c3 d4 e5"),
        ("R", [6, 6], "a2 a3 a4 a5 b1 c1 d1 e1"),
        ("J", [4, 8], "a2 a3 b1 c1 b2 c3"),
        ("Q", [8, 8], "a2 a3 a4 a5 b1 c1 d1 e1 b2 c3 d4 e5"),
        ("K", [10, 10], "a2 b1 b2"),
    ],
)
def test_s7_each_piece_has_its_dice_and_path(letter, dice, squares):
    game = Skirmish(f"""
        8  .        . . . . . . k
        1  {letter} . . . . . . .
    """)
    assert (game.position.piece("a1").dice, game.offered("move")) == (dice, set(squares.split()))


def test_s7_a_pawn_has_1_more_defence_for_each_adjacent_allied_pawn():
    game = Skirmish("""
        5  . . P p p . . .
        4  . . R p n p . .
    """)
    assert totals(game.play("attack", "c4", "d4", dice=[1, 1, 1, 1])) == [2, 4]


def test_s7_a_rook_has_2_more_defence():
    game = Skirmish("4  . . R r . . . .")
    assert totals(game.play("attack", "c4", "d4", dice=[1, 1, 1, 1])) == [2, 4]


def test_s7_a_knight_may_move_onto_a_bonhomme_or_attack_it():
    game = Skirmish("""
        4  . . * . . . . k
        3  N . . . . . . .
    """)
    assert game.offered("move") & game.offered("attack") == {"c4"}


@pytest.mark.parametrize(
    ("verb", "square", "dice", "tokens"),
    [("move", "c5", [], {"advantage": 1}), ("attack", "d6", [1, 1, 6, 6], {})],
)
def test_s7_a_bishop_cheers_an_adjacent_ally_after_a_move_but_an_attack_is_no_move(
    verb, square, dice, tokens
):
    game = Skirmish("""
        6  . P . n . . . .
        3  B . . . . . . .
    """)
    game.play(verb, "a3", square, dice=dice)
    assert game.tokens("b6") == tokens


def test_s7_a_joker_gives_an_adjacent_enemy_disadvantage_before_it_acts():
    game = Skirmish("4  . p J n . . . .")
    game.play("attack", "c4", "d4")
    assert game.offered("pick") == {"b4", "d4"}
    assert totals(game.play("pick", "d4", detail="disadvantage", dice=[2, 2, 6, 6, 1, 2])) == [4, 3]


def test_s7_the_queen_reactivates_once_a_game_after_slaying_a_piece():
    game = Skirmish("4  Q p . p . . . k")
    game.play("attack", "a4", "b4", dice=[8, 8, 1, 1])
    assert game.asks == ("red", "act")
    game.play("attack", "a4", "d4")
    game.play("decline", dice=[8, 8, 1, 1])
    assert game.asks == ("green", "activate")


def test_s7_the_king_blesses_an_adjacent_ally_or_curses_an_adjacent_enemy_as_he_activates():
    game = Skirmish("4  . P K n . . . .")
    game.play("move", "c4", "c5")
    assert game.question.options() == [
        Option("pick", "b4", "", "blessing"),
        Option("pick", "d4", "", "curse"),
    ]
    game.play("pick", "d4", detail="curse")
    assert (game.tokens("d4"), game.position.piece("c4").square) == ({"curse": 1}, "c5")


def test_a_player_with_no_pieces_loses():
    game = Skirmish("4  . . Q p . . . .")
    game.play("attack", "c4", "d4", dice=[8, 8, 1, 1])
    assert (game.position.result.winner, game.asks) == ("red", None)


@pytest.mark.parametrize(("upgrades", "winner"), [([], "red"), (["snowball"], None), (["feast"], "green")])
def test_after_turn_10_the_higher_sum_of_survivors_and_upgrades_wins(upgrades, winner):
    game = Skirmish("4  Q . . . . . . r", turn=10, green=upgrades)
    game.wait_out_the_turn()
    assert game.position.result.winner == winner


@pytest.mark.parametrize(("ours", "theirs", "lead"), list(product((-1, 0, 1), (-1, 0, 1), (-2, 1))))
def test_the_odds_match_counting_every_roll(ours, theirs, lead):
    def rolls(dice, edge):
        once = [sum(faces) for faces in product(*(range(1, sides + 1) for sides in dice))]
        return [(max if edge > 0 else min)(pair) for pair in product(once, once)] if edge else once

    pairs = list(product(rolls((4, 6), ours), rolls((4, 4), theirs)))
    counted = sum(a + lead > d for a, d in pairs) / len(pairs)
    assert odds.beats(((4, 6), ours), ((4, 4), theirs), lead) == pytest.approx(counted)


def test_an_attack_is_offered_with_its_chance_counting_rules_and_the_token_that_activating_brings():
    game = Skirmish("""
        5  . . r . . . . .
        4  N* . . . . . . .
    """)
    assert game.question.chance(Option("attack", "a4", "c5")) == odds.beats(((6, 6), -1), ((6, 6), 0), -2)


THROWS = """
    7  . . . k . . . .
    4  . . . * . . p .
    2  * . . R B . . .
"""


def test_an_attack_on_a_bonhomme_is_offered_with_the_chance_of_its_best_throw_or_none():
    asked = Skirmish(THROWS).question
    at_the_pawn, at_nobody = Option("attack", "d2", "d4"), Option("attack", "d2", "a2")
    assert asked.chance(at_the_pawn) == odds.beats(((6, 6), 0), ((4, 4), 0))
    assert asked.pelts(at_the_pawn) == "g4"
    assert (asked.chance(at_nobody), asked.pelts(at_nobody)) == (None, "")


def test_advantage_against_a_bonhomme_shows_what_it_adds_to_the_throw():
    game = Skirmish(THROWS, d2={"advantage": 1})
    game.play("attack", "d2", "d4")
    spent, kept = map(game.question.chance, game.question.options())
    assert (spent, kept) == tuple(odds.beats(((6, 6), edge), ((4, 4), 0)) for edge in (1, 0))
