"""An offstage foe that is put on the shown map."""

from tests.rules.cast import GM, PLAYER
from tests.rules.test_maps import EAST, Mall

OPEN, FOGGED = [500, 500], [1150, 500]


def uncover(mall):
    mall.on_map(GM, "fog.fill", covers=False)
    return mall.grinch in mall.view(PLAYER)["tokens"]


def test_an_offstage_foe_arrives_hidden_and_the_gm_is_told():
    mall = Mall()
    [event] = mall.on_map(GM, "token.place", places={mall.grinch: OPEN})
    assert "Lurker hidden until revealed or under fog" in event.line
    assert not uncover(mall)


def test_dragged_under_fog_it_springs_out_when_the_fog_is_lifted():
    mall = Mall()
    mall.on_map(GM, "token.place", places={mall.grinch: OPEN})
    mall.on_map(GM, "token.move", places={mall.grinch: FOGGED})
    token = mall.view(GM)["tokens"][mall.grinch]
    assert (token["hidden"], token["fogged"], "Lurker" in mall.told(PLAYER)) == (False, True, False)
    assert uncover(mall)


def test_so_does_one_that_fog_is_painted_over():
    mall = Mall()
    mall.on_map(GM, "token.place", places={mall.grinch: OPEN})
    mall.on_map(GM, "fog.paint", shape=EAST | {"points": [[400, 400], [600, 600]]})
    assert uncover(mall)


def test_one_that_the_gm_hid_stays_hidden_through_fog():
    mall = Mall()
    mall.on_map(GM, "token.place", places={mall.grinch: OPEN})
    mall.on_map(GM, "token.hide", figures=[mall.grinch])
    mall.on_map(GM, "token.move", places={mall.grinch: FOGGED})
    assert not uncover(mall)
