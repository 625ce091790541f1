"""Reading back through the log, a page at a time."""

from collections.abc import Mapping
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import log, play
from campaigns.models import Campaign, Event, Seat
from campaigns.store import open_table
from campaigns.views.looking import look_at, number
from rules.events import QUIET_TOPICS
from rules.model import Json
from rules.panels import Look
from rules.seats import Viewer
from rules.words import folded

PAGE = 50
PLACES = ("before", "after", "around")
MOST_UNREAD = 300


def log_context(campaign: Campaign, viewer: Viewer, params: Mapping[str, str]) -> Json:
    """The newest page; or the one `before`, `after` or `around` an event."""
    before, after, around = (min(number(params, name), campaign.last_seq + 1) for name in PLACES)
    rows = _filtered(campaign, viewer, params, around)
    earlier, later = [], []
    if not after:
        end = around or before or campaign.last_seq + 1
        earlier = list(rows.filter(seq__lt=end).order_by("-seq")[: PAGE + 1])
    if after or around:
        later = list(rows.filter(seq__gt=after or around - 1).order_by("seq")[: PAGE + 1])
    lines = [log.Line.of(row) for row in (*reversed(earlier[:PAGE]), *later[:PAGE])]
    log.mark(lines, campaign, Look(open_table(campaign), viewer))
    return {
        "lines": [line for line in lines if not (line.taken_back and params.get("topic") == "story")],
        "older": lines[0].seq if len(earlier) > PAGE else None,
        "newer": lines[-1].seq if len(later) > PAGE else None,
        "filtered": bool(params.get("topic") or params.get("q", "").strip()),
    }


def _filtered(campaign: Campaign, viewer: Viewer, params: Mapping[str, str], wanted: int) -> QuerySet[Event]:
    rows, topic = log.visible(campaign, viewer), params.get("topic")
    if not topic:
        rows = rows.filter(~Q(topic__in=QUIET_TOPICS) | Q(seq=wanted))
    elif topic == "story":
        rows = log.story(rows)
    elif topic != "all":
        rows = rows.filter(topic=topic)
    if words := folded(params.get("q", "")[:200]):
        rows = rows.filter(words__contains=words)
    return rows


def unread(seat: Seat, viewer: Viewer) -> Json:
    """Of others' lines since the seat left off: the first, and how many are chat."""
    if viewer.borrowed_by or seat.seen >= seat.campaign.last_seq:
        return {"first_new": 0, "unread": 0}
    rows = log.visible(seat.campaign, viewer).filter(seq__gt=seat.seen).exclude(topic__in=QUIET_TOPICS)
    found = rows.order_by("seq").values_list("seq", "topic", "data")[:MOST_UNREAD]
    others = [(seq, topic) for seq, topic, data in found if data["seat"] != seat.key]
    return {"first_new": others[0][0] if others else 0, "unread": sum(topic == "chat" for _, topic in others)}


def mark_seen(seat: Seat, seq: int) -> None:
    seq = min(seq, seat.campaign.last_seq)
    with play.writing():
        Seat.objects.filter(pk=seat.pk, seen__lt=seq).update(seen=seq)


@require_safe
def log_page(request: HttpRequest, id: UUID) -> HttpResponse:
    seat, look = look_at(request, id)
    return render(request, "campaigns/log_page.html", log_context(seat.campaign, look.viewer, look.params))
