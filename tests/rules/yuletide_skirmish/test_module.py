"""Y1 to Y11. Dice are scripted in the order rolled: attacker, defender, the throw, then rank and file."""

import pytest

from rules.errors import Illegal
from tests.rules.yuletide_skirmish.boards import GREEN, RED, Skirmish

BOTH_MODES = pytest.mark.parametrize("mode", ["starter", "open"])


def attack(game, piece, square, dice=()):
    if game.position.starter:
        return game.play("attack", piece, square, dice=dice)
    target = game.position.occupants().get(square)
    return game.hand(
        RED, "attack", dice, piece=piece, **{"target": target.id} if target else {"bonhomme": square}
    )


def activate_and_wait(game, piece):
    if game.position.starter:
        game.play("wait", piece)
    else:
        game.hand(RED, "activate", piece=piece)
        game.hand(RED, "end_activation")


def test_y1_terrain_placed_later_is_a_bonhomme_which_only_sharers_may_stand_on():
    game = Skirmish(
        """
        8  . . . . . . . k
        4  . N . R . . . .
        """,
        mode="open",
    )
    game.hand(RED, "bonhomme", place="c5")
    with pytest.raises(Illegal, match="cannot share"):
        game.hand(RED, "place", piece="d4", square="c5")
    game.hand(RED, "place", piece="b4", square="c5")
    game.assert_board("""
        8  . . .  . . . . k
        5  . . N* . . . . .
        4  . . .  R . . . .
    """)


@BOTH_MODES
def test_y2_a_bonhomme_has_defence_0_and_the_attacker_moves_before_the_throw_and_the_summons(mode):
    game = Skirmish(
        """
        6  p . . * . . . p
        3  . . . R . . . .
        """,
        mode=mode,
    )
    attack(game, "d3", "d6", [1, 1])
    assert (game.asks, game.question.step.count) == (("red", "throw"), 2)
    game.assert_board("6  p . . R . . . p")


def test_y2_a_total_cursed_down_to_0_does_not_slay_a_bonhomme():
    drawing = """
        8  . . . . . . . k
        4  . . R * . . . .
    """
    game = Skirmish(drawing, c4={"curse": 2})
    game.play("attack", "c4", "d4", dice=[1, 1])
    game.assert_board(drawing)


@BOTH_MODES
def test_y3_the_throw_reaches_enemies_in_line_with_nothing_between(mode):
    game = Skirmish(
        """
        8  . . . p . . . p
        6  . p . * . . . .
        5  . p . . . . . .
        4  . . R * . p . p
        3  . . P . . . . .
        2  . p . . . . . .
        """,
        mode=mode,
    )
    attack(game, "c4", "d4", [3, 3])
    assert game.offered("pick") == {"h8", "b6", "f4"}


@pytest.mark.parametrize(
    ("faces", "slain", "tokens"), [([3, 3], True, {}), ([3, 4], False, {"disadvantage": 1})]
)
def test_y3_under_x_is_slain_and_otherwise_gains_disadvantage(faces, slain, tokens):
    game = Skirmish("""
        8  k . . . . . . .
        4  . . R * . . . r
    """)
    game.play("attack", "c4", "d4", dice=[3, 4, *faces, 1, 1])
    assert (game.position.piece("h4").slain, game.tokens("h4")) == (slain, tokens)


def test_y3_the_throw_is_no_attack_so_nothing_answers_it_and_it_earns_nothing():
    game = Skirmish(
        """
        8  k . . . . . . .
        4  . . Q * . . . r
        """,
        h4={"blessing": 3, "advantage": 1},
    )
    game.play("attack", "c4", "d4", dice=[2, 1, 1, 1, 1, 1])
    assert game.position.piece("h4").slain
    assert (game.tokens("c4"), game.asks) == ({}, ("green", "activate"))


@BOTH_MODES
def test_y4_a_slain_bonhomme_is_replaced_by_rank_and_file_again_until_the_square_is_empty(mode):
    game = Skirmish(
        """
        8  k * . . . . . .
        4  . . R * . . . .
        """,
        mode=mode,
    )
    attack(game, "c4", "d4", [3, 4, 8, 1, 8, 2, 2, 7])
    game.assert_board("""
        8  k * . . . . . .
        4  . . . R . . . .
        2  . . . . . . * .
    """)


def test_y4_a_bonhomme_removed_any_other_way_is_replaced_too():
    game = Skirmish("4  K . . * . . . k", mode="open")
    game.hand(GREEN, "bonhomme", [4, 6], remove="d4")
    game.assert_board("4  K . . . . * . k")


