"""Throwing a formula's dice and working out what they come to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from rules.dice import Die
from rules.errors import Illegal
from rules.notation.limits import MAX_THROWN
from rules.notation.tree import Dice, Group, Node, Number, Pool, Product, Rounding, Sum

Throw = Callable[[Sequence[int]], list[int]]


@dataclass
class Result:
    value: int
    dice: list[Die]
    working: str  # the arithmetic, with each handful of dice as its value
    kept: bool = True


def divided(number: int, by: int, rounding: Rounding) -> int:
    if rounding == "ceil":
        return -(-number // by)
    return (2 * number + by) // (2 * by) if rounding == "round" else number // by


def _mark(result: Result, mark: str) -> None:
    for die in result.dice:
        if "removed" not in die.marks and mark not in die.marks:
            die.marks.append(mark)


def settle(pool: Pool, results: list[Result]) -> int:
    """Keep and drop, then add up or count what is left. The dice are marked to show it."""
    for keep in pool.keeps:
        standing = (result for result in results if result.kept)
        ranked = sorted(standing, key=lambda result: result.value, reverse=keep.how[1] == "h")
        for result in ranked[keep.count :] if keep.how[0] == "k" else ranked[: keep.count]:
            result.kept = False
            _mark(result, "removed")
    kept = [result for result in results if result.kept]
    if not pool.success:
        return sum(result.value for result in kept)
    count = 0
    for result in kept:
        if pool.success.holds(result.value):
            count += 1
            _mark(result, "success")
        if pool.failure and pool.failure.holds(result.value):
            count -= 1
            _mark(result, "failure")
    return count


class Roller:
    """One roll. Dice are asked for from left to right: a term's own, its rerolls, then its explosions."""

    def __init__(self, throw: Throw) -> None:
        self.throw = throw
        self.thrown = 0

    def roll(self, node: Node) -> Result:
        if isinstance(node, Number):
            return Result(node.value, [], str(node.value))
        if isinstance(node, Sum):
            return self._sum(node)
        if isinstance(node, Product):
            return self._product(node)
        if isinstance(node, Group):
            return self._group(node)
        assert isinstance(node, Dice)
        results = self._each_die(node)
        value = settle(node, results)
        return Result(value, _dice_of(results), _shown(value))

    def _sum(self, node: Sum) -> Result:
        results = [self.roll(term.node) for term in node.terms]
        signed = list(zip((term.sign for term in node.terms), results, strict=True))
        working = " ".join(f"{'+' if sign > 0 else '−'} {result.working}" for sign, result in signed)
        value = sum(sign * result.value for sign, result in signed)
        return Result(value, _dice_of(results), working.removeprefix("+ "))

    def _product(self, node: Product) -> Result:
        result = self.roll(node.first)
        for operator, factor in node.steps:
            by = self.roll(factor)
            if operator == "*":
                value, sign = result.value * by.value, "×"
            else:
                value, sign = divided(result.value, by.value, node.rounding), "÷"
            result = Result(value, result.dice + by.dice, f"{result.working} {sign} {by.working}")
        return result

    def _group(self, node: Group) -> Result:
        if node.by_die:
            results = []
            for dice in node.all_dice():
                own = self._each_die(dice)
                settle(dice, own)
                results += own
        else:
            results = [self.roll(member) for member in node.members]
        value = settle(node, results)
        kept = [result.working for result in results if result.kept]
        working = _shown(value) if node.success or len(kept) > 10 else " + ".join(kept)
        return Result(value, _dice_of(results), f"({working})" if " " in working else working)

    def _each_die(self, dice: Dice) -> list[Result]:
        """One result for each die that can be kept or counted. A compounded die is one."""
        results = newest = self._throw(dice, dice.count)
        explosion = dice.explosion
        sources = [each for each in newest if explosion and explosion.on.holds(each.value)]
        while explosion and sources:
            newest = self._throw(dice, len(sources), "extra")
            again = []
            for source, result in zip(sources, newest, strict=True):
                explodes = explosion.on.holds(result.value) and not explosion.once
                if explosion.penetrates:
                    _count_as(result, result.value - 1)
                if explosion.compounds:
                    source.value += result.value
                    source.dice += result.dice
                else:
                    results.append(result)
                if explodes:
                    again.append(source)
            sources = again
        for result in results:
            if dice.least is not None and result.value < dice.least:
                _count_as(result, dice.least)
            if dice.most is not None and result.value > dice.most:
                _count_as(result, dice.most)
        if dice.order:
            results.sort(key=lambda result: result.value, reverse=dice.order == "sd")
        return [replace(result, working=_shown(result.value)) for result in results]

    def _throw(self, dice: Dice, count: int, *marks: str) -> list[Result]:
        """That many dice, with their rerolls."""
        results = waiting = [Result(0, [], "") for _ in range(count)]
        marked = [*marks, "fate"] if dice.fate else list(marks)
        while waiting:
            self.thrown += len(waiting)
            if self.thrown > MAX_THROWN:
                raise Illegal(f"The rerolls and explosions went past {MAX_THROWN:,} dice, so nothing counts.")
            for result, face in zip(waiting, self.throw([dice.sides] * len(waiting)), strict=True):
                if result.dice:
                    result.dice[-1].marks += ["removed", "rerolled"]
                result.dice.append(Die(sides=dice.sides, face=face, marks=marked))
                result.value = face - 2 if dice.fate else face
            if dice.rerolls_once and len(waiting[0].dice) > 1:
                break
            waiting = [each for each in waiting if any(on.holds(each.value) for on in dice.rerolls)]
        return results


def _count_as(result: Result, value: int) -> None:
    result.value = value
    result.dice[-1].label = f"counts as {value}"


def _dice_of(results: list[Result]) -> list[Die]:
    return [die for result in results for die in result.dice]


def _shown(value: int) -> str:
    return str(value) if value >= 0 else f"(−{-value})"
