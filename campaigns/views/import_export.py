"""The pages for exporting and importing a campaign."""

from dataclasses import asdict
from uuid import UUID

from django.contrib import auth
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.once import once
from campaigns import addresses
from campaigns.archive import format, reading, writing
from campaigns.views.forms import form_page, page_and_form
from campaigns.views.joining import shareable
from campaigns.views.looking import look_at, seat_at
from rules.errors import Malformed, Refusal
from rules.records import Clock


@require_safe
def export(request: HttpRequest, id: UUID) -> HttpResponse:
    seat, look = look_at(request, id)
    context = {
        "campaign": seat.campaign,
        "game": look.table.game,
        "viewer": look.viewer,
        "nights": range(look.table.one(Clock).night, 0, -1),
        "gaps": writing.gaps(seat) if look.viewer.is_gm else None,
        "founder": seat.founder and look.viewer.is_gm,
        "most_mb": format.MAX_MB,
    }
    return render(request, "campaigns/export.html", context)


@page_and_form
@once
def import_campaign(request: HttpRequest) -> HttpResponse:
    user, refusal = auth.get_user(request), None
    if not isinstance(user, User) or user.is_guest:
        return redirect_to_login(request.get_full_path())
    if request.method == "POST":
        try:
            reading.check_importer(user)
            upload = request.FILES.get("archive")
            if upload is None or upload.file is None:
                raise Malformed("Choose the archive's file first.", "archive")
            campaign, _ = reading.bring_in(user, upload.file)
            return redirect("imported", campaign.pk)
        except Refusal as error:
            refusal = error
    return form_page(request, "campaigns/import.html", {"most_mb": format.MAX_MB}, refusal)


@require_safe
@never_cache
def imported(request: HttpRequest, id: UUID) -> HttpResponse:
    """What the import lacks, and the links that bring each player back to their seat."""
    own = seat_at(request, id)
    writing.check_taker(own)
    seats = own.campaign.seats.filter(removed=False, founder=False).order_by("pk")
    context = {
        **asdict(writing.gaps(own)),
        "campaign": own.campaign,
        "game": own.campaign.game,
        "own": own,
        "local_only": addresses.shared_origin(request) is None,
        "seats": [(seat, shareable(request, "personal-link", seat.link_code)) for seat in seats],
    }
    return render(request, "campaigns/imported.html", context)
