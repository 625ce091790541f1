"""Closing a browser's sockets as soon as its login ends."""

from functools import partial
from typing import Any

from django.contrib import auth
from django.contrib.sessions.models import Session
from django.db import transaction

from accounts.models import User
from campaigns.live.hub import hub
from campaigns.models import Seat


def session_ended(instance: Session, **kwargs: Any) -> None:
    if user_id := instance.get_decoded().get(auth.SESSION_KEY):
        _recheck(int(user_id))


def password_replaced(user: User, **kwargs: Any) -> None:
    _recheck(user.pk)


def _recheck(user_id: int) -> None:
    for campaign_id in Seat.objects.filter(user=user_id, removed=False).values_list("campaign_id", flat=True):
        transaction.on_commit(partial(hub.recheck, campaign_id, user=user_id))
