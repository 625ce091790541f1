"""The matches and their boards, as the API reads them. Nothing in a match is secret."""

from pydantic import Field

from rules.errors import Unknown
from rules.game import View
from rules.games.yuletide_skirmish import match as matches
from rules.games.yuletide_skirmish.match import Asks, Match, PastMatch
from rules.games.yuletide_skirmish.position import Mode, Piece, Result, Side
from rules.games.yuletide_skirmish.squares import COLOURS, Colour
from rules.model import Model
from rules.panels import Look
from rules.table import Table


class ListedMatch(Model):
    id: str
    title: str
    mode: Mode
    seats: dict[Colour, str]
    at: int = Field(description="The `seq` of its last move, which commands quote.")
    result: Result | None = Field(description="Null while it is being played.")


class ListedMatches(Model):
    """Every match at the table, with the one that moved last at the end."""

    matches: list[ListedMatch]


class MatchBoard(ListedMatch):
    """The match named by `of`, or else the one that moved last."""

    turn: int = Field(description="0 while the pieces are deployed.")
    active: str = Field(description="The piece that is being activated, if one is.")
    pieces: list[Piece] = Field(description="One with no `square` is in reserve, or `slain`.")
    bonhommes: list[str] = Field(description="Their squares.")
    sides: dict[Colour, Side]
    scores: dict[Colour, int]
    joker_cards_up: int
    asks: Asks | None = Field(description="Null once it is over, and between moves on the open board.")
    asks_back: Colour | None = Field(description="The side that has asked to take a move back.")


def _listed(table: Table, match: Match) -> ListedMatch:
    return ListedMatch(
        id=match.id,
        title=match.title(table),
        mode=match.position.mode,
        seats={side: match.players[side].seat for side in COLOURS},
        at=match.at,
        result=match.position.result,
    )


def listed(look: Look) -> ListedMatches:
    found = sorted(look.table.all(PastMatch) + look.table.all(Match), key=lambda match: match.at)
    return ListedMatches(matches=[_listed(look.table, match) for match in found])


def _wanted(look: Look) -> Match:
    if id := look.params.get("of"):
        return matches.find(look.table, id[:40])
    if on_show := look.table.all(Match):
        return max(on_show, key=lambda match: match.at)
    raise Unknown("No match has begun at this table.")


def board(look: Look) -> MatchBoard:
    match = _wanted(look)
    position = match.position
    return MatchBoard(
        **dict(_listed(look.table, match)),
        turn=position.turn,
        active=position.active,
        pieces=position.pieces,
        bonhommes=position.bonhommes,
        sides=position.sides,
        scores={side: position.score(side) for side in COLOURS},
        joker_cards_up=position.cards_up,
        asks=matches.asks(match),
        asks_back=match.asks_back,
    )


VIEWS = {"matches": View(ListedMatches, listed), "board": View(MatchBoard, board)}
