"""Who is asking for a table's page, and through whose eyes."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest

from campaigns import sql
from campaigns.models import Campaign, Seat
from campaigns.play import NO_SUCH_TABLE
from campaigns.store import open_table
from rules.errors import Forbidden, GameMissing, Malformed, Unknown
from rules.model import check_storable
from rules.panels import Look
from rules.seats import Viewer

TV = Viewer(None, "spectator")  # holds no seat, so it is shown nothing that is not public


def seat_at(request: HttpRequest, campaign_id: Any) -> Seat:
    return seat_for(request.user, campaign_id)


def seat_for(user: Any, campaign_id: Any) -> Seat:
    """The user's seat at a table that can be opened."""
    seat = held_seat(user, campaign_id)
    if problem := seat.campaign.problem:
        raise GameMissing(problem)
    return seat


def held_seat(user: Any, campaign_id: Any) -> Seat:
    """Whether or not the campaign's game is there."""
    id = sql.uuid(campaign_id)
    for seat in sql.select(Seat, "campaign_id = %s AND user_id = %s AND NOT removed", id, user.pk or 0):
        for campaign in sql.select(Campaign, "id = %s AND deleted IS NULL", id):
            seat.campaign = campaign
            return seat
    raise Unknown(NO_SUCH_TABLE)


def viewer_of(seat: Seat, view_as: str | None) -> Viewer:
    if not view_as:
        return seat.viewer
    if view_as == "tv":
        return TV
    if not seat.viewer.is_gm:
        raise Forbidden("Only a GM may view the table as somebody else.")
    if other := seat.campaign.seats.filter(key=view_as, removed=False).first():
        return Viewer(other.key, other.viewer.role, borrowed_by=seat.key)
    raise Unknown("There is no such seat at this table.", "as")


def look_at(request: HttpRequest, campaign_id: Any) -> tuple[Seat, Look]:
    seat, params = seat_at(request, campaign_id), {key: request.GET.get(key, "") for key in request.GET}
    check_storable(params)
    return seat, Look(open_table(seat.campaign), viewer_of(seat, params.get("as")), params)


def number(params: Mapping[str, Any], name: str, default: int = 0) -> int:
    given = params.get(name, str(default))
    if not (given.isascii() and given.isdigit() and len(given) < 19):
        raise Malformed(f"{name} must be a whole number, 0 or more.", name)
    return int(given)
