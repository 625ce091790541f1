"""Passing on one socket's drags, pings and rulers."""

from typing import Any

from channels.db import database_sync_to_async

from accounts import limits
from campaigns.live.hub import hub
from campaigns.store import open_table
from campaigns.views.looking import seat_for
from rules.errors import Refusal
from rules.features.maps.pointing import Pointing
from rules.model import Json, parse
from rules.seats import Audience
from rules.table import Table

FRAMES = limits.Limit("pointing", burst=120, per_minute=1800)


class Pointer:
    """A drag is many frames, so the table is read once for them, and again when the log has moved on."""

    def __init__(self, user: Any, campaign: str) -> None:
        self.user, self.campaign = user, campaign
        self._table: Table | None = None

    async def pass_on(self, body: Json) -> None:
        pointing = parse(Pointing, body)
        try:
            FRAMES.spend(self.user.pk)
            frames = await database_sync_to_async(self._frames)(pointing)
        except (Refusal, limits.RateLimited):
            return  # the map was put away, say: nothing is lost, and the drop will get its own answer
        for audience, frame in frames:
            hub.publish(
                {"type": "frame", "campaign": self.campaign, "audience": str(audience), "frame": frame}
            )

    def _frames(self, pointing: Pointing) -> list[tuple[Audience, Json]]:
        seat = seat_for(self.user, self.campaign)
        if self._table is None or self._table.store.last_seq != seat.campaign.last_seq:
            self._table = open_table(seat.campaign)
        return pointing.frames(self._table, self._table.seat(seat.key))
