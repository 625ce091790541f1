"""B18 at a table that talks: a stunt that is told aloud, and an award before the roll."""

import pytest

from rules.errors import Forbidden
from tests.rules.black_christmas.party import Night, contests, sizes
from tests.rules.cast import GM, PLAYER


@pytest.fixture
def night():
    return Night()


def test_a_stunt_that_was_told_aloud_waits_for_its_award(night):
    pip = night.hero()
    assert "with a stunt told aloud" in night.move(PLAYER, "race", actor=pip, aloud=True)[-1].line
    [rolled] = contests(night.answer(GM, "award-2", [4, 4, 4]))
    assert (rolled.stunt, night.counter(pip, "fun")) == ("A stunt, told aloud", 2)


@pytest.mark.parametrize("said", [{}, {"aloud": True}, {"stunt": "On a tray"}])
def test_dice_handed_out_beforehand_join_the_next_roll_alone_and_are_then_banked(night, said):
    pip = night.hero()
    award(night, pip, 2)
    assert night.counter(pip, "fun") == 0
    [rolled] = contests(night.move(PLAYER, "race", [4, 4, 4], actor=pip, **said))
    assert (sizes(rolled), night.counter(pip, "fun"), night.rolls) == ((3, 0), 2, [])
    night.move(PLAYER, "race", [4], actor=pip)


def award(night, figure, count, dice=(), sender=GM):
    return night.move(sender, "award", dice, figure=figure, count=count)


def test_handing_out_twice_is_one_award_and_none_takes_it_back(night):
    pip = night.hero()
    with pytest.raises(Forbidden):
        award(night, pip, 3, sender=PLAYER)
    award(night, pip, 2)
    assert (award(night, pip, 2), night.sheet(pip).play.award) == ([], 2)
    award(night, pip, 0)
    assert sizes(contests(night.move(PLAYER, "race", [4], actor=pip))[0]) == (1, 0)


def test_handing_out_answers_a_stunt_that_waits(night):
    pip = night.hero()
    night.move(PLAYER, "race", actor=pip, aloud=True)
    award(night, pip, 1, [4, 4])
    assert (night.rolls, night.counter(pip, "fun"), night.sheet(pip).play.award) == ([], 1, 0)


def test_b20_holds_for_an_award_beforehand(night):
    angel, demon = night.hero(folk="Angel"), night.hero(folk="Demon")
    for figure, faces in ((angel, [4] * 4), (demon, [4] * 3)):
        award(night, figure, 3)
        night.move(PLAYER, "race", faces, actor=figure)
    assert [night.counter(figure, "fun") for figure in (angel, demon)] == [0, 2]
    assert night.choices(None) == ["expose-1", "expose-2", "expose-3"]


def test_a_void_gives_the_award_back_for_the_next_try(night):
    pip = night.hero()
    award(night, pip, 2)
    [rolled] = contests(night.move(PLAYER, "race", [4, 4, 4], actor=pip))
    night.send(GM, "roll.void", roll=rolled.roll)
    assert (night.sheet(pip).play.award, night.counter(pip, "fun")) == (2, 0)
