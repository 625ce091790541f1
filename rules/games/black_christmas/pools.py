"""Building pools: where each die comes from (B7 to B15, B24)."""

from dataclasses import dataclass

from rules.figures import Figure
from rules.games.black_christmas.attributes import NAMED
from rules.games.black_christmas.lineup import half
from rules.games.black_christmas.sheets import Being, Gadget, GearUse
from rules.games.black_christmas.table import Table
from rules.model import Model


class Part(Model):
    label: str
    dice: int
    fun: bool = False


def size(parts: list[Part]) -> int:
    """Wounds can empty a pool, but Fun dice join it afterwards."""
    return max(0, sum(p.dice for p in parts if not p.fun)) + sum(p.dice for p in parts if p.fun)


def spelled(parts: list[Part]) -> str:
    text = " ".join(f"{'+' if part.dice > 0 else '−'} {part.label} {abs(part.dice)}" for part in parts)
    return text.removeprefix("+ ") or "no dice"


def part(label: str, dice: int, fun: bool = False) -> list[Part]:
    return [Part(label=label, dice=dice, fun=fun)] if dice else []


@dataclass(frozen=True)
class Usable:
    """A Hobby, Profession or Make within reach, whether its own or a gadget's."""

    id: str
    attribute: str
    name: str
    rating: int

    @property
    def bonus(self) -> int:
        return {"HOB": min(1, self.rating), "PRO": self.rating // 2}.get(self.attribute, 0)


@dataclass(frozen=True)
class Traits:
    """What a figure can put in a pool right now."""

    table: Table
    figure: Figure[Being]

    def gadgets(self) -> list[tuple[Figure[Being], Gadget]]:
        """Those in its hands, each with its maker."""
        makers = [self.figure, *self._lenders()]
        made = [(maker, gadget) for maker in makers for gadget in maker.sheet.gadgets]
        return [(maker, gadget) for maker, gadget in made if self._holder(maker, gadget) == self.figure.id]

    def note_gadgets_rolled(self) -> None:
        """From here on, the dice that they hold now can be moved only by tinkering."""
        for maker in (self.figure, *self._lenders()):
            if maker.sheet.play.in_the_field:
                maker.sheet.fix_gadget_dice()

    def _lenders(self) -> list[Figure[Being]]:
        own = self.figure
        others = [entry for entry in self.table.roster() if entry.id != own.id and own.id in entry.links]
        return [self.table.figure(e.id, Being) for e in others if e.place == own.place == "table"]

    def _holder(self, maker: Figure[Being], gadget: Gadget) -> str:
        holder = self.table.find(Figure, gadget.holder)
        return holder.id if holder and holder.place == "table" else maker.id

    def of(self, *attributes: str) -> list[Part]:
        return [found for name in attributes for found in self._one(name)]

    def _one(self, name: str) -> list[Part]:
        sheet = self.figure.sheet
        if name == "MOV" and sheet.exotic_move:
            parts = part("half MOV", half(sheet.rating(name)))
        else:
            parts = part(name, sheet.rating(name))
        for _, gadget in self.gadgets():
            parts += part(gadget.name or f"{name} gadget", gadget.dice * (gadget.attribute == name))
        parts += part(f"made {name}", dict[str, int](sheet.play.made.items()).get(name, 0))
        if name == "LUK":
            parts += part("luck used", -min(sheet.play.luck_used, size(parts)))
        return parts

    def rolled(self, *attributes: str) -> list[Part]:
        """Attributes rolled for themselves, where a light helps Sense."""
        return self.of(*attributes) + self.gear("sense") * ("SEN" in attributes)

    def gear(self, use: GearUse) -> list[Part]:
        worn = [gear for gear in self.figure.sheet.gear if gear.use == use and gear.in_use]
        return [found for gear in worn for found in part(gear.name or use, gear.dice)]

    def best(self, attribute: str, fallback: str) -> list[Part]:
        """The attribute, or half of the fallback if that is more."""
        return max(self.of(attribute), part(f"half {fallback}", half(size(self.of(fallback)))), key=size)

    def spotting(self) -> list[Part]:
        return self.best("SEN", "MEN") + self.gear("sense")

    def hiding(self) -> list[Part]:
        return self.of("HIDE") or part("free die", 1)

    def wounds(self) -> list[Part]:
        return part("wounds", -self.figure.sheet.wound_penalty)

    def knacks(self) -> list[Usable]:
        own = [Usable(k.id, k.attribute, k.name or k.attribute, k.rating) for k in self.figure.sheet.knacks]
        return own + [
            Usable(f"{maker.id}:{gadget.id}", gadget.attribute, gadget.name or gadget.attribute, gadget.dice)
            for maker, gadget in self.gadgets()
            if gadget.attribute in NAMED
        ]
