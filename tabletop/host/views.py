"""The host's page, and its controls for letting friends in."""

import shutil
from pathlib import Path
from uuid import UUID

from django.conf import settings
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns.models import Campaign
from campaigns.views.forms import page_and_form
from campaigns.views.table import HTMX_CONFIG
from rules.errors import Malformed, Stale
from rules.model import Json
from tabletop import disk
from tabletop.host import accounts, backups
from tabletop.host.friends import ways
from tabletop.models import HostChoices

LARGEST = 5


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    context = {"htmx_config": HTMX_CONFIG, "disk": _disk()} | accounts.listing(request) | backups.listing()
    return render(request, "tabletop/host/page.html", context)


def _disk() -> Json:
    by_size = Campaign.objects.annotate(size=Sum("uploads__size")).filter(size__gt=0).order_by("-size")
    return {
        "folder": settings.DATA_DIR,
        "sizes": {
            "Database": disk.of_database(),
            "Pictures, music and adventures": disk.of_folder(Path(settings.MEDIA_ROOT)),
            "Backups": disk.of_folder(settings.BACKUP_DIR),
            "Free on this disk": shutil.disk_usage(settings.DATA_DIR).free,
        },
        "largest": by_size[:LARGEST],
    }


@page_and_form
def friends(request: HttpRequest) -> HttpResponse:
    """A POST changes who is let in. A GET asks whether that has changed since the page was drawn."""
    try:
        table = UUID(request.GET["table"]) if request.GET.get("table") else None
    except ValueError:
        raise Malformed("table must be a campaign's id.", "table") from None
    if request.method == "POST":
        try:
            _change(request.POST)
        except Stale as refusal:
            request.session["friends problem"] = refusal.message
    elif request.GET.get("seen") == ways.stamp:
        return _no_news()
    return redirect("invite", table) if table else redirect("host")


@require_safe
def tunnel_alarm(request: HttpRequest) -> HttpResponse:
    died = ways.tunnel.state == "died"
    if died == (request.GET.get("shown") == "true"):
        return _no_news()
    return render(request, "tabletop/host/tunnel_alarm.html", {"died": died})


def _no_news() -> HttpResponse:
    return HttpResponse(status=204, headers={"HX-Reswap": "none"})


def _change(pressed: QueryDict) -> None:
    if "open_home" in pressed:
        ways.open_home(str(pressed["open_home"]))
        if not ways.host_flag:  # or a later start with no flag would let the network in unasked
            HostChoices.change(home_address=settings.HOME_ADDRESS)
    elif "close_home" in pressed:
        ways.close_home()
        HostChoices.change(home_address="")
    elif "open_tunnel" in pressed:
        ways.open_tunnel()
    elif "close_tunnel" in pressed:
        ways.tunnel.stop()
