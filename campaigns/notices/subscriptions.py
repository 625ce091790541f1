"""Which browsers get a seat's pushes."""

from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import User
from campaigns import play
from campaigns.models import Seat
from campaigns.notices import hosts, push_keys
from campaigns.notices.models import Subscription
from rules.errors import Malformed
from rules.model import Model
from rules.words import clipped

MOST_FOR_A_SEAT = 10  # the oldest gives way


class Offered(Model):
    """What a browser's push service gave it."""

    endpoint: str
    p256dh: str
    auth: str


def add(seat: Seat, session: str, offered: Offered, page: str) -> None:
    assert seat.user_id
    url = hosts.parsed(offered.endpoint)
    if url is None:
        raise Malformed("The browser's address for notices could not be read.", "endpoint")
    if not hosts.may_call(hosts.PUSH_SERVICES, url):
        service = clipped(hosts.origin(url), 100)
        advice = "The server's host can add it to TABLETOP_NOTICE_HOSTS."
        raise Malformed(f"This server does not call the push service at {service}. {advice}", "endpoint")
    public_key, auth_secret = push_keys.read_browser_keys(offered.p256dh, offered.auth)
    with play.locked(seat.campaign_id) as store:
        of_session(seat, session).delete()
        seat.subscriptions.filter(address=offered.endpoint).delete()
        seat.subscriptions.create(
            address=offered.endpoint,
            page=page,
            told=store.campaign.last_seq,
            user_id=seat.user_id,
            session=session,
            public_key=public_key,
            auth_secret=auth_secret,
        )
        oldest = list(seat.subscriptions.order_by("-pk").values_list("pk", flat=True))[MOST_FOR_A_SEAT:]
        seat.subscriptions.filter(pk__in=oldest).delete()


def of_session(seat: Seat, session: str) -> QuerySet[Subscription]:
    return seat.subscriptions.filter(session=session, user=seat.user_id)


def has_lost_its_seat(subscription: Subscription) -> bool:
    return subscription.seat.removed or subscription.seat.user_id != subscription.user_id


def is_logged_in(subscription: Subscription) -> bool:
    """Could that browser still open the table? If not, it must not be sent the table's whispers either."""
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(subscription.session)
    return auth.get_user(request).pk == subscription.user_id


def follow_login(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """A guest who signs up or logs in gets a new session, in the same browser and at the same seats."""
    before = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    kept = Subscription.objects.filter(session=before, seat__user=user)
    if before.isalnum() and kept.exists():
        request.session.save()  # a new session has no key until then
        kept.update(session=request.session.session_key, user=user)
