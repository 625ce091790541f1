"""Rolling two pools against each other, and the card that tells of it."""

from dataclasses import dataclass

from rules.dice import Die
from rules.events import Event
from rules.figures import Figure
from rules.games.black_christmas import lineup, pools
from rules.games.black_christmas.lineup import Lineup, Verdict
from rules.games.black_christmas.pools import Part
from rules.games.black_christmas.sheets import Being
from rules.games.black_christmas.table import Table
from rules.model import Model
from rules.words import plural


class RolledSide(Model):
    name: str
    pool: str | None  # where the dice came from; None for a hidden sheet
    dice: list[Die]  # high to low, the removed ones first

    @property
    def lined_up(self) -> list[Die]:
        """With the removed ones last, so that each pair stands in a column."""
        return sorted(self.dice, key=lambda die: "removed" in die.marks)


class Contested(Event, name="black-christmas.roll"):
    """Two pools were rolled and lined up."""

    topic = "roll"
    template = "games/black-christmas/contest.html"

    title: str
    purpose: str
    stunt: str
    action: RolledSide
    opposition: RolledSide
    outcome: Verdict
    successes: int
    result: str
    arithmetic: str


class Foregone(Event, name="black-christmas.foregone"):
    """An action needed no dice."""

    topic = "roll"
    template = "games/black-christmas/foregone.html"

    title: str
    why: str
    stunt: str = ""


@dataclass(frozen=True)
class Side:
    figure: Figure[Being] | None  # None: the GM's plain dice
    parts: list[Part]
    label: str = "Difficulty"

    @property
    def hidden(self) -> bool:
        return self.figure is not None and not self.figure.sheet_audience.public


def roll(
    table: Table, action: Side, opposition: Side, title: str, purpose: str = "", stunt: str = ""
) -> Contested:
    event = throw_both(table, action, opposition, title, purpose, stunt)
    table.log(event)
    for side in (action, opposition):
        if side.figure:
            pools.Traits(table, side.figure).note_gadgets_rolled()
            table.tell_keepers(side.figure, pools.spelled(side.parts))
    return event


def throw_both(
    table: Table, action: Side, opposition: Side, title: str, purpose: str = "", stunt: str = ""
) -> Contested:
    """Roll and judge them, and log nothing."""
    ours, theirs = _throw(table, action, purpose), _throw(table, opposition, "to resist")
    judged = lineup.judge([d.face for d in ours.dice], [d.face for d in theirs.dice], table.switches.botch)
    result = _result(judged, purpose)
    return Contested(
        line=f"{title}{f', {purpose}' if purpose else ''}: {result} ({judged.arithmetic[:-1].lower()}).",
        big=judged.outcome == "botch" or judged.successes >= 4 or bool(stunt),
        title=title,
        purpose=purpose,
        stunt=stunt,
        action=ours,
        opposition=theirs,
        outcome=judged.outcome,
        successes=judged.successes,
        result=result,
        arithmetic=judged.arithmetic,
    )


def _result(judged: Lineup, purpose: str) -> str:
    if judged.outcome == "botch":
        return "spectacular failure"
    if purpose == "for damage":
        return f"{judged.successes or 'no'} damage"
    if purpose == "to hit":
        return "hit" if judged.successes else "miss"
    return plural(judged.successes, "success", "successes") if judged.successes else "failure"


def _throw(table: Table, side: Side, why: str) -> RolledSide:
    seat = side.figure.seat if side.figure else None
    count, fun = pools.size(side.parts), sum(part.dice for part in side.parts if part.fun)
    faces = table.roll([6] * count, seat, f"{why} (the last {fun} are Fun dice)" if fun else why)
    dice = [Die(sides=6, face=face, marks=["fun"] * (n >= count - fun)) for n, face in enumerate(faces)]
    while sixes := faces.count(6):
        faces = table.roll([6] * sixes, seat, "more, one for each 6")
        dice += [Die(sides=6, face=face, marks=["extra"]) for face in faces]
    dice.sort(key=lambda die: -die.face)
    for die in dice[: sum(die.face == 1 for die in dice)]:
        die.marks.append("removed")
    name = side.figure.name if side.figure else side.label
    return RolledSide(name=name, pool=None if side.hidden else pools.spelled(side.parts), dice=dice)
