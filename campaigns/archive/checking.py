"""Holding an archive's records and events to all that play itself would have held them to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from campaigns import drawing
from campaigns.archive import format
from campaigns.archive.format import LogLine, Manifest, RecordLine
from campaigns.archive.unpacking import MB, Damaged, Package, blaming
from rules import edits, rolls
from rules.engine.registry import games
from rules.engine.store import MemoryStore
from rules.errors import Malformed, TooLarge
from rules.events import EVENTS, Event
from rules.features.pictures import Picture
from rules.features.preparing.records import Scene
from rules.features.seats import MAX_SEATS
from rules.figures import Figure
from rules.game import Game
from rules.model import parse
from rules.panels import Look
from rules.records import KINDS, Clock, HouseRules, Record
from rules.rolls import MAX_OPEN_ROLLS, ROLLS, Roll
from rules.seats import Seat
from rules.table import MAX_FIGURES, Table
from rules.words import clipped, folded

# Records are written by the rules alone, so many of their numbers have no bound of their own.
MAX_NUMBER = 1_000_000
NUMBERED_ID = re.compile(r"s(\d+)$|[a-z]+(\d+)-\d+$")  # as `seating` and `Table.new_id` make them


@dataclass
class ArchivedStore(MemoryStore):
    archived_seq: int = 0

    @property
    def last_seq(self) -> int:
        return self.archived_seq


def game_of(manifest: Manifest) -> Game:
    if manifest.ruleset not in games():
        raise Malformed(f"The archive is of the game {manifest.ruleset!r}, which this server does not have.")
    return games()[manifest.ruleset]


def records_of(package: Package, manifest: Manifest) -> list[Record]:
    """Checks all, and returns those that are not only for replays. The taker's seat is the founder's."""
    game, records, ids, size = game_of(manifest), list[Record](), set[str](), 0
    for place, line in package.lines(format.RECORDS, RecordLine, format.MAX_MB):
        with blaming(place):
            record = record_of(game, line)
            _check_id(record.id, manifest.last_seq)
            if (id := f"{record.kind} {record.id}") in ids:
                raise Malformed(f"The id {record.id!r} is repeated: another {record.kind} has it.")
            ids.add(id)
            size += format.held_bytes(record, line.data)
            if len(ids) > format.MAX_RECORDS:
                raise TooLarge(f"There may be at most {format.MAX_RECORDS:,} records.")
            if size > format.MAX_RECORDS_MB * MB:
                raise TooLarge(f"The records, less replays, may be at most {format.MAX_RECORDS_MB} MB.")
        if not record.only_for_replays:
            records.append(record)
    if len(ids) != manifest.records:
        raise Damaged(f"it should hold {manifest.records} records, and holds {len(ids)}.")
    _check_seats([record for record in records if isinstance(record, Seat)], manifest)
    _check_table(game, records, manifest)
    return records


def with_replays(package: Package, game: Game, checked: list[Record]) -> Iterator[Record]:
    """All the records in their order: those that `records_of` gave, and the others read once more."""
    held = iter(checked)
    for _, line in package.lines(format.RECORDS, RecordLine, format.MAX_MB):
        yield record_of(game, line) if KINDS[line.kind].only_for_replays else next(held)


def event_of(game: Game, line: LogLine) -> Event:
    if line.at is None or not 1970 <= line.at.year < 9999:
        raise Malformed("The event needs its time, as `at`.")
    if not line.audience:
        raise Malformed("The event needs its `audience`.")
    event = parse(_declared(game, EVENTS, line.type, "event"), line.data)
    event.undoable = False  # what undo needs stayed behind
    return event


def _declared(game: Game, known: dict[str, Any], name: object, what: str) -> Any:
    """One of the game's own classes, or one that all games share."""
    if (
        not isinstance(name, str)
        or name not in known
        or games().get(name.partition(".")[0], game) is not game
    ):
        newer = "It may be from a newer Tabletop"
        raise Malformed(f"{game.name} has no {what} called {clipped(str(name))!r} here. {newer}.")
    return known[name]


def record_of(game: Game, line: RecordLine) -> Record:
    kind, data = _declared(game, KINDS, line.kind, "record"), line.data
    if kind is Picture:
        raise Malformed(f"Pictures are listed in {format.MANIFEST}.")
    if kind is Figure:
        if data.get("game") != game.slug:
            raise Malformed(f"That sheet is not of {game.name}.")
        sheet = edits.checked(game.sheet_type(str(data.get("sheet_kind"))), data.get("sheet"))
        return parse(Figure, data | {"sheet": sheet})
    if any(abs(number) > MAX_NUMBER for number in _numbers(data)):
        raise Malformed(f"A record's numbers may be at most {MAX_NUMBER:,}.")
    record = parse(_declared(game, ROLLS, data.get("type"), "roll") if kind is Roll else kind, data)
    if isinstance(record, HouseRules):
        parse(game.Switches, record.values)
    elif isinstance(record, Scene):
        parse(game.Setup, record.setup)
    return record


def _numbers(value: Any) -> Iterator[float]:
    if isinstance(value, int | float):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _numbers(inner)


def _check_id(id: str, last_seq: int) -> None:
    if (numbered := NUMBERED_ID.match(id)) and int(numbered[1] or numbered[2]) > last_seq:
        raise Malformed(f"The id {id!r} comes after the end of the log, so play would repeat it.")


def _check_seats(seats: list[Seat], manifest: Manifest) -> None:
    present = [seat for seat in seats if not seat.removed]
    if not any(seat.id == manifest.taken_by and seat.is_gm for seat in present):
        raise Damaged("the seat that took it is not one of its GMs.")
    if len(present) > MAX_SEATS:
        raise Damaged(f"it has more than a table's {MAX_SEATS} seats.")
    if len({folded(seat.name) for seat in present}) < len(present):
        raise Damaged("two of its seats have the same name.")
    for seat in seats:
        if not re.fullmatch(r"s\d+", seat.id):  # "all" or "gm" would be let into others' secrets
            raise Damaged(f"{seat.id!r} is not the id of a seat.")
        seat.founder = seat.id == manifest.taken_by


def _check_table(game: Game, records: list[Record], manifest: Manifest) -> None:
    store = ArchivedStore(archived_seq=manifest.last_seq)
    for record in records:
        store.records.setdefault(record.kind, {})[record.id] = record.dump()
    table = Table(game, store)
    if len(table.all(Figure)) > MAX_FIGURES or len(table.all(Roll)) > 2 * MAX_OPEN_ROLLS:
        raise Damaged("it has more sheets or open rolls than a table holds.")
    if not 0 <= table.one(Clock).night <= manifest.last_seq:
        raise Damaged("it counts more nights than its log could hold.")
    for figure in table.all(Figure):
        if figure.seat and not table.find(Seat, figure.seat):
            raise Damaged(f"{figure.name} belongs to a seat that is not in it.")
    for roll in table.all(Roll):
        if not all(table.find(Figure, id) for id in roll.figures()):
            raise Damaged(f"the open roll “{clipped(roll.title)}” needs a sheet that is not in it.")
    _try_the_page(Look(table, table.seat(manifest.taken_by).viewer))


def _try_the_page(look: Look) -> None:
    """Each record is sound. Drawing the table finds those that do not fit together."""
    try:
        rolls.waiting(look.table)
        for panel in drawing.panels_for(look):
            if panel.pushed or panel.slot == "dock":
                drawing.draw(panel, look)
    except Exception as error:
        raise Damaged(f"its records do not fit together ({clipped(repr(error), 100)}).") from None
