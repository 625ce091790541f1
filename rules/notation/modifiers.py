"""What `kh3`, `r1`, `!`, `min2`, `>=7`, `f1` and `s` do to the dice or brackets before them."""

import re
from collections.abc import Callable

from rules.notation.limits import MAX_DICE, MAX_NUMBER
from rules.notation.source import Span, Unreadable, number
from rules.notation.tree import Condition, Dice, Explosion, Group, Keep, Node, Pool

PARTS = re.compile(r"(?P<name>[a-z!]*)\s*(?P<compare>[<>=≥≤]*)\s*(?P<number>-?[0-9]+)?", re.I)
COMPARES = {"": "=", "==": "=", "=>": ">=", "≥": ">=", "=<": "<=", "≤": "<="}


class Modifier:
    """One token, such as `ro<=2`, in its parts."""

    def __init__(self, span: Span) -> None:
        parts = PARTS.fullmatch(span.scanned)
        assert parts, "the grammar lets nothing else through"
        self.span = span
        self.name = parts["name"].lower()
        self.compare = parts["compare"]
        self.number: int | None = None
        if parts["number"]:
            self.number = number(parts["number"], MAX_NUMBER, "A number in a roll may be at most {}.")

    def condition(self, bare: str = "=", default: int = 1) -> Condition:
        """`bare` is the comparison that a number alone stands for."""
        if self.number is None:
            return Condition("=", default)
        if self.compare in ("<", ">"):
            beyond = self.number + (1 if self.compare == ">" else -1)
            raise self.span.refusal(
                f"tabletops disagree on whether {self.compare}{self.number} counts the {self.number} itself",
                *(self.span.replaced(f"{self.name}{self.compare}={each}") for each in (self.number, beyond)),
            )
        compare = self.compare or bare
        return Condition(COMPARES.get(compare, compare), self.number)

    def low_faces(self, dice: Node) -> Condition:
        """After a space, some bots read `r2` and `f2` as 2 or less."""
        if self.span.follows_space and not self.compare and (self.number or 0) > 1:
            raise self.span.refusal(
                f"tabletops disagree on whether it means a {self.number}, or {self.number} and less",
                *(self.span.attached(f"{self.name}{each}{self.number}") for each in ("", "<=")),
                self.span.as_comment(),
            )
        return self.condition(default=dice.low if isinstance(dice, Dice) else 1)

    def twice(self) -> Unreadable:
        return self.span.refusal("those dice have such a modifier already", self.span.attached(""))


def read_keep(modifier: Modifier) -> Keep:
    how = {"k": "kh", "d": "dl"}.get(modifier.name, modifier.name)
    count = "1" if modifier.number is None else str(modifier.number)
    return Keep(how, number(count, MAX_DICE, "At most {} dice can be kept or dropped."))


def add_keep(pool: Pool, keep: Keep, *rewrites: str) -> None:
    if (pool.keeps and {keep.how, *(each.how for each in pool.keeps)} != {"dh", "dl"}) or len(pool.keeps) > 1:
        raise Unreadable(f"{pool.spelling()} already keeps or drops dice; use only one of kh, kl, dh and dl.")
    if isinstance(pool, Group) and len(pool.members) == 1:
        if not pool.members[0].only_adds_dice or (pool.success and not pool.by_die):
            raise Unreadable(
                f"{keep} chooses among dice, or among rolls with commas between them: {{d8, d6+1}}."
            )
        pool.by_die = True
    left = pool.size - sum(each.count for each in pool.keeps)
    verb, most = ("keep", left) if keep.how[0] == "k" else ("drop", left - 1)
    if keep.count > most or (verb == "keep" and not keep.count):
        raise Unreadable(f"{pool.spelling()} cannot {verb} {keep.count} of its dice.", *rewrites)
    pool.keeps.append(keep)


def add_success(pool: Pool, modifier: Modifier) -> None:
    if pool.success:
        raise modifier.twice()
    pool.success = modifier.condition(bare=">=")


def add_failure(pool: Pool, modifier: Modifier) -> None:
    if pool.failure:
        raise modifier.twice()
    if not pool.success:
        why = "f takes failures from counted successes, as in 5d10>=7f1"
        raise modifier.span.refusal(why, modifier.span.as_comment())
    pool.failure = modifier.low_faces(pool)


def _reroll(dice: Dice, modifier: Modifier) -> None:
    once = modifier.name == "ro"
    if dice.rerolls and dice.rerolls_once != once:
        raise modifier.span.refusal("use r or ro on the same dice, not both")
    condition = modifier.condition(bare="<=") if modifier.name == "ir" else modifier.low_faces(dice)
    if condition in dice.rerolls or len(dice.rerolls) == 10:
        raise modifier.twice()
    dice.rerolls.append(condition)
    dice.rerolls_once = once


def _explode(dice: Dice, modifier: Modifier) -> None:
    if dice.explosion:
        raise modifier.twice()
    name = modifier.name
    on = modifier.condition(bare=">=" if name == "ie" else "=", default=dice.high)
    if not on.within(dice.low, dice.high):
        raise modifier.span.refusal(f"no face of {dice.name} would explode", modifier.span.attached("!"))
    dice.explosion = Explosion(on, compounds="!!" in name, penetrates="p" in name, once="o" in name)


def _bound(dice: Dice, modifier: Modifier) -> None:
    which = "least" if modifier.name.startswith("mi") else "most"
    if getattr(dice, which) is not None:
        raise modifier.twice()
    span, bound = modifier.span, modifier.number or 0
    if dice.count > 1 and not span.scanned.isalnum():
        why = "it could limit each die, or the total"
        total = f"{'max' if which == 'least' else 'min'}({span.before.strip()}, {bound}){span.after}"
        raise span.refusal(why, span.attached(f"{modifier.name[:3]}{bound}"), total)
    setattr(dice, which, bound)
    if dice.least is not None and dice.most is not None and dice.least > dice.most:
        raise span.refusal("the minimum is above the maximum")


def _sort(dice: Dice, modifier: Modifier) -> None:
    dice.order = "sd" if modifier.name == "sd" else "sa"


# By the grammar's name for the token.
FOR_DICE: dict[str, Callable[[Dice, Modifier], None]] = {
    "REROLL": _reroll,
    "EXPLODE": _explode,
    "BOUND": _bound,
    "SORT": _sort,
    "FAILURE": add_failure,
}
