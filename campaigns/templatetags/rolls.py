"""What the templates in `campaigns/dice/` need worked out."""

from dataclasses import dataclass

from django import template

from rules.dice import Die
from rules.notation import RolledTerm
from rules.words import clipped, plural

register = template.Library()

MOST_DRAWN = 40  # dice and numbers; a longer roll is folded, so that it cannot weigh down the log
DRAWN_WHEN_FOLDED = 6
FATE_FACES = {1: ("−", "minus"), 2: ("", "blank"), 3: ("+", "plus")}


@dataclass
class Card:
    terms: list[RolledTerm]
    arithmetic: str
    first_dice: list[Die]  # these stand for a folded roll
    all_dice: str  # what its button unfolds


def _minus(number: int) -> str:
    return str(number).replace("-", "−")


@register.simple_tag(takes_context=True)
def roll_card(context: template.Context, terms: list[RolledTerm], formula: str, total: int) -> Card:
    steps = " ".join(f"{'+' if t.sign > 0 else '−'} {t.working or _minus(t.value)}" for t in terms)
    working = steps.removeprefix("+ ")
    result = plural(total, "success", "successes") if any(term.successes for term in terms) else total
    left = f"{formula}: {working}" if terms[1:] or any(term.working for term in terms) else formula
    dice = [die for term in terms for die in term.dice]
    if context.get("unfolded") or sum(len(term.dice) or 1 for term in terms) <= MOST_DRAWN:
        return Card(terms, f"{left} = {result}".replace("= -", "= −"), [], "")
    arithmetic = f"{clipped(formula, 100)} = {result}"
    return Card([], arithmetic, dice[:DRAWN_WHEN_FOLDED], f"{len(dice):,} dice" if dice[1:] else "of it")


@register.filter
def is_plain(dice: list[Die]) -> bool:
    """Does each die count what it shows?"""
    return not any(die.label or "fate" in die.marks for die in dice)


@register.inclusion_tag("campaigns/dice/fate_die.html")
def fate_die(die: Die) -> dict[str, str]:
    sign, word = FATE_FACES[die.face]
    marks = [mark for mark in die.marks if mark != "fate"]
    return {"sign": sign, "marks": " ".join(marks), "spoken": ", ".join([f"Fate die showing {word}", *marks])}
