"""Firing a trigger: its cost, then its effect (F5)."""

from dataclasses import dataclass
from typing import Any

from rules.choices import Ask, Option
from rules.dice import STEPS
from rules.errors import Malformed
from rules.figures import Figure
from rules.games.firefly import cards, points
from rules.games.firefly.parts import Shift, Trigger
from rules.games.firefly.sheets import Distinguished, Ship
from rules.games.firefly.table import Table
from rules.model import Json
from rules.words import clipped, folded

MAX_HERO_DICE = 20


@dataclass
class Firing:
    """A trigger in the hands of `figure`. `holder` has it on its sheet: the figure, or the ship."""

    table: Table
    figure: Figure[Any]
    holder: Figure[Any]
    place: str
    trigger: Trigger

    @property
    def key(self) -> str:
        return self.place if self.holder is self.figure else f"{self.holder.id}:{self.place}"

    @property
    def _mark(self) -> str:
        return f"{self.holder.id}:{self.place}"

    @property
    def _cause(self) -> str:
        return self.trigger.title if self.holder.sheet_audience.public else "a trigger"

    def _bearers(self) -> list[Figure[Any]]:
        """The sheets whose traits it can reach."""
        ships = self.table.figures(Ship) if points.is_crew(self.figure) else []
        return [self.holder, self.figure, *ships]

    def _trait(self, name: str) -> tuple[Figure[Any], str] | None:
        named = ((bearer, trait) for bearer in self._bearers() for trait in bearer.sheet.trait_names())
        return next((found for found in named if folded(found[1]) == folded(name)), None)

    def _easable(self) -> list[cards.Card]:
        ours = points.is_crew(self.figure)
        return [c for c in cards.in_play(self.table, "complication") if cards.is_crews(self.table, c) == ours]

    def barred(self) -> str:
        """Why it cannot be fired now, or ""."""
        trigger = self.trigger
        named = [trigger.cost_on] * (trigger.cost == "step back")
        named += [trigger.effect_on] * (trigger.effect in ("step up", "double"))
        if unknown := [name for name in named if name and not self._trait(name)]:
            return f"{self.figure.name} has no trait called {unknown[0]}."
        if any(s.trigger == self._mark for bearer in self._bearers() for s in bearer.sheet.play.shifts):
            return f"{trigger.title} is in effect already."
        if trigger.cost == "step back" and trigger.cost_on and self._is_used_up(trigger.cost_on):
            return f"{trigger.cost_on} cannot step back any further."
        if trigger.effect == "ease" and not self._easable():
            return "There is no Complication to step back."
        if trigger.effect == "hero die" and not points.is_crew(self.figure):
            return "Only the crew have Hero dice."
        if trigger.effect == "hero die" and len(points.hero_sizes(self.figure)) >= MAX_HERO_DICE:
            return f"{self.figure.name} holds {MAX_HERO_DICE} Hero dice already."
        return points.lack(self.table, self.figure) if trigger.cost == "plot point" else ""

    def _is_used_up(self, name: str) -> bool:
        found = self._trait(name)
        assert found
        sheet, trait = found[0].sheet, found[1]
        return not sheet.dice(trait, sheet.ratings().get(trait, STEPS[-1]))

    def asks(self) -> list[Ask]:
        """What the trigger leaves to be said when it is fired."""
        trigger, asks = self.trigger, []
        names = dict.fromkeys(name for bearer in self._bearers() for name in bearer.sheet.trait_names())
        if trigger.cost == "plot point":
            asks += points.asks(self.table, self.figure)
        elif trigger.cost == "step back" and not trigger.cost_on:
            left = [Option(name, name) for name in names if not self._is_used_up(name)]
            asks.append(Ask("cost_on", "Trait to step back", "one", left))
        elif trigger.cost == "complication" and not trigger.cost_on:
            asks.append(Ask("cost_on", "Complication to take or step up"))
        if trigger.effect in ("step up", "double") and not trigger.effect_on:
            asks.append(Ask("effect_on", f"Trait to {trigger.effect}", "one", [Option(n, n) for n in names]))
        elif trigger.effect == "asset" and not trigger.effect_on:
            asks.append(Ask("effect_on", "Name of the Asset"))
        elif trigger.effect == "ease":
            options = cards.options(self.table, self._easable())
            only = options[0].value if len(options) == 1 else None
            asks.append(Ask("effect_on", "Complication to step back", "one", options, default=only))
        return asks

    def fire(self, values: Json) -> None:
        """Pay and apply it, given the checked values of `asks`. A reroll is left to the caller."""
        trigger = self.trigger
        line = f"{self.figure.name} fires “{trigger.title}”. {trigger.mechanics or trigger.when}"
        self.table.log(line.strip(), self.holder.sheet_audience)
        self._pay(values.get("cost_on", trigger.cost_on), values.get("pay"))
        self._apply(values.get("effect_on", trigger.effect_on))

    def _pay(self, target: str, way: str | None) -> None:
        table, cost = self.table, self.trigger.cost
        if cost == "plot point":
            points.pay(table, self.figure, way, self._cause)
        elif cost == "step back":
            self._shift(target, -1)
        elif cost == "complication":
            own = [c for c in table.all(cards.Card) if (c.sort, c.owner) == ("complication", self.holder.id)]
            if same := [card for card in own if folded(card.name) == folded(clipped(target))]:
                cards.step(table, same[0], 1, self._cause)
            else:
                cards.add(table, "complication", target, 6, self.holder.id, "episode", self._cause)

    def _apply(self, target: str) -> None:
        table, trigger = self.table, self.trigger
        if trigger.effect in ("step up", "double"):
            self._shift(target, int(trigger.effect == "step up"))
        elif trigger.effect == "plot point":
            points.earn(table, self.figure, self._cause)
        elif trigger.effect == "ease":
            cards.step(table, cards.find(table, target), -1, self._cause)
        elif trigger.effect == "hero die":
            points.gain_hero_die(table, self.figure, trigger.die, self._cause)
        elif trigger.effect == "asset":
            # GMCs cannot use Assets, so what they create is a Scene Trait.
            sort: cards.Sort = "asset" if points.is_crew(self.figure) else "scene"
            lasts: cards.Lasts = "episode" if trigger.lasts == "episode" else "scene"
            cards.add(table, sort, target, trigger.die, self.holder.id, lasts, self._cause)

    def _shift(self, name: str, steps: int) -> None:
        found = self._trait(name)
        if found is None:
            raise Malformed(f"{self.figure.name} has no trait called {name}.", "values")
        id, lasts = self.table.new_id(), self.trigger.lasts
        found[0].sheet.play.shifts.append(
            Shift(id=id, trait=found[1], steps=steps, lasts=lasts, trigger=self._mark)
        )


def within_reach(table: Table, figure: Figure[Any] | None) -> list[Firing]:
    """A figure's own unlocked triggers and, for the crew, the ship's."""
    if figure is None or not isinstance(figure.sheet, Distinguished):
        return []
    holders = [figure, *(table.figures(Ship) if points.is_crew(figure) else ())]
    return [Firing(table, figure, h, place, t) for h in holders for place, t in h.sheet.triggers().items()]
