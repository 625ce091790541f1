"""Bringing back a removed sheet, even when play has moved on too far for an undo.

Nothing more is stored for it: the sheet is among the before-values of the command that removed it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any, TypedDict

from rules.changes import Entry
from rules.commands import PLAYERS
from rules.engine import reversal
from rules.engine.feature import Feature
from rules.errors import Forbidden, Unknown
from rules.features.sheets.commands import REMOVED_FOR_DAYS, FigureCommand, Removed
from rules.features.undo import Undone
from rules.figures import Figure
from rules.panels import Look, Panel
from rules.rolls import Roll
from rules.seats import Viewer
from rules.table import Table

KEPT_FOR = timedelta(days=REMOVED_FOR_DAYS)


@dataclass
class Removal:
    figure: Figure[Any]
    entry: Entry
    until: datetime


def removals(table: Table, viewer: Viewer, only: str = "") -> Iterator[Removal]:
    """Newest first, of the sheets that this viewer knew of."""
    seen = {entry.id for entry in table.roster()}
    for event in table.store.recent_events(Removed.type, REMOVED_FOR_DAYS):
        id, seq = event.data["figure"], event.seq
        if id in seen or only not in ("", id) or not (entry := table.store.entry(seq)) or entry.reversed:
            continue
        seen.add(id)
        figure = Figure.load(next(c.before for c in entry.changes if (c.kind, c.id) == (Figure.kind, id)))
        if figure.known_to(viewer):
            yield Removal(figure, entry, event.at + KEPT_FOR)


class RestoreSheet(FigureCommand, name="sheet.restore", who=PLAYERS):
    """Bring back a sheet that was removed in the last 30 days, just as it was."""

    undoable = False

    def run(self, table: Table) -> None:
        removal = next(removals(table, table.sender.viewer, self.figure), None)
        if removal is None:
            raise Unknown(f"No such sheet was removed in the last {REMOVED_FOR_DAYS} days.", "figure")
        if not removal.figure.run_by(table.sender.viewer):
            raise Forbidden(f"{removal.figure.name} is not yours to bring back.")
        table.check_room()
        figure, entry = removal.figure, removal.entry
        line = f"{table.sender.name} brings back {figure.name}."
        table.log(Undone(line=line, first=entry.first, last=entry.last), figure.audience)
        # What went with it comes back as far as it still fits, but for the rolls that it was in.
        reversal.void(table, [replace(entry, changes=[c for c in entry.changes if c.kind != Roll.kind])])


class RemovedSheet(TypedDict):
    id: str
    name: str
    label: str
    until: datetime


class RemovedContext(TypedDict):
    removed: list[RemovedSheet]
    days: int


def removed(look: Look) -> RemovedContext:
    found: list[RemovedSheet] = [
        {
            "id": each.figure.id,
            "name": each.figure.name,
            "label": each.figure.sheet.label,
            "until": each.until,
        }
        for each in removals(look.table, look.viewer)
        if each.figure.run_by(look.viewer)
    ]
    return {"removed": found, "days": REMOVED_FOR_DAYS}


FEATURE = Feature(
    panels=(
        Panel(
            "removed",
            "campaigns/panels/removed.html",
            removed,
            "menu",
            title="Removed sheets",
            who=PLAYERS,
            order=90,
        ),
    )
)
