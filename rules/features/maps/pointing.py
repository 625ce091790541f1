"""Drags, pings and rulers: passed on as they happen, and never stored."""

import math
from collections import defaultdict
from typing import Annotated, Literal

from pydantic import Field

from rules.errors import Forbidden
from rules.features.maps import visibility
from rules.features.maps.fog import Point
from rules.features.maps.records import Map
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
    held: bool = False  # a ruler that may still be on its way somewhere

    def frames(self, table: Table, sender: Seat) -> list[tuple[Audience, Json]]:
        if sender.role == "spectator":
            raise Forbidden("Spectators may not do that.")
        map = visibility.open_map(table, sender.viewer, self.map)
        frame = {"type": "pointing", "what": self.what, "map": map.id, "pointer": self.pointer}
        if self.what == "drag":
            drags = self._drags(table, sender, map)
            return [(audience, frame | {"places": places}) for audience, places in drags.items()]
        # A GM who measures in the fog, or from a hidden token, would show where something waits.
        secret = visibility.shown_map(table) is not map or (
            self.what == "ruler" and sender.is_gm and self._gives_away(table, map)
        )
        points = [list(point) for point in self.points]
        return [(GM_ONLY if secret else EVERYONE, frame | {"points": points, "by": sender.name})]

    def _drags(self, table: Table, sender: Seat, map: Map) -> dict[Audience, Json]:
        states = visibility.token_states(table, map, visibility.tokens_of(table, map, self.places))
        own = [s for s in states if s.figure.run_by(sender.viewer) and s.audience.admits(sender.viewer)]
        places = [map.nearest(*self.places[state.figure.id]) for state in own]
        drags: dict[Audience, Json] = defaultdict(dict)
        for state, place, fogged in zip(own, places, map.fog.covers(places), strict=True):
            keepers = Audience.of(state.figure.seat, gm=True)
            audience = keepers if fogged and state.audience.public else state.audience
            drags[audience][state.figure.id] = list(place)
        return drags

    def _gives_away(self, table: Table, map: Map) -> bool:
        states = visibility.token_states(table, map, visibility.tokens_on(table, map))
        unseen = [state.token for state in states if not state.audience.public]
        # On its way to a secret it would point at it, so where there is any, players see only where it ends.
        if self.held and (unseen or not map.fog.is_clear):
            return True
        return any(map.fog.covers(self.points)) or any(
            math.dist(point, token.at) <= token.size * map.grid.size / 2
            for point in self.points
            for token in unseen
        )
