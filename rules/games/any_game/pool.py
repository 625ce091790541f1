"""The pool of points that the whole table shares."""

from typing import Annotated, Self

from pydantic import Field

from rules.commands import GM, PLAYERS, Command
from rules.errors import Forbidden, Illegal, Stale
from rules.events import Note
from rules.games.any_game.layouts import Number
from rules.games.any_game.switches import Look, Table
from rules.model import Line, Model, Name
from rules.records import Record
from rules.sheet import MAX_COUNT


class Pool(Record, kind="any-game.pool"):
    name: Name = "Shared points"
    points: Annotated[int, Field(ge=0, le=MAX_COUNT)] = 0


class SharedPool(Model):
    name: str
    points: int

    @classmethod
    def of(cls, look: Look) -> Self:
        pool = look.table.one(Pool)
        return cls(name=pool.name, points=pool.points)


class Pooled(Note, name="any-game.pooled"):
    """The shared pool moved by `change`, to `value`."""

    change: int
    value: int


def open_to_players(table: Table) -> tuple[bool, bool]:
    """May they spend, and may they add?"""
    rule = table.switches.pool
    return rule in ("players spend and add", "players spend"), rule == "players spend and add"


class MovePool(Command, name="any-game.pool", who=PLAYERS):
    """Add to the shared pool or, with a `change` below zero, spend from it."""

    change: Number = -1
    cause: Line = ""

    def run(self, table: Table) -> None:
        pool, spends = table.one(Pool), self.change < 0
        may_spend, may_add = open_to_players(table)
        if table.switches.pool == "none":
            raise Illegal("The house rules have the shared pool turned off.")
        if not (table.sender.is_gm or (may_spend if spends else may_add)):
            raise Forbidden(f"Only the GM may {'spend' if spends else 'add to'} {pool.name}.")
        if not self.change:
            raise Illegal("Say how many to add or spend.", "change")
        if not 0 <= pool.points + self.change <= MAX_COUNT:
            limit = f"only {pool.points}" if spends else f"at most {MAX_COUNT}"
            raise Illegal(f"{pool.name} holds {limit}.", "change")
        pool.points += self.change
        deed = f"spends {-self.change} from" if spends else f"adds {self.change} to"
        cause = f" ({self.cause})" if self.cause else ""
        line = f"{table.sender.name} {deed} {pool.name}, now {pool.points}{cause}."
        table.log(Pooled(line=line, change=self.change, value=pool.points))


class NamePool(Command, name="any-game.name_pool", who=GM):
    """Say what the game calls its shared pool."""

    name: Name

    def run(self, table: Table) -> None:
        pool = table.one(Pool)
        if pool.name == self.name:
            raise Stale("It is called that already.", "name")
        pool.name = self.name
        table.log(f"The shared pool is now called {pool.name}.")
