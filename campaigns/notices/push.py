"""Web Push: telling a seat's browsers that it is waited for, whispered to or called, unless it is looking."""

import json
from collections.abc import Iterator
from urllib.parse import urlsplit

import httpx
from django.conf import settings
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaigns import log
from campaigns.live.hub import hub
from campaigns.models import Seat
from campaigns.notices import hosts, posting, push_keys, subscriptions, waits
from campaigns.notices.models import Subscription
from rules.features.chat.events import Said
from rules.seats import Audience
from rules.words import clipped

SERVICE = "The browser's push service"
KEPT_SECONDS = 3 * 24 * 3600  # by the service, for a device that is off
MOST_LINES = 3
# With these a message is within the services' 4,096 bytes, even if JSON takes six for each character.
MAX_TITLE, MAX_LINE = 60, 120
TEST = "This is a test. Notices reach this device."


def owed() -> QuerySet[Subscription]:
    """Those that may have something to be told now."""
    behind = Q(told__lt=F("seat__campaign__last_seq")) | Q(testing=True)
    rows = Subscription.objects.filter(behind, due__lte=timezone.now(), seat__campaign__deleted=None)
    return rows.select_related("seat__campaign")


def has_work(subscription: Subscription) -> bool:
    return subscriptions.has_lost_its_seat(subscription) or subscription.testing or bool(_news(subscription))


def deliver(subscription: Subscription) -> None:
    last = subscription.campaign.last_seq
    if subscriptions.has_lost_its_seat(subscription) or not subscriptions.is_logged_in(subscription):
        subscription.delete()
    elif subscription.testing:
        _send(subscription, [TEST], testing=False)
    elif not (news := _news(subscription)):
        subscription.change(due=timezone.now(), told=last)
    elif subscription.asked <= subscription.told:
        _ask_who_is_looking(subscription)
    else:
        _send(subscription, news, told=last)


def _ask_who_is_looking(subscription: Subscription) -> None:
    """An open socket proves nothing: its tab may be behind another, or its phone in a pocket."""
    seat, last = subscription.seat, subscription.campaign.last_seq
    subscription.change(asked=last, due=posting.after(settings.NOTICE_PAUSE_SECONDS))
    question = {"audience": str(Audience.of(seat.key)), "frame": {"type": "looking", "last": last}}
    hub.publish({"type": "frame", "campaign": str(seat.campaign_id), **question})


def is_looking(seat: Seat, last: int) -> None:
    """One of the seat's pages is in view, so none of its devices need be told of events up to this one."""
    last = min(last, seat.campaign.last_seq)
    seat.subscriptions.filter(told__lt=last).update(told=last)


def _news(subscription: Subscription) -> list[str]:
    seat, viewer = subscription.seat, subscription.seat.viewer
    after = max(subscription.told, seat.seen)
    mine = [wait for wait in waits.of(seat.campaign) if waits.is_for(wait, viewer)]
    said = list(_said_to(seat, after))
    if not said and not any(wait["since"] > after for wait in mine):
        return []
    # It takes the place of the table's last notice, so it names the older waits too.
    lines = [f"Waiting for you: {'; '.join(wait['what'] for wait in mine)}"] if mine else []
    lines += said[-MOST_LINES:]
    if earlier := len(said[:-MOST_LINES]):
        lines.append(f"And {earlier} more for you.")
    return [clipped(" ".join(line.split()), MAX_LINE) for line in lines]


def _said_to(seat: Seat, after: int) -> Iterator[str]:
    if seat.campaign.problem:
        return
    rows = log.visible(seat.campaign, seat.viewer).filter(topic=Said.topic, type=Said.type, seq__gt=after)
    for row in log.in_pages(rows):
        said = Said.model_validate(row.data)
        if (said.to or seat.key in said.called) and said.seat != seat.key and not said.deleted:
            yield said.line


def _send(subscription: Subscription, lines: list[str], **progress: object) -> None:
    try:
        response = _post(subscription, lines)
    except posting.NotAllowed:
        subscription.delete()
        return
    if response is None or posting.may_pass(response):
        subscription.change(asked=0)  # by the next try, somebody may be looking
        posting.back_off(subscription, response, SERVICE)
    elif response.is_success:
        posting.delivered(subscription, 0, **progress)
    elif response.status_code in (404, 410):
        subscription.delete()
    else:
        problem = f"{SERVICE} refused a notice, with status {response.status_code}."
        subscription.change(due=posting.after(posting.AFTER_429_SECONDS), problem=problem, **progress)


def _post(subscription: Subscription, lines: list[str]) -> httpx.Response | None:
    campaign = subscription.campaign
    message = {"title": clipped(campaign.name, MAX_TITLE), "body": "\n".join(lines), "url": subscription.page}
    contact = f"https://{urlsplit(settings.PUBLIC_URL or subscription.page).hostname}"
    headers = {
        "Authorization": push_keys.authorization(hosts.origin(httpx.URL(subscription.address)), contact),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(KEPT_SECONDS),
        "Urgency": "high",
        # A later push replaces an undelivered one of the same topic, which the service can read.
        "Topic": salted_hmac("push-topic", str(subscription.pk)).hexdigest()[:32],
    }
    body = push_keys.encrypt(json.dumps(message, ensure_ascii=False).encode(), subscription)
    return posting.post(hosts.PUSH_SERVICES, subscription.address, content=body, headers=headers)
