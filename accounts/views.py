"""Signing up, and logging in."""

from typing import Any

from django.contrib import auth
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods

from accounts import limits
from accounts.forms import CLOSED, LogInForm, SignUpForm
from accounts.models import Host, User

# Sent with `guest` and `account` when a guest logs in, so that what the guest had can follow them.
guest_logged_in = Signal()


def visitor(request: HttpRequest) -> User:
    """Whoever this browser is, as a new guest if it is nobody yet."""
    if not isinstance(request.user, User):
        auth.login(request, User.new_guest())
    assert isinstance(request.user, User)
    return request.user


@require_http_methods(["GET", "POST"])
def sign_up(request: HttpRequest) -> HttpResponse:
    if not Host.takes_sign_ups():
        return render(request, "accounts/sign_up.html", {"closed": CLOSED}, status=403)
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_bound:
        limits.SIGN_UPS.spend_for(request)
    if form.is_valid() and (user := form.save(auth.get_user(request))):
        return redirect(enter(request, user))
    return render(request, "accounts/sign_up.html", {"form": form})


@require_http_methods(["GET", "POST"])
def log_in(request: HttpRequest) -> HttpResponse:
    form = LogInForm(request, request.POST if request.method == "POST" else None)
    if form.is_bound:
        limits.LOGINS.spend_for(request)
    if not form.is_valid():
        return render(request, "accounts/log_in.html", {"form": form})
    return redirect(enter(request, form.get_user()))


def enter(request: HttpRequest, user: Any) -> str:
    """Log in, with all that this browser had as a guest. Gives the address to go on to."""
    before = request.user
    if isinstance(before, User) and before.is_guest and before.pk != user.pk:
        guest_logged_in.send(User, guest=before, account=user)
    auth.login(request, user)
    return next_page(request) or reverse("front")


def next_page(request: HttpRequest) -> str:
    """The page that `?next=` names, if it is one of this site's."""
    wanted = request.GET.get("next", "")
    is_ours = wanted.startswith(reverse("front")) and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if is_ours else ""
