"""Spending Event Points, at the prices of creation (V4)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rules import counters, paths
from rules.commands import PLAYERS
from rules.dice import stepped
from rules.errors import Illegal, Malformed, Stale
from rules.games.valiant import building
from rules.games.valiant.powers import MAX_X, Power
from rules.games.valiant.sheets import MAX_PIPS, MAX_POWERS, Dossier
from rules.games.valiant.switches import Switches
from rules.games.valiant.table import Table
from rules.games.valiant.terms import POWER_TYPES, STATS
from rules.model import Id, Line, Short
from rules.repeats import NamesState
from rules.sheet import MAX_COUNT

NEW_POWER = "new-power"

Step = tuple[str, str, Any]  # a label, a path, and the value to put there


@dataclass(frozen=True)
class Advance:
    key: str
    label: str
    price: int
    sheet: Dossier  # as it would be afterwards


def _steps(sheet: Dossier) -> Iterator[Step]:
    if sheet.action < 12:
        yield f"Action to d{stepped(sheet.action, 1)}", "action_steps", sheet.action_steps + 1
    for stat in STATS:
        if sheet.stat(stat) < 12:
            yield f"{stat} to d{stepped(sheet.stat(stat), 1)}", stat.lower(), stepped(sheet.stat(stat), 1)
    if sheet.armor + 2 <= MAX_PIPS:
        yield f"Armor to {sheet.armor + 2}", "armor", sheet.armor + 2
    if sheet.health < MAX_PIPS:
        yield f"Health to {sheet.health + 1}", "health", sheet.health + 1
    for power in sheet.powers:
        yield from _power_steps(power, f"powers.{power.id}")


def _power_steps(power: Power, path: str) -> Iterator[Step]:
    if power.die < 12:
        yield f"{power.label} to d{stepped(power.die, 1)}", f"{path}.die", stepped(power.die, 1)
    if power.type == "add" and power.bonus < MAX_X:
        yield f"{power.label} to Add +{power.bonus + 1}", f"{path}.bonus", power.bonus + 1
    for type, label in POWER_TYPES.items():
        if type not in (power.type, "replace"):
            yield f"{power.label} becomes {label}", f"{path}.type", type
    if power.regeneration < MAX_X:
        more = power.regeneration + 1
        yield f"{power.label} gets Regeneration {more}", f"{path}.regeneration", more


def on_offer(sheet: Dossier, prices: Switches) -> list[Advance]:
    """Each costs what it adds to the dossier's bill. Nothing is sold back."""
    now, offers = building.cost(sheet, prices), []
    for label, path, value in _steps(sheet):
        data = sheet.dump()
        paths.put(data, path.split("."), value)
        after = Dossier.model_validate(data)
        capped = after.regeneration > sheet.regeneration and building.over_the_cap(after, prices)
        if (price := building.cost(after, prices) - now) >= 0 and not capped:
            offers.append(Advance(f"{path}={value}", label, price, after))
    return offers


def new_power_price(sheet: Dossier, prices: Switches) -> int | None:
    """None when there is no room for one."""
    return building.power_price(Power(id="new", die=4), prices) if len(sheet.powers) < MAX_POWERS else None


class Buy(NamesState, name="valiant.advance", who=PLAYERS):
    """Spend Event Points on one step, such as `mental=10` or `powers.ID.die=8`, or on a `new-power` at d4.

    `seen` is how many powers the dossier has. The other advances name their step anyway.
    """

    figure: Id
    advance: Line
    name: Short = ""  # of a new power

    def state(self, table: Table) -> int:
        return len(table.mine(self.figure, Dossier).sheet.powers)

    def run(self, table: Table) -> None:
        hero = table.mine(self.figure, Dossier)
        advance = self._advance(table, hero.sheet)
        hero.sheet = advance.sheet
        hero.sheet.advances = min(MAX_COUNT, hero.sheet.advances + advance.price)
        table.log(f"{hero.name} advances: {advance.label}.", hero.sheet_audience)
        counters.move(table, hero, "ep", -advance.price, advance.label)

    def _advance(self, table: Table, sheet: Dossier) -> Advance:
        if self.advance != NEW_POWER:
            for advance in on_offer(sheet, table.switches):
                if advance.key == self.advance:
                    return advance
            raise Stale("That advance is not on offer to this dossier.", "advance")
        price, name = new_power_price(sheet, table.switches), self.name.strip()
        if price is None:
            raise Illegal(f"A dossier holds at most {MAX_POWERS} powers.")
        if not name:
            raise Malformed("Give the new power a name.", "name")
        powers = [*sheet.powers, Power(id=table.new_id(), name=name, die=4)]
        return Advance(NEW_POWER, f"{name} at d4", price, sheet.model_copy(update={"powers": powers}))