@BOTH_MODES
def test_y5_starting_an_activation_on_a_bonhomme_brings_a_disadvantage_token(mode):
    game = Skirmish("4  . N* . . . . . k", mode=mode)
    activate_and_wait(game, "b4")
    assert game.tokens("b4") == {"disadvantage": 1}


def test_y5_so_does_a_reactivation_and_there_the_tokens_go_only_by_being_spent():
    game = Skirmish("4  . N* . . . . . k", mode="open")
    activate_and_wait(game, "b4")
    activate_and_wait(game, "b4")
    with pytest.raises(Illegal, match="only by spending"):
        game.hand(RED, "token", piece="b4", token="disadvantage", how="remove")
    game.hand(RED, "token", piece="b4", token="disadvantage", how="spend")
    assert game.tokens("b4") == {"disadvantage": 1}


GIVING = """
    8  . . . . . . . k
    6  . . * p p . . .
    3  . . . R . . . .
"""


@BOTH_MODES
def test_y6_giving_tokens_saves_the_piece_fails_the_attack_and_raises_the_tracker(mode):
    game = Skirmish(GIVING, mode=mode, h8={"blessing": 1})
    attack(game, "d3", "d6", [6, 6, 1, 1])
    assert game.asks == ("green", "giving")
    assert game.offered("flee") == {"c7", "d7", "e7", "c5", "e5"}
    game.play("flee", square="d7")
    game.assert_board("""
        8  . . . . . . . k
        7  . . . p . . . .
        6  . . * . p . . .
        5  . . . R . . . .
    """)
    assert (game.tokens("d3"), game.tokens("h8")) == ({"blessing": 1}, {})
    assert [side.tracker for side in game.position.sides.values()] == [1, 2]


def test_y6_the_giver_picks_as_many_tokens_as_the_tracker_shows_from_any_pieces():
    game = Skirmish(GIVING, h8={"blessing": 2}, e6={"advantage": 1})
    position = game.position
    position.sides["green"].tracker = 2
    game.put(position)
    game.play("attack", "d3", "d6", dice=[6, 6, 1, 1])
    game.play("flee", square="d7")
    assert game.offered("spend") == {"h8", "e6"}
    game.play("spend", "e6", detail="advantage")
    assert (game.tokens("d3"), game.tokens("h8")) == ({"advantage": 1, "blessing": 1}, {"blessing": 1})


def test_y6_it_may_be_declined():
    game = Skirmish(GIVING, h8={"blessing": 1})
    game.play("attack", "d3", "d6", dice=[6, 6, 1, 1])
    game.play("decline")
    assert (game.position.piece("d6").slain, game.tokens("h8")) == (True, {"blessing": 1})


@pytest.mark.parametrize("tokens", [{"a8": {"curse": 1, "disadvantage": 1}}, {"h7": {"blessing": 1}}])
def test_y6_nobody_is_asked_who_cannot_pay(tokens):
    game = Skirmish(
        """
        8  k . . . . . . p
        7  . . . . . . . R
        """,
        **tokens,
    )
    game.play("attack", "h7", "h8", dice=[6, 6, 1, 1])
    assert game.position.piece("h8").slain


def test_y6_nobody_is_asked_when_no_square_is_free():
    game = Skirmish(
        """
        8  k . . . . . * p
        7  . . . . . . * R
        """,
        a8={"blessing": 1},
    )
    game.play("attack", "h7", "h8", dice=[6, 6, 1, 1])
    assert game.position.piece("h8").slain


def test_y7_a_piece_in_its_own_zone_cannot_gain_disadvantage():
    game = Skirmish("""
        7  . . . p . . . .
        4  . . R * . . . .
    """)
    game.play("attack", "c4", "d4", dice=[1, 1, 4, 4, 1, 1])
    assert game.tokens("d7") == {}


@BOTH_MODES
@pytest.mark.parametrize(("piece", "left"), [("a2", 1), ("a3", 2), ("c2", 2), ("a7", 2)])
def test_y7_it_sheds_one_as_its_activation_ends_there_but_on_a_bonhomme_neither_gains_nor_sheds(
    mode, piece, left
):
    game = Skirmish(
        """
        7  R . .  . . . . k
        3  R . .  . . . . .
        2  N . N* . . . . .
        """,
        mode=mode,
        **{piece: {"disadvantage": 2}},
    )
    activate_and_wait(game, piece)
    assert game.tokens(piece) == {"disadvantage": left}


