"""Reading back: the log's pages, and a night's recap."""

from collections import Counter
from collections.abc import Mapping
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import log
from campaigns.models import Campaign
from campaigns.views.looking import look_at, number
from rules.controls.undo import Undone, Voided
from rules.errors import Unknown
from rules.events import QUIET_TOPICS, Counted, Event, Note
from rules.model import Json
from rules.records import Clock
from rules.seats import Viewer
from rules.words import folded

PAGE = 50
BIG_ROLLS = 12


def log_context(campaign: Campaign, viewer: Viewer, params: Mapping[str, str]) -> Json:
    rows = log.visible(campaign, viewer)
    if before := number(params, "before"):
        rows = rows.filter(seq__lt=min(before, campaign.last_seq + 1))
    rows = (
        rows.filter(topic=topic) if (topic := params.get("topic")) else rows.exclude(topic__in=QUIET_TOPICS)
    )
    if words := folded(params.get("q", "")[:200]):
        rows = rows.filter(words__contains=words)
    newest = list(rows.order_by("-seq")[: PAGE + 1])
    lines = [log.Line.of(row) for row in reversed(newest[:PAGE])]
    older = lines[0].seq if len(newest) > PAGE else None
    return {"lines": lines, "older": older, "filtered": bool(topic or words)}


@require_safe
def log_page(request: HttpRequest, id: UUID) -> HttpResponse:
    seat, look = look_at(request, id)
    return render(request, "campaigns/log_page.html", log_context(seat.campaign, look.viewer, look.params))


@require_safe
def recap(request: HttpRequest, id: UUID, night: int) -> HttpResponse:
    seat, look = look_at(request, id)
    game = look.table.game
    if not 1 <= night <= look.table.one(Clock).night:
        raise Unknown(f"{game.night_title} {night} has not been played.")
    rows = log.visible(seat.campaign, look.viewer).filter(night=night)
    lines = sorted(map(log.Line.of, rows), key=lambda line: line.seq)
    standing = _still_standing(lines)
    rolls = [line for line in standing if line.event.topic == "roll"]
    context = {
        "campaign": seat.campaign,
        "game": game,
        "night": night,
        "began": lines[0].at if lines else None,
        "played": list(
            dict.fromkeys(look.table.seat_name(line.event.seat) for line in lines if line.event.seat)
        ),
        "roll_count": len({line.event.roll or line.seq for line in rolls}),
        "big": [line for line in rolls if line.event.big][-BIG_ROLLS:],
        "counters": _net_changes(lines),
        "notes": [line.event for line in standing if _is_news(line.event)],
    }
    return render(request, "campaigns/recap.html", context)


def _is_news(event: Event) -> bool:
    """What changed apart from the dice. Points spent are named, because a net change of 0 would hide them."""
    spent = isinstance(event, Counted) and event.change < 0 and event.cause not in ("", "undone", "voided")
    return not event.roll and (spent or isinstance(event, Note))


def _still_standing(lines: list[log.Line]) -> list[log.Line]:
    events = [line.event for line in lines]
    voided = {event.voided for event in events if isinstance(event, Voided)}
    undone = {seq for e in events if isinstance(e, Undone) for seq in range(e.first, e.last + 1)}
    kept = [line for line in lines if line.seq not in undone and line.event.roll not in voided]
    return [line for line in kept if not isinstance(line.event, Voided)]


def _net_changes(lines: list[log.Line]) -> list[Json]:
    moves = [line.event for line in lines if isinstance(line.event, Counted)]
    net: Counter[tuple[str | None, str]] = Counter()
    for move in moves:
        net[move.figure, move.counter] += move.change
    last = {(move.figure, move.counter): move for move in moves}
    changes = [{"last": move, "change": f"{net[key]:+}"} for key, move in last.items() if net[key]]
    return sorted(changes, key=lambda change: getattr(change["last"], "holder", ""))
