import pytest

from rules.engine.registry import find_game
from rules.features.paste.read_sheet import PastedText, read_sheet


@pytest.mark.parametrize(
    ("text", "distinctions", "unread"),
    [
        ("Mae\nSocial d10\nGambler d8\nTrick d10", ["Gambler"], []),
        ("Mae\nTrick d10\n\nGambler d8", ["Gambler"], []),
        ("Mae\nTrick d10\nGambler d8, Drifter d8", ["Gambler", "Drifter"], []),
        ("Trick d10\nGambler d8\nDrifter d8\nVain d8\nCane d8", ["Gambler", "Drifter", "Vain"], ["Cane d8"]),
        ("Trick d10\nJuggling d8\nFly d6\nShot d6", [], ["Juggling d8", "Shot d6"]),
        ("Trick d10\nJuggling d8", [], ["Juggling d8"]),
        ("Trick d10\nShoot d7\nJuggling d8", [], ["Juggling d8"]),
    ],
)
def test_a_bare_d8_outside_the_list_of_skills_is_a_distinction(text, distinctions, unread):
    answer = read_sheet(find_game("firefly"), PastedText(text=text))
    assert ([one["name"] for one in answer.sheet["distinctions"]], answer.unread) == (distinctions, unread)
    assert sum("under no heading" in remark for remark in answer.remarks) == len(distinctions)
