"""A scene's music: taking it in, and serving it by ranges, without which Safari will not play it."""

import re
from uuid import UUID

import filetype
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns.models import MUSIC, Upload
from campaigns.pictures import files
from campaigns.pictures.views import UPLOADS
from campaigns.views.looking import look_at, number, seat_at
from rules.errors import Forbidden, Malformed, TooLarge, Unknown
from rules.features.pictures.encoding import Encoded
from rules.features.preparing.records import Scenery

MAX_MB = 30
MAX_RANGE = 2 * 2**20  # a browser asks for the rest as it plays
RANGE = re.compile(r"bytes=([0-9]{0,12})-([0-9]{0,12})")


def check_size(size: int) -> None:
    if size > MAX_MB * 2**20:
        raise TooLarge(f"Music may be at most {MAX_MB} MB, and that file is {size / 2**20:.1f} MB.")


def checked(data: bytes) -> Encoded:
    """It is kept as it came. Its content says what it is, and its name does not."""
    check_size(len(data))
    kind = filetype.guess_extension(data) if data else None
    kind = "m4a" if kind == "mp4" else kind  # many programs mark an M4A as plain MP4
    if kind not in MUSIC:
        what = f"That file is {kind.upper()}" if kind else "That file is not music that Tabletop knows"
        raise Malformed(f"{what}. Use an MP3, Ogg or M4A file.")
    return Encoded(data, kind, 0, 0)


@require_POST
def upload(request: HttpRequest, id: UUID) -> HttpResponse:
    seat = seat_at(request, id)
    if not seat.viewer.is_gm:
        raise Forbidden(f"Only the {seat.campaign.game.gm_title} may upload music.")
    UPLOADS.spend(seat.pk)
    check_size(number(request.headers, "Content-Length"))
    kept = files.keep(seat.campaign, seat.key, checked(request.read(MAX_MB * 2**20 + 1)))
    return JsonResponse({"music": kept.key}, status=201)


@require_safe
def listen(request: HttpRequest, id: UUID, key: str) -> HttpResponse:
    """A GM may hear any piece, and everyone else the one that is playing."""
    seat, look = look_at(request, id)
    found = seat.campaign.uploads.filter(key=key, format__in=MUSIC).first()
    if not (found and found.is_whole() and (look.viewer.is_gm or look.table.one(Scenery).music == key)):
        raise Unknown("That music is not there, or is not playing.")
    response = _part(found, request.headers.get("Range", ""))
    response["Accept-Ranges"], response["Cache-Control"] = "bytes", "private, max-age=86400"
    return response


def _part(upload: Upload, asked: str) -> HttpResponse:
    kind, size, wanted = MUSIC[upload.format], upload.path.stat().st_size, RANGE.fullmatch(asked)
    if wanted is None or not any(wanted.groups()):
        return HttpResponse(upload.path.read_bytes(), content_type=kind)
    if wanted[1]:
        first, last = int(wanted[1]), int(wanted[2] or size)
    else:
        first, last = max(0, size - int(wanted[2])), size
    last = min(last, size - 1, first + MAX_RANGE - 1)
    if first > last:
        return HttpResponse(status=416, headers={"Content-Range": f"bytes */{size}"})
    with upload.path.open("rb") as file:
        file.seek(first)
        data = file.read(last - first + 1)
    return HttpResponse(data, kind, 206, headers={"Content-Range": f"bytes {first}-{last}/{size}"})
