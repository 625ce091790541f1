"""Five crew, a ship and some opposition, all this project's own."""

# ruff: noqa: E501
from rules.games.firefly.library import DISTINCTIONS
from rules.games.firefly.traits import ATTRIBUTES
from rules.model import Json


def _distinctions(keys: str) -> list[Json]:
    """Library keys, each followed by ":N" if its Nth trigger is unlocked."""
    found = []
    for n, entry in enumerate(keys.split(), 1):
        key, _, unlocked = entry.partition(":")
        triggers = [t | {"unlocked": t["id"] == f"t{unlocked}"} for t in DISTINCTIONS[key]["triggers"]]
        found.append(DISTINCTIONS[key] | {"id": f"d{n}", "triggers": triggers})
    return found


def _dice(dice: dict[str, int]) -> list[Json]:
    return [{"id": f"a{n}", "name": name, "die": die} for n, (name, die) in enumerate(dice.items(), 1)]


def _person(
    name: str,
    concept: str,
    attributes: tuple[int, int, int],
    distinctions: str,
    specialties: dict[str, str],
    assets: dict[str, int],
    **skills: int,
) -> Json:
    return {
        "name": name,
        "concept": concept,
        "attributes": dict(zip(ATTRIBUTES, attributes, strict=True)),
        "distinctions": _distinctions(distinctions),
        "skills": skills,
        "specialties": [{"id": skill, "skill": skill, "name": name} for skill, name in specialties.items()],
        "signature_assets": _dice(assets),
    }


# fmt: off
CREW = {
    "captain": _person(
        "Odessa Quill", "A captain who is one good job from solvent, as she has been for years", (6, 8, 10),
        "name-on-the-papers:1 never-folds:1 last-of-the-platoon",
        {"Influence": "Haggling", "Shoot": "Pistols", "Trick": "Cards"}, {"Her sergeant's revolver": 8},
        Influence=10, Shoot=10, Trick=8, Notice=8, Focus=10, Fight=6,
    ),
    "pilot": _person(
        "Teo Marchetti", "A pilot who narrates his own landings", (8, 8, 8),
        "canyon-runner:1 talks-for-air:1 tent-show-child",
        {"Fly": "Low and fast", "Drive": "Hover sleds", "Perform": "Tall tales"}, {"Lucky goggles": 8},
        Fly=12, Drive=8, Notice=8, Trick=8, Influence=8, Operate=6,
    ),
    "mechanic": _person(
        "Bao Lindqvist", "A mechanic who sleeps in the engine room by choice", (8, 10, 6),
        "wrench-whisperer:2 has-to-know:1 born-in-the-ducts",
        {"Fix": "Engines", "Operate": "Locks", "Sneak": "Vents", "Know": "Old ships"}, {"Grandmother's tools": 8},
        Fix=12, Operate=10, Know=8, Sneak=8, Move=8, Craft=8, Labor=6,
    ),
    "medic": _person(
        "Imre Adeyemi", "A medic with perfect manners and no diploma", (6, 10, 8),
        "kitchen-table-surgeon:1 takes-in-strays:1 cut-from-the-will",
        {"Treat": "Gunshots", "Know": "Poisons", "Influence": "Etiquette", "Perform": "Cello"}, {"Black bag": 8},
        Treat=12, Know=10, Influence=10, Focus=10, Survive=8, Notice=6,
    ),
    "muscle": _person(
        "Marigold Stroud", "The biggest person in any room, and the best baker", (10, 6, 8),
        "paid-to-loom:1 lit-fuse dust-bowl-raised:1",
        {"Fight": "Brawling", "Shoot": "Shotguns"}, {"Fence-post maul": 8, "Patched flak coat": 6},
        Fight=12, Shoot=10, Labor=10, Move=8, Survive=8, Influence=6,
    ),
}

MAJORS = {
    "collector": _person(
        "Auditor Crane", "Collects debts for people too rich to be seen doing it", (6, 10, 10),
        "manifest-artist:2 counts-the-exits:2 never-folds:2",
        {"Influence": "Polite threats"}, {"Little grey ledger": 8},
        Influence=10, Notice=10, Shoot=8, Know=8,
    ),
}
# fmt: on

SHIPS = {
    "freighter": {
        "name": "Second Helping",
        "concept": "An old freighter that smells of bread and coolant",
        "attributes": {"Engines": 8, "Hull": 10, "Systems": 6},
        "distinctions": _distinctions("packmule:1 won-at-dominoes borrowed-burners:1"),
        "signature_assets": _dice({"Cargo crane": 8, "Dented shuttle": 8}),
    }
}

MINORS = {
    "deputy": {"name": "Deputy", "named_dice": _dice({"Tin star": 8, "Knows everyone": 6})},
    "gunhand": {"name": "Gunhand", "named_dice": _dice({"Quick draw": 8, "Mean streak": 6})},
    "cutter": {"name": "Customs cutter", "named_dice": _dice({"Fast": 10, "Scanners": 8, "Grapples": 6})},
}

PORTRAITS = {
    "captain": "Captain",
    "pilot": "Pilot",
    "mechanic": "Mechanic",
    "medic": "Medic",
    "muscle": "Big baker",
    "collector": "Debt collector",
    "deputy": "Deputy",
    "gunhand": "Masked gunhand",
    "freighter": "Old freighter",
    "cutter": "Customs cutter",
}
