"""What a dossier costs, at the Lead Narrator's prices (V2, V4)."""

from collections.abc import Iterator
from typing import Protocol

from rules.games.valiant.powers import Power
from rules.games.valiant.switches import Switches
from rules.games.valiant.terms import STATS, Level, Rank, Stat
from rules.sheet import Budget, Review
from rules.words import listed, plural


class Build(Protocol):
    """What the prices read of a dossier."""

    level: Level
    armor: int
    health: int
    powers: list[Power]
    advances: int

    @property
    def rank(self) -> Rank: ...
    @property
    def action(self) -> int: ...
    @property
    def regeneration(self) -> int: ...
    def stat(self, stat: Stat) -> int: ...


def power_price(power: Power, prices: Switches) -> int:
    of_type = getattr(prices, f"price_{power.type.replace('-', '_')}")
    of_type *= power.bonus if power.type == "add" else 1
    return (
        getattr(prices, f"price_power_d{power.die}")
        + of_type
        + prices.price_regeneration * power.regeneration
    )


def _stat_steps(sheet: Build, prices: Switches) -> list[int]:
    """How far each stat is above its free die, with the free dice placed where they save most."""
    stats = sorted(sheet.stat(stat) for stat in STATS)
    return [(sides - free) // 2 for sides, free in zip(stats, prices.free_stats, strict=True)]


def bill(sheet: Build, prices: Switches) -> list[tuple[str, int]]:
    lines = [
        ("Action", (sheet.action - sheet.rank.action) // 2 * prices.price_action_step),
        ("Stats", sum(max(0, steps) for steps in _stat_steps(sheet, prices)) * prices.price_stat_step),
        *((power.label, power_price(power, prices)) for power in sheet.powers),
        ("Armor", (max(0, sheet.armor - prices.free_armor) + 1) // 2 * prices.price_armor),
        ("Health", max(0, sheet.health - prices.free_health) * prices.price_health),
    ]
    return [(label, price) for label, price in lines if price]


def cost(sheet: Build, prices: Switches) -> int:
    return sum(price for _, price in bill(sheet, prices))


def review(sheet: Build, switches: Switches) -> Review:
    points = Budget("Points", cost(sheet, switches), sheet.rank.points + sheet.advances)
    return Review([points], list(_problems(sheet, switches, points)), list(_hints(sheet, switches, points)))


def over_the_cap(sheet: Build, switches: Switches) -> bool:
    return switches.cap_regeneration and sheet.regeneration > sheet.rank.regeneration


def _problems(sheet: Build, switches: Switches, points: Budget) -> Iterator[str]:
    if points.spent > points.total:
        yield f"{points.spent} points are spent, and this {sheet.level} hero has {points.total}."
    if over_the_cap(sheet, switches):
        yield f"Regeneration is {sheet.regeneration}; {sheet.level} level allows {sheet.rank.regeneration}."


def _hints(sheet: Build, switches: Switches, points: Budget) -> Iterator[str]:
    if points.spent < points.total:
        yield f"{plural(points.total - points.spent, 'point')} left to spend."
    if min(_stat_steps(sheet, switches)) < 0:
        free = listed(f"a d{sides}" for sides in switches.free_stats)
        yield f"The stats get {free} free, and a lower die earns nothing back."
    if not all(power.name.strip() for power in sheet.powers):
        yield "Name each power."
