"""The accounts on the host's page: who may sign up, reset links, and who else is a host."""

import secrets

from django.core.paginator import Paginator
from django.db.models import Q
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts import resets
from accounts.forms import SignUpForm
from accounts.models import Host, User
from accounts.once import once
from campaigns import addresses
from rules.errors import Forbidden, Unknown
from rules.model import Json, check_storable
from tabletop.host import links

PAGE = 20
NEWS = "accounts news"  # its key in the session: the next page shows it, once


def listing(request: HttpRequest) -> Json:
    wanted = request.GET.get("name", "").strip()[:150]
    check_storable({"name": wanted})
    users = User.objects.filter(Q(is_guest=False) | Q(is_host=True), username__icontains=wanted)
    pages = Paginator(users.order_by("-is_host", Lower("username")), PAGE)
    return {
        "wanted": wanted,
        "accounts": pages.get_page(request.GET.get("page")),
        "sign_ups": Host.takes_sign_ups(),
        "news": request.session.pop(NEWS, {}),
    }


def _back() -> HttpResponse:
    return redirect(reverse("host") + "#accounts")


def _find(number: int) -> User:
    if found := User.objects.filter(pk=number).first():
        return found
    raise Unknown("There is no such account.")


def _show_reset_link(request: HttpRequest, user: User) -> None:
    request.session[NEWS] = {"name": user.username, "link": addresses.link(request, resets.issue(user))}


@require_POST
def sign_ups(request: HttpRequest) -> HttpResponse:
    Host.objects.update_or_create(pk=1, defaults={"sign_ups": request.POST.get("open") == "true"})
    return _back()


@require_POST
@once
def add(request: HttpRequest) -> HttpResponse:
    """Its holder picks the password, by a reset link."""
    form = SignUpForm({"username": request.POST.get("username", ""), "password": secrets.token_urlsafe()})
    if form.is_valid() and (user := form.save()):
        _show_reset_link(request, user)
    else:
        request.session[NEWS] = {"problem": " ".join(map(str, form.errors["username"]))}
    return _back()


@require_POST
def reset(request: HttpRequest, user: int) -> HttpResponse:
    account = _find(user)
    if account.is_guest:
        raise Unknown("A guest has no password to reset.")
    _show_reset_link(request, account)
    return _back()


@require_POST
def set_host(request: HttpRequest, user: int) -> HttpResponse:
    account, is_host = _find(user), request.POST.get("host") == "true"
    if account == request.user and not is_host:
        raise Forbidden("Another host must do that, so that the server is never left without one.")
    links.set_host(account, is_host)
    return _back()
