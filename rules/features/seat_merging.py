"""Making one seat of two, when a guest logs in to an account that sits at the same table."""

from rules.commands import Command
from rules.events import Notice
from rules.features.maps.records import Mark
from rules.features.pages.commands import Page
from rules.features.saved_pools import SavedPools
from rules.figures import Figure
from rules.model import Id
from rules.rolls import Roll
from rules.seats import Role
from rules.table import Table

RANKS: list[Role] = ["spectator", "player", "gm"]


class MergeSeats(Command):
    """Run for the seat that stays. It has no name, so nobody can send it."""

    type = "seat.merge"
    undoable = False

    other: Id

    def run(self, table: Table) -> None:
        kept, gone = table.seat(table.sender.id), table.seat(self.other)
        kept.role, kept.away = max(kept.role, gone.role, key=RANKS.index), kept.away and gone.away
        gone.removed = True
        _pass_on(table, gone.id, kept.id)
        table.game.merge_seats(table, gone.id, kept.id)
        table.log(Notice(line=f"{gone.name} and {kept.name} are one person, who goes on as {kept.name}."))


def _pass_on(table: Table, gone: str, kept: str) -> None:
    def renamed(seats: list[str]) -> list[str]:
        return list(dict.fromkeys(kept if seat == gone else seat for seat in seats))

    owned: list[Figure | Page | Mark] = [*table.figures(place=None), *table.all(Page), *table.all(Mark)]
    for record in owned:
        if record.seat == gone:
            record.seat = kept
    for page in table.all(Page):
        page.shown_to = renamed(page.shown_to)
    for roll in table.all(Roll):
        roll.seen_by = renamed(roll.seen_by)
    if theirs := table.find(SavedPools, gone):
        saved = table.find(SavedPools, kept) or table.add(SavedPools(id=kept))
        saved.pools = [*saved.pools, *theirs.pools]
        table.remove(theirs)
