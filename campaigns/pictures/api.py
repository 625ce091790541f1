"""The REST routes of pictures and maps."""

from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from campaigns.pictures import map_files, music, views
from rules.features.pictures import encoding
from rules.model import Model

PICTURE = {(200, "image/jpeg"): OpenApiTypes.BINARY, (200, "image/webp"): OpenApiTypes.BINARY}


class Uploaded(Model):
    picture: str
    width: int
    height: int


class Pictures(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("for", enum=list(encoding.SIDES), default="map")],
        request={"application/octet-stream": OpenApiTypes.BINARY},
        responses={201: Uploaded},
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """Upload a PNG, JPEG, WebP or GIF as the whole body. Commands name it by `picture`."""
        return views.upload(request._request, id)


class Picture(APIView):
    @extend_schema(responses=PICTURE)
    def get(self, request: Request, id: UUID, key: str) -> HttpResponse:
        """A portrait or a page's picture, if you may see what uses it."""
        return views.picture(request._request, id, key)


class MapState(APIView):
    @extend_schema(parameters=[OpenApiParameter("map")], responses={200: OpenApiTypes.OBJECT})
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """What you may see of the shown map, as of event `last`. A GM may ask for any `map`."""
        return views.map_state(request._request, id)


class MapPicture(APIView):
    @extend_schema(responses=PICTURE)
    def get(self, request: Request, id: UUID, key: str) -> HttpResponse:
        """A map's picture. For all but GMs, what is under fog is painted out."""
        return views.map_picture(request._request, id, key)


class ImportedMap(Model):
    map: str
    remark: str


class ImportMap(APIView):
    @extend_schema(
        parameters=[
            OpenApiParameter(
                "name", description="The file's name, which may give its grid: `Mall [30x20].jpg`."
            )
        ],
        request={"application/octet-stream": OpenApiTypes.BINARY},
        responses={201: ImportedMap},
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """Make a private map from a picture or a Universal VTT file, sent as the whole body."""
        return map_files.import_map(request._request, id)


class UploadedMusic(Model):
    music: str


class MusicUploads(APIView):
    @extend_schema(request={"application/octet-stream": OpenApiTypes.BINARY}, responses={201: UploadedMusic})
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """Upload an MP3, Ogg or M4A file as the whole body, for `scene.furnish`."""
        return music.upload(request._request, id)


class Music(APIView):
    @extend_schema(responses={(200, "audio/*"): OpenApiTypes.BINARY, (206, "audio/*"): OpenApiTypes.BINARY})
    def get(self, request: Request, id: UUID, key: str) -> HttpResponse:
        """The music that is playing or, for a GM, any. It honours `Range`."""
        return music.listen(request._request, id, key)
