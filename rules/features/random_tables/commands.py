"""Saving random tables, rolling on them, and their page."""

from typing import Annotated, TypedDict

from pydantic import Field, field_validator

from rules.commands import GM, Command
from rules.dice import Die
from rules.engine.feature import Feature
from rules.errors import Illegal, Malformed, Stale, Unknown
from rules.events import Event, Note
from rules.features.random_tables import lists
from rules.model import Id, Name
from rules.panels import Look, Panel
from rules.records import Record
from rules.seats import GM_ONLY, Audience
from rules.table import Table

MAX_TABLES = 100
MAX_TEXT = 50_000

ListText = Annotated[str, Field(max_length=MAX_TEXT, title="The results")]


class RandomTable(Record, kind="random-table"):
    revision_field = "revision"

    name: Name
    text: ListText
    revision: int = 1

    @field_validator("text")
    @classmethod
    def _can_be_read(cls, text: str) -> str:
        try:
            lists.read(text)
        except Malformed as refusal:
            raise ValueError(refusal.message) from None
        return text

    @property
    def audience(self) -> Audience:
        return GM_ONLY


class TableSaved(Note, name="random_table.saved"):
    """A random table was saved or removed."""

    topic = "map"

    table: str


class RolledOnTable(Event, name="random_table.rolled"):
    """A GM rolled on a random table."""

    topic = "roll"
    template = "campaigns/events/random_table.html"

    name: str
    dice: list[Die]
    result: str


def _find(table: Table, id: str) -> RandomTable:
    if found := table.find(RandomTable, id):
        return found
    raise Unknown("There is no such random table here.", "table")


class SaveRandomTable(Command, name="random_table.save", who=GM):
    """Save a list as a random table: a result a line, numbered (`1-3 Rain`) or not. `table` replaces one."""

    table: Id | None = None
    revision: int | None = None
    name: Name
    text: ListText

    def run(self, table: Table) -> None:
        rows = lists.read(self.text)
        if self.table:
            saved = _find(table, self.table)
            if self.revision not in (None, saved.revision):
                raise Stale("It was changed while you wrote. Your words are kept: open it again.", "revision")
            saved.name, saved.text, saved.revision = self.name, self.text, saved.revision + 1
        elif len(table.all(RandomTable)) >= MAX_TABLES:
            raise Illegal(f"There is room for {MAX_TABLES} random tables. Remove some first.")
        else:
            saved = table.add(RandomTable(id=table.new_id("t"), name=self.name, text=self.text))
        line = f"The table “{saved.name}” is saved: {len(rows.rows)} results on {rows.dice}."
        table.log(TableSaved(line=line, table=saved.id), GM_ONLY)


class RemoveRandomTable(Command, name="random_table.remove", who=GM):
    """Remove a random table."""

    table: Id

    def run(self, table: Table) -> None:
        table.remove(found := _find(table, self.table))
        table.log(TableSaved(line=f"The table “{found.name}” is removed.", table=found.id), GM_ONLY)


class RollOnTable(Command, name="random_table.roll", who=GM):
    """Roll on a random table. Only GMs see the result, unless it is `public`. It starts nothing."""

    table: Id
    public: bool = False

    def run(self, table: Table) -> None:
        found = _find(table, self.table)
        rows = lists.read(found.text)
        faces = table.roll([rows.sides] * rows.count, None, f"on {found.name}")
        result, dice = rows.result(sum(faces)), [Die(sides=rows.sides, face=face) for face in faces]
        line = f"{found.name} ({sum(faces)}): {result}"
        table.log(
            RolledOnTable(line=line, name=found.name, dice=dice, result=result),
            None if self.public else GM_ONLY,
        )


class ListedTable(TypedDict):
    id: str
    name: str
    dice: str
    rows: list[lists.Row]


class TablesContext(TypedDict):
    tables: list[ListedTable]


class EditorContext(TypedDict):
    saved: RandomTable | None
    most: int


def tables_panel(look: Look) -> TablesContext:
    read = [(each, lists.read(each.text)) for each in look.table.all(RandomTable)]
    return {
        "tables": [{"id": t.id, "name": t.name, "dice": rows.dice, "rows": rows.rows} for t, rows in read]
    }


def editor_panel(look: Look) -> EditorContext:
    return {
        "saved": _find(look.table, look.params["table"]) if "table" in look.params else None,
        "most": MAX_TEXT,
    }


FOLDER = "campaigns/panels"
FEATURE = Feature(
    panels=(
        Panel(
            "tables",
            f"{FOLDER}/random_tables.html",
            tables_panel,
            "menu",
            title="Random tables",
            who=GM,
            order=25,
        ),
        Panel(
            "table-editor", f"{FOLDER}/random_table_editor.html", editor_panel, "dialog", who=GM, live=False
        ),
    )
)
