"""Gaining and shedding tokens, as Bonhommes (Y5) and Wassail (Y7, Y8) allow."""

from rules.games.yuletide_skirmish.pieces import TOKENS, Token
from rules.games.yuletide_skirmish.position import Piece, Position
from rules.games.yuletide_skirmish.referee import Referee
from rules.games.yuletide_skirmish.squares import OTHER


def sheltered(position: Position, piece: Piece) -> bool:
    if position.in_zone(piece.square, piece.side):
        return True
    return position.bought(piece.side, "neighbours") and position.in_zone(piece.square, OTHER[piece.side])


def chilled(position: Position, piece: Piece) -> bool:
    """Would it gain a Disadvantage token by starting a Re/Activation where it stands?"""
    return piece.square in position.bonhommes and not sheltered(position, piece)


def gain(referee: Referee, piece: Piece, token: Token, cause: str = "") -> None:
    if token == "disadvantage" and sheltered(referee.position, piece):
        referee.say(f"Wassail keeps a Disadvantage token off {piece.placed}.")
        return
    piece.change(token, 1)
    referee.say(f"{piece.placed} gains {TOKENS[token]}{cause and ' '}{cause}.")


def shed(referee: Referee, piece: Piece) -> None:
    position = referee.position
    if piece.count("disadvantage") and sheltered(position, piece) and piece.square not in position.bonhommes:
        piece.change("disadvantage", -1)
        referee.say(f"Wassail: {piece.placed} sheds a Disadvantage token.")
