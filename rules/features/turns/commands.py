"""Starting, passing and reordering turns."""

from typing import Annotated, Any

from pydantic import Field

from rules.commands import GM, PLAYERS, Command
from rules.engine.feature import Feature
from rules.errors import Illegal, Stale
from rules.events import Notice
from rules.features.turns import mobs
from rules.features.turns.mobs import MobTurn
from rules.figures import Figure
from rules.model import Id
from rules.records import Turns
from rules.table import MAX_FIGURES, Table


def current(table: Table) -> Figure[Any] | None:
    return table.find(Figure, table.one(Turns).current)


def tidy(table: Table) -> None:
    """Keep a running order in step with the scene: a newcomer gets a place, and a leaver's turn passes."""
    turns = table.one(Turns)
    if not turns.order:
        return
    present = _heroes_first(table)
    old = turns.order
    turns.order = _joined(table, [id for id in old if id in present], [id for id in present if id not in old])
    mob = table.one(MobTurn)
    mob.up = [id for id in mob.up if id in present]
    if not turns.order:
        turns.current = None
    elif turns.current not in turns.order and mob.up:
        turns.current = mob.up[0]
    elif turns.current not in turns.order:
        earlier = [id for id in old[: old.index(turns.current or old[0])] if id in present]
        _pass_turn(table, _after(table, earlier[-1]) if earlier else 0)


def _joined(table: Table, order: list[str], newcomers: list[str]) -> list[str]:
    """Each newcomer goes last, or behind the last of its mob."""
    if not (newcomers and table.one(MobTurn).sharing):
        return order + newcomers
    likeness = {id: mobs.likeness(table.figure(id)) for id in order + newcomers}
    for id in newcomers:
        behind = [n for n, other in enumerate(order, 1) if likeness[other] == likeness[id]]
        order.insert(behind[-1] if behind else len(order), id)
    return order


def _place_of(table: Table, id: str) -> list[Figure[Any]]:
    if not table.one(MobTurn).sharing:
        return [table.figure(id)]
    places = mobs.places(table, [table.figure(other) for other in table.one(Turns).order])
    return next(place for place in places if any(figure.id == id for figure in place))


def _after(table: Table, id: str) -> int:
    """Where in the order the place after this figure's begins."""
    return table.one(Turns).order.index(_place_of(table, id)[-1].id) + 1


def _heroes_first(table: Table) -> list[str]:
    figures = [figure for figure in table.figures() if figure.sheet.takes_turns]
    return [figure.id for figure in sorted(figures, key=lambda figure: not figure.in_party)]


def _running(table: Table) -> Turns:
    turns = table.one(Turns)
    if not turns.order:
        raise Illegal("No turn order is running.")
    return turns


def _begin_turn(table: Table, id: str) -> None:
    turns, mob = table.one(Turns), table.one(MobTurn)
    up = [figure for figure in _place_of(table, id) if not figure.sheet.misses_turns()] or [table.figure(id)]
    turns.current = id if any(figure.id == id for figure in up) else up[0].id
    turns.count += 1
    mob.up, mob.attacked = [figure.id for figure in up] if up[1:] else [], []
    whose = f"the turn of {mobs.called(up)}" if up[1:] else f"{up[0].name}'s turn"
    table.log(Notice(line=f"Round {turns.round}: it is {whose}."))
    for figure in up:
        table.game.turn_started(table, figure)


def _pass_turn(table: Table, at: int) -> None:
    """Begin the turn of the first figure, from that place in the order on, that does not miss its turns."""
    turns = table.one(Turns)
    coming = turns.order[at:] + turns.order[:at]
    up = next((id for id in coming if not table.figure(id).sheet.misses_turns()), coming[0])
    if turns.order.index(up) < at:
        turns.round += 1
    _begin_turn(table, up)


def _end_turn(table: Table) -> None:
    for id in mobs.whose_turn(table):
        table.game.turn_ended(table, table.figure(id))


def stop(table: Table) -> None:
    turns = table.one(Turns)
    if turns.order:
        _end_turn(table)
        turns.order, turns.current = [], None
        table.one(MobTurn).up = []
        table.log(Notice(line="The turn order ends."))


class StartTurns(Command, name="turns.start", who=GM):
    """Start taking turns, heroes first. With `mobs`, the GM's foes of one kind and name share a turn."""

    starts_play = True

    mobs: bool = False

    def run(self, table: Table) -> None:
        turns = table.one(Turns)
        if turns.order:
            raise Illegal("A turn order is running already.")
        table.one(MobTurn).sharing = self.mobs
        turns.order, turns.round = _joined(table, [], _heroes_first(table)), 1
        if not turns.order:
            raise Illegal("There is nobody in the scene to take a turn.")
        _pass_turn(table, 0)


class NextTurn(Command, name="turns.next", who=PLAYERS):
    """End the current turn. With `after`, only if it is still that figure's, so two taps skip nobody."""

    after: Id | None = None

    def run(self, table: Table) -> None:
        turns = _running(table)
        figure = table.figure(turns.current)
        if self.after not in (None, *mobs.whose_turn(table)):
            raise Stale(f"The turn has passed to {figure.name} already.", "after")
        if not table.sender.is_gm:
            table.mine(figure.id)
        _end_turn(table)
        _pass_turn(table, _after(table, figure.id))


class ReorderTurns(Command, name="turns.order", who=GM):
    """Put the figures of the running order in a new order."""

    order: Annotated[list[Id], Field(max_length=MAX_FIGURES)]

    def run(self, table: Table) -> None:
        turns = _running(table)
        if sorted(self.order) != sorted(turns.order):
            raise Stale("The figures in the turn order have changed. Try again.", "order")
        turns.order = self.order
        table.log(Notice(line=f"Turn order: {', '.join(table.figure(id).name for id in self.order)}."))


class GiveTurn(Command, name="turns.give", who=GM):
    """Make it this figure's turn."""

    figure: Id

    def run(self, table: Table) -> None:
        if self.figure not in _running(table).order:
            raise Illegal("That figure is not in the turn order.", "figure")
        table.running.overrule()
        _end_turn(table)
        _begin_turn(table, self.figure)


class StopTurns(Command, name="turns.stop", who=GM):
    """Stop taking turns."""

    def run(self, table: Table) -> None:
        _running(table)
        stop(table)


FEATURE = Feature(tidy=tidy)
