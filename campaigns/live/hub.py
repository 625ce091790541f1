"""The sockets of this process, by table. With Redis, the channel layer joins it to other processes' hubs.

Nothing here has to arrive, or arrive in order: each socket keeps its own cursor, and the log is the truth.
"""

import asyncio
import contextvars
import logging
import secrets
import time
from collections.abc import Coroutine, Mapping
from dataclasses import dataclass, field
from itertools import cycle
from typing import Any, Protocol

from asgiref.sync import async_to_sync
from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from django.conf import settings

from accounts.models import Token
from campaigns.live import logins
from campaigns.models import Campaign

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 10
HEARTBEAT_SHARES = 20  # the tables take turns, because beating for all at once would hold up a roll
LAYER_TIMEOUT = 3
PASSWORD_WATCH_SECONDS = 0.5

Message = Mapping[str, Any]


class Listener(Protocol):
    campaign: str
    seat: str
    token: str
    login: logins.Login | None
    wants_html: bool

    def hear(self, message: Message) -> None: ...


@dataclass
class Room:
    listeners: set[Listener] = field(default_factory=set)
    elsewhere: dict[str, tuple[list[str], float]] = field(
        default_factory=dict
    )  # by hub: seats, and until when
    announced: list[str] = field(default_factory=list)
    subscribed: bool = False
    login_check: tuple[Message, asyncio.Task[set[logins.Login]]] | None = None  # the last, and its update

    @property
    def here(self) -> list[str]:
        return sorted({listener.seat for listener in self.listeners})

    @property
    def present(self) -> list[str]:
        now = time.monotonic()
        others = {seat for seats, until in self.elsewhere.values() if until > now for seat in seats}
        return sorted({*self.here, *others})


