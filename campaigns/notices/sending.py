"""The loop that sends notices from the database, on threads of its own.

Every process runs it. A process claims a destination by moving its `due` ahead, which only one can do. If
that process dies, the claim runs out and the notice is sent again: it may come twice, but is not lost.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.conf import settings
from django.db import close_old_connections, connection
from django.db.models import QuerySet

from campaigns import outages, play, sql
from campaigns.notices import discord, posting, push
from campaigns.notices.models import Subscription, Webhook

logger = logging.getLogger(__name__)

CLAIM_SECONDS = 60  # longer than a request can take
THREADS = 3  # for each kind, so that a Discord that hangs holds up no push

D = TypeVar("D", Subscription, Webhook)


@dataclass(frozen=True)
class Kind(Generic[D]):
    model: type[D]
    owed: Callable[[], QuerySet[D]]
    has_work: Callable[[D], bool]
    deliver: Callable[[D], None]

    def ready(self) -> list[int]:
        """The ids of those that have something to be told. The rest are moved on, in one transaction."""
        # Most servers have none, and are asked every few seconds.
        if not sql.run(f"SELECT 1 FROM {self.model._meta.db_table} LIMIT 1"):
            return []
        ready: list[int] = []
        quiet: list[D] = []
        for each in self.owed():
            if self._needs_a_step(each):
                ready.append(each.pk)
            else:
                quiet.append(each)
        if quiet:
            with play.writing():
                for each in quiet:
                    last = each.campaign.last_seq
                    type(each).objects.filter(pk=each.pk, told__lt=last).update(told=last)
        return ready

    def _needs_a_step(self, destination: D) -> bool:
        try:
            return self.has_work(destination)
        except outages.OUTAGES:
            raise
        except Exception:
            # Its own step meets the fault again and logs it, and the other tables are not held up.
            return True

    def send(self, id: int) -> None:
        """Take one step with this destination, unless another process has claimed it."""
        with play.writing():
            found = self.owed().select_for_update(of=["self"]).filter(pk=id).first()
            if found is None:
                return
            found.change(due=posting.after(CLAIM_SECONDS))
        self.deliver(found)


KINDS: list[Kind[Any]] = [
    Kind(Subscription, push.owed, push.has_work, push.deliver),
    Kind(Webhook, discord.owed, discord.has_work, discord.deliver),
]


@contextmanager
def running() -> Iterator[None]:
    """Send notices for as long as the block lasts. Requests that are on their way at its end are finished."""
    stop = threading.Event()
    loops = [threading.Thread(target=_loop, args=[kind, stop], name="notices") for kind in KINDS]
    for loop in loops:
        loop.start()
    try:
        yield
    finally:
        stop.set()
        for loop in loops:
            loop.join()


def _loop(kind: Kind[Any], stop: threading.Event) -> None:
    pool = ThreadPoolExecutor(THREADS, "notices")
    started: dict[int, Future[None]] = {}
    while not stop.wait(settings.NOTICE_ROUND_SECONDS):
        started = {id: sending for id, sending in started.items() if not sending.done()}
        with _survived():
            started |= {id: pool.submit(_send, kind, id) for id in kind.ready() if id not in started}
    pool.shutdown(cancel_futures=True)
    connection.close()


def _send(kind: Kind[Any], id: int) -> None:
    with _survived():
        kind.send(id)
    connection.close()


@contextmanager
def _survived() -> Iterator[None]:
    try:
        yield
    except outages.OUTAGES as error:
        logger.warning("Notices wait for the database: %r", error)
    except Exception:
        logger.exception("Sending notices failed, and will be tried again")
    finally:
        close_old_connections()
