"""Reading the log. Pages, sockets, the API and exports all see it through `Line.shown_to`."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, reduce
from operator import or_
from typing import Any

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast
from django.template.loader import render_to_string

from campaigns import models
from rules.audiences import required_memberships
from rules.events import EVENTS, Event
from rules.features.undo import TakenBack, Undone
from rules.features.undo.commands import would_work
from rules.model import Json
from rules.panels import Look
from rules.seats import Audience, Seat, Viewer


class LeftBehind(Event):
    """Holds the number of an event that an archive's taker could not see. Its audience is nobody."""

    type = "hidden"

    line: str = ""


@dataclass
class Line:
    seq: int
    at: datetime
    event: Event
    audience: Audience
    taken_back: bool = False
    too_late: bool = False  # for its `control`

    @classmethod
    def of(cls, row: models.Event) -> "Line":
        kind = LeftBehind if row.type == LeftBehind.type else EVENTS[row.type]
        return cls(row.seq, row.at, kind.model_validate(row.data), Audience.read(row.audience))

    def shown_to(self, viewer: Viewer) -> Json:
        return self.whole if self.audience.admits(viewer) else hidden(self.seq)

    @cached_property
    def whole(self) -> Json:
        return {"seq": self.seq, "type": self.event.type, "at": self.when, **self.event.dump()}

    @property
    def when(self) -> str:
        return self.at.isoformat(timespec="milliseconds")

    @property
    def control(self) -> str:
        """What it offers to those who may: "undo", "redo", "void" or nothing."""
        event = self.event
        if self.too_late:
            return ""
        if event.undoable:
            return "undo" if event.offers_undo else ""
        if isinstance(event, Undone):
            return "redo" if event.redoable else ""
        return "void" if event.roll and event.topic == "roll" and event.template else ""

    @property
    def in_story(self) -> bool:
        return self.event.big or tells_story(type(self.event))

    @cached_property
    def html(self) -> str:
        """The same for all who may see it: the browser drops the controls that are not its own."""
        return render_to_string("campaigns/line.html", {"line": self, "event": self.event})


def tells_story(kind: type[Event]) -> bool:
    return kind.in_story or kind.topic == "chat" or (kind.topic == "roll" and bool(kind.template))


def story(rows: QuerySet[models.Event]) -> QuerySet[models.Event]:
    """`Line.in_story`, asked of the database. In JSON, a quote within users' text has a backslash."""
    types = [name for name, kind in EVENTS.items() if tells_story(kind)]
    return rows.alias(text=Cast("data", TextField())).filter(
        Q(type__in=types) | Q(text__contains='"big":true')
    )


def hidden(seq: int) -> Json:
    return {"seq": seq, "type": "hidden"}


def lines(campaign_id: Any, after: int, last: int) -> list[Line]:
    """The events after one number, up to and including another."""
    rows = models.Event.objects.filter(campaign=campaign_id, seq__gt=after, seq__lte=last)
    return [Line.of(row) for row in rows.order_by("seq")]


def visible(campaign: models.Campaign, viewer: Viewer) -> QuerySet[models.Event]:
    """`Audience.admits`, asked of the database so that a page of the log is a full page."""
    rows = campaign.events.filter(seq__lte=campaign.last_seq)
    for names in required_memberships(viewer):
        rows = rows.filter(reduce(or_, (Q(audience__contains=f" {name} ") for name in names)))
    return rows


def in_pages(rows: QuerySet[models.Event], size: int = 1000) -> Iterator[models.Event]:
    """A long log, oldest first, with no cursor left open and little of it in memory."""
    after = 0
    while page := list(rows.filter(seq__gt=after).order_by("seq")[:size]):
        yield from page
        after = page[-1].seq


def taken_back(campaign: models.Campaign, since: int = 0) -> TakenBack:
    """Of the events after that one. The undo may have come on a later night, or a later page of the log."""
    rows = campaign.events.filter(seq__gt=since, seq__lte=campaign.last_seq, type__in=TakenBack.TYPES)
    return TakenBack(Line.of(row).event for row in in_pages(rows))


def mark(lines: list[Line], campaign: models.Campaign, look: Look) -> None:
    """Mark what was taken back, and leave Undo, Redo and Void only where they would work now."""
    if not lines:
        return
    table, gone = look.table, taken_back(campaign, lines[0].seq)
    seat = table.find(Seat, look.viewer.seat)
    rolls = {line.event.roll for line in lines if line.control == "void" and look.viewer.is_gm}
    standing = models.Entry.objects.filter(campaign=campaign, roll__in=rolls, reversed=False)
    voidable = set(standing.values_list("roll", flat=True))
    for line in lines:
        line.taken_back = gone.holds(line.seq, line.event)
        if line.control == "void":
            line.too_late = line.event.roll not in voidable
        elif line.control and seat and (seat.is_gm or seat.id == line.event.seat):
            entry = table.store.entry(line.seq)
            # A line that is undone keeps its Undo, out of sight, for when it is redone.
            line.too_late = not (entry and (entry.reversed or would_work(table, seat, entry)))
