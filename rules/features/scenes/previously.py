"""The GM's own telling of a night, “Previously on…”, which greets the players when the next begins."""

from typing import TypedDict

from pydantic import Field

from rules.commands import GM, Command
from rules.engine.feature import Feature
from rules.errors import Stale, Unknown
from rules.events import Notice
from rules.features.links import LinkedText, linked
from rules.features.pages.commands import MAX_TEXT, NewText, Text
from rules.panels import Look, Panel
from rules.records import Clock, Record
from rules.table import Table


class Previously(Record, kind="previously"):
    """Its id is the number of the night that it tells of."""

    revision_field = "revision"

    text: Text = ""
    revision: int = 0


def check_played(table: Table, night: int) -> None:
    if not 1 <= night <= table.one(Clock).night:
        raise Unknown(f"That {table.game.night_title.lower()} has not been played.", "night")


def told_of(table: Table, night: int) -> Previously:
    return table.find(Previously, str(night)) or Previously(id=str(night))


class WritePreviously(Command, name="recap.write", who=GM):
    """Write "Previously on…" over a night's recap. With `revision` (0 at first), only if nobody else has."""

    night: int = Field(ge=1, le=10**6)
    text: NewText = ""
    revision: int | None = None

    def run(self, table: Table) -> None:
        check_played(table, self.night)
        told = table.add(told_of(table, self.night))
        if self.revision not in (None, told.revision):
            raise Stale("It was changed while you wrote. Your words are kept: open it again.", "revision")
        told.text, told.revision = self.text.strip(), told.revision + 1
        does, night = "writes" if told.text else "removes", f"{table.game.night_title} {self.night}"
        table.log(Notice(line=f"{table.sender.name} {does} “Previously on…” for {night}."))


class PreviouslyContext(TypedDict):
    night: int
    told: Previously
    text: LinkedText
    most: int


def previously(look: Look) -> PreviouslyContext:
    """For the night named by `?night=`."""
    given = look.params.get("night", "")
    night = int(given) if given.isascii() and given.isdigit() and len(given) < 8 else 0
    check_played(look.table, night)
    told = told_of(look.table, night)
    text = linked(look, told.text, own=look.viewer.is_gm)
    return {"night": night, "told": told, "text": text, "most": MAX_TEXT}


FOLDER = "campaigns/panels"
FEATURE = Feature(
    panels=(
        Panel("previously", f"{FOLDER}/previously.html", previously, "dialog"),
        Panel(
            "write-previously", f"{FOLDER}/write_previously.html", previously, "dialog", who=GM, live=False
        ),
    )
)
