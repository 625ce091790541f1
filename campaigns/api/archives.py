"""Exports and imports."""

import tempfile
from dataclasses import asdict
from uuid import UUID

from django.http import HttpResponseBase
from django.urls import reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.bearer import user_of
from campaigns import addresses
from campaigns.api.campaigns import MyCampaign, campaign_for
from campaigns.archive import downloads, reading, unpacking
from campaigns.views.looking import number
from rules.model import Model

LOG_PARAMETERS = [
    OpenApiParameter("night", {"type": "integer", "minimum": 0}, description="Just this night."),
    OpenApiParameter("everything", bool, description="With sheet edits and map moves."),
]


class SeatLink(Model):
    seat: str
    name: str
    link: str = Field(description="It gives the seat to the browser that opens it.")


class Imported(MyCampaign):
    links: list[SeatLink]
    hidden: int = Field(description="How many events stayed behind.")
    missing_pictures: list[str]


class Archive(APIView):
    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, id: UUID) -> HttpResponseBase:
        """The whole campaign as one file. Only a GM may take it."""
        return downloads.archive(request._request, id)


class LogMarkdown(APIView):
    @extend_schema(parameters=LOG_PARAMETERS, responses={(200, "text/markdown"): str})
    def get(self, request: Request, id: UUID) -> HttpResponseBase:
        """The log that you may see, as Markdown."""
        return downloads.log_markdown(request._request, id)


class LogPage(APIView):
    @extend_schema(parameters=LOG_PARAMETERS, responses={(200, "text/html"): str})
    def get(self, request: Request, id: UUID) -> HttpResponseBase:
        """The log that you may see, as a page that needs no server."""
        return downloads.log_page(request._request, id)


class Import(APIView):
    @extend_schema(request={"application/octet-stream": OpenApiTypes.BINARY}, responses={201: Imported})
    def post(self, request: Request) -> Response:
        """Import an archive, sent as the whole body. It becomes a new campaign, with you as its GM."""
        reading.check_importer(user_of(request))
        unpacking.check_size(number(request.headers, "Content-Length"))
        with tempfile.TemporaryFile() as file:
            while chunk := request._request.read(unpacking.MB):
                file.write(chunk)
                unpacking.check_size(file.tell())
            campaign, gaps = reading.bring_in(user_of(request), file)
        links = [
            SeatLink(
                seat=seat.key,
                name=seat.name,
                link=addresses.link(request, reverse("personal-link", args=[seat.link_code])),
            )
            for seat in campaign.seats.filter(removed=False, founder=False).order_by("pk")
        ]
        made = Imported(**campaign_for(request, campaign.pk).dump(), **asdict(gaps), links=links)
        return Response(made.dump(), 201)
