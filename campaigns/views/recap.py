"""A night's recap: who played, the big rolls and what changed."""

from collections import Counter
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import log
from campaigns.models import Campaign
from campaigns.views.looking import look_at
from rules.errors import Unknown
from rules.events import Counted, Event, Note
from rules.features.undo import Voided
from rules.model import Json
from rules.records import Clock
from rules.words import signed

BIG_ROLLS = 12


@require_safe
def page(request: HttpRequest, id: UUID, night: int) -> HttpResponse:
    seat, look = look_at(request, id)
    game = look.table.game
    if not 1 <= night <= look.table.one(Clock).night:
        raise Unknown(f"{game.night_title} {night} has not been played.")
    rows = log.visible(seat.campaign, look.viewer).filter(night=night)
    lines = sorted(map(log.Line.of, rows), key=lambda line: line.seq)
    standing = _still_standing(seat.campaign, lines)
    rolls = [line for line in standing if line.event.topic == "roll"]
    wounds = {counter.key for kind in game.sheets for counter in kind.tracks if counter.damage}
    context = {
        "campaign": seat.campaign,
        "game": game,
        "night": night,
        "began": lines[0].at if lines else None,
        "played": {line.event.seat: line.event.by for line in lines if line.event.seat}.values(),
        "roll_count": len({line.event.roll or line.seq for line in rolls}),
        "big": [line for line in standing if line.event.big][-BIG_ROLLS:],
        "counters": _net_changes(lines),
        "notes": [line.event for line in standing if _is_news(line.event, wounds)],
    }
    return render(request, "campaigns/recap.html", context)


def _is_news(event: Event, wounds: set[str]) -> bool:
    """What changed apart from the dice. Points spent are named, because a net change of 0 would hide them."""
    if isinstance(event, Counted):
        spent = event.change < 0 and event.counter not in wounds
        return spent and not event.roll and event.cause not in ("", "undone", "redone", "voided")
    return isinstance(event, Note) and not event.roll and not event.big


def _still_standing(campaign: Campaign, lines: list[log.Line]) -> list[log.Line]:
    taken_back = log.taken_back(campaign, lines[0].seq if lines else campaign.last_seq)
    standing = [line for line in lines if not taken_back.holds(line.seq, line.event)]
    return [line for line in standing if not isinstance(line.event, Voided)]


def _net_changes(lines: list[log.Line]) -> list[Json]:
    moves = [line.event for line in lines if isinstance(line.event, Counted)]
    net: Counter[tuple[str | None, str]] = Counter()
    for move in moves:
        net[move.figure, move.counter] += move.change
    last = {(move.figure, move.counter): move for move in moves}
    changes = [{"last": move, "change": signed(net[key])} for key, move in last.items() if net[key]]
    return sorted(changes, key=lambda change: getattr(change["last"], "holder", ""))
