"""The pages that change a password, or set a new one when it is lost."""

from django.contrib import auth
from django.contrib.auth.decorators import user_passes_test
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import limits, passwords, resets
from accounts.bearer import user_of
from accounts.forms import ChangeForm, ConfirmForm, RecoverForm, ResetForm
from accounts.models import User
from accounts.views import enter

page_and_form = require_http_methods(["GET", "HEAD", "POST"])
account_required = user_passes_test(lambda user: isinstance(user, User) and not user.is_guest)


@page_and_form
@never_cache
@account_required
def change(request: HttpRequest) -> HttpResponse:
    form = ChangeForm(user_of(request), _attempt(request))
    if not form.is_valid():
        return render(request, "accounts/change_password.html", {"form": form})
    passwords.replace(form.user, form.cleaned_data["new"])
    auth.login(request, form.user)  # not `update_session_auth_hash`, which tells nobody of the new session
    return _show_new_code(request, form.user, reverse("account"), changed=True)


@page_and_form
@never_cache
@account_required
def recovery_code(request: HttpRequest) -> HttpResponse:
    form = ConfirmForm(user_of(request), _attempt(request))
    if not form.is_valid():
        return render(request, "accounts/ask_recovery_code.html", {"form": form})
    return _show_new_code(request, form.user, reverse("account"), changed=False)


@page_and_form
@never_cache
def recover(request: HttpRequest) -> HttpResponse:
    form = RecoverForm(_attempt(request))
    if not form.is_valid():
        return render(request, "accounts/recover.html", {"form": form})
    passwords.replace(form.user, form.cleaned_data["new"])
    return _show_new_code(request, form.user, enter(request, form.user), changed=True)


@page_and_form
@never_cache
def reset(request: HttpRequest, code: str) -> HttpResponse:
    """Opening the link spends nothing, so a chat app's preview of it does no harm."""
    form, user = ResetForm(_attempt(request)), resets.account_for(code)
    if not form.is_valid():
        return render(request, "accounts/reset.html", {"form": form, "account": user})
    passwords.replace(user, form.cleaned_data["new"])
    return _show_new_code(request, user, enter(request, user), changed=True)


def _attempt(request: HttpRequest) -> QueryDict | None:
    """What was posted, counted against the limit on guessing."""
    if request.method != "POST":
        return None
    limits.LOGINS.spend_for(request)
    return request.POST


def _show_new_code(request: HttpRequest, user: User, onward: str, changed: bool) -> HttpResponse:
    context = {"code": passwords.new_recovery_code(user), "onward": onward, "changed": changed}
    return render(request, "accounts/recovery_code.html", context)
