"""A formula in plain words."""

from rules.notation.tree import Condition, Dice, Group, Node, Number, Pool, Product, Sum

KEEPS = {
    "kh": "keeping the highest",
    "kl": "keeping the lowest",
    "dh": "dropping the highest",
    "dl": "dropping the lowest",
}
ROUNDINGS = {"floor": "rounded down", "ceil": "rounded up", "round": "rounded to the nearest"}
RANGES = {"=": "", ">=": " or more", "<=": " or less"}


def describe(node: Node) -> str:
    return f"{_unlabelled(node)} ({node.label})" if node.label else _unlabelled(node)


def _unlabelled(node: Node) -> str:
    if isinstance(node, Number):
        return str(node.value)
    if isinstance(node, Sum):
        words = [f"{'plus' if term.sign > 0 else 'minus'} {describe(term.node)}" for term in node.terms]
        joint = ", " if any("," in each for each in words) else " "
        return joint.join(words).removeprefix("plus ")
    if isinstance(node, Product):
        words = [describe(node.first)]
        for operator, by in node.steps:
            divided = f"divided by {describe(by)}, {ROUNDINGS[node.rounding]}"
            words.append(f"times {describe(by)}" if operator == "*" else divided)
        return " ".join(words)
    if isinstance(node, Group):
        return ", ".join([f"({'; '.join(map(describe, node.members))})", *_selection(node)])
    assert isinstance(node, Dice)
    return ", ".join([*_throwing(node), *_selection(node)])


def _faces(condition: Condition) -> str:
    return f"{condition.number}{RANGES[condition.compare]}"


def _throwing(dice: Dice) -> list[str]:
    words = [f"{dice.count} Fate {'die' if dice.count == 1 else 'dice'}" if dice.fate else dice.name]
    if dice.rerolls:
        how_often = "once" if dice.rerolls_once else "every time"
        words.append(f"rerolling {' or '.join(map(_faces, dice.rerolls))} {how_often}")
    if explosion := dice.explosion:
        verb = "compounding" if explosion.compounds else "exploding"
        words.append(f"{verb}{' once' if explosion.once else ''} on {_faces(explosion.on)}")
        if explosion.penetrates:
            words.append("each extra die less 1")
    if dice.least is not None:
        words.append(f"each at least {dice.least}")
    if dice.most is not None:
        words.append(f"each at most {dice.most}")
    return words


def _selection(pool: Pool) -> list[str]:
    words = [KEEPS[keep.how] if keep.count == 1 else f"{KEEPS[keep.how]} {keep.count}" for keep in pool.keeps]
    if pool.success and isinstance(pool, Group) and not pool.by_die and pool.size == 1:
        words.append(f"a success if the total is {_faces(pool.success)}")
    elif pool.success:
        words.append(f"counting each {_faces(pool.success)} as a success")
    if pool.failure:
        words.append(f"less one for each {_faces(pool.failure)}")
    return words
