"""What to tell people when the database fails them."""

import logging

from django.db import InterfaceError, OperationalError

from rules.errors import Refusal

logger = logging.getLogger(__name__)

OUTAGES = (OperationalError, InterfaceError)
NO_ROOM = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "53100")  # the last is PostgreSQL's disk_full


class Unavailable(Refusal):
    """The command may or may not have been stored. Sending it again, with the same id, settles that."""

    status = 503
    code = "unavailable"


class StorageFull(Refusal):
    status = 507
    code = "storage_full"


def refusal_for(error: Exception) -> Refusal:
    logger.warning("The database failed: %r", error)
    cause = error.__cause__
    if (getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None)) in NO_ROOM:
        return StorageFull(
            "The server has no room left, so that was not saved. Its host must free some space."
        )
    return Unavailable("The server cannot reach its database. Try again in a moment.")
