"""Fun dice (B18 to B20)."""

from rules import counters
from rules.figures import Figure
from rules.games.black_christmas.lineup import half
from rules.games.black_christmas.pools import Part, part
from rules.games.black_christmas.sheets import MAX_FUN, Being
from rules.games.black_christmas.table import Table


def banked(figure: Figure[Being]) -> int:
    return figure.sheet.counters.get("fun", 0)


def most(figure: Figure[Being]) -> int:
    return min(MAX_FUN, banked(figure))


def affordable(figure: Figure[Being], wanted: int) -> list[Part]:
    return part("Fun", min(wanted, most(figure)), fun=True)


def spend(table: Table, figure: Figure[Being], wanted: int, cause: str) -> None:
    if dice := min(wanted, most(figure)):
        counters.move(table, figure, "fun", -dice, cause)


def earned(figure: Figure[Being], award: int) -> int:
    return half(award) if figure.sheet.is_a("Demon") else award


def bank(table: Table, figure: Figure[Being], dice: int) -> None:
    if dice and "fun" in figure.sheet.counters and not figure.sheet.is_a("Angel"):
        counters.move(table, figure, "fun", dice, "stunt")
