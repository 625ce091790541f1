"""Running one command: `(state, command, dice)` gives new state and events, or a refusal."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import ConfigDict, Field, StrictBool, StrictInt

from rules import rolls
from rules.changes import Change, Entry
from rules.commands import Command, Preview
from rules.dice import Dice, RandomDice, TypedFaces
from rules.engine.registry import features, find_command
from rules.engine.store import Outcome
from rules.errors import Forbidden, Malformed
from rules.events import Counted, Logged
from rules.figures import Figure
from rules.game import Game
from rules.model import Model, check_storable, parse
from rules.rolls import Roll
from rules.running import RunningCommand
from rules.seats import Seat
from rules.table import Table

NOBODY = Seat.model_construct(id="", name="", role="spectator")


class Envelope(Model):
    model_config = ConfigDict(extra="allow")

    type: Annotated[str, Field(max_length=100)]
    faces: Annotated[list[StrictInt], Field(max_length=2000)] | None = None
    pause: StrictBool = False


@dataclass
class Request:
    command: Command
    faces: list[int] | None = None  # present, even if empty, when the sender rolls real dice
    pause: bool = False  # the sender has no more faces for now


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
    return Request(parse(command, envelope.model_extra), envelope.faces, envelope.pause)


def preview(table: Table, sender: Seat, command: Command) -> Preview:
    """What the command would roll. Nothing is saved."""
    table.running = RunningCommand(sender, RandomDice(), table.store.last_seq + 1)
    return command.preview(table)


def scratch_copy(table: Table, sender: Seat) -> Table:
    """The table as it is stored, for trying something out as this sender. Nothing saves it."""
    copy = Table(table.game, table.store)
    copy.running = RunningCommand(sender, RandomDice(), table.store.last_seq + 1)
    return copy


def run(
    table: Table, sender: Seat, request: Request, dice: Dice, rolls_read: Collection[str] | None = None
) -> Outcome:
    """`rolls_read` has the kinds of record that the open rolls' choices depend on, if that is known."""
    command = request.command
    running = RunningCommand(NOBODY if command.anonymous else sender, dice, table.store.last_seq + 1)
    table.running = running
    check(table, command)
    entries = list(_settle_rolls(table, command)) if command.settles_rolls(table) else []
    _prepare(table, command)
    start = len(running.events)
    running.start_step()
    running.typed = None if request.faces is None else TypedFaces(request.faces, request.pause)
    command.run(table)
    if running.typed and running.typed.left:
        raise Malformed("There are more faces than dice to roll.", "faces")
    running.typed = None
    changes, line = table.records.checkpoint(), _headline(running.events[start:])
    if changes:
        changes += _tidy(table, changes)
    assert len(running.events) > start or not changes, f"{command.type} changed the table without a word"
    entries.append(_entry(running, command, changes, start, line))
    if changes and (rolls_read is None or any(kind in rolls_read for kind, _ in table.records.to_save())):
        entries += _advance_stuck_rolls(table, command)
    return Outcome(
        events=running.events,
        saved=table.records.to_save(),
        entries=[entry for entry in entries if entry],
        reversed=running.reversed,
        restored=running.restored,
        campaign_changes=running.campaign_changes,
        rewritten=running.rewritten,
    )


def check(table: Table, command: Command) -> None:
    """Let each feature refuse the command."""
    for feature in features():
        feature.check(table, command)


def _prepare(table: Table, command: Command) -> None:
    for feature in features():
        feature.prepare(table, command)
    if table.running.events:
        table.records.checkpoint()  # taking a roll back must not take the night that it began with it


def _tidy(table: Table, changes: list[Change]) -> list[Change]:
    """After figures or seats have come or gone, drop whatever was left dangling."""
    moved = any(c.kind in (Figure.kind, Seat.kind) and c.path[:1] != ("sheet",) for c in changes)
    if not (moved or table.running.reversed):
        return []
    table.running.start_step()
    for roll in table.all(Roll):
        if not all(table.find(Figure, id) for id in roll.figures()):
            table.remove(roll)
            table.log(f"{roll.title}: dropped, because a figure in it has left.", roll.audience)
    for feature in features():
        feature.tidy(table)
    table.game.tidy(table)
    return table.records.checkpoint()


def _settle_rolls(table: Table, command: Command) -> Iterator[Entry | None]:
    for roll in table.all(Roll):
        if table.find(Roll, roll.id) and rolls.is_waiting(table, roll):
            yield _step_of_roll(table, command, roll, rolls.settle)


def _advance_stuck_rolls(table: Table, command: Command) -> Iterator[Entry | None]:
    """Advance the rolls that have nobody left to wait for."""
    for roll in table.all(Roll):
        if rolls.is_stuck(table, roll):
            yield _step_of_roll(table, command, roll, rolls.advance)


def _step_of_roll(
    table: Table, command: Command, roll: Roll, step: Callable[[Table, Roll], None]
) -> Entry | None:
    """Move a roll on, apart from the command that caused it. It gets an entry, so that a void finds it."""
    running = table.running
    start = len(running.events)
    running.start_entry()
    running.note_dice()
    rolls.join(table, roll)
    step(table, roll)
    entry = _entry(running, command, table.records.checkpoint(), start)
    running.start_entry()
    return entry


def _headline(events: list[Logged]) -> str:
    """The line that best names a command, of those that its widest audience sees."""
    lines = [logged.event for logged in events if logged.audience == _widest(events).audience]
    news = [event for event in reversed(lines) if event.topic == "table"]
    deeds = [event for event in lines if not isinstance(event, Counted)]
    return next((event.line for event in (*news, *deeds, *lines)), "")


def _widest(events: list[Logged]) -> Logged:
    return next((logged for logged in events if logged.audience.public), events[0])


def _entry(
    running: RunningCommand, command: Command, changes: list[Change], start: int, line: str = ""
) -> Entry | None:
    """What undo and void need to know of the events from `start` on, if they can be taken back at all."""
    events = running.events[start:]
    undoable = command.undoable and not running.rolled and bool(changes)
    if not events or not (undoable or running.roll_id or running.undid):
        return None
    widest = _widest(events)
    widest.event.undoable = undoable and running.roll_id is None
    # Tidying may have told everyone of a secret command's effect, and then that is all that names it.
    names_it = widest.event.undoable and any(
        e.event.line == line for e in events if e.audience == widest.audience
    )
    began_with = None
    if running.roll_id in running.made_ids:
        began_with = running.began_with or {"type": command.type, **command.dump()}
    figures = {f"{Figure.kind}:{id}" for id in running.named} if running.rolled else set()
    return Entry(
        first=events[0].seq,
        last=events[-1].seq,
        seat=running.sender.id,
        line=line if names_it else widest.event.line,
        audience=running.undid.audience if running.undid else widest.audience,
        changes=changes,
        undoable=undoable,
        roll=running.roll_id,
        began_with=began_with,
        used=sorted(running.used | figures),
        undid=running.undid.first if running.undid else None,
    )
