"""Who sees what of a map. All that a browser or the API is sent of one is picked here."""

import hashlib
import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any

from rules.errors import Unknown
from rules.features.maps.records import Map, Mark, ShownMap, Token
from rules.features.pictures import portraits
from rules.features.turns.mobs import MobTurn
from rules.figures import Figure
from rules.model import Json
from rules.records import Turns
from rules.seats import EVERYONE, GM_ONLY, Audience, Viewer
from rules.table import Table
from rules.words import short_name

SAMPLE_STEP = 12  # pixels between the places where a line is tested for fog
MAX_SAMPLES = 1000


def shown_map(table: Table) -> Map | None:
    return table.find(Map, table.one(ShownMap).map)


def open_map(table: Table, viewer: Viewer, id: str) -> Map:
    map = table.find(Map, id)
    if map is None or not (viewer.is_gm or table.one(ShownMap).map == id):
        raise Unknown("That map is not on the table.", "map")
    return map


def tokens_on(table: Table, map: Map) -> list[Token]:
    return [t for t in table.all(Token) if t.map == map.id and table.find(Figure, t.figure)]


def tokens_of(table: Table, map: Map, figures: Iterable[str]) -> list[Token]:
    found = [table.find(Token, Token.id_for(map.id, id)) for id in figures if table.find(Figure, id)]
    return [token for token in found if token]


def marks_on(table: Table, map: Map) -> list[Mark]:
    return [mark for mark in table.all(Mark) if mark.map == map.id]


@dataclass(frozen=True)
class TokenState:
    """A token with what decides who sees it."""

    token: Token
    figure: Figure[Any]
    fogged: bool
    on_show: bool

    @property
    def in_the_open(self) -> bool:
        return not (self.token.hidden or self.fogged)

    @property
    def audience(self) -> Audience:
        """A player never loses sight of their own token."""
        if not self.on_show:
            return GM_ONLY
        public = self.in_the_open and self.figure.place == "table"
        return EVERYONE if public else Audience.of(self.figure.seat, gm=True)


def token_states(table: Table, map: Map, tokens: Iterable[Token]) -> list[TokenState]:
    tokens, on_show = list(tokens), table.one(ShownMap).map == map.id
    fogged = map.fog.covers([token.at for token in tokens])
    return [TokenState(t, table.figure(t.figure), f, on_show) for t, f in zip(tokens, fogged, strict=True)]


def view(table: Table, viewer: Viewer, map: Map) -> Json:
    on_show = table.one(ShownMap).map == map.id
    seen = [s for s in token_states(table, map, tokens_on(table, map)) if s.audience.admits(viewer)]
    marks = {mark.id: mark_view(map, mark, viewer) for mark in marks_on(table, map)}
    return {
        "id": map.id,
        "name": map.name if viewer.is_gm else "",
        "shown": on_show,
        "width": map.width,
        "height": map.height,
        "scale": map.scale,
        "grid": map.grid.dump(),
        "picture": picture_version(map, viewer),
        "fog": map.fog.dump() if viewer.is_gm else None,
        "turn": table.one(Turns).current,
        "mob": table.one(MobTurn).up,
        "tokens": {s.figure.id: token_view(table, s, viewer) for s in seen},
        "marks": {id: mark for id, mark in marks.items() if mark},
    }


def picture_version(map: Map, viewer: Viewer) -> str:
    """Changes whenever the pixels that this viewer is sent do."""
    if viewer.is_gm or map.fog.is_clear:
        return "whole"
    return hashlib.sha256(map.fog.model_dump_json().encode()).hexdigest()[:16]


def token_view(table: Table, state: TokenState, viewer: Viewer) -> Json:
    token, figure, sheet = state.token, state.figure, state.figure.sheet
    # As on the figure's card, what a seat is told of a sheet is what all of its role are.
    is_open = viewer.is_gm or figure.in_party or figure.revealed
    wounds = [c for c in sheet.tracks if c.damage and (is_open or not c.secret)]
    badges = sheet.badges_under(table.switches) + table.game.token_badges(table, figure)
    offstage = figure.place != "table" and state.on_show and not state.fogged
    return {
        "name": figure.name,
        "short_name": short_name(figure.name),
        "at": list(token.at),
        "size": token.size,
        "seat": "party" if sheet.keeper == "party" else figure.seat,
        "foe": not figure.in_party,
        "open": is_open,
        **portraits.face(table, figure),
        "damage": sum(sheet.counters[counter.key] for counter in wounds),
        "badges": [badge.text for badge in badges if is_open or not badge.secret],
        "out": sheet.sits_out(),
        "hidden": token.hidden or offstage,
        "fogged": state.fogged,
    }


def mark_view(map: Map, mark: Mark, viewer: Viewer) -> Json | None:
    """None if all of it lies under fog."""
    whole = viewer.is_gm or not mark.by_gm or map.fog.is_clear
    runs = [mark.points] if whole else _clear_runs(map, mark.points)
    shown = {"seat": mark.seat, "colour": mark.colour, "text": mark.text}
    return shown | {"lines": [[list(point) for point in run] for run in runs]} if runs else None


def _clear_runs(map: Map, points: list[tuple[int, int]]) -> list[list[tuple[int, int]]]:
    step = max(SAMPLE_STEP, sum(math.dist(*pair) for pair in pairwise(points)) / MAX_SAMPLES)
    samples = points[:1]
    for (x, y), (to_x, to_y) in pairwise(points):
        count = math.ceil(math.hypot(to_x - x, to_y - y) / step)
        samples += [(x + (to_x - x) * n // count, y + (to_y - y) * n // count) for n in range(1, count + 1)]
    covered = map.fog.covers(samples)
    if not any(covered):
        return [points]
    runs = groupby(zip(samples, covered, strict=True), key=lambda sample: sample[1])
    return [[point for point, _ in run] for fogged, run in runs if not fogged]
