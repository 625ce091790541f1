"""The designs that a table uses. The GM edits one on the shelf, and the sheets change when it is applied."""

from typing import Any

from rules.commands import GM, PLAYERS, Command
from rules.errors import Forbidden, Illegal, Stale, Unknown
from rules.figures import Figure
from rules.games.any_game.designs import SheetDesign
from rules.games.any_game.layouts import Layout
from rules.games.any_game.refitting import refitted
from rules.games.any_game.sheets import Filled
from rules.model import Id
from rules.records import Record
from rules.table import AnyTable
from rules.words import folded, plural

GMS_ALONE = "Only the GM may add, change or remove a design."


class Applied(Record, kind="any-game.design"):
    """A design as it was last applied. Its id is that of the design on the shelf.

    Sheets belong to it by its name, which means the same at every table that they are taken to.
    """

    layout: Layout | None = None


def layouts(table: AnyTable) -> dict[str, Layout]:
    """Those in use, by their design's id."""
    return {applied.id: applied.layout for applied in table.all(Applied) if applied.layout}


def called(table: AnyTable, name: str) -> str | None:
    return next((id for id, layout in layouts(table).items() if folded(layout.name) == folded(name)), None)


def users(table: AnyTable, design: Figure[SheetDesign]) -> list[Figure[Filled]]:
    """The sheets that applying it would reach: its own, and those that have no design yet."""
    name = folded(layouts(table).get(design.id, design.sheet.layout()).name)
    figures = table.figures(Filled, place=None)
    return [f for f in figures if not f.sheet.layout.fields or folded(f.sheet.layout.name) == name]


def obstacle(table: AnyTable, design: Figure[SheetDesign]) -> str:
    """Why it cannot be applied as it stands, or ""."""
    if not design.sheet.fields:
        return "Add a field first."
    if called(table, design.name) not in (None, design.id):
        return f"Another design here is called “{design.name}”. Give this one a name of its own."
    return next(iter(design.sheet.review(None).problems), "")


def _apply(table: AnyTable, design: Figure[SheetDesign]) -> int:
    """Returns how many sheets in view it changed."""
    applied = table.find(Applied, design.id) or table.add(Applied(id=design.id))
    layout = design.sheet.layout()
    behind = [figure for figure in users(table, design) if figure.sheet.layout != layout]
    for figure in behind:
        figure.sheet = refitted(figure.sheet, layout, revision=figure.sheet.layout == applied.layout)
    applied.layout = layout
    return sum(figure.audience.public for figure in behind)


class ApplyDesign(Command, name="any-game.apply", who=GM):
    """Give the `design` on the shelf, as it now stands, to all its sheets. They keep what it leaves out."""

    design: Id

    def run(self, table: AnyTable) -> None:
        design = table.figure(self.design, SheetDesign)
        if reason := obstacle(table, design):
            raise Illegal(reason, "design")
        if is_applied(table, design):
            raise Stale("Every sheet has that design already.", "design")
        count = _apply(table, design)
        reached = f" to {plural(count, 'sheet')}" if count else ""
        table.log(f"{table.sender.name} applies the design “{design.name}”{reached}.")


def is_applied(table: AnyTable, design: Figure[SheetDesign]) -> bool:
    layout = design.sheet.layout()
    is_current = layouts(table).get(design.id) == layout
    return is_current and all(figure.sheet.layout == layout for figure in users(table, design))


class RefitSheet(Command, name="any-game.refit", who=PLAYERS):
    """Move a sheet to another `design` that the table uses. Fields of the same name keep their values."""

    figure: Id
    design: Id

    def run(self, table: AnyTable) -> None:
        figure, layout = table.mine(self.figure, Filled), layouts(table).get(self.design)
        if layout is None:
            raise Unknown("This table uses no such design.", "design")
        if figure.sheet.layout == layout:
            raise Stale(f"{figure.name} has that design already.", "design")
        figure.sheet = refitted(figure.sheet, layout, revision=False)
        table.log(f"{figure.name} now has the design “{layout.name}”.", figure.sheet_audience)


def tidy(table: AnyTable) -> None:
    """Take in the designs and sheets that have just come, and let go of the designs that have left."""
    if any(change.kind == Applied.kind for entry in table.running.reversed for change in entry.changes):
        _check_gm(table)  # any player may restore what was on the shelf
    for applied in table.all(Applied):
        if applied.id in table.running.named and not table.find(Figure, applied.id):
            _check_gm(table)
            table.remove(applied)
    for id in table.running.made_ids:
        if figure := table.find(Figure, id):
            _welcome(table, figure)


def _check_gm(table: AnyTable) -> None:
    if not table.sender.is_gm:
        raise Forbidden(GMS_ALONE)


def _welcome(table: AnyTable, figure: Figure[Any]) -> None:
    if isinstance(figure.sheet, SheetDesign):
        _check_gm(table)
        table.add(Applied(id=figure.id))
        if not obstacle(table, figure):
            _apply(table, figure)
        return
    own, in_use = figure.sheet.layout, layouts(table)
    id = called(table, own.name) if own.fields else next(iter(in_use), None)
    if id and in_use[id] != own:
        figure.sheet = refitted(figure.sheet, in_use[id], revision=False)
