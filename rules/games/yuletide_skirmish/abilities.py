"""The rules that ask for a piece to be picked: S7's, Role Reversal (Y10) and Mumming (Y11)."""

from typing import ClassVar, cast

from rules.games.yuletide_skirmish import wassail
from rules.games.yuletide_skirmish.pieces import TOKENS, Rule, Token
from rules.games.yuletide_skirmish.position import Piece, Position
from rules.games.yuletide_skirmish.referee import DECLINE, Option, Question, Referee
from rules.games.yuletide_skirmish.squares import OTHER


class Bestow(Question, name="decree"):
    """A piece hands a neighbour a token. As it stands, the King's rule."""

    title = "Bless or Curse"
    doing = "picking who gets a token"
    to_ally: ClassVar[Token | None] = "blessing"
    to_enemy: ClassVar[Token | None] = "curse"

    def prompt(self) -> str:
        whom = {"an adjacent ally": self.to_ally, "an adjacent enemy": self.to_enemy}
        gives = " or ".join(f"{who} {TOKENS[token]}" for who, token in whom.items() if token)
        return f"{self.position.piece(self.step.piece).placed} gives {gives}. Pick a lit piece."

    def options(self) -> list[Option]:
        tokens = {self.side: self.to_ally, OTHER[self.side]: self.to_enemy}
        return [
            Option("pick", other.id, detail=token)
            for other in self.position.beside(self.position.piece(self.step.piece))
            if (token := tokens[other.side])
            and not (token == "disadvantage" and wassail.sheltered(self.position, other))
        ]

    def label(self, option: Option) -> str:
        return f"Give {self.position.piece(option.piece).placed} {TOKENS[cast(Token, option.detail)]}"

    def answer(self, referee: Referee, option: Option) -> None:
        giver, token = self.position.piece(self.step.piece), cast(Token, option.detail)
        wassail.gain(referee, self.position.piece(option.piece), token, f"from the {giver.name}")


class Prank(Bestow, name="prank"):
    title = "The Joker's prank"
    to_ally, to_enemy = None, "disadvantage"


class Rally(Bestow, name="rally"):
    title = "The Bishop's cheer"
    to_ally, to_enemy = "advantage", None


def _role(piece: Piece) -> str:
    return f"{piece.side} {piece.type}"


def roles(position: Position, joker: Piece) -> list[Option]:
    """What this piece could borrow if its Activation started now."""
    if not (joker.type == "joker" and position.cards_up and position.bought(joker.side, "feast")):
        return []
    used = position.sides[joker.side].borrowed_from
    lenders = [other for other in position.standing() if other is not joker and _role(other) not in used]
    return [Option("borrow", other.id, detail=rule) for other in lenders for rule in position.rules_of(other)]


class RoleReversal(Question, name="role_reversal"):
    title = "Role Reversal"
    doing = "deciding whether the Joker borrows a rule"

    def prompt(self) -> str:
        joker = self.position.piece(self.step.piece)
        return f"For a Joker card, {joker.placed} may borrow a lit piece's rule until the turn ends."

    def options(self) -> list[Option]:
        return [*roles(self.position, self.position.piece(self.step.piece)), DECLINE]

    def label(self, option: Option) -> str:
        if option == DECLINE:
            return "Borrow nothing"
        lender = self.position.piece(option.piece)
        return f"{lender}: {lender.wording(cast(Rule, option.detail))}"

    def answer(self, referee: Referee, option: Option) -> None:
        if option == DECLINE:
            return
        joker, lender = self.position.piece(self.step.piece), self.position.piece(option.piece)
        joker.borrowed = cast(Rule, option.detail)
        joker.borrowed_text = lender.wording(joker.borrowed)
        self.position.cards_up -= 1
        self.position.sides[self.side].borrowed_from.append(_role(lender))
        referee.say(f"Role Reversal: {joker.placed} borrows from {lender}: “{joker.borrowed_text}”")


class Mumming(Question, name="mumming"):
    title = "Yule Mumming"
    doing = "picking who wears the mask"

    def prompt(self) -> str:
        return "Pick a piece to wear the mask this turn. Nobody has Advantage against it."

    def options(self) -> list[Option]:
        if not self.position.bought(self.side, "mumming"):
            return []
        last = self.position.sides[self.side].mummer
        return [Option("pick", piece.id) for piece in self.position.standing(self.side) if piece.id != last]

    def label(self, option: Option) -> str:
        return f"Mask {self.position.piece(option.piece).placed}"

    def answer(self, referee: Referee, option: Option) -> None:
        self.position.sides[self.side].mummer = option.piece
        referee.say(f"{self.position.piece(option.piece).placed} puts on the Mumming mask.")
