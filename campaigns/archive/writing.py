"""Writing a campaign's archive: all that one of its GMs may see, as of one event."""

import json
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import IO

from django.db.models import TextField
from django.db.models.functions import Cast
from django.utils import timezone

from campaigns import log, play
from campaigns.archive import format
from campaigns.archive.format import Gaps, ListedPicture, Manifest
from campaigns.models import Campaign, Seat, Upload
from campaigns.pictures import files
from campaigns.store import FIGURE, SEAT
from rules.errors import Forbidden
from rules.model import Json
from rules.records import KINDS, Record
from rules.seats import Audience, Viewer


def check_taker(seat: Seat) -> None:
    if not seat.viewer.is_gm:
        raise Forbidden(f"Only the {seat.campaign.game.gm_title} may take the campaign's archive.")


def write(seat: Seat, file: IO[bytes]) -> None:
    check_taker(seat)
    campaign, records = _snapshot(seat)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        write_lines(archive, format.RECORDS, ({"kind": r.kind, "data": r.dump()} for r in records))
        write_lines(archive, format.LOG, _log(campaign, seat.viewer))
        pictures = list(_write_pictures(archive, _uploads(campaign, records)))
        manifest = Manifest(
            name=campaign.name,
            ruleset=campaign.ruleset,
            taken=timezone.now(),
            taken_by=seat.key,
            last_seq=campaign.last_seq,
            records=len(records),
            pictures=pictures,
            missing_pictures=format.missing_pictures(records, {picture.id for picture in pictures}),
        )
        archive.writestr(format.MANIFEST, manifest.model_dump_json(indent=2))


def gaps(seat: Seat) -> Gaps:
    """What this GM's archive would lack if it were taken now."""
    campaign = seat.campaign
    records = [record for record in files.pictured(campaign) if record.audience.admits(seat.viewer)]
    present = {upload.key for upload in _uploads(campaign, records) if upload.is_whole()}
    hidden = campaign.last_seq - log.visible(campaign, seat.viewer).count()
    return Gaps(hidden, format.missing_pictures(records, present))


def _snapshot(seat: Seat) -> tuple[Campaign, list[Record]]:
    """Play waits only while the rows are fetched. Events never change, so they can be read afterwards."""
    with play.locked(seat.campaign_id) as store:
        stored = [(kind, data) for kind in (SEAT, FIGURE) for data in store.load(kind).values()]
        texts = list(store.campaign.records.order_by("pk").values_list("kind", Cast("data", TextField())))
    stored += [(kind, json.loads(text)) for kind, text in texts]
    records = [KINDS[kind].load(data) for kind, data in stored]
    return store.campaign, [record for record in records if record.audience.admits(seat.viewer)]


def _log(campaign: Campaign, viewer: Viewer) -> Iterator[Json]:
    for row in log.in_pages(campaign.events.filter(seq__lte=campaign.last_seq)):
        audience = Audience.read(row.audience)
        if audience.admits(viewer):
            kept = {"at": row.at.isoformat(), "night": row.night, "audience": audience.members}
            yield {"seq": row.seq, "type": row.type, **kept, "data": row.data}
        else:
            yield log.hidden(row.seq)


def _uploads(campaign: Campaign, records: list[Record]) -> list[Upload]:
    used = files.used_by(records)
    return [upload for upload in campaign.uploads.order_by("pk") if upload.key in used]


def write_lines(archive: zipfile.ZipFile, name: str, lines: Iterable[Json]) -> None:
    entry = zipfile.ZipInfo(name, timezone.now().timetuple()[:6])
    entry.compress_type, entry.external_attr = zipfile.ZIP_DEFLATED, 0o600 << 16
    with archive.open(entry, "w") as member:
        for line in lines:
            member.write(json.dumps(line, ensure_ascii=False).encode() + b"\n")


def _write_pictures(archive: zipfile.ZipFile, uploads: list[Upload]) -> Iterator[ListedPicture]:
    for upload in uploads:
        picture = ListedPicture.model_validate(
            {"id": upload.key, "seat": upload.seat, "format": upload.format}
        )
        with suppress(FileNotFoundError):
            archive.writestr(picture.file, upload.read(), zipfile.ZIP_STORED)
            yield picture
