"""The creation rules (B21 to B24)."""

from collections.abc import Iterator
from typing import Protocol

from rules.games.black_christmas.attributes import ATTRIBUTES, BUILDS, CORE, STANDARD, Attribute, Folk
from rules.games.black_christmas.parts import Gadget, Knack, Rated
from rules.games.black_christmas.switches import Switches
from rules.sheet import Budget, Review
from rules.words import dice, listed, plural

GROWN_UP_CORE = 6
MYTHIC_ELFTECH = 2


class Build(Protocol):
    """What the creation rules read of a character."""

    folk: Folk
    child: bool
    attributes: dict[Attribute, Rated]
    knacks: list[Knack]
    gadgets: list[Gadget]
    bought: dict[str, int]

    @property
    def gadget_dice(self) -> int: ...
    def rating(self, attribute: str) -> int: ...
    def is_open(self, attribute: str) -> bool: ...


def price(folk: str, attribute: str, rating: int) -> int:
    points = rating + max(0, rating - 4)
    if folk == "Demon" and attribute in CORE:
        return max(0, points - 2)
    return points * 2 if folk == "Demon" and attribute in STANDARD else points


def built(sheet: Build) -> list[tuple[str, int]]:
    """Each attribute taken at creation, with the rating that it had before any EP."""
    now = [(name, name, sheet.rating(name)) for name in ATTRIBUTES]
    now += [(knack.id, knack.attribute, knack.rating) for knack in sheet.knacks]
    return [(name, left) for key, name, rating in now if (left := rating - sheet.bought.get(key, 0)) > 0]


def review(sheet: Build, switches: Switches) -> Review:
    spent = sum(price(sheet.folk, name, rating) for name, rating in built(sheet))
    points = Budget("Points", spent, BUILDS[sheet.folk].points)
    gadgets = Budget("Gadget dice", sum(gadget.dice for gadget in sheet.gadgets), sheet.gadget_dice)
    budgets = [points, gadgets] if gadgets.spent or gadgets.total else [points]
    return Review(
        budgets, list(_problems(sheet, switches, points, gadgets)), list(_hints(sheet, points, gadgets))
    )


def _problems(sheet: Build, switches: Switches, points: Budget, gadgets: Budget) -> Iterator[str]:
    folk, ratings = sheet.folk, dict(built(sheet))
    one = f"{'An' if folk[0] in 'AE' else 'A'} {folk}"
    if folk == "Mythic" and not switches.mythics:
        yield "This table plays without Mythics."
    if points.spent > points.total:
        yield f"{points.spent} points are spent, and {one[0].lower()}{one[1:]} has {points.total}."
    if missing := [name for name in CORE if not sheet.rating(name)]:
        yield f"{listed(missing)} must be at least 1."
    if not sheet.child and sum(map(sheet.rating, CORE)) < GROWN_UP_CORE:
        yield f"A grown-up has at least {GROWN_UP_CORE} points in PHY, DEX and MEN together."
    for name, rating in ratings.items():
        if name == "ETech" and folk == "Mythic" and rating > MYTHIC_ELFTECH:
            yield f"A Mythic may start with at most {MYTHIC_ELFTECH} ETech."
        elif name == "ETech" and folk in ("Human", "Mythic"):
            yield f"{one} needs the GM's approval to start with ETech {rating}."
        elif not sheet.is_open(name):
            yield f"{name} is not open to {one[0].lower()}{one[1:]}."
    if folk == "Angel" and not sheet.rating("MOV"):
        yield "An Angel must have MOV, to fly."
    if folk == "Angel" and len(others := [name for name in STANDARD[1:] if name in ratings]) > 1:
        yield f"An Angel has CHA and one other standard attribute, not {listed(others)}."
    if any(knack.attribute == "HOB" and knack.rating > 1 for knack in sheet.knacks):
        yield "A Hobby holds only 1 point."
    if gadgets.spent > gadgets.total:
        yield f"The gadgets hold {dice(gadgets.spent)}, and ETech gives {gadgets.total}."


def _hints(sheet: Build, points: Budget, gadgets: Budget) -> Iterator[str]:
    if points.spent < points.total:
        yield f"{plural(points.total - points.spent, 'point')} left to spend."
    if gadgets.spent < gadgets.total:
        yield f"{dice(gadgets.total - gadgets.spent)} left to share among gadgets."
    if plain := [name for name, rated in sheet.attributes.items() if rated.rating and not rated.description]:
        yield f"Give {listed(plain)} a line of description."
    if not all(knack.name for knack in sheet.knacks):
        yield "Name each Hobby, Profession and Make."
