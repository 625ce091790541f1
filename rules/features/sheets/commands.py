"""Bringing sheets to the table, moving them about, and the shelf."""

from itertools import count
from typing import Annotated, Any

from pydantic import Field

from rules import counters, edits
from rules.commands import GM, PLAYERS, Command
from rules.errors import Forbidden, Illegal, Malformed, Unknown
from rules.events import Event, Note
from rules.features.pictures import portraits
from rules.features.turns import mobs
from rules.figures import Figure, Place
from rules.model import Id, Json, Short
from rules.sheet import Sheet
from rules.table import Table
from rules.words import listed

REMOVED_FOR_DAYS = 30  # how long `sheet.restore` can bring a sheet back


class Placed(Event, name="sheet.placed"):
    """New sheets arrived."""

    figures: list[str]


class CreateSheet(Command, name="sheet.create", who=PLAYERS):
    """Add sheets: blank, `ready_made`, a `copy_of` a figure, or from the JSON in `sheet`."""

    kind: Short
    ready_made: Short | None = None
    copy_of: Id | None = None
    sheet: Json | None = None
    count: Annotated[int, Field(ge=1, le=20)] = 1
    place: Place = "table"
    # As in `sheet.portrait`. With neither, a ready-made sheet or a copy wears its own.
    picture: Id | None = None
    drawn_portrait: Id | None = None

    def run(self, table: Table) -> None:
        kind, sender = table.game.sheet_type(self.kind), table.sender
        if kind.keeper == "gm" and not sender.is_gm:
            raise Forbidden(f"Only the {table.game.gm_title} may add a {kind.label}.")
        sheet, brought = self.source(table, kind), {}
        if not sender.is_gm:
            sheet, brought = sheet.fresh(), earnings(sheet)
        place = "shelf" if kind.keeper == "shelf" else self.place
        seat = sender.id if kind.keeper == "player" else None
        portrait = self.portrait(table)
        figures = []
        for _ in range(self.count):
            copy = sheet.model_copy(deep=True)
            if place != "shelf" and copy.name:
                copy.name = _free_name(table, copy.name, place, numbered=self.count > 1)
            figures.append(table.place(copy, seat, place))
            figures[-1].portrait, figures[-1].drawn_portrait = portrait
        where = {"table": "to the table", "offstage": "offstage", "shelf": "to the shelf"}[place]
        names = listed(f.sheet.name.strip() or f"a new {kind.label}" for f in figures)
        placed = Placed(line=f"{sender.name} brings {names} {where}.", figures=[f.id for f in figures])
        table.log(placed, figures[0].audience)
        for figure in figures if place != "shelf" else ():
            _rename_namesakes(table, figure)
            for key, value in brought.items():
                counters.set_to(table, figure, key, value, "brought to the table")
            table.game.figure_placed(table, figure)

    def portrait(self, table: Table) -> tuple[str | None, str | None]:
        if self.picture or self.drawn_portrait:
            portraits.check_choice(table, self.picture, self.drawn_portrait)
            return self.picture, self.drawn_portrait
        if self.copy_of:
            original = table.figure(self.copy_of)
            return original.portrait, original.drawn_portrait
        return None, portraits.of_ready_made(table.game, self.ready_made)

    def source(self, table: Table, kind: type[Sheet]) -> Sheet:
        if sum(source is not None for source in (self.ready_made, self.copy_of, self.sheet)) > 1:
            raise Malformed("Give only one of ready_made, copy_of and sheet.")
        if self.ready_made is not None:
            if self.ready_made not in kind.ready_made():
                raise Unknown(f"There is no such ready-made {kind.label}.", "ready_made")
            return kind.ready_made()[self.ready_made]
        if self.copy_of is not None:
            original = table.known(self.copy_of, kind)
            if not original.open_to(table.sender.viewer):
                raise Forbidden(f"{original.name}'s sheet is hidden.")
            return original.sheet.fresh()
        return edits.checked(kind, self.sheet or {})


def earnings(sheet: Sheet) -> dict[str, int]:
    """The counters that go with it from table to table: not damage, nor the points that are spent in play."""
    return {c.key: sheet.counters[c.key] for c in sheet.tracks if not (c.damage or c.purse)}


