"""A campaign's rows, as the store that the rules read from and whose outcome is saved here."""

import json
import secrets
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from django.db.models import TextField
from django.db.models.functions import Cast
from django.utils import timezone

from campaigns import holders, kept_state, sql
from campaigns.models import Campaign, Entry, Event, Figure, Record, Seat, Upload, new_code
from rules import changes, figures, records, seats
from rules.engine.store import Outcome
from rules.engine.working_copy import WorkingCopy
from rules.events import EVENTS, Logged
from rules.features.pictures import Picture
from rules.model import Json
from rules.records import KINDS, Clock
from rules.running import CampaignChange
from rules.storage import RECENT, PastEvent
from rules.table import Table
from rules.words import folded
from sheets.columns import JsonText
from sheets.models import Sheet

SEAT, FIGURE = seats.Seat.kind, figures.Figure.kind
# Nearly every command needs these and they are small, so one query fetches them all.
EVERYDAY = ("clock", "turns", "mob-turn", "bank", "house-rules", "roll", "pause", "shown-map", "voice")

# Each gives the campaign's stamp with the rows, and so says which state they belong to.
FIGURES = """SELECT c.stamp, f."key", f.sheet_id, f.data, s.data FROM campaigns_campaign c
    LEFT JOIN campaigns_figure f ON f.campaign_id = c.id LEFT JOIN sheets_sheet s ON s.id = f.sheet_id
    WHERE c.id = %s ORDER BY f.id"""
RECORDS = """SELECT c.stamp, r.kind, r."key", r.data FROM campaigns_campaign c
    LEFT JOIN campaigns_record r ON r.campaign_id = c.id AND {} WHERE c.id = %s ORDER BY r.id"""
SAVE_RECORD = """INSERT INTO campaigns_record (campaign_id, kind, "key", data) VALUES (%s, %s, %s, %s)
    ON CONFLICT (campaign_id, kind, "key") DO UPDATE SET data = excluded.data"""

_text: Callable[[Any], Any] = JsonText().get_prep_value


class DatabaseStore:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.last_seq = campaign.last_seq
        self.id = sql.uuid(campaign.pk)
        self._state = kept_state.find(self.id, campaign.stamp, campaign.last_seq)
        self._new_sheet_rows: dict[str, object] = {}
        self._new_chars = 0

    @cached_property
    def seats(self) -> dict[str, Seat]:
        return {seat.key: seat for seat in sql.select(Seat, "campaign_id = %s ORDER BY id", self.id)}

    def _read(self, query: str, *params: str) -> list[tuple[Any, ...]]:
        rows = sql.run(query, *params, self.id)
        if not rows or rows[0][0] != self._state.stamp:
            # A command came between. What is read from now on is this store's alone.
            self._state = self._state.copy("", self._state.last_seq)
        found = [row[1:] for row in rows if row[1] is not None]
        self._state.chars += sum(len(row[-1]) for row in found)
        kept_state.keep(self.id, self._state)
        return found

    def _read_figures(self) -> None:
        rows = self._read(FIGURES)
        self._state.sheet_rows = {key: row for key, row, _, _ in rows}
        self._state.kinds[FIGURE] = {
            key: {**json.loads(link), "sheet": json.loads(sheet)} for key, _, link, sheet in rows
        }

    def _read_kinds(self, *kinds: str) -> None:
        found: dict[str, dict[str, Json]] = {kind: {} for kind in kinds}
        for kind, key, text in self._read(
            RECORDS.format(f"r.kind IN ({', '.join(['%s'] * len(kinds))})"), *kinds
        ):
            found[kind][key] = json.loads(text)
        self._state.kinds |= found

    def load(self, kind: str) -> dict[str, Json]:
        if kind == SEAT:
            return {key: seat.as_record() for key, seat in self.seats.items()}
        if kind not in self._state.kinds:
            if kind == FIGURE:
                self._read_figures()
            else:
                self._read_kinds(*(EVERYDAY if kind in EVERYDAY else [kind]))
        return self._state.kinds[kind]

    def load_one(self, kind: str, id: str) -> Json | None:
        if kind == SEAT:
            return self.seats[id].as_record() if id in self.seats else None
        if kind in (FIGURE, *EVERYDAY) or kind in self._state.kinds:
            return self.load(kind).get(id)
        if kind == Picture.kind:
            upload = Upload.objects.filter(campaign=self.campaign, key=id).first()
            return upload.as_record() if upload else None
        if (kind, id) not in self._state.single:
            rows = self._read(RECORDS.format('r.kind = %s AND r."key" = %s'), kind, id)
            self._state.single[kind, id] = json.loads(rows[0][-1]) if rows else None
        return self._state.single[kind, id]

    def picture_users(self, key: str) -> list[records.Record]:
        """The records that use this picture. The database finds them, so that no others are parsed."""
        kinds = [name for name, kind in KINDS.items() if kind.picture_keys is not records.Record.picture_keys]
        text = Cast("data", TextField())
        links = Figure.objects.alias(text=text).filter(campaign=self.campaign, text__contains=key)
        rows = Record.objects.alias(text=text).filter(
            campaign=self.campaign, kind__in=kinds, text__contains=key
        )
        stored = [
            (FIGURE, {**link, "sheet": sheet}) for link, sheet in links.values_list("data", "sheet__data")
        ]
        found = [KINDS[kind].load(data) for kind, data in (*stored, *rows.values_list("kind", "data"))]
        return [record for record in found if key in record.picture_keys()]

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
        was_current, campaign.stamp = self._state.stamp == campaign.stamp, secrets.token_hex(8)
        values = campaign.last_seq, campaign.stamp, _text(campaign.waits), self.id
        sql.run("UPDATE campaigns_campaign SET last_seq = %s, stamp = %s, waits = %s WHERE id = %s", *values)
        kept = {key: data for key, data in outcome.saved.items() if key[0] != SEAT}
        self._state = self._state.after(kept, campaign.stamp if was_current else "", campaign.last_seq)
        self._state.chars += self._new_chars
        if self._new_sheet_rows:
            self._state.sheet_rows = self._state.sheet_rows | self._new_sheet_rows
        # If the transaction fails, nobody will ever ask for this stamp.
        kept_state.keep(self.id, self._state, newest=True)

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
            sql.run(SAVE_RECORD, self.id, kind, key, text := _text(data))
            if not (key in self._state.kinds.get(kind, ()) or self._state.single.get((kind, key))):
                self._new_chars += len(text)

    def _save_figure(self, key: str, data: Json | None) -> None:
        before = self.load(FIGURE).get(key, {})
        sheet_id = self._state.sheet_rows[key] if before else None
        if data is None:
            Sheet.objects.filter(pk__in=[sheet_id] if sheet_id else []).delete()
            return
        link = {name: value for name, value in data.items() if name != "sheet"}
        if sheet_id is None:
            sheet = Sheet.objects.create(game=data["game"], kind=data["sheet_kind"], data=data["sheet"])
            Figure.objects.create(campaign=self.campaign, key=key, sheet=sheet, data=link)
            self._new_sheet_rows[key] = sql.uuid(sheet.pk)
            self._new_chars += len(_text(data))
            return
        if data["sheet"] != before["sheet"]:
            sql.run("UPDATE sheets_sheet SET data = %s WHERE id = %s", _text(data["sheet"]), sheet_id)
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
