"""Changing the board by hand: what players do on the open board, and how a GM overrules in either mode."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.commands import PLAYERS, Command
from rules.errors import Forbidden, Illegal, Malformed, Unknown
from rules.games.yuletide_skirmish import bonhommes, paths, wassail
from rules.games.yuletide_skirmish import match as matches
from rules.games.yuletide_skirmish.pieces import TOKENS, Token
from rules.games.yuletide_skirmish.position import Piece, Position, Step, Trail
from rules.games.yuletide_skirmish.referee import Referee, question
from rules.games.yuletide_skirmish.squares import Colour, Square
from rules.model import Id
from rules.table import Table
from rules.words import plural

MAX_BONHOMMES = 20
MAX_TOKENS = 99


class ByHand(Command):
    open_only: ClassVar[bool] = False

    match: Id
    at: int | None = None  # as in `play`. Without it, the change is made to the board as it stands.
    overrule: bool = False  # the GM is acting as GM, and not as a player

    def change(self, table: Table, referee: Referee, side: Colour | None) -> None:
        """`side` is the sender's, or None when overruling."""
        raise NotImplementedError

    def run(self, table: Table) -> None:
        match = matches.find_live(table, self.match, self.at)
        position, side = match.position, None if self.overrule else match.side_of(table.sender.id)
        if self.overrule:
            table.act_for(None, "Only the GM may overrule.")
            table.running.overrule()
            match.back = {}
        elif side is None:
            raise Forbidden("You are not playing in that match.")
        if position.starter and (self.open_only or side):
            raise Illegal("That is for the open board. This match is played by the starter rules.")
        if asked := question(position):
            if not asked.begins_move:
                raise Illegal(f"{match.name(table, asked.side)} must answer first: {asked.title}.")
            # Whoever was to move may have nothing left to move afterwards.
            position.agenda[0] = Step(
                name="next_activation" if position.turn else "next_deployment", side=asked.side
            )
        with matches.move(table, match, side) as referee:
            self.change(table, referee, side)


def any_piece(position: Position, id: str, field: str = "piece") -> Piece:
    if all(piece.id != id for piece in position.pieces):
        raise Unknown("There is no such piece in this match.", field)
    return position.piece(id)


def on_board(position: Position, id: str, field: str = "piece") -> Piece:
    piece = any_piece(position, id, field)
    if not piece.square:
        raise Illegal(f"{piece} is not on the board.", field)
    return piece


class Place(ByHand, name="yuletide-skirmish.place", who=PLAYERS):
    """Put any piece on a square, even a slain one. With no `square`, it waits beside the board."""

    piece: Id
    square: Square | None = None

    def change(self, table: Table, referee: Referee, side: Colour | None) -> None:
        position = referee.position
        piece, square = any_piece(position, self.piece), self.square or ""
        if square == piece.square and not piece.slain:
            raise Illegal(f"{piece} is there already.", "square")
        if not square and position.starter:
            raise Illegal("Under the starter rules a piece leaves the board only by being slain.", "square")
        if square and not paths.may_stand(position, piece, square):
            there = position.occupants().get(square) or "A Bonhomme"
            raise Illegal(f"{there} is standing on {square}, and {piece} cannot share it.", "square")
        if not square:
            referee.say(f"{piece} is set beside the board.")
        elif piece.square:
            referee.say(f"{piece} moves from {piece.square} to {square}.")
        else:
            referee.say(f"{piece} {'returns' if piece.slain else 'is placed'} on {square}.")
        position.trail = Trail(start=piece.square, end=square)
        piece.set_aside = not square and bool(position.turn)
        piece.square, piece.slain = square, False


class Slay(ByHand, name="yuletide-skirmish.slay", who=PLAYERS):
    """Slay a piece by some rule other than an Attack."""

    piece: Id

    def change(self, table: Table, referee: Referee, side: Colour | None) -> None:
        piece = any_piece(referee.position, self.piece)
        if piece.slain:
            raise Illegal(f"{piece} is slain already.", "piece")
        referee.say(f"{piece.placed if piece.square else piece} is slain.", tone="outcome")
        referee.position.trail = Trail(struck=piece.square)
        bonhommes.slay(referee.position, piece)
        referee.then(Step(name="count_survivors"))


