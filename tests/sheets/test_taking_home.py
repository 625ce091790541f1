"""What a copy that is taken home keeps, and how two copies are told apart."""

import re

import pytest

from tests.campaigns.visitors import Visitor
from tests.sheets.test_at_table import post


@pytest.mark.parametrize(
    ("game", "kind", "night", "points"),
    [("black-christmas", "character", "Game", "EP"), ("valiant", "dossier", "Event", "Event Points")],
)
def test_each_copy_says_where_it_is_from_and_keeps_its_unspent_points(server, game, kind, night, points):
    gm = Visitor(server).found(game)
    [figure] = gm.send("sheet.create", kind=kind, sheet={"name": "Pip"})["figures"]
    for earned in (2, 5):
        gm.send("night.start")
        gm.send("counter.set", figure=figure, counter="ep", value=earned)
        gm.send("night.end")
        post(gm, f"sheets/{figure}/home/")
    for page in (gm.http.get("/library/"), gm.get("library/")):
        told = re.findall(rf"From .+?, {night} (\d) ·\s+(\d) {points} unspent", page.text)
        assert told == [("2", "5"), ("1", "2")]
