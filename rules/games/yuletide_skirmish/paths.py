"""Where a piece can go, and what it can see (S3, Y3)."""

from collections.abc import Container, Iterator

from rules.games.yuletide_skirmish.pieces import STARTER
from rules.games.yuletide_skirmish.position import Piece, Position
from rules.games.yuletide_skirmish.squares import RAYS, between


def blockers(position: Position) -> set[str]:
    return {*position.bonhommes, *position.occupants()}


def reach(piece: Piece, blocked: Container[str]) -> Iterator[str]:
    """Each square of its paths, up to and including the first that is blocked."""
    profile = STARTER[piece.type]
    for ray in RAYS[profile.way][piece.square]:
        for square in ray[: profile.reach]:
            yield square
            if square in blocked:
                break


def may_stand(position: Position, piece: Piece, square: str) -> bool:
    if any(other.square == square and other is not piece for other in position.pieces):
        return False
    return square not in position.bonhommes or bool(piece.has("sharing"))


def short_of(position: Position, piece: Piece, target: str) -> str:
    """The last empty square on the way to the target. A leap has none, so a Knight stays put."""
    end = piece.square
    for square in between(piece.square, target):
        if not position.is_empty(square):
            break
        end = square
    return end


def in_sight(position: Position, piece: Piece, square: str) -> list[Piece]:
    """The enemies that it would see from that square, along ranks, files and diagonals."""
    others = {other.square: other for other in position.standing() if other is not piece}
    blocked = {*others, *position.bonhommes}
    nearest = (next((seen for seen in ray if seen in blocked), "") for ray in RAYS["any"][square])
    return [others[seen] for seen in nearest if seen in others and others[seen].side != piece.side]