class Hub:
    """Apart from the methods that say otherwise, it must be called on the server's loop."""

    def __init__(self) -> None:
        self.id = secrets.token_hex(8)
        self.rooms: dict[str, Room] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._channel: asyncio.Task[str] | None = None
        self._tasks: set[asyncio.Task[Any]] = set()

    @property
    def layer(self) -> Any:
        return get_channel_layer() if settings.CHANNEL_LAYERS else None

    def publish(self, message: Message) -> None:
        """Send a message to every socket at `message["campaign"]`, from any thread."""
        if self._loop:
            self._loop.call_soon_threadsafe(self._spread, message)
        elif self.layer:
            async_to_sync(self._send_away)(message)

    def recheck(self, campaign: object, token: str = "", user: int | None = None) -> None:
        """Make a table's sockets, or those of this token's digest or this user, ask whether they may stay."""
        self.publish({"type": "recheck", "campaign": str(campaign), "token": token, "user": user})

    def may_have_browsers(self, campaign: str) -> bool:
        """From any thread. A browser that comes just too late to be counted reads the database instead."""
        room = self.rooms.get(campaign)
        return bool(self.layer or (room and any(each.wants_html for each in tuple(room.listeners))))

    async def join(self, listener: Listener) -> None:
        self._start()
        is_new = listener.campaign not in self.rooms
        room = self.rooms.setdefault(listener.campaign, Room())
        room.listeners.add(listener)
        if is_new and self.layer:
            await self._subscribe(listener.campaign)
        if not self._show_presence(room):
            listener.hear({"type": "presence", "seats": room.announced})
        self._tell_presence(listener.campaign, room.here, asks=is_new)

    def leave(self, listener: Listener) -> None:
        room = self.rooms.get(listener.campaign)
        if room is None or listener not in room.listeners:
            return
        room.listeners.remove(listener)
        self._show_presence(room)
        self._tell_presence(listener.campaign, room.here)
        if not room.listeners:
            del self.rooms[listener.campaign]
            if self.layer:
                self.spawn(self._subscribe(listener.campaign))

    async def ended_logins(self, campaign: str, update: Message) -> set[logins.Login]:
        """Which of the table's have ended. All its sockets share one look, taken after the update came."""
        room = self.rooms[campaign]
        if room.login_check is None or room.login_check[0] is not update:
            present = {listener.login for listener in room.listeners if listener.login}
            room.login_check = update, self.spawn(database_sync_to_async(logins.ended)(present))
        return await asyncio.shield(room.login_check[1])

    async def check(self) -> None:
        """Raises if the channel layer does not answer."""
        if self.layer:
            await asyncio.wait_for(self.layer.group_send("health", {"type": "ping"}), LAYER_TIMEOUT)

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        # An empty context: otherwise the task would inherit the thread of whichever request began it.
        task = asyncio.get_running_loop().create_task(work, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def _start(self) -> None:
        if self._loop is None:
            self._loop = asyncio.get_running_loop()
            self.spawn(self._beat())
            if self.layer:
                self.spawn(self._listen())
            else:
                self.spawn(self._watch_passwords())

    def _spread(self, message: Message) -> None:
        self._deliver(message)
        if self.layer:
            self.spawn(self._send_away(message))

    def _deliver(self, message: Message) -> None:
        room = self.rooms.get(message["campaign"])
        for listener in list(room.listeners) if room else ():
            listener.hear(message)

    async def _beat(self) -> None:
        """Tell each socket its table's newest number, so that a lost last event is noticed."""
        for share in cycle(range(HEARTBEAT_SHARES)):
            await asyncio.sleep(HEARTBEAT_SECONDS / HEARTBEAT_SHARES)
            if not (due := [id for id in self.rooms if hash(id) % HEARTBEAT_SHARES == share]):
                continue
            try:
                await self._find_revoked(due)
                newest = await database_sync_to_async(_newest)(due)
            except Exception as error:
                logger.warning("The heartbeat could not read the database: %r", error)
                continue
            for campaign, last in newest.items():
                self._deliver({"type": "heartbeat", "campaign": campaign, "last": last})
                if self.layer and (room := self.rooms.get(campaign)):
                    self._show_presence(room)
                    self._tell_presence(campaign, room.here)
                    if not room.subscribed:
                        self.spawn(self._subscribe(campaign))

    async def _find_revoked(self, campaigns: list[str]) -> None:
        """In case word of a revoked token or an ended login was lost on its way from another process."""
        listeners = [listener for id in campaigns for listener in self.rooms[id].listeners]
        for listener in await database_sync_to_async(_revoked)(listeners):
            listener.hear({"type": "recheck", "token": ""})

    async def _watch_passwords(self) -> None:
        """With no Redis, `tabletop password` cannot send word from its own process."""
        seen = None
        while True:
            await asyncio.sleep(PASSWORD_WATCH_SECONDS)
            if not any(listener.login for room in self.rooms.values() for listener in room.listeners):
                continue
            try:
                if (last := await database_sync_to_async(logins.last_password_change)()) != seen:
                    await self._find_revoked(list(self.rooms))
                    seen = last
            except Exception as error:
                logger.warning("Could not look for changed passwords: %r", error)
                await asyncio.sleep(HEARTBEAT_SECONDS)

    # Presence

    def _show_presence(self, room: Room) -> bool:
        present, before = room.present, room.announced
        room.announced = present
        for listener in list(room.listeners) if present != before else ():
            listener.hear({"type": "presence", "seats": present})
        return present != before

    def _tell_presence(self, campaign: str, seats: list[str], asks: bool = False) -> None:
        if self.layer:
            self.spawn(self._send_away({"type": "here", "campaign": campaign, "seats": seats, "asks": asks}))

    def _hear_presence(self, message: Message) -> None:
        if room := self.rooms.get(message["campaign"]):
            room.elsewhere[message["hub"]] = (message["seats"], time.monotonic() + 2.5 * HEARTBEAT_SECONDS)
            self._show_presence(room)
            if message["asks"]:
                self._tell_presence(message["campaign"], room.here)

    # Other processes

    async def _own_channel(self) -> str:
        if self._channel is None or (self._channel.done() and self._channel.exception()):
            self._channel = self.spawn(self.layer.new_channel())
        return await asyncio.shield(self._channel)

    async def _subscribe(self, campaign: str) -> None:
        """Be in the table's group if it has a room here, and out of it if not."""
        try:
            async with asyncio.timeout(LAYER_TIMEOUT):
                channel, room = await self._own_channel(), self.rooms.get(campaign)
                await (self.layer.group_add if room else self.layer.group_discard)(campaign, channel)
            if room:
                room.subscribed = True
        except Exception as error:
            logger.warning("Redis did not answer: %r", error)

    async def _send_away(self, message: Message) -> None:
        try:
            async with asyncio.timeout(LAYER_TIMEOUT):
                await self.layer.group_send(message["campaign"], {**message, "hub": self.id})
        except Exception as error:
            logger.warning("Redis did not answer: %r", error)

    async def _listen(self) -> None:
        while True:
            try:
                message = await self.layer.receive(await self._own_channel())
            except Exception as error:
                logger.warning("Redis did not answer: %r", error)
                await asyncio.sleep(1)
                continue
            if message["hub"] != self.id:
                (self._hear_presence if message["type"] == "here" else self._deliver)(message)


def _newest(campaigns: list[str]) -> dict[str, int]:
    """-1 for a campaign that is gone, which makes its sockets look and find that out."""
    found = Campaign.objects.filter(pk__in=campaigns, deleted=None).values_list("pk", "last_seq")
    return dict.fromkeys(campaigns, -1) | {str(pk): last for pk, last in found}


def _revoked(listeners: list[Listener]) -> list[Listener]:
    tokens = {listener.token for listener in listeners if listener.token}
    tokens -= set(Token.objects.filter(digest__in=tokens).values_list("digest", flat=True))
    ended = logins.ended({listener.login for listener in listeners if listener.login})
    return [listener for listener in listeners if listener.token in tokens or listener.login in ended]


hub = Hub()
