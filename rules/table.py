"""A table as the rules see it: its records and house rules, who may act for whom, its dice and its log."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Generic, cast, overload

from typing_extensions import TypeVar

from rules import compat
from rules.errors import Forbidden, Illegal, Unknown
from rules.events import BehindTheScreen, Event, Note
from rules.figures import AnyPlace, Figure, RosterEntry
from rules.model import Json
from rules.records import Clock, HouseRules, Record
from rules.running import RunningCommand
from rules.seats import Audience, Seat
from rules.sheet import Sheet, Switches
from rules.storage import Store

if TYPE_CHECKING:
    from rules.game import Game

T = TypeVar("T")
R = TypeVar("R", bound=Record)
S = TypeVar("S", bound=Sheet)
GameSwitches = TypeVar("GameSwitches", bound=Switches, default=Switches, covariant=True)

MAX_FIGURES = 300
ROSTER = "figure.link"  # what a panel has read when it has read the roster


@compat.with_old_table_names
class Table(Generic[GameSwitches]):
    """Change a record in place, and it is saved. `Table[MySwitches]` types a game's house rules."""

    running: RunningCommand  # set by the engine; a table that is only looked at has none

    def __init__(self, game: "Game", store: Store) -> None:
        self.game = game
        self.store = store
        self.records = store.working_copy()
        # The kinds, single figures and roster that were asked for. A panel watches what it read.
        self.reads: set[str] = set()
        self._remembered: dict[Hashable, tuple[Any, set[str]]] | None = None
        self._switches: tuple[Json, Switches] | None = None
        self._roster: tuple[list[Json], list[RosterEntry]] | None = None

    @contextmanager
    def at_rest(self) -> Iterator[None]:
        """Nothing changes the table inside, so `once` may remember."""
        outer, self._remembered = self._remembered, {} if self._remembered is None else self._remembered
        try:
            yield
        finally:
            self._remembered = outer

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """What `work` finds in the table. At rest it is worked out once for all viewers: do not change it."""
        if self._remembered is None:
            return work()
        if key not in self._remembered:
            outer, self.reads = self.reads, set()
            try:
                self._remembered[key] = work(), self.reads
            finally:
                self.reads = outer
        found, read = self._remembered[key]
        self.reads |= read
        return cast(T, found)

    @contextmanager
    def unwatched(self) -> Iterator[None]:
        """What is read inside makes no panel stale."""
        outer, self.reads = self.reads, set()
        try:
            yield
        finally:
            self.reads = outer

    @property
    def sender(self) -> Seat:
        return self.running.sender

    @property
    def switches(self) -> GameSwitches:
        values = self.one(HouseRules).values
        if self._switches is None or self._switches[0] != values:
            self._switches = dict(values), self.game.Switches.model_validate(values)
        return cast(GameSwitches, self._switches[1])

    def new_id(self, prefix: str = "i") -> str:
        """Unique in the campaign, because every command that changes anything writes an event."""
        return self.running.new_id(prefix)

    # Records

    def all(self, kind: type[R]) -> list[R]:
        """Every record of that class, oldest first."""
        self.reads.add(kind.kind)
        return self.records.all(kind)

    def find(self, kind: type[R], id: str | None) -> R | None:
        if not id:
            return None
        self.reads.add(f"{kind.kind}:{id}" if kind.kind == Figure.kind else kind.kind)
        record = self.records.get(kind.kind, id)
        return record if isinstance(record, kind) else None

    def one(self, kind: type[R]) -> R:
        """The table's only record of that class, at its defaults until something changes it."""
        self.reads.add(kind.kind)
        return self.records.one(kind)

    def add(self, record: R) -> R:
        self.records.put(record.kind, record.id, record)
        return record

    def remove(self, record: Record) -> None:
        self.records.put(record.kind, record.id, None)

    # Seats

    def seats(self) -> list[Seat]:
        return [seat for seat in self.all(Seat) if not seat.removed]

    def seat(self, id: str | None) -> Seat:
        seat = self.find(Seat, id)
        if seat is None or seat.removed:
            raise Unknown("There is no such seat at this table.", "seat")
        return seat

    def seat_name(self, id: str | None) -> str:
        seat = self.find(Seat, id)
        return seat.name if seat else f"the {self.game.gm_title}"

    def act_for(self, seat: str | None, refusal: str) -> None:
        """Let only that seat (None: the GM's side) or a GM go on. The log says when a GM stood in."""
        if seat != self.sender.id and not self.sender.is_gm:
            raise Forbidden(refusal)
        self.running.overrule(seat not in (None, self.sender.id))

    # Figures

    @overload
    def figures(self, *, place: AnyPlace | None = "table") -> list[Figure[Sheet]]: ...
    @overload
    def figures(self, kind: type[S], *, place: AnyPlace | None = "table") -> list[Figure[S]]: ...
    def figures(self, kind: Any = Sheet, *, place: AnyPlace | None = "table") -> Any:
        """Those with that class of sheet, in that place or (None) anywhere."""
        return [f for f in self.all(Figure) if isinstance(f.sheet, kind) and place in (None, f.place)]

    def roster(self) -> list[RosterEntry]:
        """Every figure, anywhere, without reading its sheet. A command sees it as it was when it began."""
        self.reads.add(ROSTER)
        stored = self.records.as_json(Figure.kind)
        if self._roster is None or self._roster[0] is not stored:
            self._roster = stored, [RosterEntry.of(data) for data in stored]
        return [*self._roster[1]]

    @overload
    def figure(self, id: str | None) -> Figure[Sheet]: ...
    @overload
    def figure(self, id: str | None, kind: type[S]) -> Figure[S]: ...
    def figure(self, id: str | None, kind: Any = Sheet) -> Any:
        """Any figure, whoever asks. For an id that the sender gave, use `known` or `mine`."""
        figure = self.find(Figure, id)
        if figure is None:
            raise Unknown("That sheet is not at this table.")
        if not isinstance(figure.sheet, kind):
            raise Illegal(f"{figure.name} is a {figure.sheet.label}, which does not fit here.")
        return figure

    @overload
    def known(self, id: str | None) -> Figure[Sheet]: ...
    @overload
    def known(self, id: str | None, kind: type[S]) -> Figure[S]: ...
    def known(self, id: str | None, kind: Any = Sheet) -> Any:
        """A figure that the sender knows of."""
        if not self.figure(id).known_to(self.sender.viewer):
            raise Unknown("That sheet is not at this table.")
        self.running.named.add(self.figure(id).id)
        return self.figure(id, kind)

    @overload
    def mine(self, id: str | None) -> Figure[Sheet]: ...
    @overload
    def mine(self, id: str | None, kind: type[S]) -> Figure[S]: ...
    def mine(self, id: str | None, kind: Any = Sheet) -> Any:
        """A figure that the sender may edit and act for."""
        figure = self.known(id, kind)
        if self.sender.is_gm or not figure.run_by(self.sender.viewer):
            self.act_for(figure.seat, f"{figure.name} is not yours to play.")
        return figure

    def check_room(self) -> None:
        if len(self.all(Figure)) >= MAX_FIGURES:
            raise Illegal(f"A table holds at most {MAX_FIGURES} sheets. Remove some first.")

    def place(self, sheet: S, seat: str | None = None, place: AnyPlace = "table") -> Figure[S]:
        """Bring a sheet to the table."""
        self.check_room()
        id, game = self.new_id("f"), self.game.slug
        return self.add(Figure(id=id, game=game, sheet_kind=sheet.kind, sheet=sheet, seat=seat, place=place))

    # Dice and the log

    def throws_for(self, seat: str | None) -> bool:
        """Has the sender real dice in hand for that seat (None: the GM's side)?"""
        return self.running.typed is not None and (self.sender.id == seat if seat else self.sender.is_gm)

    def throws_now(self, seat: str | None) -> bool:
        """Like `throws_for`, until the sender puts the dice down. Ask it where a roll can wait instead."""
        typed = self.running.typed
        return typed is not None and not typed.put_down and self.throws_for(seat)

    def roll(self, sides: Sequence[int], seat: str | None, why: str = "") -> list[int]:
        """Roll these dice for a seat (None: the GM's side). `why` ends the sentence "Roll 2d6 …"."""
        running = self.running
        running.note_dice()
        if running.typed is None or not self.throws_for(seat):
            faces = [running.dice.roll(size) for size in sides]
        elif self.switches.real_dice:
            running.used_real_dice |= bool(sides)
            faces = running.typed.take(sides, why, running.roll_title)
        else:
            raise Illegal(f"The {self.game.gm_title} has not allowed real dice at this table.", "faces")
        running.note_faces(seat, sides, faces)
        return faces

    def tell_keepers(self, figure: Figure[Any], pool: str) -> None:
        """A hidden sheet's dice are rolled in the open; the traits behind them are logged apart."""
        if not figure.sheet_audience.public:
            self.log(BehindTheScreen(line=f"{figure.name} rolled {pool}."), figure.sheet_audience)

    def log(self, event: Event | str, audience: Audience | None = None) -> None:
        """With no `audience`, it is public unless the command calls `running.keep_secret`."""
        clock = self.one(Clock)
        night = clock.night if clock.night_open else 0
        self.running.log(Note(line=event) if isinstance(event, str) else event, audience, night)


AnyTable = Table[Any]  # for the methods that a game overrides with its own kind of table
