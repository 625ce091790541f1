"""The adventures in a user's library. As with sheets, one that is deleted can be brought back for a while."""

import io
from functools import partial
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet, Sum
from django.utils import timezone

from accounts.models import User
from campaigns import play
from campaigns.adventures import files
from campaigns.models import KeptAdventure
from campaigns.pictures.files import DEMO_QUOTA_MB, write
from rules.errors import TooLarge, Unknown
from rules.features.preparing.records import Scene
from sheets.models import KEPT_AFTER_DELETING

MAX_ADVENTURES = 200


def owned(user: Any, deleted: bool = False) -> QuerySet[KeptAdventure]:
    """Newest first."""
    rows = KeptAdventure.objects.filter(owner_id=user.pk or 0, deleted__isnull=not deleted)
    return rows.order_by("-created")


def find(user: Any, id: UUID, deleted: bool = False) -> KeptAdventure:
    if row := owned(user, deleted).filter(pk=id).first():
        return row
    raise Unknown("That adventure is not in your library.")


def keep(user: User, contents: files.Contents) -> KeptAdventure:
    files.write(contents, packed := io.BytesIO())
    data, scenes = packed.getvalue(), sum(isinstance(record, Scene) for record in contents.records)
    quota = min(DEMO_QUOTA_MB, settings.UPLOAD_QUOTA_MB) if user.is_guest else settings.UPLOAD_QUOTA_MB
    row = KeptAdventure(
        owner=user, ruleset=contents.game.slug, title=contents.title, scenes=scenes, size=len(data)
    )
    write(row.path, data)
    try:
        with play.writing():
            if not _has_room(user, row, quota):
                owned(user, deleted=True).delete()
            if not _has_room(user, row, quota):
                raise TooLarge(
                    f"A library holds {MAX_ADVENTURES} adventures, of {quota} MB in all. Delete one first."
                )
            row.save()
    except BaseException:
        row.path.unlink()
        raise
    return row


def _has_room(user: User, row: KeptAdventure, quota_mb: int) -> bool:
    used = user.adventures.aggregate(bytes=Sum("size", default=0))["bytes"]
    return used + row.size <= quota_mb * 2**20 and user.adventures.count() < MAX_ADVENTURES


def contents(row: KeptAdventure) -> files.Contents:
    try:
        with row.path.open("rb") as file:
            return files.read(file)
    except FileNotFoundError:
        raise Unknown(f"The file of “{row.title}” is missing from this server.") from None


def set_deleted(user: Any, id: UUID, deleted: bool) -> None:
    rows = KeptAdventure.objects.filter(owner_id=user.pk or 0, pk=id)
    if not rows.update(deleted=timezone.now() if deleted else None):
        raise Unknown("That adventure is not in your library.")


def sweep() -> None:
    KeptAdventure.objects.filter(deleted__lt=timezone.now() - KEPT_AFTER_DELETING).delete()


def bring_adventures_along(guest: User, account: User, **kwargs: Any) -> None:
    KeptAdventure.objects.filter(owner=guest).update(owner=account)


def delete_file(instance: KeptAdventure, **kwargs: Any) -> None:
    transaction.on_commit(partial(instance.path.unlink, missing_ok=True))
