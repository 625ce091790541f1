"""Becoming the host. Coming from loopback proves nothing, because a tunnel's visitors do too."""

import secrets
from datetime import timedelta
from typing import Any

from django.urls import reverse
from django.utils import timezone

from accounts.models import User, digest_of
from tabletop.models import HostLink

LASTS = timedelta(hours=1)  # it is printed, and so may end up in a log
INVITATION = "To be the host, open this within an hour. It works once: {}"


def issue() -> str:
    """The path of a new one-time link."""
    code = secrets.token_urlsafe(24)
    HostLink.objects.filter(expires__lt=timezone.now()).delete()
    HostLink.objects.create(digest=digest_of(code), expires=timezone.now() + LASTS)
    return reverse("host-link", args=[code])


def spend(code: str) -> bool:
    deleted, _ = HostLink.objects.filter(digest=digest_of(code), expires__gte=timezone.now()).delete()
    return deleted > 0


def set_host(user: User, is_host: bool) -> None:
    user.is_host = is_host
    User.objects.filter(pk=user.pk).update(is_host=is_host)


def follow_guest(guest: User, account: User, **kwargs: Any) -> None:
    """Whoever opened the link before logging in is the host afterwards too."""
    if guest.is_host:
        set_host(account, True)
        set_host(guest, False)
