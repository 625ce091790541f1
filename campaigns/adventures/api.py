"""The REST routes of prepared scenes and adventures."""

from uuid import UUID

from django.http import HttpResponseBase
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.adventures import tables, views
from campaigns.store import open_table
from campaigns.views.looking import seat_at
from rules.features.preparing import records
from rules.model import Json, Model


class PreparedScene(Model):
    id: str
    title: str
    adventure: str | None
    read_aloud: str
    notes: str
    setup: Json
    backdrop: str | None
    music: str | None
    map: str | None
    handouts: list[str]
    cast: list[str] = Field(description="Its figures.")
    played: bool
    on_stage: bool
    revision: int


class PreparedScenes(Model):
    scenes: list[PreparedScene]


class AddedAdventures(Model):
    adventures: list[str]


class Scenes(APIView):
    @extend_schema(responses=PreparedScenes)
    def get(self, request: Request, id: UUID) -> Response:
        """The prepared scenes in their order. Only a GM may ask."""
        tables.check_gm(seat := seat_at(request, id))
        table = open_table(seat.campaign)
        scenes = [
            scene.model_dump(include=set(PreparedScene.model_fields))
            | {
                "cast": [member.id for member, _ in scene.figures(table)],
                "on_stage": scene is records.on_stage(table),
            }
            for scene in records.scenes_in_order(table)
        ]
        return Response({"scenes": scenes})


class AdventureFile(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("scene", many=True, description="Just these scenes.")],
        responses={(200, "application/zip"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, id: UUID) -> HttpResponseBase:
        """The prepared scenes as one file, with all that they use. Only a GM may take it."""
        return views.adventure(request._request, id)

    @extend_schema(
        request={"application/octet-stream": OpenApiTypes.BINARY}, responses={201: AddedAdventures}
    )
    def post(self, request: Request, id: UUID) -> HttpResponseBase:
        """Add an adventure's file, sent as the whole body, to this table. Nothing that is there changes."""
        return views.adventure(request._request, id)


urlpatterns = [
    path("campaigns/<uuid:id>/scenes/", Scenes.as_view()),
    path("campaigns/<uuid:id>/adventure/", AdventureFile.as_view()),
]
