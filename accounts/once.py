"""Forms that make something make it once, however often the browser sends them."""

import json
import time
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.contrib import auth
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils import timezone

from accounts.models import SentForm, digest_of
from rules.errors import Stale

KEPT_FOR = timedelta(days=1)
DOUBLE_TAP = timedelta(minutes=1)
WAIT_SECONDS = 10
TOKEN, DRAWN_WITH = "csrfmiddlewaretoken", "drawn-with"

View = Callable[..., HttpResponse]


def once(view: View) -> View:
    """A repeat of a form that was answered with a redirect gets the same redirect, and does nothing.

    Django masks the CSRF token afresh for each page, so the token tells one drawing of a form from another.
    """

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if len(_drawing(request)) != CSRF_TOKEN_LENGTH:
            return view(request, *args, **kwargs)
        sent = _claim(_digest(request))
        if sent.location:
            return _repeat(request, sent)
        try:
            response = view(request, *args, **kwargs)
            sent.location = response.get("Location", "")
            return response
        finally:
            if sent.location:
                sent.user_id = request.user.pk
                sent.save()
            else:
                sent.delete()  # it made nothing, so it may be tried again

    return guarded


def _drawing(request: HttpRequest) -> str:
    """The token that the form was drawn with. every-page.js sends it apart from the one that holds now."""
    return request.POST.get(DRAWN_WITH) or request.POST.get(TOKEN, "")


def _digest(request: HttpRequest) -> str:
    files = [(name, file.name, file.size) for name in request.FILES for file in request.FILES.getlist(name)]
    fields = sorted(field for field in request.POST.lists() if field[0] not in (TOKEN, DRAWN_WITH))
    return digest_of(json.dumps([request.path, _drawing(request), fields, files]))


def _claim(digest: str) -> SentForm:
    """A new row, or else the first sending's once it has been answered."""
    deadline = time.monotonic() + WAIT_SECONDS
    while time.monotonic() < deadline:
        sent, is_new = SentForm.objects.get_or_create(digest=digest)
        if is_new or sent.location:
            return sent
        time.sleep(0.1)
    raise Stale("That form was sent already, and is still being worked on. Look on the front page shortly.")


def _repeat(request: HttpRequest, sent: SentForm) -> HttpResponse:
    # A browser that sends a form again drops the first answer, and with it the cookie of a new guest.
    just_made = sent.user and sent.user.is_guest and sent.user.date_joined >= sent.at
    if just_made and not request.user.is_authenticated and timezone.now() - sent.at < DOUBLE_TAP:
        auth.login(request, sent.user)
    return HttpResponseRedirect(sent.location)


def sweep() -> None:
    SentForm.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
