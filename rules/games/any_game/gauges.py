"""Moving a sheet's counters and tracks."""

from typing import Annotated

from pydantic import Field

from rules import counters
from rules.commands import PLAYERS, Command
from rules.errors import Illegal, Malformed, Unknown
from rules.games.any_game.layouts import Number
from rules.games.any_game.sheets import Filled
from rules.model import Id
from rules.sheet import MAX_COUNT
from rules.table import AnyTable


class MoveGauge(Command, name="any-game.move", who=PLAYERS):
    """Set a `counter` or track to `value`, or move it by `change` `times` over. It stops at its ends."""

    figure: Id
    counter: Id
    value: Annotated[int, Field(ge=0, le=MAX_COUNT)] | None = None
    change: Number | None = None
    times: Annotated[int, Field(ge=1, le=MAX_COUNT, title="the amount")] = 1

    def run(self, table: AnyTable) -> None:
        figure = table.mine(self.figure, Filled)
        gauge = figure.sheet.gauges().get(self.counter)
        if gauge is None:
            raise Unknown(f"{figure.name} has no such counter or track.", "counter")
        if self.value is not None and self.change is None:
            stored = gauge.stored(self.value)
        elif self.change is not None and self.value is None:
            stored = gauge.stored(gauge.value + self.change * self.times)
        else:
            raise Malformed("Give either value or change.", "value")
        if min(stored, MAX_COUNT) == gauge.stored(gauge.value):
            raise Illegal(f"{figure.name} is at {gauge.value} {gauge.label} already.")
        counters.set_to(table, figure, gauge.id, stored)
