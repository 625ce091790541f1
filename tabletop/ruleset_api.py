"""The API's routes for rules without a table."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import limits
from accounts.open_view import OpenView
from campaigns.schema import component
from rules.engine.registry import find_game, games
from rules.errors import Unknown
from rules.game import Chance
from rules.model import parse

RULESET = {"type": "object", "properties": {"slug": {"type": "string"}, "name": {"type": "string"}}}


class RouteView(OpenView):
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


class Resolve(RouteView):
    @extend_schema(
        request={"application/json": component("ResolveRequest")},
        responses={200: component("ResolveResponse")},
    )
    def post(self, request: Request, slug: str) -> Response:
        """Judge faces that were rolled on real dice."""
        return self.ask(request, slug, "resolve")


class Odds(RouteView):
    @extend_schema(request={"application/json": component("OddsRequest")}, responses={200: Chance})
    def post(self, request: Request, slug: str) -> Response:
        """The chance that the actor wins, before any points are spent."""
        return self.ask(request, slug, "odds")
