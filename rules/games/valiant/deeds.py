"""What all of Valiant's rolls share: an actor, the limits on acting, and the push (V9)."""

from functools import partial
from typing import Annotated

from pydantic import Field

from rules import rolls
from rules.choices import Ask, Choice
from rules.commands import Command
from rules.errors import Forbidden, Illegal
from rules.figures import Figure
from rules.games.valiant.sheets import Character, Power
from rules.games.valiant.table import Table
from rules.model import Id, Json
from rules.records import Turns
from rules.rolls import Roll

MAX_MODIFIER = 20

Modifier = Annotated[int, Field(ge=-MAX_MODIFIER, le=MAX_MODIFIER)]


class Deed(Roll):
    actor: Id
    target: Id | None = None
    real_dice: bool = False
    pushed: bool = False  # a tie, which has not been narrated yet

    def figures(self) -> list[str]:
        return [id for id in (self.actor, self.target) if id]

    def doer(self, table: Table) -> Figure[Character]:
        return table.figure(self.actor, Character)

    def other(self, table: Table) -> Figure[Character]:
        return table.figure(self.target or self.actor, Character)

    def questions(self, table: Table) -> list[Choice]:
        return []

    def choices(self, table: Table) -> list[Choice]:
        if not self.pushed:
            return self.questions(table)
        seat, prompt = self.doer(table).seat, "A push: nobody wins and nobody is hurt. How does that look?"
        tell, asks = partial(self._narrate, table), [Ask("text", "What happens")]
        return [
            *self.questions(table),
            Choice("narrate", "Narrate it", seat, tell, asks, prompt, waits=False),
            Choice("aloud", "I told it aloud", seat, tell, prompt=prompt, waits=False),
        ]

    def _narrate(self, table: Table, values: Json) -> None:
        self.pushed = False
        told = f": “{values['text']}”" if values else "."
        table.log(f"{table.sender.name} narrates the push{told}")


class Challenge(Deed, name="valiant.challenge"):
    """It stays open only for a push."""


class Move(Command):
    """A command by which a character acts."""

    actor: Id
    overrule: Annotated[bool, Field(description="The Lead Narrator allows what the rules refuse.")] = False

    def acting(self, table: Table) -> Figure[Character]:
        actor = in_play(table.mine(self.actor, Character))
        if self.overrule:
            self.narrator_only(table, "overrule the rules")
        self.unless(table, actor.sheet.knocked_out, f"{actor.name} is Knocked Out.")
        return actor

    def narrator_only(self, table: Table, what: str) -> None:
        if not table.sender.is_gm:
            raise Forbidden(f"Only the Lead Narrator may {what}.")

    def unless(self, table: Table, barred: bool, reason: str) -> None:
        """Refuse with the reason, unless the Lead Narrator overrules it."""
        if barred and not self.overrule:
            raise Illegal(f"{reason} The Lead Narrator can overrule this.")
        table.running.overrule(barred)

    def unless_stunned(self, table: Table, actor: Figure[Character]) -> None:
        self.unless(
            table, actor.sheet.has("Stunned"), f"{actor.name} is Stunned, and may only move or defend."
        )


def in_play(figure: Figure[Character]) -> Figure[Character]:
    if figure.place != "table":
        raise Illegal(f"{figure.name} is not in the scene. Bring them in first.")
    return figure


def power_of(figure: Figure[Character], id: str | None) -> Power | None:
    power = figure.sheet.power(id)
    if id and power is None:
        raise Illegal(f"{figure.name} has no such power.", "power")
    return power


def counts_turns(table: Table) -> bool:
    return bool(table.one(Turns).order)


def new_narration(table: Table, actor: Figure[Character]) -> None:
    """With no turn order to count by, each new action is a new narration."""
    if not counts_turns(table):
        actor.sheet.play.revived = False


def prepare(table: Table, deed: Deed) -> None:
    """Make the running command the start of this roll. Acting again lets an untold push go."""
    for earlier in table.all(Deed):
        earlier.pushed &= earlier.actor != deed.actor
    deed.real_dice = table.throws_for(deed.doer(table).seat)
    table.running.join_roll(deed.id)
    table.running.name_roll(deed.title)


def begin(table: Table, deed: Deed) -> None:
    prepare(table, deed)
    rolls.begin(table, deed)
