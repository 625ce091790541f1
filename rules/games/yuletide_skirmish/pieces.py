"""The numbers of the game: the starter pieces (S7), the upgrades (Y8 to Y11) and the base game's limits."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import AfterValidator, StringConstraints

from rules.games.yuletide_skirmish.squares import Way

TEAM_POINTS = 14
BONHOMMES = 6
LAST_TURN = 10
FORTRESS_DEFENCE = 2
MAX_DICE = 6

Type = Literal["pawn", "knight", "bishop", "rook", "joker", "queen", "king"]
# "written" is whatever a custom piece's owner typed.
Rule = Literal["huddle", "sharing", "rally", "fortress", "prank", "encore", "decree", "written"]
Token = Literal["advantage", "disadvantage", "blessing", "curse"]
Upgrade = Literal["neighbours", "snowball", "feast", "mumming"]

GIFTS: tuple[Token, Token] = ("advantage", "blessing")  # what Y6 and Y9 are paid in


@dataclass(frozen=True)
class Profile:
    cost: int
    dice: str
    way: Way
    reach: int
    rule: Rule
    most: int  # in one team

    @property
    def path(self) -> str:
        if self.way == "leap":
            return "a knight's leap"
        far = f"up to {self.reach}" if self.reach > 1 else "1"
        return f"{far}, {'any direction' if self.way == 'any' else self.way}"


STARTER: dict[Type, Profile] = {
    "pawn": Profile(1, "2d4", "any", 1, "huddle", 8),
    "knight": Profile(2, "2d6", "leap", 1, "sharing", 2),
    "bishop": Profile(2, "2d6", "diagonal", 4, "rally", 2),
    "rook": Profile(2, "2d6", "straight", 4, "fortress", 2),
    "joker": Profile(2, "d4+d8", "any", 2, "prank", 2),
    "queen": Profile(3, "2d8", "any", 4, "encore", 1),
    "king": Profile(3, "2d10", "any", 1, "decree", 1),
}

RULES: dict[Rule, str] = {
    "huddle": "+1 Defence for each adjacent allied Pawn.",
    "sharing": "May share a square with a Bonhomme.",
    "rally": "After it Moves, an adjacent ally gains an Advantage token.",
    "fortress": f"+{FORTRESS_DEFENCE} Defence.",
    "prank": "As it Activates, an adjacent enemy gains a Disadvantage token.",
    "encore": "Once a game, Reactivates after slaying a piece.",
    "decree": "As it Activates, Bless an adjacent ally or Curse an adjacent enemy.",
}

TOKENS: dict[Token, str] = {
    "advantage": "an Advantage token",
    "disadvantage": "a Disadvantage token",
    "blessing": "a Blessing",
    "curse": "a Curse",
}


@dataclass(frozen=True)
class Offer:
    name: str
    cost: int
    about: str


UPGRADES: dict[Upgrade, Offer] = {
    "neighbours": Offer("Friendly Neighbours", 1, "Wassail shelters your pieces in the enemy's zone too."),
    "snowball": Offer(
        "Snowball Onslaught",
        1,
        "Before you roll an Attack, each adjacent ally may give up a Blessing or Advantage token for +1.",
    ),
    "feast": Offer(
        "Feast of Fools",
        2,
        "As a Joker Activates, turn a Joker card down to borrow another piece's rule for the turn.",
    ),
    "mumming": Offer(
        "Yule Mumming", 2, "Each turn a different piece wears the mask. Nobody has Advantage against it."
    ),
}


def sides_of(dice: str) -> tuple[int, ...]:
    """`"2d4+d8"` is (4, 4, 8)."""
    terms = [re.fullmatch(r"([1-9]?)d(4|6|8|10|12|20)", term.strip()) for term in dice.lower().split("+")]
    sides = tuple(int(term[2]) for term in terms if term for _ in range(int(term[1] or 1)))
    if not all(terms) or len(sides) > MAX_DICE:
        raise ValueError(f"write up to {MAX_DICE} dice from d4 to d20, like 2d6 or d4+d8")
    return sides


def _rollable(dice: str) -> str:
    sides_of(dice)
    return dice


DiceText = Annotated[str, StringConstraints(max_length=40), AfterValidator(_rollable)]
