"""The dock and its odds, over a browser's socket. A frame's `ask` comes back with its answer."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Annotated, Any

from cachetools import LRUCache, cached
from channels.db import database_sync_to_async
from django.http import QueryDict
from django.template.loader import render_to_string
from pydantic import Field

from accounts import limits
from campaigns import drawing, previews
from campaigns.live import untouched_pool
from campaigns.live.hub import hub
from campaigns.models import Campaign
from campaigns.store import open_table
from rules.commands import Preview
from rules.errors import Refusal, TooFast, Unknown
from rules.model import Json, Model, check_storable
from rules.panels import Look
from rules.table import Table

if TYPE_CHECKING:
    from campaigns.live.browser import BrowserSocket

logger = logging.getLogger(__name__)

DRAWINGS = limits.Limit("requests for the dock", burst=600, per_minute=1200)
MOST_FORMS = 20  # whose previews wait at once, for one socket

# Odds can take a moment, so they are kept off the thread that carries rolls.
_odds_threads = ThreadPoolExecutor(2, "odds")


@cached(LRUCache(32), key=lambda campaign: (campaign.pk, campaign.stamp, campaign.last_seq))
def _table_to_draw(campaign: Campaign) -> Table:
    """After a command a table's seats all ask at once, on one thread, and drawing changes nothing."""
    return open_table(campaign)


class DockAsked(Model):
    ask: int
    query: Annotated[str, Field(max_length=2000)]
    preview: bool = False  # send the preview of its pool after it


class PreviewAsked(Model):
    ask: Annotated[str, Field(max_length=300)]  # its first word names the form
    command: dict[str, Any]


class Dock:
    """One socket's. Previews are worked out one at a time, and of each form only the newest."""

    def __init__(self, socket: "BrowserSocket") -> None:
        self._socket = socket
        self._waiting: dict[str, PreviewAsked] = {}
        self._worker: asyncio.Task[None] | None = None

    async def show(self, asked: DockAsked) -> None:
        DRAWINGS.spend(self._socket.user.pk)
        html = await database_sync_to_async(self._draw)(asked.query)
        previews_it = asked.preview and not self._socket.viewer.borrowed_by
        command = untouched_pool.command_of(html) if previews_it else None
        self._answer({"type": "dock", "ask": asked.ask, "html": html, "previewing": command})
        if command:
            self.preview(PreviewAsked(ask=f"dock {asked.ask}", command=command))

    def preview(self, asked: PreviewAsked) -> None:
        self._waiting[asked.ask.partition(" ")[0]] = asked
        if len(self._waiting) > MOST_FORMS:
            del self._waiting[next(iter(self._waiting))]
        if self._worker is None or self._worker.done():
            self._worker = hub.spawn(self._work())

    def _draw(self, query: str) -> str:
        params = {name: str(value) for name, value in QueryDict(query).items()}
        check_storable(params)
        seat = self._socket.check_seat()
        look = Look(_table_to_draw(seat.campaign), self._socket.viewer, params)
        try:
            for panel in drawing.panels_for(look):
                if panel.slot == "dock":
                    return drawing.draw(panel, look)
            raise Unknown("Your seat has no dock.")
        except Refusal as refusal:
            return render_to_string("tabletop/refused_part.html", {"refusal": refusal})

    async def _work(self) -> None:
        while self._waiting:
            asked = self._waiting.pop(next(iter(self._waiting)))
            try:
                shown = await database_sync_to_async(self._work_out)(asked.command)
                html = await asyncio.get_running_loop().run_in_executor(_odds_threads, previews.draw, shown)
            except Exception:
                logger.exception("A preview failed")
                html = ""  # the roll does not depend on it
            self._answer({"type": "preview", "ask": asked.ask, "html": html})

    def _work_out(self, command: Json) -> Preview | Refusal:
        try:
            seat = self._socket.check_seat()
            limits.RULES.spend(seat.pk)
            return previews.work_out(seat, command)
        except limits.RateLimited as error:
            return TooFast(str(error))
        except Refusal as refusal:
            return refusal

    def _answer(self, frame: Json) -> None:
        self._socket.hear({"type": "frame", "frame": frame})
