"""The account's pages: its tokens, and deleting it, which reaches into campaigns."""

from typing import Annotated

from django.contrib import auth
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from drf_spectacular.utils import extend_schema
from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import limits, tokens
from accounts.bearer import user_of
from accounts.models import User
from accounts.once import once
from campaigns import deleting
from campaigns.models import Seat
from campaigns.views.forms import form_page, page_and_form, posted
from rules.errors import Forbidden, Refusal
from rules.model import Model, parse

NEW_TOKEN = "new token"  # its key in the session


@page_and_form
@never_cache
@login_required
@once
def account(request: HttpRequest) -> HttpResponse:
    user, refusal = user_of(request), None
    if request.method == "POST":
        try:
            _, secret = tokens.make_token(user, parse(tokens.NewToken, posted(request, "name")))
            # The next page shows it, so that reloading that page makes no other.
            request.session[NEW_TOKEN] = secret
            request.session.save()
            request.session.modified = False  # or it might be saved again after that page has taken it
            return redirect("account")
        except Refusal as error:
            refusal = error
    secret = request.session.pop(NEW_TOKEN, "") if request.method == "GET" else ""
    context = {"tokens": user.tokens.order_by("-pk"), "secret": secret}
    return form_page(request, "accounts/account.html", context, refusal)


@require_POST
@login_required(redirect_field_name=None)
@once
def revoke(request: HttpRequest, number: int) -> HttpResponse:
    tokens.revoke_token(user_of(request), number)
    return redirect("account")


@page_and_form
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user, refusal = user_of(request), None
    if request.method == "POST":
        try:
            _delete_account(request, user, posted(request, "password").get("password", ""))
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


class Farewell(Model):
    password: Annotated[str, Field(max_length=1000, description="A guest has none, and sends it empty.")]


class DeleteAccount(APIView):
    @extend_schema(request=Farewell, responses={204: None})
    def post(self, request: Request) -> Response:
        """Delete your account for good. Campaigns that you made pass to a co-GM, or else are erased."""
        _delete_account(request, user_of(request), parse(Farewell, request.data).password)
        return Response(status=204)


def _delete_account(request: HttpRequest, user: User, password: str) -> None:
    limits.LOGINS.spend_for(request)
    if not user.is_guest and not user.check_password(password):
        raise Forbidden("That is not your password, so nothing was deleted.", "password")
    deleting.delete_account(user)
