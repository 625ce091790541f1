"""The names of the traits, and how a die steps."""

from typing import Literal, get_args

from rules.dice import STEPS

Attribute = Literal["Physical", "Mental", "Social"]
ShipAttribute = Literal["Engines", "Hull", "Systems"]
Skill = Literal[
    "Craft", "Drive", "Fight", "Fix", "Fly", "Focus", "Influence", "Know", "Labor", "Move",
    "Notice", "Operate", "Perform", "Shoot", "Sneak", "Survive", "Throw", "Treat", "Trick",
]  # fmt: skip

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
SHIP_ATTRIBUTES: tuple[ShipAttribute, ...] = get_args(ShipAttribute)
SKILLS: tuple[Skill, ...] = get_args(Skill)

DIFFICULTIES = {4: "Very easy", 6: "Easy", 8: "Challenging", 10: "Hard", 12: "Really hard"}

ABOUT = {
    "Physical": "Muscle, speed and grit",
    "Mental": "Wits, learning and attention",
    "Social": "Charm, nerve and reading people",
    "Engines": "How fast she runs and how tight she turns",
    "Hull": "Her bulk, and what she can take",
    "Systems": "Her sensors, computers and fittings",
    "Craft": "Make something new",
    "Drive": "Handle what rolls, floats or trots",
    "Fight": "Fists, blades and bar stools",
    "Fix": "Mend machines",
    "Fly": "Pilot ships and shuttles",
    "Focus": "Keep your head and your resolve",
    "Influence": "Persuade, bargain or threaten",
    "Know": "Recall what you have learned",
    "Labor": "Lift, haul and dig",
    "Move": "Run, climb and dodge",
    "Notice": "See what is there",
    "Operate": "Work computers and devices",
    "Perform": "Hold an audience",
    "Shoot": "Guns, large and small",
    "Sneak": "Go unseen",
    "Survive": "Stay alive in rough country",
    "Throw": "Hit it with whatever is in your hand",
    "Treat": "Tend bodies and minds",
    "Trick": "Lie, cheat and palm things",
}


def shifted(sides: int, steps: int) -> list[int]:
    """The dice that a stepped trait gives: a d6 more for each step past d12, and none below d4."""
    index, top = STEPS.index(sides) + steps, len(STEPS) - 1
    return [] if index < 0 else [STEPS[min(index, top)]] + [6] * (index - top)


def written(sides: list[int]) -> str:
    return " + ".join(f"d{size}" for size in sides) or "no die"