class ChangeToken(ByHand, name="yuletide-skirmish.token", who=PLAYERS):
    """Add, remove or spend one of a piece's tokens. Only an overruling GM escapes Y5 and Wassail."""

    piece: Id
    token: Token
    how: Literal["add", "remove", "spend"] = "add"

    def change(self, table: Table, referee: Referee, side: Colour | None) -> None:
        position = referee.position
        piece, adding = on_board(position, self.piece), self.how == "add"
        if piece.count(self.token) == (MAX_TOKENS if adding else 0):
            raise Illegal(f"{piece.placed} has {piece.count(self.token)} of those.", "token")
        if side and self.token == "disadvantage":
            if adding and wassail.sheltered(position, piece):
                raise Illegal(f"Wassail: {piece.placed} cannot gain Disadvantage tokens there.")
            if self.how == "remove" and piece.square in position.bonhommes:
                raise Illegal(f"{piece} is on a Bonhomme, and loses Disadvantage only by spending it.")
        piece.change(self.token, 1 if adding else -1)
        does = {"add": "gains", "remove": "loses", "spend": "spends"}[self.how]
        referee.say(f"{piece.placed} {does} {TOKENS[self.token]}.")


class Terrain(ByHand, name="yuletide-skirmish.bonhomme", who=PLAYERS):
    """Place a Bonhomme where terrain would go, remove one (a new one is summoned), or with both move one."""

    remove: Square | None = None
    place: Square | None = None

    def change(self, table: Table, referee: Referee, side: Colour | None) -> None:
        position = referee.position
        self._check(position)
        if self.remove:
            position.bonhommes.remove(self.remove)
        if self.place:
            position.bonhommes.append(self.place)
            comes = f"slides from {self.remove} to" if self.remove else "is placed on"
            referee.say(f"A Bonhomme {comes} {self.place}.")
        else:
            referee.say(f"The Bonhomme on {self.remove} is removed.")
            referee.then(Step(name="replace_bonhomme"))

    def _check(self, position: Position) -> None:
        if not (self.remove or self.place):
            raise Malformed("Give a square to remove a Bonhomme from, or to place one on.", "place")
        if self.remove and self.remove not in position.bonhommes:
            raise Illegal(f"There is no Bonhomme on {self.remove}.", "remove")
        if not self.remove and len(position.bonhommes) >= MAX_BONHOMMES:
            raise Illegal(f"The board holds at most {MAX_BONHOMMES} Bonhommes.", "place")
        there = position.occupants().get(self.place or "")
        if self.place in position.bonhommes or (there and not there.has("sharing")):
            raise Illegal(f"{there or 'A Bonhomme'} is standing on {self.place}.", "place")


class TurnCards(ByHand, name="yuletide-skirmish.joker_cards", who=PLAYERS):
    """Set how many Joker cards are face up."""

    up: Annotated[int, Field(ge=0)]

    def change(self, table: Table, referee: Referee, side: Colour | None) -> None:
        if self.up > (cards := referee.position.settings.joker_cards):
            raise Illegal(f"This match has {plural(cards, 'Joker card')}.", "up")
        referee.position.cards_up = self.up
        referee.say(f"Joker cards face up: {self.up}.")


class SetTracker(ByHand, name="yuletide-skirmish.tracker", who=PLAYERS):
    """Set a Season of Giving tracker. Only an overruling GM may."""

    side: Colour
    value: Annotated[int, Field(ge=1, le=99)]

    def change(self, table: Table, referee: Referee, side: Colour | None) -> None:
        if side:
            raise Forbidden("A tracker rises only by Giving, unless the GM overrules.")
        referee.position.sides[self.side].tracker = self.value
        referee.say(f"{self.side.title()}'s Giving tracker is set to {self.value}.")
