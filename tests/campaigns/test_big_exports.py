"""Exports of long campaigns: they hold little at a time, and whatever exports also imports."""

import io
import json
import tracemalloc

import pytest
from asgiref.sync import async_to_sync

from campaigns.archive import downloads, format, reading, transcript, writing
from campaigns.models import Record
from campaigns.pictures import files
from rules.errors import TooLarge
from rules.features.pictures import encoding
from rules.games.yuletide_skirmish.match import Frame
from tests import pictures
from tests.campaigns.mid_play import records_in
from tests.campaigns.seated import Seated


@pytest.fixture
def table(db):
    return Seated("yuletide-skirmish")


def archive_of(campaign):
    file = io.BytesIO()
    writing.write(campaign.seats.get(founder=True), file)
    return file


def add_frames(campaign, count):
    frames = (Frame(id=f"m1-1-{n}", scene={"words": "x" * 1000}, beats=[]) for n in range(count))
    rows = [Record(campaign=campaign, kind=Frame.kind, key=frame.id, data=frame.dump()) for frame in frames]
    Record.objects.bulk_create(rows)


def add_portrait(table):
    face = files.keep(table.campaign, table.seats["player"], encoding.reencode(pictures.plain((1, 2, 3))))
    table.send("player", "sheet.portrait", figures=table.things["figures"], picture=face.key)


def with_peak(work):
    tracemalloc.start()
    try:
        return work(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_replays_go_out_and_come_in_a_few_at_a_time_and_past_the_limit_on_records(table, monkeypatch):
    monkeypatch.setattr(format, "MAX_RECORDS_MB", 1)
    monkeypatch.setattr(reading, "BATCH", 50)
    reading.bring_in(table.users["other"], archive_of(table.campaign))  # templates are read but once
    add_frames(table.campaign, 4000)
    taken, going = with_peak(lambda: archive_of(table.campaign))
    (copy, _), coming = with_peak(lambda: reading.bring_in(table.users["outsider"], taken))
    assert going < 4000 * 1000 and coming < 4000 * 1000  # less than their bare text
    assert records_in(archive_of(copy).getvalue()) == records_in(taken.getvalue())


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("MAX_MB", "comes to over 0 MB"),
        ("MAX_EVENTS", "over 0 events"),
        ("MAX_RECORDS", "over 0 records"),
        ("MAX_RECORDS_MB", "sheets, pages and maps"),
        ("MAX_LINE_MB", "a line of its records.jsonl"),
        ("MAX_MEGAPIXELS", "over 0 megapixels"),
    ],
)
def test_what_an_import_would_refuse_for_its_size_is_refused_at_export(table, monkeypatch, limit, cause):
    add_portrait(table)
    taken = archive_of(table.campaign)
    monkeypatch.setattr(format, limit, 0)
    with pytest.raises(TooLarge, match=cause):
        archive_of(table.campaign)
    if limit != "MAX_LINE_MB":  # at 0, not even the manifest is read
        with pytest.raises(TooLarge):
            reading.bring_in(table.users["outsider"], taken)


def test_an_import_has_a_campaigns_room_for_pictures_and_not_a_demos(table, monkeypatch):
    add_portrait(table)
    monkeypatch.setattr(files, "DEMO_QUOTA_MB", 0)
    copy, _ = reading.bring_in(table.users["outsider"], archive_of(table.campaign))
    assert copy.uploads.count() == 1


@async_to_sync
async def body_of(response):
    return b"".join([chunk async for chunk in response]).decode()


def test_the_log_begins_to_arrive_before_it_is_drawn_and_says_if_it_stops_short(table, client, monkeypatch):
    for number in range(3):
        table.send("gm", "chat", text=f"Line {number}")
    drawn, card = [], transcript._card
    monkeypatch.setattr(downloads, "TEXT_CHUNK", 100)
    monkeypatch.setattr(transcript, "_card", lambda entry: drawn.append(entry) or card(entry))
    client.force_login(table.users["gm"])
    whole, failing = (client.get(f"/table/{table.campaign.pk}/log.html") for _ in range(2))
    assert whole.status_code == 200 and not drawn
    text = body_of(whole)
    assert "Line 2" in text and text.rstrip().endswith("</html>")
    monkeypatch.setattr(transcript, "_card", json.loads)
    assert body_of(failing).endswith(downloads.STOPS_SHORT)
