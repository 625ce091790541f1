"""Counters: setting one by hand, and the table's bank."""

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


def bank(look: Look) -> BankContext:
    table = look.table
    return {"counters": [{"of": c, "value": counters.value(table, None, c.key)} for c in table.game.tracks]}


FEATURE = Feature(panels=(Panel("bank", "campaigns/panels/bank.html", bank, "party", order=60),))
