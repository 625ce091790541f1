"""The game's fixed vocabulary: levels, stats, power types and conditions."""

from dataclasses import dataclass
from typing import Literal

from rules.games.valiant.pools import PowerType

Level = Literal["Support", "Enhanced", "Super", "Icon", "Legend"]
Stat = Literal["Physical", "Mental", "Social"]
Nature = Literal["force", "mind"]
Track = Literal["armor", "health"]
ConditionName = Literal["Defensive", "Debilitated", "Stunned", "Maneuver", "Situational"]


@dataclass(frozen=True)
class Rank:
    action: int
    points: int
    regeneration: int


LEVELS: dict[Level, Rank] = {
    "Support": Rank(4, 15, 1),
    "Enhanced": Rank(6, 25, 2),
    "Super": Rank(8, 35, 3),
    "Icon": Rank(10, 45, 4),
    "Legend": Rank(12, 60, 5),
}
STATS: dict[Stat, str] = {
    "Physical": "Muscle, stamina and reflexes. Resists force.",
    "Mental": "Learning, cunning and quick thinking.",
    "Social": "Presence and will. Resists mental and mystic attacks.",
}
POWER_TYPES: dict[PowerType, str] = {
    "replace": "Replace",
    "discard-lowest": "Discard Lowest",
    "keep-both": "Keep Both",
    "add": "Add",
}
NATURES: dict[Nature, str] = {"force": "Force", "mind": "Mental or mystic"}
RESISTED_BY: dict[Nature, Stat] = {"force": "Physical", "mind": "Social"}
TRACKS: dict[Track, str] = {"armor": "Armor", "health": "Health"}

DEFENSIVE_BONUS = 2
EFFECTS: dict[ConditionName, str] = {
    "Defensive": f"+{DEFENSIVE_BONUS} to defence until their next turn starts",
    "Debilitated": "every die one step down until their next turn ends",
    "Stunned": "may only move or defend until their next turn ends",
    "Maneuver": "out of place until their next turn ends",
    "Situational": "until it is cured or the scene ends",
}
