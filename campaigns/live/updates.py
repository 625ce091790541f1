"""What one command means for the screens at its table: drawn once for each audience, never per socket."""

import json
import threading
from collections.abc import Iterator
from typing import Literal, TypedDict

from cachetools import LRUCache

from campaigns import drawing
from campaigns.log import Line
from campaigns.store import DatabaseStore
from rules.engine import watching
from rules.engine.registry import panels_of
from rules.engine.store import Outcome
from rules.features.maps import patches
from rules.features.turns import mobs
from rules.figures import Figure
from rules.panels import Look, Panel
from rules.records import Turns
from rules.seats import ANY_GM, ANY_PLAYER
from rules.table import ROSTER, Table

ROLES = {"gm": ANY_GM, "player": ANY_PLAYER}

Watched = dict[str, set[str]]  # by panel

# By campaign: an event's number, and what each pushed panel read of the table as it stood after it.
_last_watched: LRUCache[str, tuple[int, Watched]] = LRUCache(maxsize=2000)
_lock = threading.Lock()


class DrawnLine(TypedDict):
    seq: int
    audience: str
    json: str
    html: str


class Update(TypedDict):
    """Plain data, so that it can cross to other processes."""

    type: Literal["update"]
    campaign: str
    drawn: bool  # if not, it holds no HTML, because no browser was at the table
    lines: list[DrawnLine]
    panels: list[dict[str, str]]  # each panel's or card's HTML by seat id, else by role
    changed: list[tuple[str, str]]  # what fetched panels may watch, with who may know that it changed
    seats: dict[str, tuple[int | None, str]]  # holder and role of each seat that is still taken


def describe(
    store: DatabaseStore, table: Table, outcome: Outcome, lines: list[Line], drawn: bool = True
) -> Update:
    changed = list(dict.fromkeys(watching.changed_by(table, outcome))) if drawn else []
    names = {name for name, _ in changed}
    return {
        "type": "update",
        "campaign": str(store.campaign.pk),
        "drawn": drawn,
        "lines": [
            {
                "seq": line.seq,
                "audience": str(line.audience),
                "json": json.dumps(line.whole),
                "html": line.html if drawn else "",
            }
            for line in lines
        ],
        "panels": _redrawn(store, table, outcome, names) if drawn else [],
        "changed": [(name, str(audience)) for name, audience in changed],
        "seats": {key: (seat.user_id, seat.role) for key, seat in store.seats.items() if not seat.removed},
    }


def _redrawn(store: DatabaseStore, table: Table, outcome: Outcome, changed: set[str]) -> list[dict[str, str]]:
    with _lock:
        seq, watched = _last_watched.pop(store.id, (0, {}))
    if seq != store.last_seq:
        watched = {}  # other commands came between, here or in another process
    redrawn = []
    if changed:
        with table.at_rest():
            redrawn = [*_stale_panels(table, changed | {watching.ANYTHING}, watched)]
            redrawn += [*_changed_cards(table, outcome, changed), patches.versions(table, outcome)]
    with _lock:
        _last_watched[store.id] = outcome.events[-1].seq, watched
    return redrawn


def _stale_panels(table: Table, changed: set[str], watched: Watched) -> Iterator[dict[str, str]]:
    """A panel that reads nothing that changed, whether before the command or after it, looks the same."""
    for panel in panels_of(table.game):
        if not (panel.pushed and panel.live) or (panel.name in watched and not watched[panel.name] & changed):
            continue
        with watching.reads_of(panel, table) as watched[panel.name]:
            contexts = {key: (look, panel.context(look)) for key, look in _looks(table, panel).items()}
        if watched[panel.name] & changed:
            yield {key: drawing.render(panel, look, context) for key, (look, context) in contexts.items()}


def _looks(table: Table, panel: Panel) -> dict[str, Look]:
    viewers = dict(ROLES)
    if special := set(panel.seats(table)):
        viewers |= {seat.id: seat.viewer for seat in table.seats() if seat.id in special}
    return {key: Look(table, viewer) for key, viewer in viewers.items() if viewer.role in panel.who}


def _changed_cards(table: Table, outcome: Outcome, changed: set[str]) -> Iterator[dict[str, str]]:
    """The party and the scene are drawn whole only when figures come or go. A wound sends one card."""
    if ROSTER in changed:
        return
    ids = [id for kind, id in outcome.saved if kind == Figure.kind]
    if changed & {Turns.kind, mobs.MobTurn.kind}:
        ids += mobs.turn_changed_for(table)
    for figure in (table.find(Figure, id) for id in dict.fromkeys(ids)):
        if figure and figure.in_play:
            viewers = {role: viewer for role, viewer in ROLES.items() if figure.known_to(viewer)}
            yield {role: drawing.card_of(figure, Look(table, viewer)) for role, viewer in viewers.items()}
