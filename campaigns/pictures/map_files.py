"""Making a map from a picture or a Universal VTT file, with its grid lined up."""

import re
import threading
from uuid import UUID, uuid4

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from campaigns import play
from campaigns.pictures import files
from campaigns.pictures.views import UPLOADS, let_the_database_go
from campaigns.views.looking import look_at, number
from rules.errors import Forbidden, TooLarge
from rules.features.maps import grids, universal_vtt
from rules.features.maps.commands import CreateMap
from rules.features.maps.records import Grid
from rules.features.pictures import encoding

MAX_MB = 100

_one_at_a_time = threading.Lock()  # a Universal VTT file is in memory three times over


def _check_size(size: int) -> None:
    if size > MAX_MB * 2**20:
        advice = "Export it with fewer pixels a square"
        raise TooLarge(
            f"A map's file may be at most {MAX_MB} MB, and that is {size / 2**20:.0f} MB. {advice}."
        )


def _read(data: bytes, name: str) -> tuple[encoding.Encoded, Grid | None, str]:
    """The picture, its grid if that can be told, and what to say of them."""
    _check_size(len(data))
    if universal_vtt.looks_like_one(data):
        found = universal_vtt.read(data)
        picture = encoding.reencode_any_size(found.picture())
        return picture, found.grid(picture.width), f"Its grid is lined up. {universal_vtt.NOT_USED}"
    picture = encoding.reencode(data)
    grid = grids.named_grid(name, picture.width, picture.height)
    return picture, grid, "Its grid is taken from the file's name." if grid else ""


@require_POST
def import_map(request: HttpRequest, id: UUID) -> HttpResponse:
    seat, look = look_at(request, id)
    if not (seat.viewer.is_gm and seat.user_id):
        raise Forbidden(f"Only the {look.table.game.gm_title} may upload a map.")
    UPLOADS.spend(seat.pk)
    _check_size(number(request.headers, "Content-Length"))
    name = re.sub(r"\.\w{1,8}$", "", look.params.get("name", "")[:300]).strip()
    let_the_database_go()
    with _one_at_a_time:
        picture, grid, remark = _read(request.read(MAX_MB * 2**20 + 1), name)
    kept = files.keep(seat.campaign, seat.key, picture)
    fields = {"name": name[:60] or "Map", "picture": kept.key, "grid": grid and grid.dump()}
    try:
        [made] = play.send(id, seat.user_id, {"id": str(uuid4()), "type": CreateMap.type, **fields})
    except Exception:
        kept.delete()
        raise
    return JsonResponse({"map": made["map"], "remark": remark}, status=201)
