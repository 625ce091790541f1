"""The library's pages."""

from collections.abc import Iterable
from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.models import User
from accounts.once import once
from accounts.views import visitor
from rules.engine.registry import find_game, games
from rules.errors import Unknown
from rules.features.paste.encodings import decode
from rules.features.pictures.portraits import gallery
from rules.features.sheets import sheet_file
from rules.features.sheets.commands import earnings
from rules.features.sheets.form import SheetForm
from rules.model import Json, parse, read_json
from sheets import copies, library, models, pasting, portrait_views, portraits


def _all_kinds() -> pasting.Kinds:
    return [(game, kind) for game in games().values() for kind in game.sheets]


def tile(row: models.Sheet) -> Json:
    if row.problem:
        return {"row": row, "game": {"name": row.game}, "name": row.data.get("name") or "Unnamed sheet"}
    sheet = row.content
    held = earnings(sheet)
    unspent = [counter.amount(held[counter.key]) for counter in sheet.tracks if held.get(counter.key)]
    return {"row": row, "game": row.ruleset, "name": sheet.shown_name, "sheet": sheet, "unspent": unspent}


def tiles(rows: Iterable[models.Sheet]) -> list[Json]:
    """Each with the address of its `portrait`."""
    rows = list(rows)
    addresses = portrait_views.addresses(rows)
    return [tile(row) | {"portrait": addresses.get(row.pk, "")} for row in rows]


def _keeper(request: HttpRequest) -> User:
    """A visitor needs no account to keep sheets: they become a guest."""
    if not request.user.is_authenticated:
        limits.JOINS.spend_for(request)
    return visitor(request)


@require_safe
def shelves(request: HttpRequest) -> HttpResponse:
    deleted = [tile(row) for row in library.owned(request.user, deleted=True)]
    context = {
        "tiles": tiles(library.owned(request.user)),
        "deleted": deleted,
        "just_deleted": [each for each in deleted if str(each["row"].pk) == request.GET.get("deleted")],
        "days": models.KEPT_AFTER_DELETING.days,
        "games": [
            {"of": game, "kinds": [{"kind": kind.kind, "label": kind.label} for kind in game.sheets]}
            for game in games().values()
        ],
    }
    return render(request, "sheets/library.html", context)


@require_safe
def starters(request: HttpRequest, slug: str, kind: str) -> HttpResponse:
    game = find_game(slug)
    sheet_type = game.sheet_type(kind)
    offers = []
    for key, sheet in [(None, sheet_type()), *sheet_type.ready_made().items()]:
        portrait = portraits.drawn(game, key)
        file = sheet_file.SheetFile.of(game, sheet, portrait).dump()
        offers.append({"sheet": sheet, "file": file, "portrait": portraits.address(game, portrait)})
    return render(request, "sheets/starters.html", {"game": game, "new": offers[0], "offers": offers[1:]})


@require_safe
def blank(request: HttpRequest, slug: str, kind: str) -> HttpResponse:
    game = find_game(slug)
    context = copies.paper(game, game.sheet_type(kind)(), game.Switches(), blank=True)
    return render(request, "sheets/print.html", context)


@require_POST
@once
def add(request: HttpRequest) -> HttpResponse:
    game, sheet, portrait = portraits.open_file(request, read_json(request.POST.get("file", "")))
    return redirect("library-sheet", library.add(_keeper(request), game, sheet, portrait=portrait).pk)


@require_safe
def paste(request: HttpRequest) -> HttpResponse:
    return render(request, "sheets/paste_page.html", {"options": pasting.readable(_all_kinds())})


@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    return render(request, "sheets/library_preview.html", pasting.preview(request, _all_kinds()))


@require_POST
def file_as_text(request: HttpRequest) -> HttpResponse:
    limits.RULES.spend_for(request)
    return JsonResponse({"text": decode(request.body)})


@require_safe
@never_cache
def sheet(request: HttpRequest, id: UUID) -> HttpResponse:
    row = library.find(request.user, id)
    game, content = row.ruleset, row.content
    context = {
        **SheetForm(game, content, game.Switches(), overrules=True).context(),
        **tiles([row])[0],
        "gallery": gallery(game),
        "has_text": game.writes_text(content),
        "days": models.KEPT_AFTER_DELETING.days,
    }
    return render(request, "sheets/library_sheet.html", context)


@require_POST
def edit(request: HttpRequest, id: UUID) -> HttpResponse:
    library.change(request.user, id, parse(library.LibraryEdit, read_json(request.body)).applied)
    return JsonResponse({})


@require_POST
@once
def duplicate(request: HttpRequest, id: UUID) -> HttpResponse:
    if not isinstance(request.user, User):
        raise Unknown("That sheet is not in your library.")
    return redirect("library-sheet", library.duplicate(request.user, id).pk)


@require_POST
def delete(request: HttpRequest, id: UUID) -> HttpResponse:
    library.delete(request.user, id)
    response = redirect("library")
    response["Location"] += f"?deleted={id}"
    return response


@require_POST
def restore(request: HttpRequest, id: UUID) -> HttpResponse:
    library.restore(request.user, id)
    return redirect("library")


@require_safe
def copy(request: HttpRequest, id: UUID, form: str) -> HttpResponse:
    row = library.find(request.user, id)
    game = row.ruleset
    return copies.copy(request, form, game, row.content, game.Switches(), library.portrait_of(row))
