"""What the top Undo button opens: it says what would be undone or redone, before anything is."""

from typing import TypedDict

from rules.commands import PLAYERS
from rules.engine.feature import Feature
from rules.features.undo.commands import next_redo, next_undo, undone_by
from rules.panels import Look, Panel
from rules.words import clipped


class Step(TypedDict):
    seq: int
    line: str


class UndoContext(TypedDict):
    undo: Step | None
    redo: Step | None
    obstacle: str  # why there is no `undo`


def undo_panel(look: Look) -> UndoContext:
    context: UndoContext = {"undo": None, "redo": None, "obstacle": "You have nothing to undo."}
    if look.viewer.borrowed_by:
        return context | {"obstacle": "Be yourself again to undo."}
    table, seat = look.table, look.table.seat(look.viewer.seat)
    undo, redo = next_undo(table, seat), next_redo(table, seat)
    if undo.entry and undo.refusal:
        context["obstacle"] = f"“{clipped(undo.entry.line, 120)}” {undo.refusal.message}"
    elif undo.entry:
        context["undo"] = {"seq": undo.entry.first, "line": clipped(undo.entry.line, 120)}
    if redo.entry and not redo.refusal:
        context["redo"] = {"seq": redo.entry.first, "line": clipped(undone_by(table, redo.entry).line, 120)}
    return context


FEATURE = Feature(
    panels=(Panel("undo", "campaigns/panels/undo.html", undo_panel, "dialog", who=PLAYERS, live=False),)
)
