"""What the sheets' forms show."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from rules.dice import STEPS
from rules.games.firefly.parts import COSTS, DURATIONS, EFFECTS, Trigger
from rules.games.firefly.traits import ABOUT, SKILLS, Skill
from rules.model import Json

if TYPE_CHECKING:
    from rules.games.firefly.sheets import Distinguished, Person, SharedDistinction

TRIGGER_WORDS = {"costs": COSTS, "effects": EFFECTS, "durations": DURATIONS}


def triggers(path: str, held: list[Trigger], traits: list[str]) -> Json:
    def options(named: str) -> dict[str, str]:
        return {"": "Chosen on firing"} | {name: name for name in (*traits, named) if name}

    rows = [{"item": t, "cost_on": options(t.cost_on), "effect_on": options(t.effect_on)} for t in held]
    return {"path": path, "rows": rows}


def _holders(field: str, items: Iterable[Any], traits: list[str]) -> list[Json]:
    return [
        {
            "item": item,
            "at": f"{field}.{item.id}.",
            "triggers": triggers(f"{field}.{item.id}.triggers", item.triggers, traits),
            "shared": item.model_dump(mode="json", exclude={"id"}),
        }
        for item in items
    ]


def offers(sheet: "Distinguished", shared: Iterable["SharedDistinction"]) -> list[Json]:
    """The Distinctions that this sheet could take."""
    held = [distinction.name for distinction in sheet.distinctions]
    fitting = [one for one in shared if one.category in sheet.categories and one.name not in held]
    return [{"sheet": one, "item": one.as_item()} for one in fitting]


def distinguished(sheet: "Distinguished", library: Iterable["SharedDistinction"], traits: list[str]) -> Json:
    traits = list(dict.fromkeys([*sheet.trait_names(), *traits]))
    return TRIGGER_WORDS | {
        "attributes": {name: ABOUT[name] for name in sheet.ratings() if name not in SKILLS},
        "distinctions": _holders("distinctions", sheet.distinctions, traits),
        "assets": _holders("signature_assets", sheet.signature_assets, traits),
        "asset_dice": [6, 8],
        "steps": STEPS,
        "categories": sheet.categories,
        "library": offers(sheet, library),
    }


def skill_row(sheet: "Person", skill: Skill) -> Json:
    """Its lowest option stands for "nothing bought", so that it follows the highlights down again."""
    floor, stored = sheet.floor(skill), sheet.skills[skill]
    options = {stored if stored <= floor else 4: f"d{floor}"} | {n: f"d{n}" for n in STEPS if n > floor}
    stars = sheet.highlights().count(skill)
    return {
        "name": skill,
        "about": ABOUT[skill],
        "options": options,
        "stars": "★" * stars,
        "die": sheet.skill(skill),
        "specialties": [specialty.name for specialty in sheet.specialties if specialty.skill == skill],
    }
