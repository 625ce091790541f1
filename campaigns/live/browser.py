"""The browser's socket, which carries HTML. It is private: its frames may change in any release."""

import json
from functools import cached_property, lru_cache

from channels.db import database_sync_to_async
from django.conf import settings
from pydantic import NonNegativeInt

from campaigns import drawing, log
from campaigns.live.dock import Dock, DockAsked, PreviewAsked
from campaigns.live.hub import Message
from campaigns.live.pointers import Pointer
from campaigns.live.socket import TableSocket
from campaigns.models import Seat
from campaigns.store import open_table
from campaigns.views.history import mark_seen
from campaigns.views.looking import viewer_of
from rules.model import Json, Model, parse
from rules.panels import Look
from rules.seats import Audience

LONG_GAP = 300  # events; past this, loading the page again is cheaper than replaying them
FRAME_CHARS = 100_000  # keeps a frame well under Daphne's 1 MiB, whatever the characters


class Seen(Model):
    """The reader has had the log in view up to this event."""

    seq: NonNegativeInt


class BrowserSocket(TableSocket):
    wants_html = True

    @cached_property
    def pointer(self) -> Pointer:
        return Pointer(self.user, self.campaign)

    @cached_property
    def dock(self) -> Dock:
        return Dock(self)

    async def handle(self, body: Json) -> Json | None:
        if body.get("type") == "pointing":
            await self.pointer.pass_on(body)
            return None
        if body.get("type") == "dock":
            await self.dock.show(parse(DockAsked, _fields(body)))
            return None
        if body.get("type") == "preview":
            self.dock.preview(parse(PreviewAsked, _fields(body)))
            return None
        if body.get("type") == "seen":
            await database_sync_to_async(self._mark_seen)(parse(Seen, _fields(body)).seq)
            return None
        events = await self.carry_out(body)
        made = [id for event in events if event["type"] == "sheet.placed" for id in event["figures"]]
        first = next((event for event in events if "line" in event), {})
        subject = {key: first[key] for key in ("map", "page", "scene") if key in first}
        return {"type": "ack", "id": body["id"], "figures": made, "line": first.get("line", ""), **subject}

    def _mark_seen(self, seq: int) -> None:
        seat = self.check_seat()
        if not self.viewer.borrowed_by:
            mark_seen(seat, seq)

    async def send_text(self, text: str) -> None:
        """One panel may be longer than a frame can be. Then it goes in slices, which the page joins."""
        if len(text) <= 2 * FRAME_CHARS:
            await self.send(text)
            return
        for start in range(0, len(text), FRAME_CHARS):
            end = start + FRAME_CHARS
            frame = {"type": "slice", "text": text[start:end], "more": end < len(text)}
            await self.send(json.dumps(frame, ensure_ascii=False))

    async def send_frame(self, frame: Message) -> None:
        await self.send_text(json.dumps(frame))

    def check_seat(self) -> Seat:
        seat = super().check_seat()
        self.viewer = viewer_of(seat, self.params.get("as"))
        return seat

    async def catch_up(self) -> None:
        missed = await database_sync_to_async(self._draw_missed)()
        if missed is None:
            await self.send_frame({"type": "reload"})
            return
        last, lines, panels = missed
        await self._send_html(last, lines, panels, ["*"] if panels else [])
        self.cursor = last

    def _draw_missed(self) -> tuple[int, list[str], list[str]] | None:
        campaign = self.check_seat().campaign
        gap = campaign.last_seq - self.cursor
        if not 0 <= gap <= LONG_GAP or self._page_is_outdated():
            return None
        if not gap:
            return self.cursor, [], []
        lines = log.lines(self.campaign, self.cursor, campaign.last_seq)
        look = Look(open_table(campaign), self.viewer)
        return (
            campaign.last_seq,
            [line.html for line in lines if line.audience.admits(self.viewer)],
            [drawing.draw(panel, look) for panel in drawing.panels_for(look) if panel.pushed],
        )

    def _page_is_outdated(self) -> bool:
        """Was it drawn for another seat or role, or before an upgrade?"""
        asked = self.params
        if "version" in asked:
            upgraded = asked["version"] != settings.PAGES_HASH
        else:  # the pages of 0.1.0 name none
            upgraded = dict(self.scope["headers"]).get(b"user-agent", b"").startswith(b"Mozilla/")
        other_seat = not asked.get("as") and asked.get("seat", self.seat) != self.seat
        return upgraded or other_seat or asked.get("role") != self.viewer.role

    async def send_update(self, update: Message) -> None:
        viewer = self.viewer
        lines = [x["html"] for x in update["lines"] if Audience.read(x["audience"]).admits(viewer)]
        role = "gm" if viewer.is_gm else "player"
        panels = [
            html for versions in update["panels"] if (html := versions.get(viewer.seat, versions.get(role)))
        ]
        changed = [name for name, audience in update["changed"] if Audience.read(audience).admits(viewer)]
        await self._send_html(update["lines"][-1]["seq"], lines, panels, changed)

    async def _send_html(self, last: int, lines: list[str], panels: list[str], changed: list[str]) -> None:
        """Usually one frame. Only the final one moves the browser's cursor; it drops lines that it has."""
        parts: list[str] = []
        for html in lines + panels:
            if parts and sum(map(len, parts)) + len(html) > FRAME_CHARS:
                await self.send_text(_frame(tuple(parts)))
                parts = []
            parts.append(html)
        await self.send_text(_frame(tuple(parts), tuple(changed), last))


def _fields(body: Json) -> Json:
    return {name: value for name, value in body.items() if name != "type"}


@lru_cache(maxsize=8)  # a table's sockets are served one after another, and most get the same frame
def _frame(parts: tuple[str, ...], changed: tuple[str, ...] = (), last: int | None = None) -> str:
    ending = {} if last is None else {"changed": changed, "last": last}
    return json.dumps({"type": "html", "parts": parts, **ending}, ensure_ascii=False)
