"""What a game itself shows of a table, such as a board."""

from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api import asking
from campaigns.schema import component
from rules.errors import Unknown
from rules.model import check_storable
from rules.panels import Look


class GameView(APIView):
    @extend_schema(
        operation_id="campaigns_view",
        parameters=[OpenApiParameter("of", description="The id of what to show, where there are several.")],
        responses={200: component("GameView")},
    )
    def get(self, request: Request, id: UUID, name: str) -> Response:
        """Read one of the game's own views of the table. The title of each answer is `GAME.NAME`."""
        look, params = asking.look(request, id), {"of": request.query_params.get("of", "")}
        check_storable(params)
        game = look.table.game
        if name not in game.views:
            raise Unknown(f"{game.name} has no such view. It has: {', '.join(game.views) or 'none'}.", "name")
        return Response(game.views[name].answer(Look(look.table, look.viewer, params)).dump())
