"""The paste box's preview, for the library and for a table."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest

from accounts import limits
from rules.errors import Malformed, Refusal
from rules.features.paste.corrections import MAX_PLACED, Corrections
from rules.features.paste.exported import PostedFile, file_in
from rules.features.paste.reading import MAX_CHARACTERS, Reading, read
from rules.features.sheets.sheet_file import SheetFile, SheetPortrait
from rules.game import Game
from rules.model import Json, Short, parse, read_json
from rules.sheet import Sheet
from sheets import portraits
from sheets.copies import paper

Kinds = Sequence[tuple[Game, type[Sheet]]]


class Pasted(Corrections):
    text: str
    read_as: Short = ""  # "SLUG/KIND"; left empty, it is worked out


def readable(kinds: Kinds) -> list[Json]:
    """The options of "Read it as"."""
    return [
        {"value": f"{game.slug}/{kind.kind}", "game": game.name, "label": kind.label}
        for game, kind in kinds
        if game.vocabulary and kind in game.vocabulary.kinds
    ]


def pay_for(request: HttpRequest, text: str) -> None:
    """Reading takes time by the character, so a long text counts as many requests."""
    for _ in range(max(1, min(len(text), MAX_CHARACTERS) // 1000 - 2)):
        limits.RULES.spend_for(request)


def preview(request: HttpRequest, kinds: Kinds, switches: Any = None) -> Json:
    """For `sheets/preview.html`: the pasted sheet as one of `kinds`, or why it cannot be read."""
    try:
        pasted = parse(Pasted, read_json(request.body))
        pay_for(request, pasted.text)
        if posted := file_in(pasted.text):
            game, reading, portrait = _opened(request, posted, kinds)
        else:
            (game, reading), portrait = _reading(pasted, kinds), None
    except Refusal as refusal:
        return {"refusal": refusal}
    return shown(game, reading.sheet, switches, portrait) | {
        "reading": reading,
        "most_placed": MAX_PLACED - len(reading.placed),
    }


def shown(game: Game, sheet: Sheet, switches: Any, portrait: SheetPortrait | None = None) -> Json:
    """`file` is for a library. A table takes the fields in `create`, once the browser has sent `picture`."""
    file = SheetFile.of(game, sheet, portrait).dump()
    create = {"kind": sheet.kind, "sheet": file["sheet"], "drawn_portrait": portrait and portrait.drawn}
    page = paper(game, sheet, switches or game.Switches(), portrait=portrait)
    return page | {"file": file, "create": create, "picture": portrait and portrait.picture}


def _opened(
    request: HttpRequest, posted: PostedFile, kinds: Kinds
) -> tuple[Game, Reading, SheetPortrait | None]:
    game, sheet, portrait = portraits.open_file(request, posted.data)
    if (game, type(sheet)) not in kinds:
        raise Malformed(f"That is a {game.name} {sheet.label}, which you cannot add here.")
    return game, Reading(sheet, [], posted.around, []), portrait


def _reading(pasted: Pasted, kinds: Kinds) -> tuple[Game, Reading]:
    asked = [(game, kind) for game, kind in kinds if f"{game.slug}/{kind.kind}" == pasted.read_as]
    to_try: dict[Game, type[Sheet] | None] = dict(asked) or {game: None for game, _ in kinds}
    readings = []
    for game, kind in to_try.items():
        if game.vocabulary:
            readings.append((game, read(game.vocabulary, pasted.text, kind, pasted)))
    if not readings:
        raise Malformed("This game's sheets are not read from text. Choose a sheet's JSON file.")
    game, reading = max(
        readings, key=lambda each: (each[1].rated, -len(each[1].unread) - len(each[1].placed))
    )
    if not reading.rated and not asked:
        raise Malformed("No ratings were found. Each needs its trait's name beside it, as in Fight d8.")
    if (game, type(reading.sheet)) not in kinds and game.vocabulary:
        looks_like = reading.sheet.label
        reading = read(game.vocabulary, pasted.text, kinds[0][1], pasted)
        reading.remarks.append(f"It looks like a {looks_like}, which only the {game.gm_title} may add.")
    return game, reading
