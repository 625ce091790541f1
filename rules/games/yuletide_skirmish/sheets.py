"""Teams, and custom pieces for the open board."""

from collections import Counter
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from rules.figures import Figure
from rules.games.yuletide_skirmish.pieces import (
    RULES,
    STARTER,
    TEAM_POINTS,
    UPGRADES,
    DiceText,
    Rule,
    Type,
    Upgrade,
    sides_of,
)
from rules.games.yuletide_skirmish.position import Mode, Piece, Position, Side
from rules.games.yuletide_skirmish.squares import Colour
from rules.model import Item, Json, Line, Model, Prose, Short
from rules.panels import Look
from rules.sheet import Budget, Review, Sheet
from rules.words import listed, plural

MAX_PIECES = 16  # what a deployment zone holds

READY_MADE: dict[str, Json] = {
    "carollers": {
        "name": "The Carollers",
        "motto": "Stand close, sing loud, and share everything.",
        "pieces": {"king": 1, "bishop": 2, "rook": 1, "pawn": 3},
        "upgrades": {"snowball": True, "neighbours": True},
    },
    "mummers": {
        "name": "The Mummers",
        "motto": "Nobody is who they seem, least of all the Jokers.",
        "pieces": {"queen": 1, "joker": 2, "rook": 1, "pawn": 1},
        "upgrades": {"feast": True, "mumming": True},
    },
    "sleigh-riders": {
        "name": "The Sleigh Riders",
        "motto": "Downhill all the way, and no brakes.",
        "pieces": {"queen": 1, "knight": 2, "rook": 1, "pawn": 4},
        "upgrades": {"snowball": True},
    },
}


class Design(Model):
    """A piece as its owner entered it."""

    name: Short = ""
    type: Type = "pawn"
    cost: Annotated[int, Field(ge=0, le=TEAM_POINTS)] = 1
    dice: DiceText = "2d6"
    text: Annotated[str, Field(max_length=600, title="Rule")] = ""
    shares_terrain: bool = False

    def design(self) -> Json:
        return self.model_dump(include=set(Design.model_fields))

    def piece(self, id: str, side: Colour) -> Piece:
        has: dict[Rule, bool] = {"written": bool(self.text.strip()), "sharing": self.shares_terrain}
        return Piece(
            id=id,
            side=side,
            type=self.type,
            name=self.name.strip() or self.type.title(),
            cost=self.cost,
            dice=list(sides_of(self.dice)),
            rules=[rule for rule in has if has[rule]],
            text=self.text.strip(),
        )


def starter_piece(type: Type, id: str, side: Colour) -> Piece:
    profile = STARTER[type]
    dice = list(sides_of(profile.dice))
    return Piece(
        id=id, side=side, type=type, name=type.title(), cost=profile.cost, dice=dice, rules=[profile.rule]
    )


def starter_table() -> list[Json]:
    return [
        {"type": type, "name": type.title(), "profile": profile, "rule": RULES[profile.rule]}
        for type, profile in STARTER.items()
    ]


class CustomPiece(Sheet, Design):
    kind = "piece"
    label = "custom piece"
    keeper = "shelf"
    takes_turns = False

    def summary(self) -> str:
        return f"{self.type.title()} · {plural(self.cost, 'point')} · {self.dice}"

    def form(self, switches: Any) -> Json:
        return {"types": {type: type.title() for type in STARTER}}


class Recruit(Item, Design):
    """A custom piece on a team."""


