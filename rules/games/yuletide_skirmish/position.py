"""All that is on the board and beside it, as saved data."""

from typing import Literal

from pydantic import Field

from rules.games.yuletide_skirmish.pieces import RULES, UPGRADES, Rule, Token, Type, Upgrade
from rules.games.yuletide_skirmish.squares import ADJACENT, OTHER, Colour, depth
from rules.model import Item, Model

Mode = Literal["starter", "open"]


class Piece(Item):
    side: Colour
    type: Type
    name: str
    cost: int
    dice: list[int]
    rules: list[Rule] = []
    text: str = ""  # its "written" rule

    square: str = ""  # none before it is deployed, and once it is slain
    slain: bool = False
    set_aside: bool = False  # was on the board once the turns had begun, and was taken off it by hand
    activated: bool = False
    tokens: dict[Token, int] = {}
    had_encore: bool = False
    borrowed: Rule | None = None  # by Role Reversal, until the turn ends
    borrowed_text: str = ""

    def __str__(self) -> str:
        return f"{self.side.title()} {self.name}"

    @property
    def placed(self) -> str:
        return f"{self} on {self.square}"

    def has(self, rule: Rule) -> int:
        """How many times over: a Joker may borrow the other Joker's rule."""
        return (rule in self.rules) + (rule == self.borrowed)

    def count(self, token: Token) -> int:
        return self.tokens.get(token, 0)

    def change(self, token: Token, by: int) -> None:
        counts = self.tokens | {token: self.count(token) + by}
        self.tokens = {kind: count for kind, count in counts.items() if count > 0}

    def wording(self, rule: Rule) -> str:
        return self.text if rule == "written" else RULES[rule]


class Side(Model):
    upgrades: list[Upgrade] = []
    tracker: int = 1  # Season of Giving
    mummer: str = ""  # the piece with the Mumming token
    borrowed_from: list[str] = []  # the options that Role Reversal has used up, such as "green knight"


class Settings(Model):
    """S1, S5 and S6, which players of the open board may change."""

    zone_ranks: int = Field(default=2, ge=0, le=4, title="Ranks in a deployment zone")
    blessing: int = Field(default=1, ge=0, le=5, title="Defence added by each Blessing")
    curse: int = Field(default=1, ge=0, le=5, title="Attack taken by each Curse")
    joker_cards: int = Field(default=2, ge=0, le=4, title="Joker cards")
    advantage: bool = Field(default=True, title="Advantage tokens keep the higher of two rolls")
    disadvantage: bool = Field(default=True, title="Disadvantage tokens keep the lower of two rolls")
    cards_turn_up: bool = Field(default=True, title="A Joker card turns up each turn")


class Step(Model):
    """Something still to happen: a task that the referee does, or a question for `side`."""

    name: str
    side: Colour = "red"
    piece: str = ""
    square: str = ""
    count: int = 0


class Attack(Model):
    attacker: str
    defender: str  # none: a Bonhomme
    square: str
    travels: bool = True
    attack_modifier: int = 0
    defence_modifier: int = 0
    snowballs: list[str] = []  # the allies that gave a token
    at_advantage: list[str] = []
    total: int = 0
    slays: bool = False


class Clash(Model):
    """The totals of an Attack or a throw by `side`, at the square of the piece that it was aimed at."""

    square: str
    side: Colour
    attack: int
    defence: int


class Trail(Model):
    """The last move, to draw."""

    start: str = ""
    end: str = ""
    struck: str = ""
    pelted: str = ""
    clash: Clash | None = None


class Result(Model):
    winner: Colour | None
    why: str


class Position(Model):
    mode: Mode = "starter"
    settings: Settings = Settings()
    sides: dict[Colour, Side] = {"red": Side(), "green": Side()}
    pieces: list[Piece] = []
    bonhommes: list[str] = []
    cards_up: int = 2  # Joker cards
    drawn: list[str] = []  # from the open board's decks, oldest first
    turn: int = 0  # 0 while deploying
    first: Colour = "red"  # in deployment and turn 1
    active: str = ""
    attack: Attack | None = None
    agenda: list[Step] = []
    trail: Trail = Trail()
    result: Result | None = None

    @property
    def starter(self) -> bool:
        return self.mode == "starter"

    @property
    def leader(self) -> Colour:
        """Who goes first in this turn (S2)."""
        return OTHER[self.first] if self.turn and self.turn % 2 == 0 else self.first

    def piece(self, id: str) -> Piece:
        return next(piece for piece in self.pieces if piece.id == id)

    def standing(self, side: Colour | None = None) -> list[Piece]:
        return [piece for piece in self.pieces if piece.square and side in (None, piece.side)]

    def reserve(self, side: Colour) -> list[Piece]:
        return [piece for piece in self.pieces if piece.side == side and not (piece.square or piece.slain)]

    def occupants(self) -> dict[str, Piece]:
        return {piece.square: piece for piece in self.pieces if piece.square}

    def is_empty(self, square: str) -> bool:
        return square not in self.bonhommes and all(piece.square != square for piece in self.pieces)

    def beside(self, piece: Piece, side: Colour | None = None) -> list[Piece]:
        near = ADJACENT[piece.square]
        return [other for other in self.pieces if other.square in near and side in (None, other.side)]

    def in_zone(self, square: str, side: Colour) -> bool:
        return depth(square, side) <= self.settings.zone_ranks

    def bought(self, side: Colour, upgrade: Upgrade) -> bool:
        return upgrade in self.sides[side].upgrades

    def applies(self, piece: Piece, rule: Rule) -> int:
        """S7's rules are enforced under the starter rules alone."""
        return piece.has(rule) if self.starter else 0

    def rules_of(self, piece: Piece) -> list[Rule]:
        """On the open board a starter piece keeps only what the module needs to know."""
        return [rule for rule in piece.rules if self.starter or rule in ("sharing", "written")]

    def score(self, side: Colour) -> int:
        """Once deployment is over, a piece that was never placed is no survivor."""
        alive = [piece for piece in self.pieces if piece.side == side and not piece.slain]
        pieces = sum(piece.cost for piece in alive if piece.square or piece.set_aside or not self.turn)
        return pieces + sum(UPGRADES[upgrade].cost for upgrade in self.sides[side].upgrades)
