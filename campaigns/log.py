"""Reading the log. Pages, sockets, the API and exports all see it through `Line.shown_to`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, reduce
from operator import or_
from typing import Any

from django.db.models import Q, QuerySet
from django.template.loader import render_to_string

from campaigns import models
from rules.audiences import required_memberships
from rules.events import EVENTS, Event
from rules.features.undo import Undone, Voided
from rules.model import Json
from rules.seats import Audience, Viewer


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

    @classmethod
    def of(cls, row: models.Event) -> "Line":
        kind = LeftBehind if row.type == LeftBehind.type else EVENTS[row.type]
        return cls(row.seq, row.at, kind.model_validate(row.data), Audience.read(row.audience))

    def shown_to(self, viewer: Viewer) -> Json:
        return self.whole if self.audience.admits(viewer) else hidden(self.seq)

    @cached_property
    def whole(self) -> Json:
        at = self.at.isoformat(timespec="milliseconds")
        return {"seq": self.seq, "type": self.event.type, "at": at, **self.event.dump()}

    @cached_property
    def html(self) -> str:
        """The same for all who may see it: the browser drops the controls that are not its own."""
        return render_to_string("campaigns/line.html", {"line": self, "event": self.event})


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


class TakenBack:
    """`line in TakenBack(events)`: has an undo or a void among those events reversed it?"""

    TYPES = (Undone.type, Voided.type)

    def __init__(self, events: Sequence[Event]) -> None:
        self._rolls = {event.voided for event in events if isinstance(event, Voided)}
        self._seqs = {seq for e in events if isinstance(e, Undone) for seq in range(e.first, e.last + 1)}

    def __contains__(self, line: Line) -> bool:
        return line.seq in self._seqs or line.event.roll in self._rolls
