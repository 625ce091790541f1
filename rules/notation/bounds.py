"""Checks before a roll is thrown: that it ends, never divides by zero, and stays within the limits."""

from rules.notation.limits import MAX_DICE, MAX_EXPECTED, MAX_THROWN, MAX_TOTAL
from rules.notation.rolling import Result, divided, settle
from rules.notation.source import Unreadable
from rules.notation.tree import Dice, Group, Node, Number, Pool, Product, Sum


def check(total: Sum) -> None:
    dice = total.all_dice()
    if not dice:
        raise Unreadable("A roll needs at least one die, such as d6.")
    if sum(each.count for each in dice) > MAX_DICE:
        raise Unreadable(f"A roll may have at most {MAX_DICE:,} dice.")
    if sum(map(_expected_throws, dice)) > MAX_EXPECTED:
        raise Unreadable(f"With its rerolls and explosions a roll may average at most {MAX_EXPECTED:,} dice.")
    extremes(total)


def _covered(ranges: list[range]) -> int:
    """How many values are in any of them."""
    count, reached = 0, -MAX_TOTAL
    for each in sorted(filter(None, ranges), key=lambda each: each.start):
        count += max(0, each.stop - max(each.start, reached))
        reached = max(reached, each.stop)
    return count


def _expected_throws(dice: Dice) -> float:
    rerolled = [each.within(dice.low, dice.high) for each in dice.rerolls]
    standing = dice.sides if dice.rerolls_once else dice.sides - _covered(rerolled)
    if not standing:
        raise Unreadable(f"{dice.spelling()} would reroll for ever.")
    throws = 1 + _covered(rerolled) / dice.sides if dice.rerolls_once else dice.sides / standing
    if not dice.explosion:
        return dice.count * throws
    if dice.explosion.once:
        return dice.count * throws * 2
    exploding = dice.explosion.on.within(dice.low, dice.high)
    ending = dice.sides - _covered([exploding] if dice.rerolls_once else [exploding, *rerolled])
    if not ending:
        raise Unreadable(f"{dice.spelling()} would explode for ever.")
    return dice.count * throws * standing / ending


def extremes(node: Node) -> tuple[int, int]:
    """No result lies outside these two. Without dice they are the result itself."""
    if isinstance(node, Number):
        low = high = node.value
    elif isinstance(node, Sum):
        ends = [sorted(term.sign * end for end in extremes(term.node)) for term in node.terms]
        low, high = sum(each[0] for each in ends), sum(each[1] for each in ends)
    elif isinstance(node, Product):
        low, high = _of_product(node)
    else:
        assert isinstance(node, Pool)
        low, high = _of_pool(node)
    return _within_limit(low, high)


def _within_limit(low: int, high: int) -> tuple[int, int]:
    if max(-low, high) > MAX_TOTAL:
        raise Unreadable(f"A roll may come to at most {MAX_TOTAL:,}.")
    return low, high


def _of_product(product: Product) -> tuple[int, int]:
    low, high = extremes(product.first)
    for operator, node in product.steps:
        by = extremes(node)
        if operator == "*":
            corners = [a * b for a in (low, high) for b in by]
        elif by == (0, 0):
            raise Unreadable("That is a division by zero.")
        elif by[0] <= 0 <= by[1]:
            raise Unreadable(f"That could be a division by zero, by {node.spelling()}.")
        else:
            corners = [divided(a, b, product.rounding) for a in (low, high) for b in by]
        low, high = _within_limit(min(corners), max(corners))
    return low, high


def _of_one_die(dice: Dice) -> tuple[int, int]:
    """With all the dice that it may explode into."""
    low, high = dice.low, dice.high
    if dice.explosion:
        low, high = (low if low > 0 else (low - 1) * MAX_THROWN), high * MAX_THROWN
    if dice.least is not None:
        low, high = max(low, dice.least), max(high, dice.least * (MAX_THROWN if dice.explosion else 1))
    if dice.most is not None:
        low = min(low, dice.most)
    return low, high


def _of_pool(pool: Pool) -> tuple[int, int]:
    if isinstance(pool, Group) and not pool.by_die:
        ends, may_grow = [extremes(member) for member in pool.members], False
    else:
        ends = [end for dice in pool.all_dice() for end in [_of_one_die(dice)] * dice.count]
        may_grow = any(dice.explosion or (dice.keeps and dice is not pool) for dice in pool.all_dice())
    kept = len(ends)
    for keep in pool.keeps:
        kept = keep.count if keep.how[0] == "k" else kept - keep.count
    if not pool.all_dice():
        return _without_dice(pool, [low for low, _ in ends])
    if pool.success:
        most = MAX_THROWN if may_grow else kept
        return (-most if pool.failure else 0), most
    lows, highs = sorted(low for low, _ in ends), sorted((high for _, high in ends), reverse=True)
    if may_grow and pool.keeps:
        return min(0, sum(low for low in lows if low < 0)), sum(highs)
    return sum(lows[:kept]), sum(highs[:kept])


def _without_dice(pool: Pool, values: list[int]) -> tuple[int, int]:
    value = settle(pool, [Result(value, [], "") for value in values])
    return value, value