class Team(Sheet):
    kind = "team"
    label = "team"
    takes_turns = False
    starters = READY_MADE
    card_template = "games/yuletide-skirmish/line_up.html"
    table_template = "games/yuletide-skirmish/team_at_table.html"

    motto: Line = ""
    pieces: dict[Type, Annotated[int, Field(ge=0, le=MAX_PIECES)]] = {}
    upgrades: dict[Upgrade, bool] = {}
    custom: Annotated[list[Recruit], Field(max_length=MAX_PIECES, title="Custom pieces")] = []
    notes: Prose = ""

    @model_validator(mode="after")
    def _fill(self) -> Self:
        self.pieces = dict.fromkeys(STARTER, 0) | self.pieces
        self.upgrades = dict.fromkeys(UPGRADES, False) | self.upgrades
        return self

    @property
    def bought(self) -> list[Upgrade]:
        return [upgrade for upgrade in UPGRADES if self.upgrades[upgrade]]

    def muster(self, side: Colour) -> list[Piece]:
        """Its pieces, dearest first, with ids such as `r1`."""
        pieces = [starter_piece(type, "new", side) for type in STARTER for _ in range(self.pieces[type])]
        pieces += [recruit.piece("new", side) for recruit in self.custom]
        pieces.sort(key=lambda piece: -piece.cost)
        for number, piece in enumerate(pieces, 1):
            piece.id = f"{side[0]}{number}"
        return pieces

    @property
    def points(self) -> int:
        return sum(piece.cost for piece in self.muster("red")) + sum(UPGRADES[u].cost for u in self.bought)

    def summary(self) -> str:
        return f"{plural(len(self.muster('red')), 'piece')} · {self.points} of {TEAM_POINTS} points"

    def pitch(self) -> str:
        bought = [UPGRADES[upgrade].name for upgrade in self.bought]
        return " · ".join(filter(None, [self.line_up()["names"], *bought]))

    def line_up(self) -> Json:
        pieces = self.muster("red")
        return {
            "types": [piece.type for piece in pieces[:MAX_PIECES]],
            "names": listed(piece.name for piece in pieces[:MAX_PIECES]),
            "upgrades": [UPGRADES[upgrade].name for upgrade in self.bought],
        }

    def card(self, look: Look, figure: Figure[Any]) -> Json:
        return self.line_up()

    def at_table(self, look: Look, figure: Figure[Any]) -> Json:
        """Custom pieces go between a team and the shelf as copies."""
        shelf = look.table.figures(CustomPiece, place="shelf")
        kept = [piece.sheet.design() for piece in shelf]
        return {
            "shelf": [{"label": f"Add {piece.name}", "design": piece.sheet.design()} for piece in shelf],
            "keep": [recruit for recruit in self.custom if recruit.design() not in kept],
        }

    def traits(self) -> dict[str, int | str]:
        return dict(Counter(piece.type.title() for piece in self.muster("red")))

    def review(self, switches: Any) -> Review:
        counts, spare = Counter(piece.type for piece in self.muster("red")), TEAM_POINTS - self.points
        review = Review([Budget("Points", self.points, TEAM_POINTS)])
        if spare < 0:
            review.problems.append(f"The team costs {self.points} points, and {TEAM_POINTS} is the most.")
        for type, count in counts.items():
            if count > (most := STARTER[type].most):
                review.problems.append(f"It has {count} {type.title()}s, and {most} is the most.")
        hints = {
            f"{plural(spare, 'point')} left to spend.": spare > 0,
            "Feast of Fools does nothing without a Joker.": self.upgrades["feast"] and not counts["joker"],
            "With custom pieces, it plays on the open board only.": self.custom,
        }
        review.hints = [hint for hint, holds in hints.items() if holds]
        return review

    def form(self, switches: Any) -> Json:
        return {
            "starter": [row | {"count": self.pieces[row["type"]]} for row in starter_table()],
            "offers": [{"key": key, "offer": offer} for key, offer in UPGRADES.items()],
            "types": {type: type.title() for type in STARTER},
        }


def line_up(mode: Mode, red: Team, green: Team) -> Position:
    return Position(
        mode=mode,
        sides={"red": Side(upgrades=red.bought), "green": Side(upgrades=green.bought)},
        pieces=red.muster("red") + green.muster("green"),
    )
