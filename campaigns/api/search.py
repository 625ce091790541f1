from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import limits
from campaigns import search
from campaigns.views.looking import look_at


class Search(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("q", {"type": "string", "maxLength": search.MAX_QUERY})],
        responses=search.Hits,
    )
    def get(self, request: Request, id: UUID) -> Response:
        """Of the sheets, pages, scenes, rules and lines that you may see, those with every word of `q`."""
        seat, look = look_at(request, id)
        limits.RULES.spend(seat.pk)
        return Response(search.search(seat.campaign, look, look.params.get("q", "")).dump())
