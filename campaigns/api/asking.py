"""Who is asking."""

from uuid import UUID, uuid4

from rest_framework.request import Request

from accounts.bearer import user_of
from campaigns import play
from campaigns.store import open_table
from campaigns.views.looking import seat_at
from rules.model import Json
from rules.panels import Look


def look(request: Request, id: UUID) -> Look:
    seat = seat_at(request, id)
    return Look(open_table(seat.campaign), seat.viewer)


def send(request: Request, id: UUID, type: str, fields: Json) -> list[Json]:
    """Send a command for a route that stands for one. With an `id` among its fields, it is done once."""
    return play.send(id, user_of(request).pk, {"id": str(uuid4()), **fields, "type": type})
