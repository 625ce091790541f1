"""Drags, pings and rulers: passed on as they happen, and never stored."""

import math
from collections import defaultdict
from typing import Annotated, Literal

from pydantic import Field

from rules.errors import Forbidden
from rules.maps import sight
from rules.maps.fog import Point
from rules.maps.records import Map
from rules.model import Id, Json, Model
from rules.seats import EVERYONE, GM_ONLY, Audience, Seat
from rules.table import MAX_FIGURES, Table


class Pointing(Model):
    """Browsers repeat a drag or a ruler while it is held, and forget one that they stop hearing of."""

    type: Literal["pointing"]
    what: Literal["drag", "ping", "ruler"]
    map: Id
    pointer: Id  # tells one browser's frames from another's
    places: Annotated[dict[Id, Point], Field(max_length=MAX_FIGURES)] = {}
    points: Annotated[list[Point], Field(max_length=2)] = []

    def frames(self, table: Table, sender: Seat) -> list[tuple[Audience, Json]]:
        if sender.role == "spectator":
            raise Forbidden("Spectators may not do that.")
        map = sight.open_map(table, sender.viewer, self.map)
        frame = {"type": "pointing", "what": self.what, "map": map.id, "pointer": self.pointer}
        if self.what == "drag":
            drags = self._drags(table, sender, map)
            return [(audience, frame | {"places": places}) for audience, places in drags.items()]
        # A GM who measures in the fog, or from a hidden token, would show where something waits.
        secret = sight.shown_map(table) is not map or (
            self.what == "ruler" and sender.is_gm and self._touches_a_secret(table, map)
        )
        points = [list(point) for point in self.points]
        return [(GM_ONLY if secret else EVERYONE, frame | {"points": points, "by": sender.name})]

    def _drags(self, table: Table, sender: Seat, map: Map) -> dict[Audience, Json]:
        standings = sight.standings(table, map, sight.tokens_of(table, map, self.places))
        own = [s for s in standings if s.figure.run_by(sender.viewer) and s.audience.admits(sender.viewer)]
        places = [map.nearest(*self.places[standing.figure.id]) for standing in own]
        drags: dict[Audience, Json] = defaultdict(dict)
        for standing, place, fogged in zip(own, places, map.fog.covers(places), strict=True):
            keepers = Audience.of(standing.figure.seat, gm=True)
            audience = keepers if fogged and standing.audience.public else standing.audience
            drags[audience][standing.figure.id] = list(place)
        return drags

    def _touches_a_secret(self, table: Table, map: Map) -> bool:
        standings = sight.standings(table, map, sight.tokens_on(table, map))
        unseen = [standing.token for standing in standings if not standing.audience.public]
        return any(map.fog.covers(self.points)) or any(
            math.dist(point, token.at) <= token.size * map.grid.size / 2
            for point in self.points
            for token in unseen
        )
