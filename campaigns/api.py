"""The REST routes of a table."""

from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns import log, play, seating
from campaigns.models import Seat
from campaigns.views.looking import number, seat_at
from rules.api import component
from rules.errors import Forbidden
from rules.model import Model, parse
from tabletop.accounts import limits
from tabletop.accounts.models import Token, User

PAGE = 200


class MadeCampaign(Model):
    id: UUID
    invite_code: str


class TakenSeat(Model):
    token: str
    campaign: UUID
    seat: str


def user_of(request: Request) -> User:
    assert isinstance(request.user, User)
    return request.user


class Campaigns(APIView):
    @extend_schema(request=seating.NewCampaign, responses={201: MadeCampaign})
    def post(self, request: Request) -> Response:
        """Make a campaign, with the caller as its GM."""
        if user_of(request).is_guest:
            raise Forbidden("A guest cannot make a campaign. Make an account first.")
        campaign = seating.found(user_of(request), parse(seating.NewCampaign, request.data))
        return Response(MadeCampaign(id=campaign.pk, invite_code=campaign.invite_code).dump(), 201)


class Join(APIView):
    permission_classes = ()

    @extend_schema(request=seating.NewSeat, responses={201: TakenSeat})
    def post(self, request: Request, code: str) -> Response:
        """Take a seat: as a new guest, or with a token as its holder."""
        limits.JOINS.spend_for(request)
        seating.invited_to(code)
        user = request.user if isinstance(request.user, User) else None
        seat: Seat = seating.join(code, user, parse(seating.NewSeat, request.data))
        assert seat.user
        token = Token.issue(seat.user, "Made on joining a table")
        return Response(TakenSeat(token=token, campaign=seat.campaign_id, seat=seat.key).dump(), 201)


class Commands(APIView):
    @extend_schema(request={"application/json": component("Command")}, responses={200: component("Events")})
    def post(self, request: Request, id: UUID) -> Response:
        """Send a command. The same `id` again gives the same events, and does nothing more."""
        return Response({"events": play.send(id, user_of(request).pk, request.data)})


class Events(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("after", {"type": "integer", "minimum": 0})],
        responses={200: component("Events")},
    )
    def get(self, request: Request, id: UUID) -> Response:
        """Read the log, oldest first. While `more` is true, ask again from the last `seq`."""
        seat = seat_at(request, id)
        after, newest = number(request.GET, "after"), seat.campaign.last_seq
        lines = log.lines(id, min(after, newest), min(after + PAGE, newest))
        return Response(
            {"events": [line.shown_to(seat.viewer) for line in lines], "more": after + PAGE < newest}
        )
