"""What only the open board has: free Activations and turns, typed Attacks, new pieces, decks and settings."""

from typing import Annotated

from pydantic import Field

from rules.commands import PLAYERS, Command
from rules.errors import Illegal, Malformed, Stale
from rules.features.sheets.commands import CreateSheet
from rules.games.yuletide_skirmish import activations, attacks, decks, turns
from rules.games.yuletide_skirmish.by_hand import ByHand, on_board
from rules.games.yuletide_skirmish.pieces import STARTER
from rules.games.yuletide_skirmish.position import Attack, Settings, Step
from rules.games.yuletide_skirmish.referee import Referee
from rules.games.yuletide_skirmish.sheets import CustomPiece, Team, starter_piece
from rules.games.yuletide_skirmish.squares import Colour, Square
from rules.model import Id
from rules.table import Table

MAX_IN_MATCH = 40  # with the Bonhommes, this always leaves an empty square to summon one on

Modifier = Annotated[int, Field(ge=-99, le=99)]


class OpenCommand(ByHand):
    open_only = True


class ForASide(OpenCommand):
    side: Colour | None = None  # default: the sender's

    def whose(self, sender: Colour | None) -> Colour:
        side = self.side or sender
        if side is None:
            raise Malformed("Say which side this is for.", "side")
        return side


class KeepPiece(Command, name="yuletide-skirmish.keep_piece", who=PLAYERS):
    """Keep a copy of one of a team's custom pieces on the shelf."""

    figure: Id
    piece: Id

    def run(self, table: Table) -> None:
        recruit = next((r for r in table.known(self.figure, Team).sheet.custom if r.id == self.piece), None)
        if recruit is None:
            raise Stale("That piece is no longer on the team.", "piece")
        CreateSheet(kind=CustomPiece.kind, sheet=recruit.design()).run(table)


class Suggest(ForASide, name="yuletide-skirmish.deploy", who=PLAYERS):
    """Open board: put a side's waiting pieces on the suggested squares."""

    def change(self, table: Table, referee: Referee, side: Colour | None) -> None:
        if not referee.position.reserve(self.whose(side)):
            raise Illegal("No piece is waiting to be deployed.")
        turns.deploy_as_suggested(referee, self.whose(side))


class Summon(ForASide, name="yuletide-skirmish.summon", who=PLAYERS):
    """Open board: set a new piece beside the board. `design` is a custom piece's id, or a starter type."""

    design: Id

    def change(self, table: Table, referee: Referee, side: Colour | None) -> None:
        pieces, side = referee.position.pieces, self.whose(side)
        if len(pieces) >= MAX_IN_MATCH:
            raise Illegal(f"A match holds at most {MAX_IN_MATCH} pieces.")
        id = f"{side[0]}{sum(piece.side == side for piece in pieces) + 1}"
        if type := next((type for type in STARTER if type == self.design), None):
            pieces.append(starter_piece(type, id, side))
        else:
            pieces.append(table.known(self.design, CustomPiece).sheet.piece(id, side))
        referee.say(f"{pieces[-1]} joins the match.")


def _end_activation(referee: Referee) -> None:
    if active := referee.position.active:
        referee.say(f"{referee.position.piece(active)} is done.")
        activations.end_activation(referee, Step(name="end_activation"))


class StartActivation(OpenCommand, name="yuletide-skirmish.activate", who=PLAYERS):
    """Open board: Activate a piece, or Reactivate one that has Activated. It ends any open Activation."""

    piece: Id

    def change(self, table: Table, referee: Referee, side: Colour | None) -> None:
        piece = on_board(referee.position, self.piece)
        _end_activation(referee)
        referee.say(f"{piece.placed} {'Reactivates' if piece.activated else 'Activates'}.")
        activations.start(referee, piece)


class EndActivation(OpenCommand, name="yuletide-skirmish.end_activation", who=PLAYERS):
    """Open board: end the open Re/Activation."""

    def change(self, table: Table, referee: Referee, side: Colour | None) -> None:
        if not referee.position.active:
            raise Illegal("No piece is in an Activation.")
        _end_activation(referee)


class EndTurn(OpenCommand, name="yuletide-skirmish.end_turn", who=PLAYERS):
    """Open board: end deployment or the turn. After the tenth, points decide the match."""

    def change(self, table: Table, referee: Referee, side: Colour | None) -> None:
        _end_activation(referee)
        referee.then(Step(name="next_turn"))


class RollAttack(OpenCommand, name="yuletide-skirmish.attack", who=PLAYERS):
    """Open board: Attack a `target` piece or a `bonhomme` square. From afar, `travels` is false."""

    piece: Id
    target: Id | None = None
    bonhomme: Square | None = None
    attack_modifier: Modifier = 0
    defence_modifier: Modifier = 0
    travels: bool = True

    def change(self, table: Table, referee: Referee, side: Colour | None) -> None:
        position = referee.position
        piece = on_board(position, self.piece)
        if side not in (None, piece.side):
            raise Illegal(f"{piece.placed} is not yours to Attack with.", "piece")
        if (self.target is None) == (self.bonhomme is None):
            raise Malformed("Give either a target or a Bonhomme's square.", "target")
        target = on_board(position, self.target, "target") if self.target else None
        if target and target.side == piece.side:
            raise Illegal(f"{target.placed} is an ally.", "target")
        if self.bonhomme and self.bonhomme not in position.bonhommes:
            raise Illegal(f"There is no Bonhomme on {self.bonhomme}.", "bonhomme")
        typed = self.model_dump(include={"attack_modifier", "defence_modifier", "travels"})
        square = target.square if target else self.bonhomme or ""
        attacks.declare(
            referee, Attack(attacker=piece.id, defender=self.target or "", square=square, **typed)
        )


class Draw(OpenCommand, name="yuletide-skirmish.draw", who=PLAYERS):
    """Open board: draw a card, face up, from a shared deck."""

    deck: decks.Deck

    def change(self, table: Table, referee: Referee, side: Colour | None) -> None:
        left = decks.left(self.deck, referee.position.drawn)
        if not left:
            raise Illegal(f"All the {decks.NAMES[self.deck]} are drawn. Shuffle them back first.", "deck")
        card = left[referee.roll([len(left)])[0] - 1]
        referee.position.drawn.append(card)
        referee.say(f"{table.sender.name} draws: {card}.")


class Shuffle(OpenCommand, name="yuletide-skirmish.shuffle", who=PLAYERS):
    """Open board: put a deck's drawn cards back."""

    deck: decks.Deck

    def change(self, table: Table, referee: Referee, side: Colour | None) -> None:
        position = referee.position
        position.drawn = [card for card in position.drawn if card not in decks.DECKS[self.deck]]
        referee.say(f"{table.sender.name} shuffles the {decks.NAMES[self.deck]}.")


class Configure(OpenCommand, name="yuletide-skirmish.settings", who=PLAYERS):
    """Open board: change or switch off zones, token effects and Joker cards. Give only what changes."""

    settings: Settings

    def change(self, table: Table, referee: Referee, side: Colour | None) -> None:
        position, old = referee.position, referee.position.settings
        given = self.settings.model_dump(exclude_unset=True)
        changed = {key: value for key, value in given.items() if value != getattr(old, key)}
        if not changed:
            raise Illegal("Those are the settings already.", "settings")
        position.settings = old.model_copy(update=changed)
        position.cards_up = max(0, position.cards_up + position.settings.joker_cards - old.joker_cards)
        for key, value in changed.items():
            shown = "on" if value is True else value or "off"
            referee.say(f"{Settings.model_fields[key].title}: now {shown}.")
