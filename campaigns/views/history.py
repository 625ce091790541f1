"""Reading back through the log, a page at a time."""

from collections.abc import Mapping
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import log
from campaigns.models import Campaign
from campaigns.store import open_table
from campaigns.views.looking import look_at, number
from rules.events import QUIET_TOPICS
from rules.model import Json
from rules.panels import Look
from rules.seats import Viewer
from rules.words import folded

PAGE = 50


def log_context(campaign: Campaign, viewer: Viewer, params: Mapping[str, str]) -> Json:
    rows = log.visible(campaign, viewer)
    if before := number(params, "before"):
        rows = rows.filter(seq__lt=min(before, campaign.last_seq + 1))
    topic = params.get("topic")
    if not topic:
        rows = rows.exclude(topic__in=QUIET_TOPICS)
    elif topic != "all":
        rows = rows.filter(topic=topic)
    if words := folded(params.get("q", "")[:200]):
        rows = rows.filter(words__contains=words)
    newest = list(rows.order_by("-seq")[: PAGE + 1])
    lines = [log.Line.of(row) for row in reversed(newest[:PAGE])]
    log.mark(lines, campaign, Look(open_table(campaign), viewer))
    older = lines[0].seq if len(newest) > PAGE else None
    return {"lines": lines, "older": older, "filtered": bool(topic or words)}


@require_safe
def log_page(request: HttpRequest, id: UUID) -> HttpResponse:
    seat, look = look_at(request, id)
    return render(request, "campaigns/log_page.html", log_context(seat.campaign, look.viewer, look.params))
