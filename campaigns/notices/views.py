"""The page on which a seat asks for pushes, and a GM connects Discord."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from campaigns import addresses
from campaigns.models import Seat
from campaigns.notices import discord, push, push_keys, subscriptions
from campaigns.notices.models import Webhook
from campaigns.views.forms import form_page, posted
from campaigns.views.looking import number, seat_at
from rules.errors import Forbidden, Malformed, Refusal
from rules.model import Json, parse, read_json
from rules.words import listed

CHANGES = limits.Limit("changes to notices", burst=30, per_minute=6)
TOPICS = {"rolls": "rolls", "moves": "whose move it is", "recaps": "recaps"}


@require_safe
def page(request: HttpRequest, id: UUID) -> HttpResponse:
    return _page(request, seat_at(request, id))


def _page(request: HttpRequest, seat: Seat, refusal: Refusal | None = None) -> HttpResponse:
    return form_page(request, "campaigns/notices/page.html", _context(request, seat), refusal)


def _context(request: HttpRequest, seat: Seat) -> Json:
    """The rows stay out of it, because they hold the secret addresses."""
    state = ("testing", "problem", "delivered", "due")
    devices = seat.subscriptions.filter(user=seat.user_id)
    here = subscriptions.of_session(seat, _session(request)).values(*state).first()
    webhook = Webhook.objects.filter(campaign=seat.campaign).values(*state, *TOPICS, "stopped").first()
    chosen = {name for name in TOPICS if webhook is None or webhook[name]}
    if request.method == "POST":
        chosen = set(request.POST)
    return {
        "campaign": seat.campaign,
        "game": seat.campaign.game,
        "server_key": push_keys.public_key(),
        "here": here,
        "elsewhere": sum(map(subscriptions.is_logged_in, devices.exclude(session=_session(request)))),
        "is_gm": seat.viewer.is_gm,
        "webhook": webhook if seat.viewer.is_gm else None,
        "topics": [(name, label, name in chosen) for name, label in TOPICS.items()],
        "posted": listed(label for name, label in TOPICS.items() if name in chosen) if webhook else "",
    }


def _session(request: HttpRequest) -> str:
    return request.session.session_key or ""


@require_POST
def change_push(request: HttpRequest, id: UUID) -> HttpResponse:
    seat, session = seat_at(request, id), _session(request)
    CHANGES.spend(request.user.pk)
    do = request.POST.get("do")
    if do == "on":
        offered = parse(subscriptions.Offered, posted(request, "endpoint", "p256dh", "auth"))
        subscriptions.add(seat, session, offered, request.build_absolute_uri(reverse("table", args=[id])))
    elif do == "test":
        subscriptions.of_session(seat, session).update(testing=True)
    elif do == "off":
        subscriptions.of_session(seat, session).delete()
    elif do == "off-elsewhere":
        seat.subscriptions.exclude(session=session).delete()
    else:
        raise Malformed("Say what to do: on, test, off or off-elsewhere.", "do")
    return redirect("notices", id)


@require_POST
def looking(request: HttpRequest, id: UUID) -> HttpResponse:
    seat = seat_at(request, id)
    push.is_looking(seat, number({"last": str(read_json(request.body).get("last"))}, "last"))
    return HttpResponse(status=204)


@require_POST
def change_discord(request: HttpRequest, id: UUID) -> HttpResponse:
    seat = seat_at(request, id)
    if not seat.viewer.is_gm:
        raise Forbidden(f"Only the {seat.campaign.game.gm_title} may connect Discord.")
    CHANGES.spend(request.user.pk)
    do, webhook = request.POST.get("do"), Webhook.objects.filter(campaign=seat.campaign)
    if do == "off":
        webhook.delete()
        return redirect("notices", id)
    # An address that only this machine can open would be of no use in a channel.
    link = addresses.link(request, reverse("table", args=[id])) if addresses.shared_origin(request) else ""
    wanted = {name: name in request.POST for name in TOPICS}
    try:
        discord.set_up(seat.campaign, request.POST.get("address", ""), link, **wanted)
    except Malformed as refusal:
        return _page(request, seat, refusal)
    if do == "test":
        webhook.filter(stopped=False).update(testing=True)
    return redirect("notices", id)


urlpatterns = [
    path("", page, name="notices"),
    path("push/", change_push, name="notices-push"),
    path("looking/", looking),
    path("discord/", change_discord, name="notices-discord"),
]
