"""Rules without a table. These views are the only part of `rules` that knows Django."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import limits
from rules.errors import Unknown
from rules.game import Chance
from rules.model import parse
from rules.registry import find_game, games

RULESET = {"type": "object", "properties": {"slug": {"type": "string"}, "name": {"type": "string"}}}


def component(name: str) -> dict[str, str]:
    """A schema that `campaigns.schema` builds from what the games declare."""
    return {"$ref": f"#/components/schemas/{name}"}


class OpenView(APIView):
    authentication_classes = ()
    permission_classes = ()

    def ask(self, request: Request, slug: str, name: str) -> Response:
        limits.RULES.spend_for(request)
        game = find_game(slug)
        if (route := game.routes.get(name)) is None:
            raise Unknown(f"{game.name} has no {name} route.")
        return Response(route.answer(parse(route.request, request.data)).dump())


class Rulesets(OpenView):
    @extend_schema(responses={200: {"type": "array", "items": RULESET}})
    def get(self, request: Request) -> Response:
        """List the games."""
        return Response([{"slug": game.slug, "name": game.name} for game in games().values()])


class Resolve(OpenView):
    @extend_schema(
        request={"application/json": component("ResolveRequest")},
        responses={200: component("ResolveResponse")},
    )
    def post(self, request: Request, slug: str) -> Response:
        """Judge faces that were rolled on real dice."""
        return self.ask(request, slug, "resolve")


class Odds(OpenView):
    @extend_schema(request={"application/json": component("OddsRequest")}, responses={200: Chance})
    def post(self, request: Request, slug: str) -> Response:
        """The chance that the actor wins, before any points are spent."""
        return self.ask(request, slug, "odds")
