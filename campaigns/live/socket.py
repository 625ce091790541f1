"""A table's socket: commands in, and the log out, in order and each event once."""

import asyncio
import json
import logging
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import QueryDict

from accounts import limits
from campaigns import log, outages, play
from campaigns.live import caps, handshake, logins
from campaigns.live.hub import Message, hub
from campaigns.models import Seat
from campaigns.store import open_table
from campaigns.views.looking import number, seat_for
from rules.errors import Forbidden, GameMissing, Malformed, Refusal, TooFast, TooLarge
from rules.model import Json, check_storable, read_json
from rules.seats import Audience, Viewer

logger = logging.getLogger(__name__)

SEAT_GONE = 4403
TRY_AGAIN = 4000
CROWDED = 4429
MAX_WAITING = 1000
REPLAY_PAGE = 200


class Reconnect(Exception):
    pass


class TableSocket(AsyncWebsocketConsumer):
    """Speaks JSON. Everything that it sends goes through one queue, so an ack follows its events."""

    channel_layer_alias = "none"  # the hub does the listening

    campaign = seat = role = token = ""
    login: logins.Login | None = None
    wants_html = False
    viewer: Viewer
    cursor: int
    _closing = False
    _pump: asyncio.Task[None] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop hops to the database thread for every message, and makes two tasks for it.
        self.scope, self.base_send = scope, send
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                await getattr(self, message["type"].replace(".", "_"))(message)
        finally:
            hub.leave(self)
            if self._pump:
                self._pump.cancel()

    async def connect(self) -> None:
        self.campaign = str(self.scope["url_route"]["kwargs"]["id"])
        self.params = QueryDict(self.scope["query_string"])
        try:
            check_storable(self.params.dict())
            self.cursor = number(self.params, "after")
            self.user = await database_sync_to_async(handshake.user_of)(self.scope)
            self.token = handshake.token_of(self.scope)
            self.login = handshake.login_of(self.scope, self.user)
        except Refusal:
            await self.close()
            return
        except outages.OUTAGES:
            await self.accept()  # a refused handshake would tell a bot that its token is bad
            await self.close(TRY_AGAIN)
            return
        await self.accept()
        self._waiting: list[Message] = []
        self._wake = asyncio.Event()
        self._pump = hub.spawn(self._run())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._pump is None or self._pump.done() or self._closing:
            return
        id = None
        try:
            id = _id_in(text_data)
            if text_data is None:
                raise Malformed("Send commands as JSON in text frames.")
            if (size := len(text_data.encode())) > (most := settings.DATA_UPLOAD_MAX_MEMORY_SIZE):
                raise TooLarge(f"A frame may hold at most {most // 1024} KB.")
            limits.SOCKET_KB.spend(self.user.pk, size // 1024)
            if answer := await self.handle(read_json(text_data)):
                self.hear({"type": "frame", "frame": answer})
        except (*outages.OUTAGES, play.TableBusy) as error:
            if isinstance(refusal := outages.refusal_for(error), outages.StorageFull):
                self._refuse(id, refusal.as_json())
            else:
                # It may or may not have been committed. The sender tries again, and its receipt settles that.
                self._closing = True
                self.hear({"type": "close"})
        except (Refusal, limits.RateLimited) as error:
            refusal = error if isinstance(error, Refusal) else TooFast(str(error))
            self._refuse(id, refusal.as_json())
        except Exception:
            # A bug. Closing would only make the sender try the same command for ever.
            logger.exception("A command failed")
            self._refuse(
                id, {"code": "server_error", "message": "That broke on the server. Nothing was changed."}
            )

    def _refuse(self, id: str | None, error: Json) -> None:
        self.hear({"type": "frame", "frame": {"type": "refused", "id": id, "error": error}})

    async def handle(self, body: Json) -> Json | None:
        await self.carry_out(body)
        return {"type": "ack", "id": body["id"]}

    async def carry_out(self, body: Json) -> list[Json]:
        """All tables share one thread, so a table that another process holds is waited for here."""
        limits.COMMANDS.spend(self.user.pk)
        patience = play.Patience()
        while True:
            try:
                return await database_sync_to_async(self._send)(body)
            except play.TableBusy as busy:
                await asyncio.sleep(patience.pause_after(busy))

    def _send(self, body: Json) -> list[Json]:
        logins.check(self.login)
        return play.send(self.campaign, self.user.pk, body, wait=False)

    def hear(self, message: Message) -> None:
        if len(self._waiting) >= MAX_WAITING:
            # Updates can be read again from the log; answers cannot.
            self._waiting = [m for m in self._waiting if m["type"] in ("frame", "close")][-MAX_WAITING // 2 :]
        self._waiting.append(message)
        self._wake.set()

    async def _run(self) -> None:
        try:
            address = limits.client_network((self.scope.get("client") or [""])[0])
            with caps.counted((self.campaign, self.user.pk), address):
                await self._serve()
        except (caps.Crowded, GameMissing) as refusal:
            await self.send_frame({"type": "refused", "id": None, "error": refusal.as_json()})
            await self.close(CROWDED if isinstance(refusal, caps.Crowded) else TRY_AGAIN)
        except Refusal:
            await self.close(SEAT_GONE)
        except Disconnected:
            pass
        except (*outages.OUTAGES, Reconnect):
            await self.close(TRY_AGAIN)
        except Exception:
            logger.exception("A socket failed")
            await self.close(TRY_AGAIN)
        hub.leave(self)

    async def _serve(self) -> None:
        await database_sync_to_async(self._arrive)()
        await hub.join(self)  # before the replay, so that nothing falls between the two
        await self.catch_up()
        while await self._wake.wait():
            self._wake.clear()
            while self._waiting:
                await self._pass_on(self._waiting.pop(0))

    async def _pass_on(self, message: Message) -> None:
        kind = message["type"]
        if kind == "update":
            await self._update(message)
        elif kind == "heartbeat":
            if message["last"] > self.cursor or message["last"] < 0:
                await self._fill_gap()
            await self.send_frame({"type": "heartbeat", "last": self.cursor})
        elif kind == "recheck":
            if message["token"] in ("", self.token) and message.get("user") in (None, self.user.pk):
                await database_sync_to_async(self._check_login_and_seat)()
        elif kind == "close":
            raise Reconnect
        elif kind == "presence":
            await self.send_frame(message)
        elif Audience.read(message.get("audience", "all")).admits(self.viewer):
            await self.send_frame(message["frame"])

    async def _update(self, update: Message) -> None:
        first, last = update["lines"][0]["seq"], update["lines"][-1]["seq"]
        if last <= self.cursor:
            return
        same_seat = tuple(update["seats"].get(self.seat, ())) == (self.user.pk, self.role)
        usable = not self.wants_html or update["drawn"]
        if first != self.cursor + 1 or not (same_seat and usable) or self.viewer.borrowed_by:
            await self._fill_gap()
            return
        private = any(self._is_private(Audience.read(line["audience"])) for line in update["lines"])
        # Word of a login's end may still be on its way.
        if private and self.login and self.login in await hub.ended_logins(self.campaign, update):
            raise Forbidden(logins.ENDED)
        await self.send_update(update)
        self.cursor = last

    async def _fill_gap(self) -> None:
        if self.login:
            await database_sync_to_async(logins.check)(self.login)  # the gap may hold whispers
        await self.catch_up()

    def _is_private(self, audience: Audience) -> bool:
        return not audience.public and audience.admits(self.viewer)

    def _arrive(self) -> None:
        play.start_errands(self.campaign, open_table(self._check_login_and_seat().campaign))

    def _check_login_and_seat(self) -> Seat:
        logins.check(self.login)
        return self.check_seat()

    def check_seat(self) -> Seat:
        """Raises once the seat or the token is gone."""
        handshake.check_token(self.token)
        seat = seat_for(self.user, self.campaign)
        self.seat, self.role, self.viewer = seat.key, seat.role, seat.viewer
        return seat

    async def catch_up(self) -> None:
        """Send all that the database has past the cursor."""
        while True:
            lines = await database_sync_to_async(self._next_page)()
            for line in lines:
                await self.send_frame(line.shown_to(self.viewer))
                self.cursor = line.seq
            if len(lines) < REPLAY_PAGE:
                return

    def _next_page(self) -> list[log.Line]:
        newest = self.check_seat().campaign.last_seq
        return (
            log.lines(self.campaign, self.cursor, min(newest, self.cursor + REPLAY_PAGE))
            if newest > self.cursor
            else []
        )

    async def send_update(self, update: Message) -> None:
        for line in update["lines"]:
            shown = Audience.read(line["audience"]).admits(self.viewer)
            await self.send(line["json"] if shown else json.dumps(log.hidden(line["seq"])))

    async def send_frame(self, frame: Message) -> None:
        await self.send(json.dumps(frame))


def _id_in(text: str | None) -> str | None:
    """The id to answer a refusal with, even if the rest of the frame cannot be stored."""
    with suppress(ValueError, RecursionError, TypeError, KeyError):
        if isinstance(id := json.loads(text or "")["id"], str):
            return id[:100]
    return None


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()
