"""Open rolls: saved data that waits for answers, and closes when nothing is left to choose."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from pydantic import model_validator

from rules.choices import Choice
from rules.declarations import Declared
from rules.errors import Illegal, Stale
from rules.model import Json
from rules.records import Record
from rules.seats import EVERYONE, Audience
from rules.table import AnyTable, Table

if TYPE_CHECKING:
    from rules.panels import AnyLook

ROLLS: Declared["Roll"] = Declared("rolls")
MAX_OPEN_ROLLS = 60


class Roll(Record, kind="roll"):
    """Declare with `class Attack(Roll, name="SLUG.attack")`, and start one with `begin`."""

    template: ClassVar[str] = ""  # the body of its live card, given `card`'s context

    type: str = ""
    title: str
    seen_by: list[str] = list(EVERYONE.members)
    taken: dict[str, int] = {}  # how often each choice was taken, which tells a repeat from a second go

    def __init_subclass__(cls, name: str = "", **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if name:
            ROLLS.declare(name, cls)

    @model_validator(mode="after")
    def _name_its_type(self) -> "Roll":
        self.type = self.type or next(name for name, cls in ROLLS.items() if cls is type(self))
        return self

    @classmethod
    def load(cls, data: Json) -> "Roll":
        return ROLLS[data["type"]].model_validate(data)

    @property
    def audience(self) -> Audience:
        return Audience(tuple(self.seen_by))

    def figures(self) -> list[str]:
        """The figures that it cannot go on without. It is dropped if one is removed."""
        return []

    def choices(self, table: AnyTable) -> list[Choice]:
        """All that anyone may do now. It must not read `table.sender` or change anything."""
        raise NotImplementedError

    def proceed(self, table: AnyTable) -> None:
        """Go as far as it can with no answer. Called when it begins and after every answer."""

    def card(self, look: "AnyLook") -> Json:
        return {}


R = TypeVar("R", bound=Roll)


@dataclass(frozen=True)
class Wait:
    seat: str | None  # None: the GM
    what: str
    audience: Audience = EVERYONE


def begin(table: Table, roll: R) -> R:
    """Start a roll, made with `id=table.new_id("r")`. It is as secret as the running command."""

    def hide(audience: Audience) -> None:
        roll.seen_by = list(audience.members)

    table.running.when_secret(hide)
    join(table, table.add(roll))
    advance(table, roll)
    if table.find(Roll, roll.id) and len(table.all(Roll)) > MAX_OPEN_ROLLS:
        raise Illegal(f"{MAX_OPEN_ROLLS} rolls are open already. Settle some first.")
    return roll


def join(table: Table, roll: Roll) -> None:
    """Make the running command part of this roll, and at least as secret."""
    table.running.join_roll(roll.id)
    table.running.name_roll(roll.title)
    table.running.keep_secret(roll.audience)
    table.running.named.update(roll.figures())


def find(table: Table, id: str) -> Roll:
    roll = table.find(Roll, id)
    if roll is None or not roll.audience.admits(table.sender.viewer):
        raise Stale("That roll is no longer open: somebody answered or settled it first.", "roll")
    return roll


def open_choices(table: Table, roll: Roll) -> list[Choice]:
    return table.once(("choices", roll.id), lambda: [each for each in roll.choices(table) if not each.barred])


def claim(table: Table, roll: Roll, choice_id: str) -> Choice:
    """The choice, if it is open and the sender may take it."""
    choice = next((choice for choice in roll.choices(table) if choice.id == choice_id), None)
    if choice is None:
        raise Stale("That choice is no longer open.", "choice")
    table.act_for(choice.seat, f"That choice is for {table.seat_name(choice.seat)}.")
    if choice.barred:
        raise Illegal(choice.barred, "choice")
    return choice


def answer(table: Table, roll: Roll, choice_id: str, values: Json) -> None:
    choice = claim(table, roll, choice_id)
    join(table, roll)
    logged = table.running.next_seq
    roll.taken[choice.id] = roll.taken.get(choice.id, 0) + 1
    choice.do(choice.read(values))
    advance(table, roll)
    if table.running.next_seq == logged:
        table.log(f"{roll.title}: {choice.label}.")


def advance(table: Table, roll: Roll, settling: bool = False) -> None:
    """Go on until somebody who is here must choose. When `settling`, nobody is asked."""
    while table.find(Roll, roll.id):
        roll.proceed(table)
        choices = open_choices(table, roll)
        waiting = [choice for choice in choices if choice.waits]
        unasked = [c for c in waiting if c.default and (settling or is_away(table, c.seat))]
        if unasked:
            unasked[0].do(unasked[0].read({}))
        elif not choices or (settling and waiting):
            table.remove(roll)
        else:
            return


def is_waiting(table: Table, roll: Roll) -> bool:
    """Does it wait for an answer, rather than only offer one?"""
    return any(choice.waits for choice in open_choices(table, roll))


def settle(table: Table, roll: Roll) -> None:
    """Finish it as it stands, asking nobody. If it holds only offers, they lapse."""
    join(table, roll)
    table.running.overrule()
    table.log(f"{roll.title}: settled as it stands.")
    if is_waiting(table, roll):
        advance(table, roll, settling=True)
    else:
        table.remove(roll)


def is_away(table: Table, seat: str | None) -> bool:
    return seat is not None and not any(other.id == seat and not other.away for other in table.seats())


def is_stuck(table: Table, roll: Roll) -> bool:
    """Would it move if it were advanced? So it is once a seat has left, or cannot pay any more."""
    choices = open_choices(table, roll)
    return not choices or any(c.waits and c.default and is_away(table, c.seat) for c in choices)


def waiting(table: Table) -> list[Wait]:
    """Whom the table waits for. What an absent seat must answer falls to the GM."""
    return table.once("waiting", lambda: _waiting(table))


def _waiting(table: Table) -> list[Wait]:
    waits = [
        Wait(None if is_away(table, choice.seat) else choice.seat, roll.title, roll.audience)
        for roll in table.all(Roll)
        for choice in open_choices(table, roll)
        if choice.waits
    ]
    return list(dict.fromkeys(waits + table.game.waiting(table)))
