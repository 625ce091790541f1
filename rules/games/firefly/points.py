"""Paying and earning Plot Points, callbacks (F21) and Hero dice. Whoever is not crew uses the bank."""

from typing import Any

from rules import counters
from rules.choices import Ask, Option
from rules.errors import Illegal
from rules.figures import Figure
from rules.games.firefly.parts import Act, HeroDie
from rules.games.firefly.sheets import Crew
from rules.games.firefly.table import Table
from rules.sheet import Counter

BANK = Counter("bank", "Plot Points in the bank", one="Plot Point in the bank", icon="star", purse=True)
POINT = "pp"  # as a way to pay; the others are the ids of Acts

Payer = Figure[Any] | None


def is_crew(figure: Payer) -> bool:
    return figure is not None and isinstance(figure.sheet, Crew)


def _purse(payer: Payer) -> tuple[Payer, str]:
    return (payer, "pp") if is_crew(payer) else (None, BANK.key)


def _callbacks(payer: Payer) -> list[Act]:
    return payer.sheet.callbacks() if payer and is_crew(payer) else []


def held(table: Table, payer: Payer) -> int:
    return counters.value(table, *_purse(payer))


def funds(table: Table, payer: Payer) -> int:
    return held(table, payer) + len(_callbacks(payer))


def lack(table: Table, payer: Payer) -> str:
    """Why they can pay neither a Plot Point nor a callback, or ""."""
    return "" if _callbacks(payer) else counters.lack(table, *_purse(payer))


def ways(table: Table, payer: Payer) -> list[Option]:
    """How they could pay, or nothing if there is no Act to call back and so nothing to decide."""
    acts = [Option(act.id, f"Callback: {act.name}") for act in _callbacks(payer)]
    return [Option(POINT, "1 Plot Point")] * bool(acts and held(table, payer)) + acts


def asks(table: Table, payer: Payer) -> list[Ask]:
    options = ways(table, payer)
    return [Ask("pay", "Pay with", "one", options, default=options[0].value)] if options else []


def pay(table: Table, payer: Payer, way: str | None, cause: str) -> None:
    if way in (None, "", POINT):
        counters.move(table, *_purse(payer), -1, cause)
        return
    act = next((act for act in _callbacks(payer) if act.id == way), None)
    if act is None or payer is None:
        raise Illegal("That Act cannot be called back: it is spent, or was used this Episode.", "pay")
    payer.sheet.play.called_back[act.id] = True
    table.log(f"{payer.name} calls back to “{act.name}” in place of a Plot Point ({cause}).")


def earn(table: Table, earner: Payer, cause: str, change: int = 1) -> None:
    counters.set_to(table, *_purse(earner), held(table, earner) + change, cause)


def gain_hero_die(table: Table, figure: Figure[Any], sides: Any, cause: str) -> None:
    figure.sheet.play.hero_dice.append(HeroDie(id=table.new_id(), die=sides))
    table.log(f"{figure.name} gains a d{sides} Hero die ({cause}).", figure.audience)


def hero_sizes(figure: Payer) -> list[int]:
    return figure.sheet.purse_dice() if figure else []


def drop_hero_die(figure: Figure[Any], sides: int) -> None:
    dice = figure.sheet.play.hero_dice
    if sides not in hero_sizes(figure):
        raise Illegal(f"{figure.name} has no d{sides} Hero die.", "die")
    dice.remove(next(hero for hero in dice if hero.die == sides))
