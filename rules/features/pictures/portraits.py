"""What a figure looks like: an uploaded picture, one of its game's drawn portraits, or its initials."""

from typing import Any, TypedDict

from rules.errors import Malformed
from rules.features.pictures import own_picture
from rules.figures import Figure, RosterEntry
from rules.game import Game
from rules.seats import Seat
from rules.table import Table

SEAT_COLOURS = 8  # static/css/portraits.css has them


class Face(TypedDict):
    """For `campaigns/parts/portrait.html` and a map's tokens. Whoever knows of a figure may see this."""

    portrait: str | None  # an uploaded picture's key
    portrait_file: str | None  # a drawn portrait's path under static/
    colour: int | None  # of the seat that plays it


class Drawn(TypedDict):
    key: str
    label: str
    file: str | None


def face(table: Table, figure: Figure[Any] | RosterEntry) -> Face:
    return {
        "portrait": figure.portrait,
        "portrait_file": file_of(table.game, figure.drawn_portrait),
        "colour": seat_colours(table).get(figure.seat) if figure.seat else None,
    }


def seat_colours(table: Table) -> dict[str, int]:
    """From 1, in the order of joining. A removed seat still counts, so nobody's colour ever changes."""
    return {seat.id: n % SEAT_COLOURS + 1 for n, seat in enumerate(table.all(Seat))}


def file_of(game: Game, key: str | None) -> str | None:
    """None for a portrait that the game no longer has, whose wearer shows its initials."""
    return f"games/{game.slug}/portraits/{key}.svg" if key in game.portraits else None


def gallery(game: Game) -> list[Drawn]:
    return [{"key": key, "label": label, "file": file_of(game, key)} for key, label in game.portraits.items()]


def of_ready_made(game: Game, key: str | None) -> str | None:
    return key if key in game.portraits else None


def check_drawn(game: Game, key: str | None, field: str = "drawn_portrait") -> None:
    if key and key not in game.portraits:
        known = ", ".join(game.portraits) or "none"
        raise Malformed(f"{game.name} has no portrait called “{key}”. It has: {known}.", field)


def check_choice(table: Table, picture: str | None, drawn: str | None) -> None:
    if picture and drawn:
        raise Malformed("Give either picture or drawn_portrait.", "drawn_portrait")
    if picture:
        own_picture(table, picture)
    check_drawn(table.game, drawn)
