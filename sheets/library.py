"""A user's own sheets, away from any table. Pages and the API both change them through here."""

import secrets
from collections.abc import Callable
from typing import Any, Literal
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet, Sum
from django.db.models.functions import Length
from django.utils import timezone

from accounts import limits
from accounts.models import User
from rules import edits
from rules.errors import Illegal, Malformed, TooLarge, Unknown
from rules.features.sheets.sheet_file import SheetPortrait
from rules.game import Game
from rules.model import Json, Line, Model
from rules.sheet import Sheet
from sheets import models, portraits

MAX_SHEETS = 500
MAX_PICTURES_MB = 25
CHANGES = limits.Limit("changes to the library", burst=600, per_minute=600)


class LibraryEdit(Model):
    """The commands that edit a sheet at a table, less their `id` and `figure`."""

    type: Literal["sheet.edit", "sheet.add_item", "sheet.remove_item"]
    path: Line
    value: Any = None
    expected: Any = None
    item: Json = {}

    def applied(self, sheet: Sheet) -> Sheet:
        if self.type == "sheet.add_item":
            return edits.add_item(sheet, self.path, self.item, secrets.token_hex(6))
        if self.type == "sheet.remove_item":
            return edits.remove_item(sheet, self.path)
        for needed in {"value", "expected"} - self.model_fields_set:
            raise Malformed(f"{needed}: Field required.", needed)
        return edits.set_field(sheet, self.path, self.value, self.expected)


def owned(user: Any, deleted: bool = False) -> QuerySet[models.Sheet]:
    """Newest first."""
    if not user.is_authenticated:
        return models.Sheet.objects.none()
    rows = models.Sheet.objects.filter(owner=user).order_by("-changed")
    return rows.filter(deleted__gte=_cut_off()) if deleted else rows.filter(deleted=None)


def find(user: Any, id: UUID, deleted: bool = False) -> models.Sheet:
    return _one(owned(user, deleted), id)


def _one(rows: QuerySet[models.Sheet], id: UUID) -> models.Sheet:
    if row := rows.filter(pk=id).first():
        return row
    raise Unknown("That sheet is not in your library.")


def _make_room(user: User) -> None:
    if owned(user).count() >= MAX_SHEETS:
        raise Illegal(f"A library holds at most {MAX_SHEETS} sheets. Delete one first.")


def add(
    user: User, game: Game, sheet: Sheet, origin: str = "", portrait: SheetPortrait | None = None
) -> models.Sheet:
    CHANGES.spend(user.pk)
    _make_room(user)
    with transaction.atomic():
        row = models.Sheet.objects.create(
            owner=user, game=game.slug, kind=sheet.kind, data=sheet.dump(), origin=origin
        )
        _keep_portrait(row, portrait)
    return row


def portrait_of(row: models.Sheet) -> SheetPortrait | None:
    if not (kept := models.Portrait.objects.filter(sheet=row).first()):
        return None
    return SheetPortrait(picture=kept.picture) if kept.picture else portraits.drawn(row.ruleset, kept.drawn)


def set_portrait(user: Any, id: UUID, portrait: SheetPortrait | None) -> None:
    CHANGES.spend(user.pk)
    with transaction.atomic():
        row = _one(owned(user).select_for_update(), id)
        models.Portrait.objects.filter(sheet=row).delete()
        _keep_portrait(row, portrait)
        row.changed = timezone.now()
        row.save(update_fields=["changed"])


def _keep_portrait(row: models.Sheet, portrait: SheetPortrait | None) -> None:
    if portrait is None:
        return
    if portrait.picture:
        kept = models.Portrait.objects.filter(sheet__owner=row.owner_id)
        used = kept.aggregate(size=Sum(Length("picture"), default=0))["size"]
        if used + len(portrait.picture) > MAX_PICTURES_MB * 2**20:
            raise TooLarge(
                f"Your library's {MAX_PICTURES_MB} MB for pictures are used up. "
                "Give some sheets a drawn portrait or initials to make room."
            )
    models.Portrait.objects.create(sheet=row, drawn=portrait.drawn or "", picture=portrait.picture or "")


def duplicate(user: User, id: UUID) -> models.Sheet:
    row = find(user, id)
    sheet = row.content
    sheet.name = f"{sheet.shown_name[:53]} (copy)"
    return add(user, row.ruleset, sheet, portrait=portrait_of(row))


def change(user: Any, id: UUID, edit: Callable[[Sheet], Sheet]) -> models.Sheet:
    CHANGES.spend(user.pk)
    with transaction.atomic():
        row = _one(owned(user).select_for_update(), id)
        row.data, row.changed = edit(row.content).dump(), timezone.now()
        row.save(update_fields=["data", "changed"])
    return row


def delete(user: Any, id: UUID) -> models.Sheet:
    row = find(user, id)
    if owned(user, deleted=True).count() >= 2 * MAX_SHEETS:
        raise Illegal(f"{2 * MAX_SHEETS:,} deleted sheets are waiting to be erased, and that is the most.")
    row.deleted = timezone.now()
    row.save(update_fields=["deleted"])
    return row


def restore(user: Any, id: UUID) -> models.Sheet:
    row = find(user, id, deleted=True)
    _make_room(user)
    row.deleted = None
    row.save(update_fields=["deleted"])
    return row


def sweep() -> None:
    models.Sheet.objects.filter(deleted__lt=_cut_off()).delete()


def _cut_off() -> Any:
    return timezone.now() - models.KEPT_AFTER_DELETING


def bring_sheets_along(guest: User, account: User, **kwargs: Any) -> None:
    models.Sheet.objects.filter(owner=guest).update(owner=account)
