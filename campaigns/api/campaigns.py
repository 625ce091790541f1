"""Campaigns: listing, making, joining, renaming and deleting them."""

from datetime import datetime
from uuid import UUID

from drf_spectacular.utils import extend_schema
from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import limits
from accounts.bearer import user_of
from accounts.models import Token, User
from campaigns import deleting, play, seating
from campaigns.api import asking
from campaigns.models import Seat
from campaigns.notices import marks
from rules.errors import Forbidden, Unknown
from rules.features.campaign import CampaignName, RenameCampaign
from rules.model import Model, parse
from rules.seats import Role


class MyCampaign(Model):
    id: UUID
    name: str
    ruleset: str
    seat: str = Field(description="Yours.")
    role: Role
    last_seq: int = Field(description="The number of its newest event.")
    invite_code: str | None = Field(description="Only a GM is told.")
    expires: datetime | None = Field(description="When a demo, or a deleted campaign, is erased.")
    waiting: bool = Field(
        False, description="True while it waits for you: for an answer, a move or your turn."
    )
    unread: int = Field(0, description=f"Lines of chat that you have not read, up to {marks.MOST_UNREAD}.")

    @classmethod
    def at(cls, marked: marks.Marked) -> "MyCampaign":
        seat = marked.seat
        campaign, viewer = seat.campaign, seat.viewer
        return cls(
            id=campaign.pk,
            name=campaign.name,
            ruleset=campaign.ruleset,
            seat=seat.key,
            role=viewer.role,
            last_seq=campaign.last_seq,
            invite_code=campaign.invite_code if viewer.is_gm else None,
            expires=campaign.expires,
            waiting=bool(marked.waits),
            unread=marked.unread,
        )


class MyCampaigns(Model):
    campaigns: list[MyCampaign]
    deleted: list[MyCampaign] = Field(description="Those that you can still bring back.")


class CampaignChange(Model):
    name: CampaignName


class TakenSeat(Model):
    token: str
    campaign: UUID
    seat: str


def campaign_for(request: Request, id: UUID) -> MyCampaign:
    for marked in marks.of(Seat.objects.held_by(request.user).filter(campaign=id)):
        return MyCampaign.at(marked)
    raise Unknown(play.NO_SUCH_TABLE)


class Campaigns(APIView):
    @extend_schema(operation_id="campaigns_list", responses=MyCampaigns)
    def get(self, request: Request) -> Response:
        """The campaigns at which you have a seat, the newest seat first."""
        seats = marks.of(Seat.objects.held_by(request.user).order_by("-pk"))
        deleted = [MyCampaign.at(marks.Marked(seat)) for seat in deleting.restorable(request.user)]
        return Response(MyCampaigns(campaigns=list(map(MyCampaign.at, seats)), deleted=deleted).dump())

    @extend_schema(request=seating.NewCampaign, responses={201: MyCampaign})
    def post(self, request: Request) -> Response:
        """Make a campaign, with the caller as its GM."""
        if user_of(request).is_guest:
            raise Forbidden("A guest cannot make a campaign. Make an account first.")
        campaign = seating.found(user_of(request), parse(seating.NewCampaign, request.data))
        return Response(campaign_for(request, campaign.pk).dump(), 201)


class Campaign(APIView):
    @extend_schema(responses=MyCampaign)
    def get(self, request: Request, id: UUID) -> Response:
        """One of your campaigns."""
        return Response(campaign_for(request, id).dump())

    @extend_schema(request=CampaignChange, responses=MyCampaign)
    def patch(self, request: Request, id: UUID) -> Response:
        """Rename it, as the command `campaign.rename` does."""
        asking.send(request, id, RenameCampaign.type, parse(CampaignChange, request.data).dump())
        return self.get(request, id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        """Delete a campaign that you made. You can bring it back for 30 days."""
        deleting.delete(id, user_of(request))
        return Response(status=204)


class Restore(APIView):
    @extend_schema(request=None, responses=MyCampaign)
    def post(self, request: Request, id: UUID) -> Response:
        """Bring back a campaign that you deleted."""
        deleting.restore(id, user_of(request))
        return Response(campaign_for(request, id).dump())


class Erase(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, id: UUID) -> Response:
        """Erase a campaign that you deleted, now and for good."""
        deleting.erase_now(id, user_of(request))
        return Response(status=204)


class Join(APIView):
    permission_classes = ()

    @extend_schema(request=seating.NewSeat, responses={201: TakenSeat}, auth=[{"bearer": []}, {}])  # type: ignore[list-item]
    def post(self, request: Request, code: str) -> Response:
        """Take a seat: as a new guest, or with a token as its holder."""
        limits.JOINS.spend_for(request)
        seating.invited_to(code)
        user = request.user if isinstance(request.user, User) else None
        seat: Seat = seating.join(code, user, parse(seating.NewSeat, request.data))
        assert seat.user
        token = Token.issue(seat.user, "Made on joining a table")
        return Response(TakenSeat(token=token, campaign=seat.campaign_id, seat=seat.key).dump(), 201)
