"""The attributes (B21), and which of them each kind of character may take (B23)."""

from dataclasses import dataclass
from typing import Literal, get_args

Core = Literal["PHY", "DEX", "MEN"]
Standard = Literal["CHA", "EMP", "LUK", "WIL"]
# The powers that a gadget can stand in for, apart from the named ones.
Copyable = Literal["DEF", "HIDE", "MOV", "OFF", "SEN"]
Attribute = Literal[Core, Standard, Copyable, "ETech", "ILL"]
# Taken under a name of their own, as often as one likes.
Named = Literal["HOB", "PRO", "MAK"]
Folk = Literal["Elf", "Human", "Angel", "Demon", "Mythic"]

CORE: tuple[str, ...] = get_args(Core)
STANDARD: tuple[str, ...] = get_args(Standard)
POWERS = ("DEF", "ETech", "HIDE", "ILL", "MOV", "OFF", "SEN")
NAMED: tuple[str, ...] = get_args(Named)
ATTRIBUTES = CORE + STANDARD + POWERS

# Each attribute's long name, and what it is for.
ABOUT = {
    "PHY": ("Physical", "Muscle and toughness. Hurts up close, and soaks damage."),
    "DEX": ("Dexterity", "Speed and aim. Hits, and dodges."),
    "MEN": ("Mental", "Wits. Works things out; half of it spots a hider."),
    "CHA": ("Charisma", "Charms, leads and persuades."),
    "EMP": ("Empathy", "Reads and stirs feelings. May stand in for CHA."),
    "LUK": ("Luck", "Roll it after a failure to win another try."),
    "WIL": ("Willpower", "Holds back, holds on, sees through illusions."),
    "DEF": ("Defense", "Adds to dodging and to soaking damage."),
    "ETech": ("ElfTech", "Two gadget dice for each point."),
    "HIDE": ("Hide", "Stealth or invisibility."),
    "ILL": ("Illusion", "Masks things, and recent memories."),
    "MOV": ("Move", "Flight or speed. Wins races, and evades."),
    "OFF": ("Offense", "Adds to hitting and to damage."),
    "SEN": ("Sense", "Finds what is hidden."),
    "HOB": ("Hobby", "One point. Adds a die when it applies."),
    "PRO": ("Profession", "Adds a die for every two points when it applies."),
    "MAK": ("Make", "Shapes one material into dice for other attributes."),
}


@dataclass(frozen=True)
class Build:
    points: int
    powers: frozenset[str]
    about: str


_ALL_POWERS = frozenset(POWERS + NAMED)
BUILDS: dict[str, Build] = {
    "Elf": Build(10, frozenset({"ILL", "ETech"}), "10 points. Standards, Illusion and ElfTech."),
    "Human": Build(8, frozenset({"PRO", "HOB"}), "8 points. Standards, Professions and Hobbies."),
    "Angel": Build(16, _ALL_POWERS, "16 points. Every power, CHA and one more standard. Must fly."),
    "Demon": Build(
        10, _ALL_POWERS - {"ETech"}, "10 points, and 2 free in each core attribute. Standards cost double."
    ),
    "Mythic": Build(10, _ALL_POWERS - {"ETech"}, "10 points. Anything but ElfTech."),
}
