"""The table as a command sees it: its state, its sender, its dice and its log."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, overload

from rules.changes import Entry
from rules.dice import Dice, TypedFaces
from rules.errors import Forbidden, Illegal, Unknown
from rules.events import BehindTheScreen, Event, Logged, Note
from rules.figures import Figure, Place
from rules.model import Json
from rules.records import Clock, HouseRules
from rules.seats import EVERYONE, Audience, Seat
from rules.sheet import Sheet
from rules.state import State
from rules.store import Store

if TYPE_CHECKING:
    from rules.game import Game

S = TypeVar("S", bound=Sheet)

MAX_FIGURES = 300


class Table(State):
    sender: Seat  # set by whoever runs a command; a table that is only looked at has none
    dice: Dice

    def __init__(self, game: "Game", store: Store) -> None:
        super().__init__(store)
        self.game = game
        self.events: list[Logged] = []
        self.audience = EVERYONE  # of the events from here on, unless they name their own
        self.by_hand = False  # the GM is overruling, or acting for a player
        self.roll_id: str | None = None  # the roll that this command belongs to, which a void takes back
        self.typed: TypedFaces | None = None
        self.rolled = False
        self.reversed: list[Entry] = []
        self._real_dice = False
        self._first_seq = store.last_seq + 1
        self.made_ids: list[str] = []
        self.began_with: Json | None = None  # the command to reopen after a void, if not the running one

    @cached_property
    def switches(self) -> Any:
        return self.game.Switches.model_validate(self.one(HouseRules).values)

    def new_id(self, prefix: str = "i") -> str:
        """Unique in the campaign, because every command that changes anything writes an event."""
        self.made_ids.append(f"{prefix}{self._first_seq}-{len(self.made_ids) + 1}")
        return self.made_ids[-1]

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
        self.by_hand |= seat not in (None, self.sender.id)

    # Figures

    @overload
    def figures(self, *, place: Place | None = "table") -> list[Figure[Sheet]]: ...
    @overload
    def figures(self, kind: type[S], *, place: Place | None = "table") -> list[Figure[S]]: ...
    def figures(self, kind: Any = Sheet, *, place: Place | None = "table") -> Any:
        """Those with that class of sheet, in that place or (None) anywhere."""
        return [f for f in self.all(Figure) if isinstance(f.sheet, kind) and place in (None, f.place)]

    def tied_to(self, figure: Figure[S], kind: type[S]) -> list[Figure[S]]:
        """It, and every figure in play whose sheet may name its id. It saves reading all the others."""
        ids = [*self.store.figures_holding(f'"{figure.id}"'), *self.in_hand(Figure)]
        found = [self.find(Figure, id) for id in dict.fromkeys([figure.id, *ids])]
        return [f for f in found if f and isinstance(f.sheet, kind) and (f is figure or f.place == "table")]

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

    def place(self, sheet: S, seat: str | None = None, place: Place = "table") -> Figure[S]:
        """Bring a sheet to the table."""
        self.check_room()
        id, game = self.new_id("f"), self.game.slug
        return self.add(Figure(id=id, game=game, sheet_kind=sheet.kind, sheet=sheet, seat=seat, place=place))

    # Dice and the log

    def throws_for(self, seat: str | None) -> bool:
        """Has the sender real dice in hand for that seat (None: the GM's side)?"""
        return self.typed is not None and (self.sender.id == seat if seat else self.sender.is_gm)

    def roll(self, sides: Sequence[int], seat: str | None, why: str = "") -> list[int]:
        """Roll these dice for a seat (None: the GM's side). `why` ends the sentence "Roll 2d6 …"."""
        self.rolled = True
        if self.typed is None or not self.throws_for(seat):
            return [self.dice.roll(size) for size in sides]
        if not self.switches.real_dice:
            raise Illegal(f"The {self.game.gm_title} has not allowed real dice at this table.", "faces")
        self._real_dice |= bool(sides)
        return self.typed.take(sides, why)

    def tell_keepers(self, figure: Figure[Any], pool: str) -> None:
        """A hidden sheet's dice are rolled in the open; the traits behind them are logged apart."""
        if not figure.sheet_audience.public:
            self.log(BehindTheScreen(line=f"{figure.name} rolled {pool}."), figure.sheet_audience)

    def log(self, event: Event | str, audience: Audience | None = None) -> None:
        if isinstance(event, str):
            event = Note(line=event)
        event.seat, event.by = self.sender.id, self.sender.name
        event.roll, event.by_hand = self.roll_id, self.by_hand
        event.real_dice = self._real_dice and event.topic == "roll"
        clock = self.one(Clock)
        seq = self._first_seq + len(self.events)
        self.events.append(Logged(seq, event, audience or self.audience, clock.night * clock.night_open))
