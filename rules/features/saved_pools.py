"""Pools that a player rolls often, saved as the dock's inputs so that any game's pool will do."""

from typing import Annotated, TypedDict

from pydantic import Field

from rules.commands import PLAYERS, Command
from rules.engine.feature import Feature
from rules.errors import Illegal, Stale
from rules.events import Event
from rules.model import Id, Item, Json, Line, Name
from rules.panels import Look, Panel
from rules.records import Record
from rules.seats import Audience
from rules.table import Table

MAX_SAVED = 12

Inputs = Annotated[list[tuple[Line, Line]], Field(max_length=60)]


class SavedPool(Item):
    name: Name
    dock: Line
    inputs: Inputs


class SavedPools(Record, kind="saved-pools"):
    """Its id is its seat's."""

    pools: list[SavedPool] = []

    @property
    def audience(self) -> Audience:
        return Audience.of(self.id)


class PoolSaved(Event, name="pool.saved"):
    """A seat saved a pool, or forgot one."""

    topic = "sheet"


class SavePool(Command, name="pool.save", who=PLAYERS):
    """Save the pool builder's query and its inputs' names and values. It replaces one of the same name."""

    name: Name
    dock: Line
    inputs: Inputs

    def run(self, table: Table) -> None:
        saved = table.find(SavedPools, table.sender.id) or table.add(SavedPools(id=table.sender.id))
        others = [pool for pool in saved.pools if pool.name != self.name]
        if len(others) >= MAX_SAVED:
            raise Illegal(f"A seat keeps at most {MAX_SAVED} pools. Forget one first.")
        saved.pools = [*others, SavedPool(id=table.new_id(), **self.dump())]
        table.log(PoolSaved(line=f"The pool “{self.name}” is saved."), saved.audience)


class ForgetPool(Command, name="pool.forget", who=PLAYERS):
    """Forget one of your saved pools."""

    pool: Id

    def run(self, table: Table) -> None:
        saved = table.find(SavedPools, table.sender.id)
        pool = next((pool for pool in saved.pools if pool.id == self.pool), None) if saved else None
        if saved is None or pool is None:
            raise Stale("That pool is not saved any more.", "pool")
        saved.pools.remove(pool)
        table.log(PoolSaved(line=f"The pool “{pool.name}” is forgotten."), saved.audience)


class SavedPoolsContext(TypedDict):
    pools: list[Json]


def saved_pools(look: Look) -> SavedPoolsContext:
    saved = look.table.find(SavedPools, look.viewer.seat)
    pools = saved.pools if saved and saved.audience.admits(look.viewer) else []
    return {"pools": [pool.dump() for pool in pools]}


def _seats_with_pools(table: Table) -> list[str | None]:
    return [saved.id for saved in table.all(SavedPools)]


FEATURE = Feature(
    panels=(
        Panel("pools", "campaigns/panels/saved_pools.html", saved_pools, "pools", seats=_seats_with_pools),
        Panel(
            "comforts",
            "campaigns/panels/comforts.html",
            saved_pools,
            "menu",
            title="Sound and shortcuts",
            order=95,
        ),
    )
)
