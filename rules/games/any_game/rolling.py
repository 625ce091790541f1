"""Pressing a sheet's roll button."""

from typing import Annotated, Literal

from pydantic import Field

from rules import notation
from rules.commands import PLAYERS, Command, Preview
from rules.errors import Illegal, Malformed, Unknown
from rules.events import Event
from rules.figures import Figure
from rules.games.any_game import formulas
from rules.games.any_game.layouts import Number, Tone
from rules.games.any_game.sheets import Button, Filled
from rules.model import Id, Line, Model
from rules.notation import RolledTerm
from rules.seats import Audience
from rules.table import AnyTable
from rules.words import clipped, plural


class RolledTotal(Model):
    terms: list[RolledTerm]
    total: int


class ButtonRolled(Event, name="any-game.rolled"):
    """A sheet's roll. Of one that was made twice, `set_aside` is the throw that does not count."""

    topic = "roll"
    template = "games/any-game/rolled.html"

    figure: str
    title: str
    formula: str
    sources: str  # the fields that went into it, unless the sheet is hidden
    terms: list[RolledTerm]
    total: int
    result: str  # the total in words, such as "3 successes"
    needs: int | None
    outcome: str
    tone: Tone | None
    set_aside: RolledTotal | None

    @property
    def remarks(self) -> str:
        """The small print of its card."""
        needs = "" if self.needs is None else f"needed {self.needs}"
        other = f"rolled twice, and the other came to {self.set_aside.total}" if self.set_aside else ""
        return " · ".join(filter(None, (self.sources, needs, other)))


def reading_of(figure: Figure[Filled], label: str, text: str, bonus: int = 0) -> formulas.Reading:
    try:
        return formulas.read(text, formulas.ratings_of(figure.sheet), figure.sheet.label, bonus)
    except Malformed as refusal:
        raise Illegal(f"{figure.name} cannot roll {label}. {refusal.message}") from None


def throw(table: AnyTable, reading: formulas.Reading, seat: str | None) -> RolledTotal:
    terms = reading.formula.roll(lambda sides: table.roll(sides, seat))
    if bonus := abs(reading.bonus):
        terms.append(
            RolledTerm(sign=reading.bonus // bonus, text=str(bonus), dice=[], value=bonus, label="bonus")
        )
    return RolledTotal(terms=terms, total=notation.total(terms))


class PressButton(Command, name="any-game.roll", who=PLAYERS):
    """Press one of a sheet's roll buttons."""

    starts_play = True

    actor: Id
    button: Annotated[Line, Field(description="A field's id, or a list's id, a dot and its item's id.")]
    target: Id | None = None
    bonus: Annotated[int, Field(ge=-99, le=99, description="For `@Bonus`, or else for the total.")] = 0
    needs: Annotated[Number | None, Field(description="It succeeds on this total or more.")] = None
    twice: Annotated[Literal["higher", "lower"] | None, Field(description="Roll twice, and keep one.")] = None
    secret: Annotated[bool, Field(description="Only the sender and the GMs see it.")] = False

    def prepare(self, table: AnyTable) -> tuple[Figure[Filled], Button, formulas.Reading]:
        figure = table.mine(self.actor, Filled)
        if not figure.in_play:
            raise Illegal(f"{figure.name} is not in play.", "actor")
        button = next((each for each in figure.sheet.buttons() if each.key == self.button), None)
        if button is None:
            raise Unknown(f"{figure.name} has no such roll. The sheet may have changed.", "button")
        return figure, button, reading_of(figure, button.label, button.notation, self.bonus)

    def preview(self, table: AnyTable) -> Preview:
        figure, button, reading = self.prepare(table)
        twice = f", twice, keeping the {self.twice}" if self.twice else ""
        sources = f" ({reading.sources})" if reading.sources else ""
        lines = [f"{button.label}: {reading}{twice}{sources}."]
        if self.needs is not None:
            lines.append(f"It needs {self.needs}.")
        elif button.judged:
            lines += [f"{outcome.name}: {span}." for span, outcome in figure.sheet.layout.ladder()]
        return Preview(lines)

    def run(self, table: AnyTable) -> None:
        figure, button, reading = self.prepare(table)
        target = table.known(self.target) if self.target else None
        title = f"{figure.name} rolls {button.label}" + (f" against {target.name}" if target else "")
        running = table.running
        running.join_roll(table.new_id("r"))
        running.name_roll(clipped(title))
        running.keep_secret(figure.audience)
        if target:
            running.keep_secret(target.audience)
        if self.secret:
            running.keep_secret(Audience.of(table.sender.id, gm=True))
        throws = [throw(table, reading, figure.seat) for _ in range(2 if self.twice else 1)]
        kept, *others = sorted(throws, key=lambda each: each.total, reverse=self.twice == "higher")
        outcome, tone = self.judge(figure.sheet, button, kept.total)
        counts = reading.formula.counts_successes
        result = plural(kept.total, "success", "successes") if counts else str(kept.total)
        rolled = ButtonRolled(
            line=f"{title}: {result}. {outcome}." if outcome else f"{title}: {result}.",
            figure=figure.id,
            title=title,
            formula=str(reading),
            sources=reading.sources if figure.sheet_audience.public else "",
            terms=kept.terms,
            total=kept.total,
            result=result,
            needs=self.needs,
            outcome=outcome,
            tone=tone,
            set_aside=others[0] if others else None,
        )
        table.log(rolled)
        if reading.sources and not self.secret:
            table.tell_keepers(figure, f"{button.label} with {reading.sources}")

    def judge(self, sheet: Filled, button: Button, total: int) -> tuple[str, Tone | None]:
        if self.needs is not None:
            return ("Success", "good") if total >= self.needs else ("Failure", "bad")
        outcome = sheet.layout.outcome_of(total) if button.judged else None
        return (outcome.name.strip(), outcome.tone) if outcome else ("", None)
