"""Taking pictures in and serving them, for browsers and the API alike.

Django gives each request a thread of its own, so none of this holds up the sockets' database thread.
"""

from uuid import UUID

from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from campaigns.models import MUSIC
from campaigns.pictures import files, masking
from campaigns.views.looking import look_at, number, seat_at
from rules.errors import Forbidden, Malformed, Unknown
from rules.features.maps import visibility
from rules.features.pictures import encoding
from rules.seats import ANY_PLAYER

UPLOADS = limits.Limit("uploads", burst=40, per_minute=20)
NO_SUCH_PICTURE = "That picture is not there, or is not yours to see."


@require_POST
def upload(request: HttpRequest, id: UUID) -> HttpResponse:
    """The body is the file itself, so its name never reaches the server."""
    seat, use = seat_at(request, id), request.GET.get("for", "map")
    if use not in encoding.SIDES:
        raise Malformed(f"for must be one of {', '.join(encoding.SIDES)}.", "for")
    if seat.role == "spectator":
        raise Forbidden("Spectators may not upload pictures.")
    if use == "map" and not seat.viewer.is_gm:
        raise Forbidden(f"Only the {seat.campaign.game.gm_title} may upload a map.", "for")
    UPLOADS.spend(seat.pk)
    encoding.check_size(number(request.headers, "Content-Length"))
    let_the_database_go()
    picture = encoding.reencode(request.read(encoding.MAX_MB * 2**20 + 1), encoding.SIDES[use])
    kept = files.keep(seat.campaign, seat.key, picture)
    return JsonResponse({"picture": kept.key, "width": kept.width, "height": kept.height}, status=201)


@require_safe
def picture(request: HttpRequest, id: UUID, key: str) -> HttpResponse:
    seat, look = look_at(request, id)
    found = seat.campaign.uploads.filter(key=key).exclude(format__in=MUSIC).first()
    own = found and found.seat == seat.key == look.viewer.seat
    if not found or not (own or files.is_shown_to(look.viewer, seat.campaign, key)):
        raise Unknown(NO_SUCH_PICTURE)
    try:
        return _served(found.read(), lasting=True)
    except FileNotFoundError:
        raise Unknown(NO_SUCH_PICTURE) from None


@require_safe
def map_picture(request: HttpRequest, id: UUID, key: str) -> HttpResponse:
    """Always as the fog lies now. `?v=` only lets a browser keep the copy that it asked for.

    With `?masked`, a GM gets what the players would.
    """
    seat, look = look_at(request, id)
    map = visibility.open_map(look.table, look.viewer, key)
    found = seat.campaign.uploads.filter(key=map.picture or "").first()
    found = found if found and found.is_whole() else None
    version = visibility.picture_version(map, ANY_PLAYER if "masked" in look.params else look.viewer)
    let_the_database_go()
    if version != "whole":
        data = masking.masked(map, found, version)
    else:
        data = found.read() if found else masking.blank(map)
    is_lost = bool(map.picture) and not found  # its host may yet bring it back
    return _served(data, lasting=look.params.get("v") == version and not is_lost)


@require_safe
def map_state(request: HttpRequest, id: UUID) -> HttpResponse:
    seat, look = look_at(request, id)
    table, asked = look.table, look.params.get("map")
    map = visibility.open_map(table, look.viewer, asked) if asked else visibility.shown_map(table)
    return JsonResponse(
        {"last": seat.campaign.last_seq, "map": map and visibility.view(table, look.viewer, map)}
    )


def _served(data: bytes, lasting: bool) -> HttpResponse:
    response = HttpResponse(data, content_type="image/webp" if data.startswith(b"RIFF") else "image/jpeg")
    response["Cache-Control"] = "private, max-age=86400" if lasting else "no-store"
    return response


def let_the_database_go() -> None:
    """PostgreSQL's pool is small, and a picture takes seconds."""
    if not connection.in_atomic_block:
        connection.close()
