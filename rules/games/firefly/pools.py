"""Which dice a side may pick, and what makes a legal pool (F7, F8, F16, F17)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rules.dice import STEPS
from rules.errors import Illegal, Stale
from rules.figures import Figure
from rules.games.firefly import cards
from rules.games.firefly.sheets import Crew, Distinguished, Extra, Major, Minor, Person, Ship
from rules.games.firefly.table import Table
from rules.games.firefly.throws import PoolDie
from rules.games.firefly.traits import DIFFICULTIES, SKILLS, written

# A pool holds at most one pick from each of these groups.
SINGLE = {
    "attribute": "Attribute",
    "skill": "Skill",
    "specialty": "Specialty",
    "distinction": "Distinction",
    "ship distinction": "ship Distinction",
    "difficulty": "Difficulty die",
}
NEEDED = ("attribute", "skill", "difficulty")
MAX_POOL = 24


@dataclass(frozen=True)
class Pick:
    """One thing to tap. Its key is prefixed with a figure's id, unless it is the crew member's own."""

    key: str
    group: str
    label: str
    dice: list[int]
    source: Figure[Any] | None = None
    skill: str = ""  # that a Specialty belongs to

    @property
    def hinders(self) -> bool:
        return is_hindrance(self.key)

    @property
    def single(self) -> bool:
        return self.group in SINGLE

    @property
    def skill_key(self) -> str:
        return f"{self.key.partition('specialty:')[0]}skill:{self.skill}"

    @property
    def spoken(self) -> str:
        return f"{self.label} {written(self.dice)}" + " +1 PP" * self.hinders

    def pool_dice(self) -> list[PoolDie]:
        """What the table sees: the dice of a hidden sheet carry its name, and no trait's."""
        hidden = self.source and not self.source.sheet_audience.public
        label = self.source.name if self.source and hidden else self.label
        return [PoolDie(sides=sides, label=label, key=self.key, group=self.group) for sides in self.dice]


SCALE = Pick("scale", "scale", "Scale", [8])


def is_hindrance(key: str) -> bool:
    """Is it a Distinction taken as a d4, for a Plot Point?"""
    return key.split(":")[-3::2] == ["distinction", "d4"]


def _of_sheet(figure: Figure[Any]) -> Iterator[Pick]:
    sheet: Distinguished = figure.sheet
    prefix = "" if isinstance(sheet, Crew) else f"{figure.id}:"

    def pick(key: str, group: str, name: str, sides: int, skill: str = "") -> Pick:
        return Pick(prefix + key, group, name, sheet.dice(name, sides), figure, skill)

    for name, sides in sheet.ratings().items():
        group = "skill" if name in SKILLS else "attribute"
        yield pick(f"{group}:{name}", group, name, sides)
    for specialty in sheet.specialties if isinstance(sheet, Person) else ():
        yield pick(
            f"specialty:{specialty.id}", "specialty", specialty.name or "Specialty", 6, specialty.skill
        )
    group = "ship distinction" if isinstance(sheet, Ship) else "distinction"
    for distinction in sheet.distinctions:
        yield pick(f"distinction:{distinction.id}", group, distinction.title, 8)
        yield Pick(f"{prefix}distinction:{distinction.id}:d4", group, distinction.title, [4], figure)
    for asset in sheet.signature_assets:
        yield pick(f"signature:{asset.id}", "signature", asset.title, asset.die)


def _of_card(card: cards.Card) -> Pick:
    return Pick(f"card:{card.id}", "card", card.name, [card.die])


def for_crew(table: Table, figure: Figure[Any], rival: Figure[Any] | None) -> list[Pick]:
    """`rival` is whoever is known to oppose them."""
    picks = [pick for source in (figure, *table.figures(Ship)) for pick in _of_sheet(source)]
    usable = cards.in_play(table, "asset") + [
        card
        for card in cards.in_play(table, "complication")
        if (rival and card.owner == rival.id)
        or not (cards.is_crews(table, card) or (rival and rival.in_party))
    ]
    return [*picks, *map(_of_card, usable), SCALE]


