"""The one write path. Browser, REST and socket all change a campaign through here."""

import hashlib
import json
import logging
import random
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.module_loading import import_string

from accounts import limits
from campaigns import errands, log, sql
from campaigns.live import updates
from campaigns.live.hub import hub
from campaigns.models import Campaign, Receipt
from campaigns.notices import waits
from campaigns.outages import Unavailable
from campaigns.store import DatabaseStore, SeatsOnlyStore
from rules import engine
from rules.commands import Command
from rules.dice import Dice, RandomDice
from rules.engine.store import Outcome
from rules.errors import Malformed, Stale, Unknown
from rules.game import Game
from rules.model import Json
from rules.seats import Seat
from rules.table import Table

logger = logging.getLogger(__name__)

NO_SUCH_TABLE = "There is no such table, or you have no seat at it."
PATIENCE_SECONDS = 5

# SQLite has one writer at a time, and waiting on a lock is far quicker than its own sleep-and-retry.
_sqlite_writer = threading.RLock()


class ReusedId(Stale):
    code = "reused_id"


class TableBusy(Unavailable):
    def __init__(self, last_seq: int) -> None:
        super().__init__("This table is busy in another process. Try again in a moment.")
        self.last_seq = last_seq


class _NoGame(Game):
    slug = name = blurb = ""
    sheets = ()


@contextmanager
def writing() -> Iterator[None]:
    """A transaction that writes."""
    with _sqlite_writer if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield


class Patience:
    """Waiting for a table that another process holds, for as long as play there moves on."""

    def __init__(self) -> None:
        self._pause, self._last_seq, self._until = 0.002, -1, 0.0

    def pause_after(self, busy: TableBusy) -> float:
        """Seconds until the next try. Raises `busy` once the table has stood still too long."""
        if busy.last_seq != self._last_seq:
            self._last_seq, self._until = busy.last_seq, time.monotonic() + PATIENCE_SECONDS
        elif time.monotonic() > self._until:
            raise busy
        self._pause = min(0.1, self._pause * 1.5)
        return random.uniform(self._pause / 2, self._pause)


@contextmanager
def locked(campaign_id: object, even_deleted: bool = False, wait: bool = True) -> Iterator[DatabaseStore]:
    """Hold the campaign, so that two commands can neither share an event number nor spend one point twice.

    A thread that other tables need must not `wait`: a process may freeze while it holds a campaign.
    """
    id, patience = sql.uuid(campaign_id), Patience()
    while True:
        with writing():
            for campaign in sql.select(Campaign, "id = %s", id, lock=True):
                if campaign.deleted and not even_deleted:
                    raise Unknown(NO_SUCH_TABLE)
                yield DatabaseStore(campaign)
                return
            if not (held := sql.select(Campaign, "id = %s", id)):
                raise Unknown(NO_SUCH_TABLE)
        if not wait:
            raise TableBusy(held[0].last_seq)
        if not connection.in_atomic_block:
            connection.close()  # back to the pool, for other tables
        time.sleep(patience.pause_after(TableBusy(held[0].last_seq)))


def send(campaign_id: object, user_id: int, body: Json, wait: bool = True) -> list[Json]:
    """Carry out a command once, however often it is sent. Returns its events as the sender may see them."""
    if wait:
        limits.COMMANDS.spend(user_id)  # or the caller has, once for all its tries
    with locked(campaign_id, wait=wait) as store:
        sender = seat_of(store, user_id)
        command_id, fields = _command_id(body), {key: value for key, value in body.items() if key != "id"}
        request = engine.read(store.campaign.game, sender, fields)
        # A table has few seats, so a digest that held the sender would give them away.
        signed = "" if request.command.anonymous else sender.id
        digest = hashlib.sha256(json.dumps([signed, fields], sort_keys=True).encode()).hexdigest()
        receipts = sql.select(Receipt, "campaign_id = %s AND command_id = %s", store.id, command_id.hex)
        if (receipt := next(iter(receipts), None)) is None:
            lines = run(store, sender, request, _dice(store, request, command_id))
            first, last = store.last_seq + 1, store.campaign.last_seq
            receipt = Receipt(
                campaign=store.campaign, command_id=command_id, digest=digest, first=first, last=last
            )
            sql.insert([receipt])
        elif receipt.digest == digest:
            lines = log.lines(campaign_id, receipt.first - 1, receipt.last)
        else:
            raise ReusedId("That id was already used for a different command.", "id")
    return [line.shown_to(sender.viewer) for line in lines]


def run(
    store: DatabaseStore,
    sender: Seat,
    request: engine.Request,
    dice: Dice | None = None,
    announce: bool = True,
) -> list[log.Line]:
    """Run a command on a `locked` store and save it. Every screen hears of it once it is committed."""
    table, at = Table(store.campaign.game, store), timezone.now()
    read = store.campaign.waits and store.campaign.waits["reads"]
    outcome = engine.run(table, sender, request, dice or import_string(settings.DICE)(), read or None)
    with table.at_rest():
        store.campaign.waits = waits.after(store.campaign, table, outcome)
    store.save(outcome, at)
    lines = [log.Line(logged.seq, at, logged.event, logged.audience) for logged in outcome.events]
    if lines and announce:
        transaction.on_commit(lambda: _announce(store, table, outcome, lines))
    return lines


def run_on_seats(store: DatabaseStore, sender: Seat, command: Command) -> None:
    """Run a command that concerns only seats. People can log in and leave even while the game is missing."""
    if not store.campaign.problem:
        run(store, sender, engine.Request(command))
        return
    table = Table(_NoGame(), SeatsOnlyStore(store.campaign))
    store.campaign.waits = None
    store.save(engine.run(table, sender, engine.Request(command), RandomDice()), timezone.now())


def start_errands(campaign_id: object, table: Table) -> None:
    errands.start(str(campaign_id), table, _send_errand)


def _send_errand(campaign_id: str, sender: Seat, body: Json) -> None:
    with locked(campaign_id) as store:
        run(store, sender, engine.read(store.campaign.game, sender, body))


def seat_of(store: DatabaseStore, user_id: int | None) -> Seat:
    for seat in store.seats.values():
        if user_id and seat.user_id == user_id and not seat.removed:
            return Seat.model_validate(seat.as_record())
    raise Unknown(NO_SUCH_TABLE)


def _command_id(body: Json) -> UUID:
    given: Any = body.get("id")
    try:
        return UUID(given)
    except (ValueError, TypeError, AttributeError):
        raise Malformed("Give the command an id: a UUID of your choosing.", "id") from None


def _dice(store: DatabaseStore, request: engine.Request, command_id: UUID) -> Dice:
    dice: Dice = import_string(settings.DICE)()
    if request.faces is None or not isinstance(dice, RandomDice):
        return dice
    # With real dice a command is sent again for each handful, and the other side's dice must not change.
    return RandomDice(salted_hmac("dice", f"{store.campaign.pk} {command_id}", algorithm="sha256").digest())


def _announce(store: DatabaseStore, table: Table, outcome: Outcome, lines: list[log.Line]) -> None:
    try:
        drawn = hub.may_have_browsers(str(store.campaign.pk))
        hub.publish(updates.describe(store, table, outcome, lines, drawn))
        start_errands(store.campaign.pk, table)
    except Exception:
        # The command is stored, so it must be acknowledged; the next heartbeat brings the screens up to date.
        logger.exception("Could not announce event %s", lines[0].seq)
