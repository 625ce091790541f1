"""Writing a campaign's archive: all that one of its GMs may see, as of one event.

It holds one record or event at a time, and refuses to write what an import would refuse for its size.
"""

import json
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from typing import IO

from django.db.models import TextField
from django.db.models.functions import Cast
from django.utils import timezone

from campaigns import log, play
from campaigns.archive import format
from campaigns.archive.format import Gaps, ListedPicture, Manifest
from campaigns.archive.unpacking import MB
from campaigns.models import Campaign, Seat, Upload
from campaigns.pictures import files
from campaigns.store import FIGURE, SEAT
from rules.errors import Forbidden, TooLarge
from rules.model import Json
from rules.records import KINDS, Record
from rules.seats import Audience, Viewer


def _check(amount: int, most: int, what: str) -> None:
    if amount > most:
        raise TooLarge(
            f"This campaign is too large for an archive that could be imported again: {what}. "
            "The host's backup holds it whole."
        )


def _check_bytes(size: int) -> None:
    _check(size, format.MAX_MB * MB, f"it comes to over {format.MAX_MB} MB with its log and pictures")


def _unpacked(archive: zipfile.ZipFile) -> int:
    return sum(entry.file_size for entry in archive.infolist())


def check_taker(seat: Seat) -> None:
    if not seat.viewer.is_gm:
        raise Forbidden(f"Only the {seat.campaign.game.gm_title} may take the campaign's archive.")


def write(seat: Seat, file: IO[bytes]) -> None:
    check_taker(seat)
    with tempfile.TemporaryFile() as rows, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        campaign, records = _snapshot(seat, rows), _Records()
        _check(campaign.last_seq, format.MAX_EVENTS, f"its log has over {format.MAX_EVENTS:,} events")
        _write_within_limits(archive, format.RECORDS, records.lines(rows, seat.viewer))
        _write_within_limits(archive, format.LOG, _log(campaign, seat.viewer))
        pictures = list(_write_pictures(archive, _uploads(campaign, records.pictured)))
        manifest = Manifest(
            name=campaign.name,
            ruleset=campaign.ruleset,
            taken=timezone.now(),
            taken_by=seat.key,
            last_seq=campaign.last_seq,
            records=records.count,
            pictures=pictures,
            missing_pictures=format.missing_pictures(records.pictured, {each.id for each in pictures}),
        )
        archive.writestr(format.MANIFEST, manifest.model_dump_json(indent=2))
    _check_bytes(max(_unpacked(archive), file.tell()))


def gaps(seat: Seat) -> Gaps:
    """What this GM's archive would lack if it were taken now."""
    campaign = seat.campaign
    records = [record for record in files.pictured(campaign) if record.audience.admits(seat.viewer)]
    present = {upload.key for upload in _uploads(campaign, records) if upload.is_whole()}
    hidden = campaign.last_seq - log.visible(campaign, seat.viewer).count()
    return Gaps(hidden, format.missing_pictures(records, present))


def _snapshot(seat: Seat, rows: IO[bytes]) -> Campaign:
    """Copies the records to that file. Play waits only for this: the events can be read afterwards."""
    with play.locked(seat.campaign_id) as store:
        own = [(kind, json.dumps(data)) for kind in (SEAT, FIGURE) for data in store.load(kind).values()]
        others = store.campaign.records.order_by("pk").values_list("kind", Cast("data", TextField()))
        for kind, text in chain(own, others.iterator(chunk_size=200)):
            rows.write(f"{kind}\t{text}".replace("\n", " ").encode() + b"\n")
    rows.seek(0)
    return store.campaign


@dataclass
class _Records:
    """What the manifest needs to know of the records that have gone by."""

    count: int = 0
    pictured: list[Record] = field(default_factory=list)

    def lines(self, rows: IO[bytes], viewer: Viewer) -> Iterator[Json]:
        held, most_mb = 0, format.MAX_RECORDS_MB
        for row in rows:
            kind, _, text = row.decode().partition("\t")
            record = KINDS[kind].load(json.loads(text))
            if not record.audience.admits(viewer):
                continue
            data = record.dump()
            self.count, held = self.count + 1, held + format.held_bytes(record, data)
            _check(self.count, format.MAX_RECORDS, f"it has over {format.MAX_RECORDS:,} records")
            _check(held, most_mb * MB, f"its sheets, pages and maps come to over {most_mb} MB")
            if record.picture_keys():
                self.pictured.append(record)
            yield {"kind": record.kind, "data": data}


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
    with _member(archive, name) as member:
        member.writelines(map(_encoded, lines))


def _write_within_limits(archive: zipfile.ZipFile, name: str, lines: Iterable[Json]) -> None:
    size, too_long = _unpacked(archive), f"a line of its {name} would be over {format.MAX_LINE_MB} MB"
    with _member(archive, name) as member:
        for line in map(_encoded, lines):
            size += len(line)
            _check(len(line), format.MAX_LINE_MB * MB, too_long)
            _check_bytes(size)
            member.write(line)


def _member(archive: zipfile.ZipFile, name: str) -> IO[bytes]:
    entry = zipfile.ZipInfo(name, timezone.now().timetuple()[:6])
    entry.compress_type, entry.external_attr = zipfile.ZIP_DEFLATED, 0o600 << 16
    return archive.open(entry, "w")


def _encoded(line: Json) -> bytes:
    return json.dumps(line, ensure_ascii=False).encode() + b"\n"


def _write_pictures(archive: zipfile.ZipFile, uploads: list[Upload]) -> Iterator[ListedPicture]:
    pixels, most = sum(upload.width * upload.height for upload in uploads), format.MAX_MEGAPIXELS
    _check(pixels, most * 10**6, f"its pictures have over {most:,} megapixels in all")
    _check_bytes(_unpacked(archive) + sum(upload.size for upload in uploads))
    for upload in uploads:
        picture = ListedPicture.model_validate(
            {"id": upload.key, "seat": upload.seat, "format": upload.format}
        )
        with suppress(FileNotFoundError):
            archive.writestr(picture.file, upload.read(), zipfile.ZIP_STORED)
            yield picture
