"""Counters: setting one by hand, the table's bank, and the points that each figure can spend."""

from typing import Annotated, TypedDict

from pydantic import Field

from rules import counters
from rules.commands import GM, Command
from rules.engine.feature import Feature
from rules.errors import Malformed
from rules.model import Id, Line, Short
from rules.panels import Look, Panel
from rules.sheet import MAX_COUNT, Counter
from rules.table import Table
from rules.words import short_name


class SetCounter(Command, name="counter.set", who=GM):
    """Set a counter to `value`, or move it by `change`. With no `figure` it is one of the table's."""

    figure: Id | None = None
    counter: Short
    value: Annotated[int, Field(ge=0, le=MAX_COUNT)] | None = None
    change: Annotated[int, Field(ge=-MAX_COUNT, le=MAX_COUNT)] | None = None
    cause: Line = ""

    def run(self, table: Table) -> None:
        holder = table.figure(self.figure) if self.figure else None
        table.running.overrule()
        if self.value is not None and self.change is None:
            counters.set_to(table, holder, self.counter, self.value, self.cause)
        elif self.change is not None and self.value is None:
            counters.move(table, holder, self.counter, self.change, self.cause)
        else:
            raise Malformed("Give either value or change.", "value")


class ShownCounter(TypedDict):
    of: Counter
    value: int


class BankContext(TypedDict):
    counters: list[ShownCounter]


class Purse(ShownCounter):
    name: str  # empty for the table's own
    seat: str | None
    dice: list[int]


class PursesContext(TypedDict):
    purses: list[Purse]


def bank(look: Look) -> BankContext:
    table = look.table
    return {"counters": [{"of": c, "value": counters.value(table, None, c.key)} for c in table.game.tracks]}


def purses(look: Look) -> PursesContext:
    table = look.table
    party = [table.figure(entry.id) for entry in look.roster() if entry.in_party]
    rows: list[Purse] = [
        {
            "name": short_name(holder.name) if holder else "",
            "seat": holder.seat if holder else None,
            "of": counter,
            "value": counters.value(table, holder, counter.key),
            "dice": holder.sheet.purse_dice() if holder else [],
        }
        for holder in (*party, None)
        for counter in (holder.sheet.tracks if holder else table.game.tracks)
        if counter.purse
    ]
    return {"purses": rows if any(row["name"] for row in rows) else []}


FEATURE = Feature(
    panels=(
        Panel("purses", "campaigns/panels/purses.html", purses, "top", order=15, needs_scenes=True),
        Panel("bank", "campaigns/panels/bank.html", bank, "party", order=60),
    )
)
