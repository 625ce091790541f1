"""Running a game's errands: commands that the server sends for players of its own.

Nothing is stored here. A game works out what is owed from its records, after each commit and whenever a
socket connects, so an errand that a restart cut short is simply found again.
"""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress

from django.db import connection

from rules.errors import Stale, Unknown
from rules.features.safety import Paused
from rules.game import Errand
from rules.model import Json
from rules.seats import Seat
from rules.table import Table

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 0.45  # lets people see one move before the next lands

Send = Callable[[str, Seat, Json], None]

_pending: set[tuple[str, str]] = set()
_lock = threading.Lock()


def start(campaign: str, table: Table, send: Send) -> None:
    """Give each errand a thread of its own, away from the server's loop and its one database thread."""
    for errand in table.game.errands(table):
        with _lock:
            if (campaign, errand.key) in _pending:
                continue
            _pending.add((campaign, errand.key))
        timer = threading.Timer(PAUSE_SECONDS, _run, [campaign, errand, send])
        timer.daemon = True
        timer.start()


def _run(campaign: str, errand: Errand, send: Send) -> None:
    with _lock:
        _pending.discard((campaign, errand.key))
    try:
        # Another process may have been quicker, or the table may have moved on, gone or paused.
        with suppress(Stale, Unknown, Paused):
            send(campaign, errand.sender, errand.think())
    except Exception:
        logger.exception("The errand %r failed", errand.key)
    finally:
        connection.close()
