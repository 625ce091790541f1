"""Portraits on their way between a table's uploads and a library or a sheet file."""

import hashlib
from contextlib import suppress
from typing import Any

from django.db import IntegrityError

from campaigns.models import Campaign, Seat
from campaigns.pictures import files
from rules.features.pictures import encoding
from rules.features.sheets.sheet_file import SheetPortrait
from rules.figures import Figure
from rules.model import Json
from sheets import portraits


def taken_from(campaign: Campaign, figure: Figure[Any]) -> SheetPortrait | None:
    """For a figure that the viewer may open. A picture whose file is lost is left out."""
    if figure.portrait and (upload := campaign.uploads.filter(key=figure.portrait).first()):
        with suppress(FileNotFoundError):
            return portraits.carried(upload.read())
    return portraits.drawn(campaign.game, figure.drawn_portrait)


def brought_to(seat: Seat, portrait: SheetPortrait | None) -> Json:
    """The fields of `sheet.create` for it. A picture becomes one of this seat's uploads."""
    if not (portrait and portrait.picture):
        return {"drawn_portrait": portrait and portrait.drawn}
    # The same picture gets the same key, so a form that is sent twice makes the same command.
    key = hashlib.sha256(f"{seat.key} {portrait.picture}".encode()).hexdigest()[:24]
    if not seat.campaign.uploads.filter(key=key).exists():
        picture = encoding.reencode(portraits.picture_bytes(portrait.picture), portraits.SIDE)
        with suppress(IntegrityError):  # the other sending got there first
            files.keep(seat.campaign, seat.key, picture, key)
    return {"picture": key}
