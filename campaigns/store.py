"""A campaign's rows, as the store that the rules read from and whose outcome is saved here."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from django.utils import timezone

from campaigns import holders, sql
from campaigns.models import Campaign, Entry, Event, Figure, Record, Seat, Upload, new_code
from rules import changes, figures, seats
from rules.engine.store import Outcome
from rules.engine.working_copy import WorkingCopy
from rules.events import EVENTS, Logged
from rules.features.pictures import Picture
from rules.model import Json
from rules.records import Clock
from rules.running import CampaignChange
from rules.storage import RECENT, PastEvent
from rules.table import Table
from rules.words import folded
from sheets.columns import JsonText
from sheets.models import Sheet

SEAT, FIGURE = seats.Seat.kind, figures.Figure.kind
# Nearly every command needs these and they are small, so one query fetches them all.
EVERYDAY = ("clock", "turns", "mob-turn", "bank", "house-rules", "roll", "pause", "shown-map", "voice")

FIGURES = """SELECT f."key", f.sheet_id, f.data, s.data FROM campaigns_figure f
    JOIN sheets_sheet s ON s.id = f.sheet_id WHERE f.campaign_id = %s ORDER BY f.id"""
RECORDS = 'SELECT kind, "key", data FROM campaigns_record WHERE campaign_id = %s AND {} ORDER BY id'
REPLACE_RECORD = 'ON CONFLICT (campaign_id, kind, "key") DO UPDATE SET data = excluded.data'


@dataclass
class FigureRow:
    """Most commands need few of a table's figures, so each stays text until it is asked for."""

    sheet_id: object
    link: str
    sheet: str

    @cached_property
    def data(self) -> Json:
        return {**json.loads(self.link), "sheet": json.loads(self.sheet)}


class DatabaseStore:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.last_seq = campaign.last_seq
        self.id = sql.uuid(campaign.pk)

    @cached_property
    def seats(self) -> dict[str, Seat]:
        return {seat.key: seat for seat in sql.select(Seat, "campaign_id = %s ORDER BY id", self.id)}

    @cached_property
    def _figures(self) -> dict[str, FigureRow]:
        return {key: FigureRow(*row) for key, *row in sql.run(FIGURES, self.id)}

    @cached_property
    def _everyday(self) -> list[tuple[str, str, Json]]:
        return self._records(f"kind IN ({', '.join(['%s'] * len(EVERYDAY))})", *EVERYDAY)

    def _records(self, where: str, *params: str) -> list[tuple[str, str, Json]]:
        rows = sql.run(RECORDS.format(where), self.id, *params)
        return [(kind, key, json.loads(data)) for kind, key, data in rows]

    def load(self, kind: str) -> dict[str, Json]:
        if kind == SEAT:
            return {key: seat.as_record() for key, seat in self.seats.items()}
        if kind == FIGURE:
            return {key: row.data for key, row in self._figures.items()}
        if kind in EVERYDAY:
            return {key: data for of, key, data in self._everyday if of == kind}
        return {key: data for _, key, data in self._records("kind = %s", kind)}

    def load_one(self, kind: str, id: str) -> Json | None:
        if kind == FIGURE:
            return self._figures[id].data if id in self._figures else None
        if kind in (SEAT, *EVERYDAY):
            return self.load(kind).get(id)
        if kind == Picture.kind:
            upload = Upload.objects.filter(campaign=self.campaign, key=id).first()
            return upload.as_record() if upload else None
        return next((data for _, _, data in self._records('kind = %s AND "key" = %s', kind, id)), None)

    def working_copy(self) -> WorkingCopy:
        return WorkingCopy(self)

    def recent_events(self, type: str, days: int) -> list[PastEvent]:
        rows = self.campaign.events.filter(type=type, at__gt=timezone.now() - timedelta(days=days))
        return [PastEvent(*row) for row in rows.order_by("-seq").values_list("seq", "at", "data")]

    def event(self, seq: int) -> Logged | None:
        row = self.campaign.events.filter(seq=seq).exclude(type="hidden").first()
        if row is None:
            return None
        return Logged(
            seq, EVENTS[row.type].model_validate(row.data), seats.Audience.read(row.audience), row.night
        )

    def entry(self, seq: int) -> changes.Entry | None:
        row = Entry.objects.filter(campaign=self.campaign, first__lte=seq).order_by("first").last()
        return _entry(row) if row and row.last >= seq else None

    def standing_entries(self, seat: str, undos: bool = False) -> list[changes.Entry]:
        rows = Entry.objects.filter(
            campaign=self.campaign, seat=seat, reversed=False, undid__isnull=not undos
        )
        return [_entry(row) for row in rows.order_by("-first")[:RECENT]]

    def rolls_after(self, seq: int) -> Iterator[changes.Entry]:
        rows = Entry.objects.filter(campaign=self.campaign, reversed=False).exclude(roll="").order_by("first")
        while page := list(rows.filter(first__gt=seq)[:RECENT]):
            yield from map(_entry, page)
            seq = page[-1].first

    def entries_of(self, roll: str) -> list[changes.Entry]:
        rows = Entry.objects.filter(campaign=self.campaign, roll=roll)
        return sorted(map(_entry, rows), key=lambda entry: entry.first)

    def save(self, outcome: Outcome, at: datetime) -> None:
        campaign = self.campaign
        for (kind, key), data in outcome.saved.items():
            self.save_record(kind, key, data)
        for change in outcome.campaign_changes:
            self._change_campaign(change)
        for logged in outcome.rewritten:
            row = event_row(campaign, logged, at)
            campaign.events.filter(seq=row.seq).update(data=row.data, words=row.words)
        sql.insert(event_row(campaign, logged, at) for logged in outcome.events)
        sql.insert(_entry_row(campaign, entry) for entry in outcome.entries)
        for entries, is_reversed in ((outcome.reversed, True), (outcome.restored, False)):
            if firsts := [entry.first for entry in entries]:
                Entry.objects.filter(campaign=campaign, first__in=firsts).update(reversed=is_reversed)
        campaign.last_seq += len(outcome.events)
        values = campaign.last_seq, JsonText().get_prep_value(campaign.waits)
        sql.run("UPDATE campaigns_campaign SET last_seq = %s, waits = %s WHERE id = %s", *values, self.id)

    def _change_campaign(self, change: CampaignChange) -> None:
        campaign = self.campaign
        if change.name is not None:
            campaign.name = change.name
        if change.new_invite:
            campaign.invite_code = new_code()
        campaign.save(update_fields=["name", "invite_code"])
        holders.apply(change, self.seats)

    def save_record(self, kind: str, key: str, data: Json | None) -> None:
        if kind == SEAT and data:
            seat = self.seats.setdefault(key, Seat(campaign=self.campaign, key=key, seen=self.last_seq))
            vars(seat).update({name: data[name] for name in Seat.RECORD_FIELDS})
            seat.save(update_fields=Seat.RECORD_FIELDS if seat.pk else None)
        elif kind == FIGURE:
            self._save_figure(key, data)
        elif data is None:
            where = 'campaign_id = %s AND kind = %s AND "key" = %s'
            sql.run(f"DELETE FROM campaigns_record WHERE {where}", self.id, kind, key)
        else:
            sql.insert([Record(campaign_id=self.campaign.pk, kind=kind, key=key, data=data)], REPLACE_RECORD)

    def _save_figure(self, key: str, data: Json | None) -> None:
        row = self._figures.get(key)
        sheet_id, before = (row.sheet_id, row.data) if row else (None, {})
        if data is None:
            Sheet.objects.filter(pk__in=[sheet_id] if sheet_id else []).delete()
            return
        link = {name: value for name, value in data.items() if name != "sheet"}
        if sheet_id is None:
            sheet = Sheet.objects.create(game=data["game"], kind=data["sheet_kind"], data=data["sheet"])
            Figure.objects.create(campaign=self.campaign, key=key, sheet=sheet, data=link)
            return
        if data["sheet"] != before["sheet"]:
            text = JsonText().get_prep_value(data["sheet"])
            sql.run("UPDATE sheets_sheet SET data = %s WHERE id = %s", text, sheet_id)
        if link | {"sheet": before["sheet"]} != before:
            Figure.objects.filter(campaign=self.campaign, key=key).update(data=link)


