"""Portraits that travel with a sheet: in a library, in a sheet file and on paper."""

import base64
import re

from django.http import HttpRequest
from django.templatetags.static import static

from accounts import limits
from rules.errors import Malformed, TooLarge
from rules.features.pictures import encoding, portraits
from rules.features.sheets import sheet_file
from rules.features.sheets.sheet_file import SheetFile, SheetPortrait
from rules.game import Game
from rules.model import Json, parse
from rules.sheet import Sheet

MAX_KB = 200  # so that a sheet file, with its picture in base64, fits the paste box
SIDE = encoding.SIDES["portrait"]
DATA_URL = re.compile(r"data:image/[\w.+-]{1,40};base64,(.*)", re.DOTALL)
FIELD = "portrait.picture"
PICTURES = limits.Limit("portraits", burst=40, per_minute=20)


def carried(data: bytes) -> SheetPortrait:
    """A picture that the server has encoded itself. A heavy one is made smaller, so that it can come back."""
    side = SIDE
    while len(data) > MAX_KB * 1000:
        data, side = encoding.reencode(data, side).data, side * 3 // 4
    format = "webp" if data.startswith(b"RIFF") else "jpeg"
    return SheetPortrait(picture=f"data:image/{format};base64,{base64.b64encode(data).decode()}")


def uploaded(request: HttpRequest, data: bytes) -> SheetPortrait:
    PICTURES.spend_for(request)
    return carried(encoding.reencode(data, SIDE).data)


def picture_bytes(data_url: str) -> bytes:
    if not (found := DATA_URL.fullmatch(data_url)):
        raise Malformed("Its portrait must be a picture in a URL like data:image/png;base64,…", FIELD)
    try:
        return base64.b64decode(found[1], validate=True)
    except ValueError:
        raise Malformed("Its portrait is not valid base64. It may have been cut short.", FIELD) from None


def checked(request: HttpRequest, game: Game, portrait: SheetPortrait | None) -> SheetPortrait | None:
    """One that came from outside. Its picture is treated as any upload is."""
    if portrait is None or not (portrait.drawn or portrait.picture):
        return None
    if portrait.drawn and portrait.picture:
        raise Malformed("A portrait is either drawn or a picture.", "portrait")
    if not portrait.picture:
        portraits.check_drawn(game, portrait.drawn, "portrait.drawn")
        return SheetPortrait(drawn=portrait.drawn)
    data = picture_bytes(portrait.picture)
    if len(data) > MAX_KB * 1000:
        size = f"{len(data) / 1000:,.1f} KB"
        raise TooLarge(f"A portrait in a sheet file may be at most {MAX_KB} KB, and this is {size}.", FIELD)
    try:
        return uploaded(request, data)
    except Malformed as refusal:
        raise Malformed(f"Its portrait cannot be used. {refusal.message}", FIELD) from None


def open_file(request: HttpRequest, data: Json) -> tuple[Game, Sheet, SheetPortrait | None]:
    game, sheet = sheet_file.load(data)
    return game, sheet, checked(request, game, parse(SheetFile, data).portrait)


def drawn(game: Game, key: str | None) -> SheetPortrait | None:
    return SheetPortrait(drawn=key) if key in game.portraits else None


def address(game: Game, portrait: SheetPortrait | None) -> str:
    """For an `img`. Empty if there is nothing to show."""
    if portrait is None:
        return ""
    file = portraits.file_of(game, portrait.drawn)
    return portrait.picture or (static(file) if file else "")
