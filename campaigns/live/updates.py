"""What one command means for the screens at its table: drawn once for each audience, never per socket."""

import json
from collections.abc import Iterator
from typing import Literal, TypedDict

from campaigns import drawing
from campaigns.live import map_patches
from campaigns.log import Line
from campaigns.store import DatabaseStore
from rules.figures import Figure
from rules.panels import Look, Panel
from rules.seats import ANY_GM, ANY_PLAYER, GM_ONLY, Audience
from rules.store import Outcome
from rules.table import Table

ROLES = {"gm": ANY_GM, "player": ANY_PLAYER}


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
    changed = list(dict.fromkeys(_changes(table, outcome))) if drawn else []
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
        "panels": list(_stale(table, outcome, {name for name, _ in changed})) if changed else [],
        "changed": [(name, str(audience)) for name, audience in changed],
        "seats": {key: (seat.user_id, seat.role) for key, seat in store.seats.items() if not seat.removed},
    }


def _changes(table: Table, outcome: Outcome) -> Iterator[tuple[str, Audience]]:
    for (kind, id), data in outcome.saved.items():
        if kind != Figure.kind:
            versions = (table.was(kind, id), table.record(kind, id))
            yield from ((kind, record.audience) for record in versions if record)
            continue
        before, figure = table.store.load_one(kind, id), table.find(Figure, id)
        # "figure.link" is for those who care who is there and under what name, but not about sheets.
        moved = not (before and data) or _link(before) != _link(data)
        audiences = [f.audience for f in (figure, moved and before and Figure.load(before)) if f] or [GM_ONLY]
        in_party = moved or bool(figure and figure.in_party)
        for name in (kind, f"{kind}:{id}", *[f"{kind}.link"] * moved, *[f"{kind}.party"] * in_party):
            yield from ((name, audience) for audience in audiences)


def _link(data: dict) -> dict:
    return data | {"sheet": data["sheet"]["name"]}


def _stale(table: Table, outcome: Outcome, names: set[str]) -> Iterator[dict[str, str]]:
    for panel in drawing.panels_of(table.game):
        if panel.pushed and {*names, "*"} & {*panel.watches}:
            yield _versions(table, panel)
    # The party and the scene are drawn whole only when figures come or go. A wound sends one card.
    for figure in (table.find(Figure, id) for kind, id in outcome.saved if kind == Figure.kind):
        if figure and figure.place != "shelf" and "figure.link" not in names:
            viewers = {role: viewer for role, viewer in ROLES.items() if figure.known_to(viewer)}
            yield {role: drawing.card_of(figure, Look(table, viewer)) for role, viewer in viewers.items()}
    yield map_patches.versions(table, outcome)


def _versions(table: Table, panel: Panel) -> dict[str, str]:
    special = set(panel.seats(table))
    viewers = ROLES | {seat.id: seat.viewer for seat in table.seats() if seat.id in special}
    return {key: drawing.draw(panel, Look(table, v)) for key, v in viewers.items() if v.role in panel.who}