class SeatsOnlyStore(DatabaseStore):
    """For a campaign whose game is missing. Its seats can change, and all else is left as it is."""

    def load(self, kind: str) -> dict[str, Json]:
        return super().load(kind) if kind in (SEAT, Clock.kind) else {}

    def load_one(self, kind: str, id: str) -> Json | None:
        return self.load(kind).get(id)


def open_table(campaign: Campaign) -> Table:
    return Table(campaign.game, DatabaseStore(campaign))


def event_row(campaign: Campaign, logged: Logged, at: datetime) -> Event:
    return Event(
        campaign_id=campaign.pk,
        seq=logged.seq,
        at=at,
        type=logged.event.type,
        audience=str(logged.audience),
        topic=logged.event.topic,
        night=logged.night,
        words=folded(logged.event.line),
        data=logged.event.dump(),
    )


def _entry_row(campaign: Campaign, entry: changes.Entry) -> Entry:
    data = {
        "version": 1,
        "line": entry.line,
        "audience": entry.audience.members,
        "changes": [change.dump() for change in entry.changes],
        "undoable": entry.undoable,
        "began_with": entry.began_with,
        "used": entry.used,
    }
    return Entry(
        campaign_id=campaign.pk,
        first=entry.first,
        last=entry.last,
        seat=entry.seat,
        roll=entry.roll or "",
        undid=entry.undid,
        data=data,
    )


def _entry(row: Entry) -> changes.Entry:
    return changes.Entry(
        first=row.first,
        last=row.last,
        seat=row.seat,
        roll=row.roll or None,
        reversed=row.reversed,
        line=row.data["line"],
        audience=seats.Audience(tuple(row.data["audience"])),
        changes=[changes.Change.load(change) for change in row.data["changes"]],
        undoable=row.data["undoable"],
        began_with=row.data["began_with"],
        used=row.data.get("used", []),
        undid=row.undid,
    )
