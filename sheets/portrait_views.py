"""A library sheet's portrait: showing it, uploading one, and picking one of the game's."""

from collections.abc import Iterable
from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from rules.errors import Unknown
from rules.features.pictures import encoding
from rules.features.sheets.sheet_file import SheetPortrait
from rules.model import Id, Model, parse, read_json
from sheets import library, models, portraits


class Picked(Model):
    drawn: Id | None = None  # with none, its initials


def addresses(rows: Iterable[models.Sheet]) -> dict[UUID, str]:
    """By sheet, for an `img`. The pictures themselves stay in the database."""
    readable = {row.pk: row for row in rows if not row.problem}
    found = {}
    for id, drawn in models.Portrait.objects.filter(sheet__in=readable).values_list("sheet", "drawn"):
        row = readable[id]
        if drawn:
            found[id] = portraits.address(row.ruleset, SheetPortrait(drawn=drawn))
        else:
            found[id] = f"{reverse('library-portrait', args=[id])}?v={row.changed.timestamp()}"
    return found


@require_http_methods(["GET", "POST"])
def picture(request: HttpRequest, id: UUID) -> HttpResponse:
    """To upload one, the body is the file itself."""
    row = library.find(request.user, id)
    if request.method == "POST":
        data = request.read(encoding.MAX_MB * 2**20 + 1)
        library.set_portrait(request.user, id, portraits.uploaded(request, data))
        return JsonResponse({})
    portrait = library.portrait_of(row)
    if not (portrait and portrait.picture):
        raise Unknown("That sheet has no uploaded portrait.")
    content_type = portrait.picture.removeprefix("data:").partition(";")[0]
    headers = {"Cache-Control": "private, max-age=86400"}
    return HttpResponse(portraits.picture_bytes(portrait.picture), content_type, headers=headers)


@require_POST
def pick(request: HttpRequest, id: UUID) -> HttpResponse:
    game = library.find(request.user, id).ruleset
    picked = SheetPortrait(drawn=parse(Picked, read_json(request.body)).drawn)
    library.set_portrait(request.user, id, portraits.checked(request, game, picked))
    return JsonResponse({})