def for_gm(table: Table, rivals: Sequence[str] | None) -> list[Pick]:
    """`rivals` are the crew in the roll, or None while it is open to any of them."""
    picks = [Pick(f"difficulty:{n}", "difficulty", name, [n]) for n, name in DIFFICULTIES.items()]
    picks += [Pick(f"die:{sides}", "situation", "Situation", [sides]) for sides in STEPS]
    picks += [pick for major in table.figures(Major) for pick in _of_sheet(major)]
    for minor in table.figures(Minor):
        for named in minor.sheet.named_dice:
            picks.append(
                Pick(f"{minor.id}:die:{named.id}", "gmc", named.name or minor.name, [named.die], minor)
            )
    picks += [Pick(f"{e.id}:die", "gmc", e.name, [e.sheet.die], e) for e in table.figures(Extra)]
    bystanders = [] if rivals is None else [crew.id for crew in table.figures(Crew) if crew.id not in rivals]
    usable = cards.in_play(table, "scene", "location") + [
        card
        for card in cards.in_play(table, "complication")
        if cards.is_crews(table, card) and card.owner not in bystanders
    ]
    return [*picks, *map(_of_card, usable), SCALE]


def as_rated_now(table: Table, crew: Figure[Any] | None) -> dict[str, Pick]:
    """Every die that is still in play for this crew member (None: the GM), by key."""
    picks = for_crew(table, crew, None) if crew else for_gm(table, None)
    return {pick.key: pick for pick in [*picks, *map(_of_card, cards.in_play(table, "complication"))]}


def chosen(offered: list[Pick], keys: Sequence[str]) -> list[Pick]:
    by_key = {pick.key: pick for pick in offered}
    if any(key not in by_key for key in keys):
        raise Stale("One of those dice has left play, or is not this side's to use.", "pool")
    return [by_key[key] for key in dict.fromkeys(keys)]


def ship_flown(picks: list[Pick]) -> Figure[Any] | None:
    sources = [pick.source for pick in picks if pick.group == "attribute"]
    return next((source for source in sources if source and isinstance(source.sheet, Ship)), None)


def lead(picks: list[Pick]) -> Figure[Any] | None:
    """The GMC that a pool of the GM's stands for."""
    ranked = sorted(picks, key=lambda pick: pick.group != "attribute")
    return next((pick.source for pick in ranked if pick.source), None)


def check(picks: list[Pick], player: bool, more: int = 0) -> None:
    """Refuse an illegal pool. `more` counts the dice that join it unpicked."""
    if problem := next(_problems(picks, player, more), None):
        raise Illegal(problem, "pool")


def _problems(picks: list[Pick], player: bool, more: int) -> Iterator[str]:
    counts = Counter(pick.group for pick in picks)
    yield from (f"A pool holds only one {name}." for group, name in SINGLE.items() if counts[group] > 1)
    majors = {pick.source.id for pick in picks if pick.source and isinstance(pick.source.sheet, Major)}
    if player or majors:
        if not (counts["attribute"] and counts["skill"]):
            yield "Pick one Attribute and one Skill."
        if counts["difficulty"] or len(majors) > 1:
            yield "A pool starts with a Difficulty die or with one Major GMC, and no more."
    elif not counts["difficulty"]:
        yield "Pick a Difficulty die, or a Major GMC's Attribute and Skill."
    elif len(picks) + more < 2:
        yield "Pick at least one more die to go with the Difficulty."
    skills, ship = [pick.label for pick in picks if pick.group == "skill"], ship_flown(picks)
    for pick in picks:
        if pick.skill and pick.skill not in skills:
            yield f"{pick.label} is a Specialty of {pick.skill}, which is not in the pool."
        if pick.group == "ship distinction" and pick.source is not ship:
            yield "A ship's Distinction goes with one of that ship's Attributes."
    if sum(len(pick.dice) for pick in picks) + more > MAX_POOL:
        yield f"A pool holds at most {MAX_POOL} dice."
