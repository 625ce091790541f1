"""Countdown clocks: segments that the GM fills, in the open or in secret."""

from typing import Annotated, Literal, TypedDict

from pydantic import Field

from rules.commands import GM, Command
from rules.engine.feature import Feature
from rules.errors import Illegal, Unknown
from rules.events import Event
from rules.model import Id, Name
from rules.panels import Look, Panel
from rules.records import Record
from rules.seats import EVERYONE, GM_ONLY, Audience
from rules.table import Table

MAX_COUNTDOWNS = 100
MAX_SEGMENTS = 24

Segments = Annotated[int, Field(ge=2, le=MAX_SEGMENTS, title="Segments")]
Filled = Annotated[int, Field(ge=0, le=MAX_SEGMENTS)]
Shown = Literal["open", "secret", "not started"]


class Countdown(Record, kind="countdown"):
    name: Name
    size: Segments
    filled: Filled = 0
    shown: Shown = "not started"

    @property
    def audience(self) -> Audience:
        return EVERYONE if self.shown == "open" else GM_ONLY


class CountdownChanged(Event, name="countdown"):
    """A countdown clock was made, moved, shown or removed."""

    countdown: str


def _find(table: Table, id: str) -> Countdown:
    if countdown := table.find(Countdown, id):
        return countdown
    raise Unknown("There is no such clock at this table.", "countdown")


def _log(table: Table, countdown: Countdown, what: str, audience: Audience) -> None:
    full = countdown.filled == countdown.size and audience.public
    table.log(
        CountdownChanged(line=f"The clock “{countdown.name}” {what}.", countdown=countdown.id, big=full),
        audience,
    )


def _state(countdown: Countdown) -> str:
    if countdown.filled == countdown.size:
        return "has run out"
    return f"stands at {countdown.filled} of {countdown.size}"


class CreateCountdown(Command, name="countdown.create", who=GM):
    """Make a countdown clock of `size` segments."""

    name: Name
    size: Segments = 6
    shown: Shown = "secret"

    def run(self, table: Table) -> None:
        if len(table.all(Countdown)) >= MAX_COUNTDOWNS:
            raise Illegal(f"A table holds at most {MAX_COUNTDOWNS} clocks. Remove some first.")
        made = table.add(Countdown(id=table.new_id("k"), name=self.name, size=self.size, shown=self.shown))
        _log(table, made, _state(made), made.audience)


class SetCountdown(Command, name="countdown.set", who=GM):
    """Set how many of a clock's segments are `filled`, or to whom it is `shown`."""

    countdown: Id
    filled: Filled | None = None
    shown: Shown | None = None

    def run(self, table: Table) -> None:
        countdown = _find(table, self.countdown)
        if self.filled is not None and self.filled > countdown.size:
            raise Illegal(f"“{countdown.name}” has only {countdown.size} segments.", "filled")
        filled, shown = (
            countdown.filled if self.filled is None else self.filled,
            self.shown or countdown.shown,
        )
        if (filled, shown) == (countdown.filled, countdown.shown):
            return
        if countdown.shown == "open" and shown != "open":
            _log(table, countdown, "is put away", EVERYONE)
        countdown.filled, countdown.shown = filled, shown
        _log(table, countdown, _state(countdown), countdown.audience)


class RemoveCountdown(Command, name="countdown.remove", who=GM):
    """Remove a countdown clock."""

    countdown: Id

    def run(self, table: Table) -> None:
        countdown = _find(table, self.countdown)
        table.remove(countdown)
        _log(table, countdown, "is removed", countdown.audience)


class ShownCountdown(TypedDict):
    id: str
    name: str
    size: int
    filled: int
    shown: str
    less: int
    more: int


class CountdownsContext(TypedDict):
    countdowns: list[ShownCountdown]


def all_countdowns(look: Look) -> CountdownsContext:
    return {
        "countdowns": [
            {
                "id": each.id,
                "name": each.name,
                "size": each.size,
                "filled": each.filled,
                "shown": each.shown,
                "less": max(0, each.filled - 1),
                "more": min(each.size, each.filled + 1),
            }
            for each in look.table.all(Countdown)
            if each.audience.admits(look.viewer)
        ]
    }


def running_countdowns(look: Look) -> CountdownsContext:
    return {
        "countdowns": [each for each in all_countdowns(look)["countdowns"] if each["shown"] != "not started"]
    }


FOLDER = "campaigns/panels"
FEATURE = Feature(
    panels=(
        Panel(
            "countdowns",
            f"{FOLDER}/countdowns.html",
            running_countdowns,
            "party",
            order=70,
            needs_scenes=True,
        ),
        Panel(
            "clocks",
            f"{FOLDER}/clocks.html",
            all_countdowns,
            "menu",
            title="Countdown clocks",
            who=GM,
            order=24,
            needs_scenes=True,
        ),
    )
)
