"""A tunnel may give up on a long import that then succeeds, and its sender will try again."""

import hashlib
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from filelock import FileLock, Timeout

from accounts.models import SentForm, User
from campaigns.models import Campaign, Seat
from rules.errors import Stale

WAIT_SECONDS = 60
AT_WORK = "An import of yours is still being worked on. Its campaign will be on the front page shortly."


class Import:
    """One account's import of one file. An account's imports take turns, in all processes."""

    def __init__(self, user: User, file: IO[bytes]) -> None:
        file.seek(0)
        digest = hashlib.sha256(f"import {user.pk} ".encode())
        while chunk := file.read(2**20):
            digest.update(chunk)
        self.user, self.digest = user, digest.hexdigest()
        # The system lets go of it when its process is killed, as it would not of a row.
        self.lock = FileLock(Path(settings.DATA_DIR) / "imports" / f"{user.pk}.lock", timeout=WAIT_SECONDS)

    def __enter__(self) -> "Import":
        try:
            self.lock.acquire()
        except Timeout:
            raise Stale(AT_WORK) from None
        return self

    def __exit__(self, *error: Any) -> None:
        self.lock.release()

    def earlier(self) -> Seat | None:
        """The importer's seat at what this file made within a day, if nothing has happened there since."""
        if sent := SentForm.objects.filter(digest=self.digest).first():
            id, last_seq, name = sent.location.split(" ", 2)
            seats = Seat.objects.held_by(self.user).select_related("campaign")
            return seats.filter(campaign_id=id, campaign__last_seq=last_seq, campaign__name=name).first()
        return None

    def made(self, campaign: Campaign) -> None:
        campaign.refresh_from_db()
        result = {"location": f"{campaign.pk} {campaign.last_seq} {campaign.name}", "user": self.user}
        SentForm.objects.update_or_create(digest=self.digest, defaults=result)
