from django.contrib import auth
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.bearer import user_of
from campaigns import deleting
from campaigns.models import Seat
from campaigns.views.forms import form_page, page_and_form, posted
from rules.errors import Refusal
from rules.model import parse
from tabletop.own_account import actions


@page_and_form
@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user, secret, refusal = user_of(request), "", None
    if request.method == "POST":
        try:
            _, secret = actions.make_token(user, parse(actions.NewToken, posted(request, "name")))
        except Refusal as error:
            refusal = error
    context = {"tokens": user.tokens.order_by("-pk"), "secret": secret}
    return form_page(request, "accounts/account.html", context, refusal)


@require_POST
@login_required(redirect_field_name=None)
def revoke(request: HttpRequest, number: int) -> HttpResponse:
    actions.revoke_token(user_of(request), number)
    return redirect("account")


@page_and_form
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user, refusal = user_of(request), None
    if request.method == "POST":
        try:
            actions.delete_account(request, user, posted(request, "password").get("password", ""))
            auth.logout(request)
            return redirect("front")
        except Refusal as error:
            refusal = error
    seats = Seat.objects.held_by(user).select_related("campaign").order_by("pk")
    context = {
        "founded": [(seat.campaign, deleting.heir_of(seat.campaign)) for seat in seats if seat.founder],
        "joined": [seat.campaign for seat in seats if not seat.founder],
        "deleted": deleting.restorable(user).count(),
    }
    return form_page(request, "accounts/delete.html", context, refusal)
