"""A campaign's rows, as the store that the rules read from and whose outcome is saved here."""

from datetime import datetime
from functools import cached_property

from campaigns.models import Campaign, Entry, Event, Figure, Record, Seat, Upload
from rules import changes, figures, seats
from rules.model import Json
from rules.pictures import Picture
from rules.store import Outcome
from rules.table import Table
from rules.words import folded
from sheets.models import Sheet

SEAT, FIGURE = seats.Seat.kind, figures.Figure.kind
# Nearly every command needs these and they are small, so one query fetches them all.
EVERYDAY = ("clock", "turns", "bank", "house-rules", "roll", "pause", "shown-map")


class DatabaseStore:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.last_seq = campaign.last_seq

    @cached_property
    def seats(self) -> dict[str, Seat]:
        return {seat.key: seat for seat in Seat.objects.filter(campaign=self.campaign).order_by("pk")}

    @cached_property
    def _figures(self) -> dict[str, tuple[object, Json]]:
        rows = Figure.objects.filter(campaign=self.campaign).order_by("pk")
        found = rows.values_list("key", "sheet_id", "data", "sheet__data")
        return {key: (sheet_id, {**data, "sheet": sheet}) for key, sheet_id, data, sheet in found}

    @cached_property
    def _everyday(self) -> list[tuple[str, str, Json]]:
        rows = Record.objects.filter(campaign=self.campaign, kind__in=EVERYDAY).order_by("pk")
        return list(rows.values_list("kind", "key", "data"))

    def load(self, kind: str) -> dict[str, Json]:
        if kind == SEAT:
            return {key: seat.as_record() for key, seat in self.seats.items()}
        if kind == FIGURE:
            return {key: data for key, (_, data) in self._figures.items()}
        if kind in EVERYDAY:
            return {key: data for of, key, data in self._everyday if of == kind}
        rows = Record.objects.filter(campaign=self.campaign, kind=kind).order_by("pk")
        return dict(rows.values_list("key", "data"))

    def load_one(self, kind: str, id: str) -> Json | None:
        if kind in (SEAT, FIGURE, *EVERYDAY):
            return self.load(kind).get(id)
        if kind == Picture.kind:
            upload = Upload.objects.filter(campaign=self.campaign, key=id).first()
            return upload.as_record() if upload else None
        rows = Record.objects.filter(campaign=self.campaign, kind=kind, key=id)
        return rows.values_list("data", flat=True).first()

    def entry(self, seq: int) -> changes.Entry | None:
        row = Entry.objects.filter(campaign=self.campaign, first__lte=seq).order_by("first").last()
        return _entry(row) if row and row.last >= seq else None

    def last_entry(self, seat: str) -> changes.Entry | None:
        row = Entry.objects.filter(campaign=self.campaign, seat=seat, reversed=False).order_by("first").last()
        return _entry(row) if row else None

    def entries_of(self, roll: str) -> list[changes.Entry]:
        rows = Entry.objects.filter(campaign=self.campaign, roll=roll)
        return sorted(map(_entry, rows), key=lambda entry: entry.first)

    def save(self, outcome: Outcome, at: datetime) -> None:
        campaign = self.campaign
        for (kind, key), data in outcome.saved.items():
            self.save_record(kind, key, data)
        Event.objects.bulk_create(
            Event(
                campaign=campaign,
                seq=logged.seq,
                at=at,
                type=logged.event.type,
                audience=str(logged.audience),
                topic=logged.event.topic,
                night=logged.night,
                words=folded(logged.event.line),
                data=logged.event.dump(),
            )
            for logged in outcome.events
        )
        Entry.objects.bulk_create(_entry_row(campaign, entry) for entry in outcome.entries)
        if outcome.reversed:
            firsts = [entry.first for entry in outcome.reversed]
            Entry.objects.filter(campaign=campaign, first__in=firsts).update(reversed=True)
        campaign.last_seq += len(outcome.events)
        Campaign.objects.filter(pk=campaign.pk).update(last_seq=campaign.last_seq)

    def save_record(self, kind: str, key: str, data: Json | None) -> None:
        if kind == SEAT and data:
            seat = self.seats.setdefault(key, Seat(campaign=self.campaign, key=key))
            vars(seat).update({name: data[name] for name in Seat.RECORD_FIELDS})
            seat.save(update_fields=Seat.RECORD_FIELDS if seat.pk else None)
        elif kind == FIGURE:
            self._save_figure(key, data)
        elif data is None:
            Record.objects.filter(campaign=self.campaign, kind=kind, key=key).delete()
        else:
            row = Record(campaign=self.campaign, kind=kind, key=key, data=data)
            unique = ["campaign", "kind", "key"]
            Record.objects.bulk_create(
                [row], update_conflicts=True, unique_fields=unique, update_fields=["data"]
            )

    def _save_figure(self, key: str, data: Json | None) -> None:
        sheet_id, before = self._figures.get(key, (None, {}))
        sheets = Sheet.objects.filter(pk=str(sheet_id)) if sheet_id else Sheet.objects.none()
        if data is None:
            sheets.delete()
            return
        link = {name: value for name, value in data.items() if name != "sheet"}
        if sheet_id is None:
            sheet = Sheet.objects.create(game=data["game"], kind=data["sheet_kind"], data=data["sheet"])
            Figure.objects.create(campaign=self.campaign, key=key, sheet=sheet, data=link)
            return
        if data["sheet"] != before["sheet"]:
            sheets.update(data=data["sheet"])
        if link | {"sheet": before["sheet"]} != before:
            Figure.objects.filter(campaign=self.campaign, key=key).update(data=link)


def open_table(campaign: Campaign) -> Table:
    return Table(campaign.game, DatabaseStore(campaign))


def _entry_row(campaign: Campaign, entry: changes.Entry) -> Entry:
    data = {
        "version": 1,
        "line": entry.line,
        "audience": entry.audience.members,
        "changes": [change.dump() for change in entry.changes],
        "undoable": entry.undoable,
        "began_with": entry.began_with,
    }
    return Entry(
        campaign=campaign,
        first=entry.first,
        last=entry.last,
        seat=entry.seat,
        roll=entry.roll or "",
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
    )
