"""What a table's Discord channel is told next. Only public events and public waits are read."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from campaigns import log, recap
from campaigns.models import Event
from campaigns.notices import discord_text, waits
from campaigns.notices.models import Webhook
from campaigns.views.looking import TV
from rules.features.scenes.clock import Marked
from rules.seats import Audience

NEWS_FOR = timedelta(days=1)  # after a longer failure, older rolls and recaps are left out
EVENTS_AT_ONCE = 100


@dataclass(frozen=True)
class Message:
    """Its text, which may be nothing, and where the webhook stands once it is sent."""

    text: str
    told: int
    parts_sent: int = 0


def may_have_news(webhook: Webhook) -> bool:
    """Quick, because it writes no recap."""
    return bool(_events(webhook) or _waits(webhook))


def next_message(webhook: Webhook) -> Message:
    """As many events' news as fits one message, or else the next part of one event's."""
    rows = _events(webhook)
    last = rows[-1].seq if len(rows) == EVENTS_AT_ONCE else webhook.campaign.last_seq
    news: dict[int, list[str]] = defaultdict(list)
    for row in rows:
        news[row.seq] += discord_text.pieces(_text_of(webhook, row))
    for wait in _waits(webhook):
        if wait["since"] <= last:
            news[wait["since"]] += _wait_lines(webhook, wait)
    text = ""
    for seq, lines in sorted(news.items()):
        if discord_text.fits(longer := "\n".join([text, *lines]).strip()):
            text = longer
        elif text:
            return Message(text, seq - 1)
        else:
            parts = discord_text.messages(lines)
            sent = min(webhook.parts_sent, len(parts) - 1) if seq == webhook.told + 1 else 0
            return Message(parts[sent], seq - 1, sent + 1) if parts[sent + 1 :] else Message(parts[sent], seq)
    return Message(text, last)


def _events(webhook: Webhook) -> list[Event]:
    wanted = Q(pk=None)
    if webhook.rolls:
        wanted |= Q(topic="roll")
    if webhook.recaps:
        wanted |= Q(type=Marked.type)
    if webhook.campaign.problem:
        return []
    rows = log.visible(webhook.campaign, TV).filter(wanted, seq__gt=webhook.told)
    return list(rows.filter(at__gt=timezone.now() - NEWS_FOR).order_by("seq")[:EVENTS_AT_ONCE])


def _text_of(webhook: Webhook, row: Event) -> str:
    event = log.Line.of(row).event
    if not isinstance(event, Marked):
        return event.line
    return (
        recap.as_text(webhook.campaign, event.number) if event.what == "night" and not event.started else ""
    )


def _waits(webhook: Webhook) -> list[waits.KeptWait]:
    present = waits.of(webhook.campaign) if webhook.moves else []
    return [
        wait for wait in present if wait["since"] > webhook.told and Audience.read(wait["audience"]).public
    ]


def _wait_lines(webhook: Webhook, wait: waits.KeptWait) -> list[str]:
    seat = webhook.campaign.seats.filter(key=wait["seat"] or "").first()
    name = seat.name if seat else f"the {webhook.campaign.game.gm_title}"
    # A tunnel's address may be new at each start.
    path = reverse("table", args=[webhook.campaign_id])
    page = settings.PUBLIC_URL + path if settings.PUBLIC_URL else webhook.page
    link = [f"<{page}>"] if page else []
    return [*discord_text.pieces(f"Waiting for {name}: {wait['what']}"), *link]
