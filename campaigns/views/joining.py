"""Getting to a table: making a campaign, the invite, and personal links."""

from uuid import UUID

import segno
from django.contrib import auth
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.models import User
from accounts.once import once
from accounts.views import visitor
from campaigns import addresses, demos, holders, seat_requests, seating
from campaigns.models import Asker, Seat
from campaigns.views.forms import form_page, page_and_form, posted
from campaigns.views.looking import look_at, seat_at
from rules.engine.registry import games
from rules.errors import Forbidden, GameMissing, Refusal
from rules.model import Id, Json, Model, parse


class WantedSeat(Model):
    seat: Id


@page_and_form
@once
def new_campaign(request: HttpRequest) -> HttpResponse:
    user, refusal = auth.get_user(request), None
    if not isinstance(user, User) or user.is_guest:
        return redirect_to_login(request.get_full_path(), "signup")
    if request.method == "POST":
        try:
            campaign = seating.found(user, parse(seating.NewCampaign, posted(request, "name", "ruleset")))
            return redirect(reverse("table", args=[campaign.pk]) + "#invite")
        except Refusal as error:
            refusal = error
    picked = request.POST.get("ruleset") or request.GET.get("game") or next(iter(games()))
    return form_page(request, "campaigns/new.html", {"games": games().values(), "picked": picked}, refusal)


@require_POST
@once
def demo(request: HttpRequest, slug: str) -> HttpResponse:
    demos.check_open()
    limits.DEMOS.spend_for(request)
    campaign, dock = demos.start(visitor(request), slug)
    return redirect(reverse("table", args=[campaign.pk]) + (f"#dock={dock}" if dock else ""))


@page_and_form
@once
def join(request: HttpRequest, code: str) -> HttpResponse:
    limits.JOINS.spend_for(request)
    campaign, user, refusal = seating.invited_to(code), auth.get_user(request), None
    if campaign.seats.all().held_by(user).exists():
        return redirect("table", campaign.pk)
    if request.method == "POST":
        try:
            wanted = parse(seating.NewSeat, posted(request, "name", "role"))
            seat = seating.join(code, user if isinstance(user, User) else None, wanted)
            if not user.is_authenticated:
                auth.login(request, seat.user)
            needs_sheet = seat.role == "player" and campaign.game.has_scenes
            return redirect(reverse("table", args=[campaign.pk]) + ("#sheet" if needs_sheet else ""))
        except Refusal as error:
            refusal = error
    others = campaign.seats.filter(removed=False).select_related("user").order_by("pk")
    context = {
        "campaign": campaign,
        "game": campaign.game,
        "code": code,
        "free_seats": [seat for seat in others if holders.may_be_asked_for(seat)],
        "accounts_sit": any(holders.has_account(seat) for seat in others),
    }
    return form_page(request, "campaigns/join.html", context, refusal)


@require_POST
@once
def ask_for_seat(request: HttpRequest, code: str) -> HttpResponse:
    limits.JOINS.spend_for(request)
    campaign = seating.invited_to(code)
    if campaign.problem:
        raise GameMissing(campaign.problem)
    wanted = parse(WantedSeat, posted(request, "seat"))
    seat_requests.ask(campaign, wanted.seat, visitor(request))
    return redirect("asking", campaign.pk)


@page_and_form
@never_cache
def asking(request: HttpRequest, id: UUID) -> HttpResponse:
    """Where a new device waits for the GM's answer. It is a 202 until there is one."""
    asker = Asker.objects.filter(campaign=id, campaign__deleted=None, user=request.user.pk).first()
    if asker is None:
        return redirect("table", seat_at(request, id).campaign_id)
    campaign = asker.campaign
    if request.method == "POST":
        seat_requests.withdraw(id, asker.user)
        return redirect("front")
    asked = seat_requests.waiting(id, asker.user)
    if asked is None and campaign.seats.all().held_by(asker.user).exists():
        return redirect("table", id)  # they were let in between the two queries
    name = campaign.seats.get(key=asked.seat).name if asked else ""
    context = {"campaign": campaign, "game": campaign.game, "asked": asked, "name": name}
    return render(request, "campaigns/asking.html", context, status=202 if asked else 200)


@page_and_form
@once
def personal_link(request: HttpRequest, code: str) -> HttpResponse:
    """It takes a tap to claim the seat, so that a chat app's preview of the link does not."""
    limits.JOINS.spend_for(request)
    seat = seating.linked_seat(code, request.user)
    works = holders.link_works(seat)
    if request.method == "POST" and works:
        seat = seating.claim(code, visitor(request))
    if seat.user_id and seat.user_id == request.user.pk:
        return redirect("table", seat.campaign_id)
    context = {"seat": seat, "game": seat.campaign.game, "works": works}
    return render(request, "campaigns/claim.html", context, status=403 if request.method == "POST" else 200)


def shareable(request: HttpRequest, view: str, code: str) -> Json:
    link = addresses.link(request, reverse(view, args=[code]))
    return {"link": link, "qr": segno.make(link, error="m").svg_data_uri(scale=6, light="#fff")}


@require_safe
def invite(request: HttpRequest, id: UUID) -> HttpResponse:
    seat, look = look_at(request, id)
    if not look.viewer.is_gm:
        raise Forbidden(f"Only the {look.table.game.gm_title} may invite.")
    context = {
        "invite": shareable(request, "join", seat.campaign.invite_code),
        "local_only": addresses.shared_origin(request) is None,
        "port": request.get_port(),
    }
    return render(request, "campaigns/invite.html", context)


@require_safe
def seats(request: HttpRequest, id: UUID) -> HttpResponse:
    """Your own seat, or for a GM all of them."""
    own, look = look_at(request, id)
    rows = Seat.objects.filter(campaign=own.campaign, removed=False).select_related("user").order_by("pk")
    shown = [
        {
            "seat": seat,
            "link": shareable(request, "personal-link", seat.link_code) if holders.link_works(seat) else None,
            "has_account": holders.has_account(seat),
            "is_others": seat.key != look.viewer.seat,
        }
        for seat in rows
        if look.viewer.is_gm or seat.key == look.viewer.seat
    ]
    context = {"seats": shown, "viewer": look.viewer, "game": look.table.game, "campaign": own.campaign}
    return render(request, "campaigns/seats.html", context)
