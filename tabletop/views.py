"""The front page, the health check and the error pages."""

import logging

from asgiref.sync import async_to_sync
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from campaigns.live.hub import hub
from campaigns.models import Seat
from rules.errors import Forbidden, Malformed, Refusal, Unknown
from rules.registry import games
from tabletop.accounts.models import Host

log = logging.getLogger(__name__)


@require_safe
def front(request: HttpRequest) -> HttpResponse:
    seats = Seat.objects.held_by(request.user).select_related("campaign").order_by("-pk")
    context = {"seats": seats, "games": games().values(), "sign_ups": Host.takes_sign_ups()}
    return render(request, "tabletop/front.html", context)


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
        async_to_sync(hub.check)()
    except Exception as error:
        log.warning("The health check failed: %r", error)
        return JsonResponse({"status": "down"}, status=503)
    return JsonResponse({"status": "ok"})


def refusal_page(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    wants_json = "application/json" in (request.content_type, request.headers.get("Accept"))
    if request.path.startswith("/api/") or wants_json:
        return JsonResponse({"error": refusal.as_json()}, status=refusal.status)
    template = "tabletop/refused_part.html" if getattr(request, "htmx", None) else "tabletop/refused.html"
    return render(request, template, {"refusal": refusal}, status=refusal.status)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal_page(request, Unknown("There is nothing at this address."))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal_page(request, Malformed("The request was too large, or could not be read."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Go back, reload the page and try again. Tabletop needs cookies to keep your seat."
    return refusal_page(request, Forbidden(f"That form could not be trusted. {advice}"))


def server_error(request: HttpRequest) -> HttpResponse:
    error = {"code": "server_error", "message": "Something broke on the server. Nothing was half done."}
    if request.path.startswith("/api/"):
        return JsonResponse({"error": error}, status=500)
    return HttpResponse(
        render_to_string("tabletop/refused.html", {"refusal": error | {"status": 500}}), status=500
    )
