"""Importing an archive: all of it, or nothing.

One long transaction would stop every table on SQLite. So the campaign is filled in short ones while nobody
holds a seat at it and nobody knows its links, and the last one seats the importer. If the server dies
before that, housekeeping erases it.
"""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from itertools import islice
from typing import IO, TypeVar

from django.conf import settings
from django.utils import timezone

from accounts import limits
from accounts.models import User
from campaigns import housekeeping, log, models, play, sql
from campaigns.archive import checking, format, repeats, writing
from campaigns.archive.format import Gaps, LogLine, Manifest
from campaigns.archive.unpacking import MB, Damaged, Package, blaming
from campaigns.models import Campaign
from campaigns.pictures import files
from campaigns.seating import Announce, check_room_for_campaign
from campaigns.store import FIGURE, SEAT, DatabaseStore, event_row
from rules.engine import Request
from rules.errors import Forbidden, Malformed, TooLarge
from rules.events import Logged
from rules.features.undo.events import spans
from rules.records import Record
from rules.seats import Audience

IMPORTS = limits.Limit("imports", burst=20, per_minute=2)
UNFINISHED_FOR = timedelta(days=1)
BATCH = 500

T = TypeVar("T")


def check_importer(user: User) -> None:
    if user.is_guest:
        raise Forbidden("A guest cannot import a campaign. Make an account first.")
    IMPORTS.spend(user.pk)
    check_room_for_campaign(user)


def bring_in(user: User, file: IO[bytes]) -> tuple[Campaign, Gaps]:
    """Slow: never call it on the sockets' database thread. A repeat gives the campaign of the first."""
    with repeats.Import(user, file) as attempt:
        if earlier := attempt.earlier():
            return earlier.campaign, writing.gaps(earlier)
        campaign, gaps = _bring_in(user, file)
        attempt.made(campaign)
    return campaign, gaps


def _bring_in(user: User, file: IO[bytes]) -> tuple[Campaign, Gaps]:
    package = Package(file)
    manifest = package.manifest(Manifest)
    if manifest.last_seq > format.MAX_EVENTS:
        raise TooLarge(f"An archive's log may have at most {format.MAX_EVENTS:,} events.")
    records = checking.records_of(package, manifest)
    with play.writing():
        campaign = Campaign.objects.create(
            name=manifest.name,
            ruleset=manifest.ruleset,
            last_seq=manifest.last_seq,
            expires=timezone.now() + UNFINISHED_FOR,
        )
    try:
        hidden = _save_log(campaign, package, manifest)
        _save_records(campaign, checking.with_replays(package, campaign.game, records))
        present = _save_pictures(campaign, package, manifest, records)
        _open(campaign, user, manifest.taken_by)
    except BaseException:
        housekeeping.erase(campaign)
        raise
    return campaign, Gaps(hidden, format.missing_pictures(records, present))


def _batches(items: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(items)
    return iter(lambda: list(islice(rest, BATCH)), [])


def _save_log(campaign: Campaign, package: Package, manifest: Manifest) -> int:
    """Returns how many of its events are hidden."""
    hidden = 0
    for rows in _batches(_event_rows(campaign, package, manifest)):
        hidden += sum(row.type == log.LeftBehind.type for row in rows)
        with play.writing():
            sql.insert(rows)
    return hidden


def _event_rows(campaign: Campaign, package: Package, manifest: Manifest) -> Iterator[models.Event]:
    seq, undone, now = 0, 0, timezone.now()
    seen: set[tuple[int, int]] = set()
    for seq, (place, line) in enumerate(package.lines(format.LOG, LogLine, format.MAX_MB), 1):
        with blaming(place):
            if line.seq != seq:
                wrong = "is repeated" if 0 < line.seq < seq else f"stands where {seq} should"
                raise Malformed(f"The event number {line.seq} {wrong}.")
            if seq > manifest.last_seq:
                raise Malformed(f"The log should end at event {manifest.last_seq}.")
            if line.type == log.LeftBehind.type:
                logged = Logged(seq, log.LeftBehind(), Audience(()))
            else:
                event = checking.event_of(campaign.game, line)
                # Recaps walk these numbers. A redo repeats a run of them, but no two runs overlap.
                for first, last in set(spans(event)) - seen:
                    seen.add((first, last))
                    undone += abs(last - first) + 1
                if undone > seq:
                    raise Malformed("It undoes more events than there are.")
                logged = Logged(seq, event, Audience(tuple(line.audience)), line.night)
        yield event_row(campaign, logged, line.at if logged.audience.members and line.at else now)
    if seq < manifest.last_seq:
        raise Damaged(f"its log stops at event {seq} of {manifest.last_seq}.")


def _save_records(campaign: Campaign, records: Iterable[Record]) -> None:
    store = DatabaseStore(campaign)
    for batch in _batches(records):
        dumped = [(record.kind, record.id, record.dump()) for record in batch]
        with play.writing():
            for kind, key, data in dumped:
                if kind in (SEAT, FIGURE):
                    store.save_record(kind, key, data)
            sql.insert(
                models.Record(campaign=campaign, kind=kind, key=key, data=data)
                for kind, key, data in dumped
                if kind not in (SEAT, FIGURE)
            )


def _save_pictures(
    campaign: Campaign, package: Package, manifest: Manifest, records: list[Record]
) -> set[str]:
    """Returns the keys of those that were there, and whole."""
    if len({picture.id.lower() for picture in manifest.pictures}) < len(manifest.pictures):
        raise Damaged("the id of a picture is repeated.")
    used = files.used_by(records)
    wanted = [
        picture for picture in manifest.pictures if picture.id in used and picture.file in package.files
    ]
    size = pixels = 0
    present = set()
    for picture in wanted:
        if not (encoded := package.upload_if_whole(picture)):
            continue
        size, pixels = size + len(encoded.data), pixels + encoded.width * encoded.height
        if size > settings.UPLOAD_QUOTA_MB * MB:
            raise TooLarge(
                f"Its pictures are past this server's {settings.UPLOAD_QUOTA_MB} MB for a campaign."
            )
        if pixels > format.MAX_MEGAPIXELS * 10**6:
            raise TooLarge(
                f"An archive's pictures may have at most {format.MAX_MEGAPIXELS:,} megapixels in all."
            )
        # Until it is opened the campaign expires, as a demo does, but it is not held to a demo's quota.
        files.keep(campaign, picture.seat, encoded, picture.id, settings.UPLOAD_QUOTA_MB)
        present.add(picture.id)
    return present


def _open(campaign: Campaign, user: User, key: str) -> None:
    with play.locked(campaign.pk) as store:
        check_room_for_campaign(user)  # again, as several imports may have begun at once
        Campaign.objects.filter(pk=campaign.pk).update(expires=None)
        store.seats[key].user = user
        store.seats[key].save(update_fields=["user"])
        seat = play.seat_of(store, user.pk)
        line = f"{seat.name} imports the campaign. Undo and void reach back only to here."
        play.run(store, seat, Request(Announce(line=line)), announce=False)
