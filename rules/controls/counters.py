"""Setting a counter by hand."""

from typing import Annotated

from pydantic import Field

from rules import counters
from rules.commands import GM, Command
from rules.errors import Malformed
from rules.model import Id, Line, Short
from rules.sheet import MAX_COUNT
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
        table.by_hand = True
        if self.value is not None and self.change is None:
            counters.set_to(table, holder, self.counter, self.value, self.cause)
        elif self.change is not None and self.value is None:
            counters.move(table, holder, self.counter, self.change, self.cause)
        else:
            raise Malformed("Give either value or change.", "value")
