"""Firefly's part of a prepared scene, and the traits that a GM deals from their notes (F20)."""

import re
from typing import Annotated, Self

from pydantic import AfterValidator, Field

from rules.game import SceneSetup
from rules.games.firefly import cards
from rules.games.firefly.cards import MAX_CARDS, Card, Sort
from rules.games.firefly.dealing import Deal
from rules.games.firefly.table import Table
from rules.model import Json
from rules.words import clipped, folded

TRAIT = re.compile(r"(\S.{0,59}?)\s+\(?d(4|6|8|10|12)\)?", re.IGNORECASE)
LINK_SORTS: dict[str, Sort] = {"asset": "asset", "complication": "complication", "location": "location"}


def _traits(text: str) -> list[tuple[str, int]]:
    found = []
    for line in filter(None, map(str.strip, text.splitlines())):
        match = TRAIT.fullmatch(line)
        if match is None:
            raise ValueError(f"write “{clipped(line, 30)}” as one name and its die, such as Crowded Docks d8")
        found.append((match[1], int(match[2])))
    return found


def _checked(text: str) -> str:
    _traits(text)
    return text


TraitLines = Annotated[str, Field(max_length=70 * MAX_CARDS), AfterValidator(_checked)]
ONE_A_LINE = "One on each line, such as Crowded Docks d8."


class SceneTraits(SceneSetup):
    scene_traits: TraitLines = Field("", title="Scene Traits", description=ONE_A_LINE)
    location_traits: TraitLines = Field("", title="Location Traits", description=ONE_A_LINE)

    @classmethod
    def of(cls, table: Table) -> Self:
        def lines(sort: Sort) -> str:
            names = [(" ".join(card.name.split()), card.die) for card in table.all(Card) if card.sort == sort]
            return "\n".join(f"{name} d{die}" for name, die in names if name)

        return cls(scene_traits=lines("scene"), location_traits=lines("location"))

    def _all(self) -> list[tuple[Sort, str, int]]:
        texts: dict[Sort, str] = {"scene": self.scene_traits, "location": self.location_traits}
        return [(sort, name, die) for sort, text in texts.items() for name, die in _traits(text)]

    def set_out(self, table: Table) -> None:
        lasting = {(card.sort, folded(card.name)) for card in table.all(Card)}
        for sort, name, die in self._all():
            if (sort, folded(name)) not in lasting:
                cards.add(table, sort, name, die, None, "scene")

    def shown(self) -> list[str]:
        return [f"{name} d{die}" for _, name, die in self._all()]


def deal_command(text: str) -> Json | None:
    """`Smoke d6` deals a Scene Trait; with `Asset:`, `Complication:` or `Location:`, one of those."""
    label, colon, rest = text.partition(":")
    sort = LINK_SORTS.get(label.strip().lower()) if colon else None
    match = TRAIT.fullmatch(rest.strip() if sort else text)
    return (
        {"type": Deal.type, "sort": sort or "scene", "name": match[1], "die": int(match[2])}
        if match
        else None
    )
