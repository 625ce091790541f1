"""Applying conditions, and ending them on time (V12)."""

from collections.abc import Callable

from rules.errors import Illegal
from rules.events import Event
from rules.figures import Figure
from rules.games.valiant.sheets import Character, Condition
from rules.games.valiant.table import Table
from rules.games.valiant.terms import ConditionName
from rules.records import Turns

MAX_SITUATIONAL = 10
UNTIL_TURN_ENDS = ("Debilitated", "Stunned", "Maneuver")


class Ended(Event, name="valiant.condition-ended"):
    """A condition ran out or was cured. Unlike a note, it stays out of the recap."""


def apply(
    table: Table, figure: Figure[Character], name: ConditionName, note: str = "", since: int | None = None
) -> None:
    """It does not stack with itself: a second one starts its time again, from now or the turn `since`."""
    since = table.one(Turns).count if since is None else since
    play = figure.sheet.play
    kept = [c for c in play.conditions if c.name != name or (name == "Situational" and c.note != note)]
    condition = Condition(id=table.new_id("c"), name=name, note=note, since=since)
    situational = [c for c in kept if c.name == name]
    if len(situational) >= MAX_SITUATIONAL:
        end(table, figure, lambda c: c == situational[0], "to make room")
        kept.remove(situational[0])
    play.conditions = [*kept, condition]
    what = f": {note}" if note else f" is {name}"
    table.log(f"{figure.name}{what} ({condition.effect}).", figure.audience)


def end(table: Table, figure: Figure[Character], which: Callable[[Condition], bool], why: str) -> None:
    play = figure.sheet.play
    for condition in [c for c in play.conditions if which(c)]:
        play.conditions.remove(condition)
        what = f"free of “{condition.note}”" if condition.note else f"no longer {condition.name}"
        table.log(Ended(line=f"{figure.name} is {what} ({why})."), figure.audience)


def find(figure: Figure[Character], id: str) -> Condition:
    for condition in figure.sheet.play.conditions:
        if condition.id == id:
            return condition
    raise Illegal(f"{figure.name} does not have that condition.", "condition")


def turn_started(table: Table, figure: Figure[Character]) -> None:
    end(table, figure, lambda c: c.name == "Defensive", "their turn has come")


def turn_ended(table: Table, figure: Figure[Character]) -> None:
    """One that was applied during this very turn waits for the end of the next."""
    now = table.one(Turns).count
    end(table, figure, lambda c: c.name in UNTIL_TURN_ENDS and c.since < now, "their turn is over")