def test_y8_friendly_neighbours_extends_wassail_to_the_enemy_zone_for_the_buyer_alone():
    game = Skirmish(
        """
        7  R . . . . . . .
        2  . . . . . . . r
        """,
        mode="open",
        red=["neighbours"],
        a7={"disadvantage": 1},
    )
    with pytest.raises(Illegal, match="Wassail"):
        game.hand(GREEN, "token", piece="a7", token="disadvantage")
    game.hand(RED, "token", piece="h2", token="disadvantage")
    activate_and_wait(game, "a7")
    assert (game.tokens("a7"), game.tokens("h2")) == ({}, {"disadvantage": 1})


SNOWBALL = """
    6  . . P n . . . k
    3  . . P R P . . .
"""
HOLDING = {"c3": {"blessing": 2}, "e3": {"advantage": 1}, "c6": {"blessing": 1}}


@BOTH_MODES
def test_y9_snowball_onslaught_takes_one_token_from_each_ally_adjacent_before_the_attacker_travels(mode):
    game = Skirmish(SNOWBALL, mode=mode, red=["snowball"], **HOLDING)
    attack(game, "d3", "d6")
    assert game.offered("spend") == {"c3", "e3"}
    game.play("spend", "c3", detail="blessing")
    assert game.offered("spend") == {"e3"}
    [event] = game.play("spend", "e3", detail="advantage", dice=[3, 3, 3, 4])
    assert "Attack 8 against Defence 7" in event.line
    assert (game.tokens("c3"), game.tokens("e3")) == ({"blessing": 1}, {})


def test_y9_it_is_not_offered_to_a_team_that_did_not_buy_it():
    game = Skirmish(SNOWBALL, green=["snowball"], **HOLDING)
    game.play("attack", "d3", "d6", dice=[3, 3, 3, 4])
    assert game.asks == ("green", "activate")


FEAST = """
    8  r r . . . . . n
    4  . J . * . J . R
"""


def test_y10_a_joker_turns_a_card_down_to_borrow_a_rule_until_the_turn_ends():
    game = Skirmish(FEAST, red=["feast"])
    game.play("move", "b4", "b5")
    game.play("borrow", "a8", detail="fortress")
    assert game.position.cards_up == 1
    [event] = game.play("attack", "b8", "b5", dice=[3, 3, 2, 2])
    assert "Attack 6 against Defence 6" in event.line
    game.play("wait", "f4")
    game.play("decline")
    game.wait_out_the_turn()
    assert not game.position.piece("b4").has("fortress")


def test_y10_each_side_and_type_lends_once_a_game():
    game = Skirmish(FEAST, red=["feast"])
    game.play("wait", "b4")
    game.play("borrow", "a8", detail="fortress")
    game.play("wait", "h8")
    game.play("wait", "f4")
    assert game.offered("borrow") == {"h8", "b4", "h4"}


def test_y10_a_borrowed_rule_opens_a_bonhomme_where_the_joker_may_stay_until_it_moves():
    game = Skirmish("4  . J . * . . . n", red=["feast"])
    assert "d4" not in game.offered("move")
    game.play("activate", "b4")
    game.play("borrow", "h4", detail="sharing")
    game.play("move", "b4", "d4")
    game.wait_out_the_turn()
    game.wait_out_the_turn()
    game.assert_board("4  . . . J* . . . n")


def test_y10_it_needs_a_face_up_card_and_an_activation_not_a_reactivation():
    game = Skirmish(FEAST, mode="open", red=["feast"])
    game.hand(RED, "activate", piece="b4")
    game.play("decline")
    game.hand(RED, "activate", piece="b4")
    assert game.asks is None
    game.hand(RED, "joker_cards", up=0)
    game.hand(RED, "activate", piece="f4")
    assert game.asks is None


def test_y11_the_mumming_token_goes_to_a_different_piece_each_turn_if_there_is_one():
    game = Skirmish("4  R . P . P . . r", red=["mumming"], green=["mumming"])
    game.wait_out_the_turn()
    assert game.asks == ("red", "mumming")
    game.play("pick", "a4")
    game.wait_out_the_turn()
    assert game.offered("pick") == {"c4", "e4"}
    assert game.position.sides["green"].mummer == "h4"


@BOTH_MODES
@pytest.mark.parametrize(("masked", "piece", "asked"), [("green", "d4", "green"), ("red", "c4", "red")])
def test_y11_nobody_may_spend_advantage_against_the_mummer(mode, masked, piece, asked):
    game = Skirmish("4  . . R n . . . .", mode=mode, c4={"advantage": 1}, d4={"advantage": 1})
    position = game.position
    position.sides[masked].mummer = piece
    game.put(position)
    attack(game, "c4", "d4")
    assert game.asks == (asked, "advantage")
    [event] = game.play("decline", dice=[1, 1, 6, 6])
    assert "The Attack fails" in event.line
