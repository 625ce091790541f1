"""A sheet to take away: a page to print, plain text, or JSON."""

import json

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from rules.errors import Unknown
from rules.features.paste.reading import write
from rules.features.sheets.sheet_file import SheetFile, SheetPortrait
from rules.game import Game
from rules.model import Json
from rules.sheet import Sheet
from sheets import portraits


def paper(
    game: Game, sheet: Sheet, switches: object, blank: bool = False, portrait: SheetPortrait | None = None
) -> Json:
    """For `sheets/paper.html`, which draws `games/SLUG/print/KIND.html` with the context of the form."""
    return {
        **sheet.form(switches),
        "game": game,
        "sheet": sheet,
        "name": f"Blank {sheet.label}" if blank else sheet.shown_name,
        "blank": blank,
        "portrait": portraits.address(game, portrait),
        "review": sheet.review(switches),
        "print_template": f"games/{game.slug}/print/{sheet.kind}.html",
    }


def copy(
    request: HttpRequest,
    form: str,
    game: Game,
    sheet: Sheet,
    switches: object,
    portrait: SheetPortrait | None = None,
) -> HttpResponse:
    if form == "print":
        return render(request, "sheets/print.html", paper(game, sheet, switches, portrait=portrait))
    if form == "json":
        body = json.dumps(SheetFile.of(game, sheet, portrait).dump(), indent=2, ensure_ascii=False) + "\n"
        return _file(sheet, body, "application/json", "json")
    if form == "text" and game.vocabulary and game.writes_text(sheet):
        return _file(sheet, write(game.vocabulary, sheet), "text/plain; charset=utf-8", "txt")
    raise Unknown(f"A {sheet.label} does not come in that form.")


def _file(sheet: Sheet, body: str, content_type: str, extension: str) -> HttpResponse:
    name = f"{slugify(sheet.name, allow_unicode=True) or sheet.kind}.{extension}"
    disposition = content_disposition_header(as_attachment=extension != "txt", filename=name)
    return HttpResponse(body, content_type, headers={"Content-Disposition": disposition})