def _rename_namesakes(table: Table, figure: Figure[Any]) -> None:
    """An offstage foe gives its name up to one in view, and takes the next number."""
    name = figure.sheet.name
    for other in table.figures(place="offstage") if name and not figure.in_party else ():
        if other is not figure and other.sheet.name == name and not other.in_party:
            other.sheet.name = _free_name(table, name, "offstage", numbered=True)
            table.log(f"The {name} offstage is now called {other.name}.", other.audience)


def _free_name(table: Table, name: str, place: Place, numbered: bool) -> str:
    # Names offstage are left out for a figure in view, or a gap in the numbers would give them away.
    taken = {figure.sheet.name for figure in table.figures() + table.figures(place=place)}
    if name not in taken and not numbered:
        return name
    stem = mobs.stem(name)[:55]
    return next(f"{stem} {n}" for n in count(1 + (stem in taken)) if f"{stem} {n}" not in taken)


class FigureCommand(Command):
    figure: Id


class Removed(Note, name="sheet.removed"):
    """A sheet was taken off the table."""

    figure: str


class RemoveSheet(FigureCommand, name="sheet.remove", who=PLAYERS):
    """Take a sheet off the table. Undo brings it back, and so does `sheet.restore` for 30 days."""

    def run(self, table: Table) -> None:
        figure = table.mine(self.figure)
        table.remove(figure)
        table.log(Removed(line=f"{figure.name} is removed.", figure=figure.id), figure.audience)


class MoveSheet(FigureCommand, name="sheet.move", who=GM):
    """Put a figure in the scene, or offstage where players do not know of it."""

    place: Place

    def run(self, table: Table) -> None:
        figure = table.mine(self.figure)
        if "shelf" in (self.place, figure.place):
            raise Illegal("Sheets go to and from the shelf as copies.")
        if self.place == figure.place:
            raise Illegal(f"{figure.name} is there already.")
        if "table" not in (self.place, figure.place):
            table.running.keep_secret(figure.audience)
        figure.place = self.place
        table.log(f"{figure.name} {'enters' if self.place == 'table' else 'leaves'} the scene.")


class RevealSheet(FigureCommand, name="sheet.reveal", who=GM):
    """Show a hidden sheet to the players, or hide it again."""

    revealed: bool = True

    def run(self, table: Table) -> None:
        figure = table.mine(self.figure)
        if figure.in_party:
            raise Illegal(f"{figure.name}'s sheet is never hidden.")
        figure.revealed = self.revealed
        table.log(f"{figure.name}'s sheet is {'shown' if self.revealed else 'hidden'}.", figure.audience)


class HandSheet(FigureCommand, name="sheet.hand", who=PLAYERS):
    """Hand a sheet to another seat, or (with no seat) to the GM."""

    seat: Id | None = None

    def run(self, table: Table) -> None:
        figure = table.mine(self.figure)
        if figure.sheet.keeper in ("party", "shelf"):
            raise Illegal(f"{figure.name} belongs to the whole table.")
        if self.seat and table.seat(self.seat).role == "spectator":
            raise Illegal("A spectator cannot hold a sheet. Make them a player first.", "seat")
        figure.seat = self.seat
        table.log(f"{figure.name} is handed to {table.seat_name(self.seat)}.", figure.audience)


class ApproveSheet(FigureCommand, name="sheet.approve", who=GM):
    """Let a sheet's present problems pass. A new problem flags it again."""

    def run(self, table: Table) -> None:
        figure = table.figure(self.figure)
        if not flags(table, figure):
            raise Illegal(f"{figure.name} has nothing to approve.")
        figure.approved = figure.sheet.review(table.switches).problems
        line = f"{table.sender.name} approves {figure.name}: {' '.join(figure.approved)}"
        table.log(line, figure.sheet_audience)


def flags(table: Table, figure: Figure[Any]) -> list[str]:
    """The creation rules that it breaks without the GM's approval."""
    return [p for p in figure.sheet.review(table.switches).problems if p not in figure.approved]
