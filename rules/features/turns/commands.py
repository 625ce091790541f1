"""Starting, passing and reordering turns."""

from typing import Annotated, Any

from pydantic import Field

from rules.commands import GM, PLAYERS, Command
from rules.engine.feature import Feature
from rules.errors import Illegal, Stale
from rules.events import Notice
from rules.figures import Figure
from rules.model import Id
from rules.records import Turns
from rules.table import MAX_FIGURES, Table


def current(table: Table) -> Figure[Any] | None:
    return table.find(Figure, table.one(Turns).current)


def tidy(table: Table) -> None:
    """Keep a running order in step with the scene: newcomers go last, and a leaver's turn passes."""
    turns = table.one(Turns)
    if not turns.order:
        return
    present = _heroes_first(table)
    old = turns.order
    turns.order = [id for id in old if id in present] + [id for id in present if id not in old]
    if not turns.order:
        turns.current = None
    elif turns.current not in turns.order:
        earlier = [id for id in old[: old.index(turns.current or old[0])] if id in present]
        _pass_turn(table, len(earlier))


def _heroes_first(table: Table) -> list[str]:
    figures = [figure for figure in table.figures() if figure.sheet.takes_turns]
    return [figure.id for figure in sorted(figures, key=lambda figure: not figure.in_party)]


def _running(table: Table) -> Turns:
    turns = table.one(Turns)
    if not turns.order:
        raise Illegal("No turn order is running.")
    return turns


def _begin_turn(table: Table, id: str) -> None:
    turns, figure = table.one(Turns), table.figure(id)
    turns.current, turns.count = id, turns.count + 1
    table.log(Notice(line=f"Round {turns.round}: it is {figure.name}'s turn."))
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
    if figure := current(table):
        table.game.turn_ended(table, figure)


def stop(table: Table) -> None:
    turns = table.one(Turns)
    if turns.order:
        _end_turn(table)
        turns.order, turns.current = [], None
        table.log(Notice(line="The turn order ends."))


class StartTurns(Command, name="turns.start", who=GM):
    """Start taking turns, heroes first."""

    starts_play = True

    def run(self, table: Table) -> None:
        turns = table.one(Turns)
        if turns.order:
            raise Illegal("A turn order is running already.")
        turns.order, turns.round = _heroes_first(table), 1
        if not turns.order:
            raise Illegal("There is nobody in the scene to take a turn.")
        _pass_turn(table, 0)


class NextTurn(Command, name="turns.next", who=PLAYERS):
    """End the current turn. With `after`, only if it is still that figure's, so two taps skip nobody."""

    after: Id | None = None

    def run(self, table: Table) -> None:
        turns = _running(table)
        figure = table.figure(turns.current)
        if self.after not in (None, figure.id):
            raise Stale(f"The turn has passed to {figure.name} already.", "after")
        if not table.sender.is_gm:
            table.mine(figure.id)
        _end_turn(table)
        _pass_turn(table, turns.order.index(figure.id) + 1)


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
