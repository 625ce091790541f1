"""Editing sheets at the table."""

import json
from typing import Any

from rules import edits, paths
from rules.commands import PLAYERS, Command
from rules.errors import Malformed
from rules.events import Event, Note
from rules.figures import Figure
from rules.model import Id, Json, Line
from rules.sheet import Sheet
from rules.table import Table
from rules.words import clipped


class Edited(Event, name="sheet.edited"):
    """A field of a sheet changed."""

    topic = "sheet"

    figure: str
    path: str


class SheetEdit(Command):
    figure: Id
    path: Line  # dotted: keys of objects, and ids of list items

    def edited(self, table: Table, sheet: Sheet) -> tuple[Sheet, str]:
        """The sheet after the edit, and a few words for the log."""
        raise NotImplementedError

    def run(self, table: Table) -> None:
        figure = table.mine(self.figure)
        top = self.path.partition(".")[0]
        if top == "counters":
            raise Malformed("Counters are moved with counter.set, so that the log accounts for them.", "path")
        if top in figure.sheet.gm_fields:
            table.act_for(None, f"Only the {table.game.gm_title} may change that by hand.")
            table.running.overrule()
        name, field = figure.name, _field_name(figure, self.path)
        sheet, what = self.edited(table, figure.sheet)
        if sheet == figure.sheet:
            return
        if not table.sender.is_gm:
            table.game.check_edit(table, figure, sheet)
        figure.sheet = sheet
        line = f"{name}: {field} {what}."
        event = (
            Note(line=line) if table.running.by_hand else Edited(line=line, figure=figure.id, path=self.path)
        )
        table.log(event, figure.sheet_audience)


def _field_name(figure: Figure[Any], path: str) -> str:
    """The path in words, with an item's name in place of its id."""
    data, words = figure.sheet.dump(), []
    for step in path.split("."):
        in_list, data = isinstance(data, list), paths.get(data, [step])
        named = (data.get("name") or "item") if in_list and isinstance(data, dict) else step
        words.append(str(named).replace("_", " "))
    return " ".join(words[-2:])


def _shown(value: Any) -> str:
    return clipped(f"“{value}”" if isinstance(value, str) else json.dumps(value, ensure_ascii=False))


class SetField(SheetEdit, name="sheet.edit", who=PLAYERS):
    """Set one field. If it no longer holds `expected`, the refusal is `stale` and has `current`."""

    value: Any
    expected: Any

    def edited(self, table: Table, sheet: Sheet) -> tuple[Sheet, str]:
        after = edits.set_field(sheet, self.path, self.value, self.expected)
        before = "" if self.expected in ("", None) else f"{_shown(self.expected)} "
        return after, f"{before}→ {_shown(self.value)}"


class AddItem(SheetEdit, name="sheet.add_item", who=PLAYERS):
    """Add an item to the list at `path`."""

    item: Json = {}

    def edited(self, table: Table, sheet: Sheet) -> tuple[Sheet, str]:
        return edits.add_item(sheet, self.path, self.item, table.new_id()), "has a new item"


class RemoveItem(SheetEdit, name="sheet.remove_item", who=PLAYERS):
    """Remove the list item at `path`."""

    def edited(self, table: Table, sheet: Sheet) -> tuple[Sheet, str]:
        return edits.remove_item(sheet, self.path), "is removed"
