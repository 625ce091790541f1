"""Running one command: `(state, command, dice)` gives new state and events, or a refusal."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import ConfigDict, Field, StrictInt

from rules import rolls
from rules.changes import Change, Entry
from rules.commands import Command
from rules.controls import nights, safety, turns
from rules.dice import Dice, TypedFaces
from rules.errors import Forbidden, Malformed
from rules.figures import Figure
from rules.game import Game
from rules.model import Model, check_storable, parse
from rules.registry import find_command
from rules.rolls import Roll
from rules.seats import EVERYONE, Seat
from rules.store import Outcome
from rules.table import Table

NOBODY = Seat.model_construct(id="", name="", role="spectator")


class Envelope(Model):
    model_config = ConfigDict(extra="allow")

    type: Annotated[str, Field(max_length=100)]
    faces: Annotated[list[StrictInt], Field(max_length=2000)] | None = None


@dataclass
class Request:
    command: Command
    faces: list[int] | None = None  # present, even if empty, when the sender rolls real dice


def read(game: Game, sender: Seat, body: Any) -> Request:
    """Parse a command's JSON (without its `id`), if this seat may send it."""
    check_storable(body)
    envelope = parse(Envelope, body)
    command = find_command(game, envelope.type)
    if command is None:
        raise Malformed(f"{game.name} has no command called {envelope.type!r}.", "type")
    if sender.role not in command.who:
        who = "Spectators may not" if "player" in command.who else f"Only the {game.gm_title} may"
        raise Forbidden(f"{who} do that.")
    return Request(parse(command, envelope.model_extra), envelope.faces)


def run(table: Table, sender: Seat, request: Request, dice: Dice) -> Outcome:
    command = request.command
    table.sender, table.dice = NOBODY if command.anonymous else sender, dice
    safety.check_not_paused(table, command)
    if command.starts_play:
        nights.ensure_scene(table)
        table.checkpoint()  # taking the roll back must not take the night with it
    start = len(table.events)
    table.typed = None if request.faces is None else TypedFaces(request.faces)
    command.run(table)
    if table.typed and table.typed.left:
        raise Malformed("There are more faces than dice to roll.", "faces")
    changes = table.checkpoint()
    if changes:
        changes += _tidy(table, changes)
    assert len(table.events) > start or not changes, f"{command.type} changed the table without a word"
    entries = [_entry(table, command, changes, start), *(_move_rolls_on(table, command) if changes else ())]
    return Outcome(table.events, table.to_save(), list(filter(None, entries)), table.reversed)


def _tidy(table: Table, changes: list[Change]) -> list[Change]:
    """After figures or seats have come or gone, drop whatever was left dangling."""
    moved = any(c.kind in (Figure.kind, Seat.kind) and c.path[:1] != ("sheet",) for c in changes)
    if not (moved or table.reversed):
        return []
    table.audience, table.typed = EVERYONE, None
    for roll in table.all(Roll):
        if not all(table.find(Figure, id) for id in roll.figures()):
            table.remove(roll)
            table.log(f"{roll.title}: dropped, because a figure in it has left.", roll.audience)
    turns.tidy(table)
    table.game.tidy(table)
    return table.checkpoint()


def _move_rolls_on(table: Table, command: Command) -> Iterator[Entry | None]:
    """Advance the rolls that have nobody left to wait for. Each gets an entry, so that a void finds it."""
    table.typed, table.by_hand = None, False
    for roll in table.all(Roll):
        if rolls.is_stuck(table, roll):
            start, table.rolled = len(table.events), True
            rolls.join(table, roll)
            rolls.advance(table, roll)
            yield _entry(table, command, table.checkpoint(), start)


def _entry(table: Table, command: Command, changes: list[Change], start: int) -> Entry | None:
    events = table.events[start:]
    undoable = command.undoable and not table.rolled and bool(changes)
    if not events or not (undoable or table.roll_id):
        return None
    widest = next((logged for logged in events if logged.audience.public), events[0])
    widest.event.undoable = undoable and table.roll_id is None
    began = table.roll_id is not None and table.roll_id in table.made_ids
    return Entry(
        first=events[0].seq,
        last=events[-1].seq,
        seat=table.sender.id,
        line=widest.event.line,
        audience=widest.audience,
        changes=changes,
        undoable=undoable,
        roll=table.roll_id,
        began_with=table.began_with or {"type": command.type, **command.dump()} if began else None,
    )
