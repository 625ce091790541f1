"""The pages for deleting a campaign, bringing it back and erasing it."""

from uuid import UUID

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.models import User
from campaigns import deleting, play
from campaigns.views.forms import page_and_form
from campaigns.views.looking import held_seat
from rules.errors import Forbidden, Unknown


@page_and_form
def delete(request: HttpRequest, id: UUID) -> HttpResponse:
    seat = held_seat(request.user, id)
    if not (seat.founder and seat.user):
        raise Forbidden(deleting.ONLY_FOUNDER)
    if request.method == "POST":
        deleting.delete(id, seat.user)
        return redirect("front")
    context = {"campaign": seat.campaign, "days": deleting.KEPT_FOR.days}
    return render(request, "campaigns/delete.html", context)


@require_POST
def restore(request: HttpRequest, id: UUID) -> HttpResponse:
    user = auth.get_user(request)
    if not isinstance(user, User):
        raise Unknown(play.NO_SUCH_TABLE)
    deleting.restore(id, user)
    return redirect("table", id)


@page_and_form
def erase(request: HttpRequest, id: UUID) -> HttpResponse:
    if request.method == "POST":
        deleting.erase_now(id, request.user)
        return redirect("front")
    return render(request, "campaigns/erase.html", {"campaign": deleting.deleted_by(request.user, id)})
