"""What only the open board has."""

import pytest

from rules.errors import Forbidden, Illegal, Malformed, Unknown
from tests.rules.cast import GM
from tests.rules.yuletide_skirmish.boards import GREEN, RED, Skirmish

BOARD = "4  R . . r . * . k"
GOLEM = {"name": "Golem", "type": "rook", "cost": 4, "dice": "d12+d4", "text": "Big.", "shares_terrain": True}


def test_a_custom_piece_plays_with_its_own_dice_and_may_share_terrain():
    game = Skirmish()
    game.start("open", red=game.create(RED, "team", custom=[{"id": "a", **GOLEM}]))
    game.hand(RED, "place", piece="r1", square="a4")
    game.hand(GREEN, "deploy")
    [event] = game.hand(RED, "attack", [12, 4, 1, 1], piece="r1", target="g1")
    assert "Red Golem slays Green Queen" in event.line
    assert game.tokens("r1") == {}


def test_a_piece_from_the_shelf_can_join_a_match():
    game = Skirmish(BOARD, mode="open")
    game.hand(GREEN, "summon", design=game.create(RED, "piece", **GOLEM))
    game.hand(GREEN, "summon", design="pawn")
    assert [piece.name for piece in game.position.reserve("green")] == ["Golem", "Pawn"]


def test_typed_modifiers_replace_the_starter_rules_and_an_attack_need_not_travel():
    game = Skirmish(BOARD, mode="open")
    typed = {"attack_modifier": 3, "defence_modifier": -1, "travels": False}
    [event] = game.hand(RED, "attack", [1, 1, 2, 3], piece="a4", target="d4", **typed)
    assert "Attack 5 against Defence 4" in event.line
    game.assert_board("4  R . . . . * . k")


def test_zones_token_effects_and_joker_cards_can_be_changed_or_switched_off():
    game = Skirmish(
        BOARD, mode="open", a4={"advantage": 1, "disadvantage": 1, "curse": 1}, d4={"blessing": 1}
    )
    off = {"advantage": False, "disadvantage": False, "curse": 0, "joker_cards": 0}
    game.hand(RED, "settings", settings={"blessing": 3, "zone_ranks": 4})
    game.hand(RED, "settings", settings=off)
    [event] = game.hand(RED, "attack", [2, 2, 1, 1], piece="a4", target="d4")
    assert "Attack 4 against Defence 5" in event.line
    with pytest.raises(Illegal, match="Wassail"):
        game.hand(RED, "token", piece="a4", token="disadvantage")
    game.hand(RED, "end_turn")
    assert game.position.cards_up == 0


@pytest.mark.parametrize(("deck", "size"), [("cards", 52), ("arcana", 22)])
def test_a_deck_gives_each_card_once_until_it_is_shuffled(deck, size):
    game = Skirmish(BOARD, mode="open")
    for _ in range(size):
        game.hand(RED, "draw", [1], deck=deck)
    assert len(set(game.position.drawn)) == size
    with pytest.raises(Illegal, match="Shuffle"):
        game.hand(RED, "draw", deck=deck)
    game.hand(GREEN, "shuffle", deck=deck)
    assert game.position.drawn == []


def test_ending_the_tenth_turn_counts_the_points():
    game = Skirmish(BOARD, mode="open", turn=10)
    game.hand(RED, "end_turn")
    assert game.position.result.winner == "green"


def test_slaying_the_last_piece_by_mistake_can_be_taken_back():
    game = Skirmish(BOARD, mode="open")
    game.hand(RED, "slay", piece="a4")
    assert game.position.result.winner == "green"
    game.do(RED, "take_back", match="m")
    game.do(GREEN, "answer_take_back", match="m", agree=True)
    assert game.position.result is None


def test_nothing_is_changed_by_hand_while_a_question_is_open():
    game = Skirmish(BOARD, mode="open", d4={"advantage": 1})
    game.hand(RED, "attack", piece="a4", target="d4")
    with pytest.raises(Illegal, match="Olive must answer first"):
        game.hand(RED, "slay", piece="d4")


@pytest.mark.parametrize(
    ("sender", "command", "fields", "refusal"),
    [
        (GM, "slay", {"piece": "a4"}, Forbidden),
        (RED, "slay", {"piece": "z"}, Unknown),
        (RED, "place", {"piece": "a4", "square": "d4"}, Illegal),
        (RED, "attack", {"piece": "d4", "target": "a4"}, Illegal),
        (RED, "attack", {"piece": "a4", "target": "a4"}, Illegal),
        (RED, "attack", {"piece": "a4", "bonhomme": "b4"}, Illegal),
        (RED, "attack", {"piece": "a4"}, Malformed),
        (RED, "token", {"piece": "a4", "token": "curse", "how": "remove"}, Illegal),
        (RED, "bonhomme", {"place": "a4"}, Illegal),
        (RED, "bonhomme", {}, Malformed),
        (RED, "joker_cards", {"up": 3}, Illegal),
        (RED, "tracker", {"side": "red", "value": 1}, Forbidden),
        (RED, "end_activation", {}, Illegal),
        (RED, "play", {"verb": "wait"}, Illegal),
    ],
)
def test_freedom_has_limits(sender, command, fields, refusal):
    with pytest.raises(refusal):
        Skirmish(BOARD, mode="open").hand(sender, command, **fields)
