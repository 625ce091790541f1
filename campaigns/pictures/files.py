"""A campaign's original pictures: keeping them within its quota, and who may see which."""

import os
import secrets
from collections.abc import Iterable
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from campaigns import play
from campaigns.models import Campaign, Upload
from campaigns.store import DatabaseStore, open_table
from rules.errors import TooLarge
from rules.features.pictures.encoding import Encoded
from rules.records import KINDS, Record
from rules.seats import Viewer

# An upload that nothing uses yet may be in a page that somebody is still writing.
GRACE = timedelta(minutes=30)
MAX_UPLOADS = 5000
DEMO_QUOTA_MB = 25  # anyone can open a demo table, with no account


def keep(campaign: Campaign, seat: str, picture: Encoded, key: str = "", quota_mb: int = 0) -> Upload:
    """Store a picture, under a new key and the campaign's own quota unless others are given."""
    quota_mb = quota_mb or _quota_mb(campaign)
    with play.locked(campaign.pk):
        if not _has_room(campaign, picture, quota_mb):
            unused = campaign.uploads.exclude(key__in=used_by(pictured(campaign)))
            unused.filter(created__lt=timezone.now() - GRACE).delete()
        if not _has_room(campaign, picture, quota_mb):
            raise TooLarge(
                f"This campaign's {quota_mb} MB for pictures and music are used up. "
                "Remove a map or a handout that is over half an hour old to make room."
            )
        upload = campaign.uploads.create(
            key=key or secrets.token_hex(12),
            seat=seat,
            format=picture.format,
            width=picture.width,
            height=picture.height,
            size=len(picture.data),
            scale=picture.scale,
        )
        write(upload.path, picture.data)
    return upload


def pictured(campaign: Campaign) -> list[Record]:
    """The records of each kind that can use a picture."""
    table = open_table(campaign)
    kinds = [kind for kind in KINDS.values() if kind.picture_keys is not Record.picture_keys]
    return [record for kind in kinds for record in table.all(kind)]


def used_by(records: Iterable[Record]) -> set[str]:
    return {key for record in records for key in record.picture_keys()}


def is_shown_to(viewer: Viewer, campaign: Campaign, key: str) -> bool:
    """Does a record that this viewer may see use the picture?"""
    return any(record.audience.admits(viewer) for record in DatabaseStore(campaign).picture_users(key))


def write(path: Path, data: bytes) -> None:
    """Whole or not at all, because another process may be about to read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(8)}")
    with draft.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())  # or a power cut could keep the row and half of its file
    draft.replace(path)


def _quota_mb(campaign: Campaign) -> int:
    return min(DEMO_QUOTA_MB, settings.UPLOAD_QUOTA_MB) if campaign.expires else settings.UPLOAD_QUOTA_MB


def _has_room(campaign: Campaign, picture: Encoded, quota_mb: int) -> bool:
    used = campaign.uploads.aggregate(bytes=Sum("size", default=0))["bytes"]
    fits = used + len(picture.data) <= quota_mb * 2**20
    return fits and campaign.uploads.count() < MAX_UPLOADS


def delete_files(instance: Upload, **kwargs: Any) -> None:
    for path in instance.path.parent.glob(f"{instance.key}.*"):
        transaction.on_commit(partial(path.unlink, missing_ok=True))
