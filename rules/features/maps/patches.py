"""What one command changed on the shown map. Browsers fetch a map once, and then follow these."""

import html
import json
from collections.abc import Iterable

from rules.engine.store import Outcome
from rules.features.maps import visibility
from rules.features.maps.records import Map, Mark, ShownMap, Token
from rules.features.maps.visibility import TokenState
from rules.features.turns.mobs import MobTurn
from rules.figures import Figure
from rules.model import Json
from rules.records import ONLY, HouseRules, Turns
from rules.seats import ANY_GM, ANY_PLAYER, Viewer
from rules.table import Table

MAX_CHARS = 50_000  # past this the browser fetches the map instead, which keeps frames small
STALE: Json = {"stale": True}


def versions(table: Table, outcome: Outcome) -> dict[str, str]:
    """By seat id, else by role, like a panel. Whoever saw nothing change is sent nothing."""
    seq, shown, saved = outcome.events[-1].seq, table.one(ShownMap).map, outcome.saved
    kinds = {kind for kind, _ in saved}
    any_token = shown and kinds & {HouseRules.kind, *table.game.badge_records}
    if ShownMap.kind in kinds or (Map.kind, shown) in saved or any_token:
        return dict.fromkeys(("gm", "player"), _part(STALE, seq))
    if kinds & {Token.kind, Figure.kind, Mark.kind, Turns.kind} and (map := visibility.shown_map(table)):
        patches = _patches(table, outcome, map).items()
        return {key: _part(patch | {"map": map.id}, seq) if patch else "" for key, patch in patches}
    return {}


def _patches(table: Table, outcome: Outcome, map: Map) -> dict[str, Json]:
    saved = outcome.saved
    ids = [
        id.removeprefix(Token.id_for(map.id, "")) for kind, id in saved if kind in (Token.kind, Figure.kind)
    ]
    now = visibility.token_states(table, map, visibility.tokens_of(table, map, dict.fromkeys(ids)))
    before = _before(table, map, dict.fromkeys(ids))
    keepers = {seat for state in now + before for seat in state.audience.seats}
    viewers = {"gm": ANY_GM, "player": ANY_PLAYER} | {
        s.id: s.viewer for s in table.seats() if s.id in keepers
    }
    patches = {}
    for key, viewer in viewers.items():
        parts = {"tokens": _tokens(table, viewer, before, now), "marks": _marks(table, outcome, map, viewer)}
        patch: Json = {name: part for name, part in parts.items() if part}
        if (Turns.kind, ONLY) in saved:
            patch |= {"turn": table.one(Turns).current, "mob": table.one(MobTurn).up}
        patches[key] = patch
    return patches


def _before(table: Table, map: Map, figures: Iterable[str]) -> list[TokenState]:
    found = []
    for id in figures:
        figure = table.records.was(Figure.kind, id)
        token = figure and table.records.was(Token.kind, Token.id_for(map.id, id))
        if isinstance(token, Token) and isinstance(figure, Figure):
            found.append((token, figure))
    fogged = map.fog.covers([token.at for token, _ in found])
    return [TokenState(*pair, under, on_show=True) for pair, under in zip(found, fogged, strict=True)]


def _tokens(table: Table, viewer: Viewer, before: list[TokenState], now: list[TokenState]) -> Json:
    old, new = (
        {s.figure.id: visibility.token_view(table, s, viewer) for s in states if s.audience.admits(viewer)}
        for states in (before, now)
    )
    return {id: new.get(id) for id in old | new if old.get(id) != new.get(id)}


def _marks(table: Table, outcome: Outcome, map: Map, viewer: Viewer) -> Json:
    """A mark is only ever added or erased."""
    patch = {}
    for (kind, id), data in outcome.saved.items():
        mark = kind == Mark.kind and (table.records.get(kind, id) or table.records.was(kind, id))
        if (
            isinstance(mark, Mark)
            and mark.map == map.id
            and (seen := visibility.mark_view(map, mark, viewer))
        ):
            patch[id] = seen if data else None
    return patch


def _part(patch: Json, seq: int) -> str:
    text = json.dumps(patch | {"seq": seq}, ensure_ascii=False, separators=(",", ":"))
    return f"<map-patch>{html.escape(text)}</map-patch>" if len(text) <= MAX_CHARS else _part(STALE, seq)
