"""The front page, the health check and the error pages."""

import logging
from uuid import UUID

from asgiref.sync import async_to_sync
from django.conf import settings
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from accounts.models import Host
from campaigns import deleting
from campaigns.live import handshake
from campaigns.live.hub import hub
from campaigns.models import Seat
from campaigns.notices import marks
from campaigns.views.looking import seat_at
from rules.engine.registry import games
from rules.errors import Forbidden, Malformed, Refusal, Unknown
from tabletop import proxies
from tabletop.backups import damage

log = logging.getLogger(__name__)
_watch = damage.Watch()


@require_safe
def front(request: HttpRequest) -> HttpResponse:
    tables = marks.waiting_first(Seat.objects.held_by(request.user).order_by("-pk"))
    context = {"tables": tables, "games": games().values(), "sign_ups": Host.takes_sign_ups()}
    return render(request, "tabletop/front.html", context | {"deleted": deleting.restorable(request.user)})


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
        if cause := _watch.damage():
            raise DatabaseError(f"The database is damaged: {cause}")
        async_to_sync(hub.check)()
    except Exception as error:
        log.warning("The health check failed: %r", error)
        return JsonResponse({"status": "down"}, status=503)
    return JsonResponse({"status": "ok"})


def refusal_page(request: HttpRequest, refusal: Refusal, anonymous: bool = False) -> HttpResponse:
    """An `anonymous` page does not ask the database who is looking."""
    wants_json = "application/json" in (request.content_type, request.headers.get("Accept"))
    if proxies.site_path(request.path).startswith("/api/") or wants_json:
        return JsonResponse({"error": refusal.as_json()}, status=refusal.status)
    template = "tabletop/refused_part.html" if getattr(request, "htmx", None) else "tabletop/refused.html"
    html = render_to_string(template, {"refusal": refusal}, None if anonymous else request)
    return HttpResponse(html, status=refusal.status)


def wrong_address(request: HttpRequest, origin: str) -> HttpResponse:
    return refusal_page(request, Malformed(proxies.advice(origin)), anonymous=True)


@require_safe
def no_socket(request: HttpRequest, id: UUID) -> HttpResponse:
    """A socket's address, asked for as a page: by a proxy that drops upgrades, or a browser wondering why."""
    seat_at(request, id)
    origin, host = request.GET.get("origin", "").lower(), request.META.get("HTTP_HOST", "").lower()
    if origin and not handshake.is_ours(origin, host):
        return JsonResponse({"message": proxies.advice(origin)}, status=426)
    message = "A proxy between you and the server is not passing WebSockets on."
    if origin:
        return JsonResponse({"message": message, "more": True}, status=426)
    return render(request, "tabletop/no_socket.html", {"message": message}, status=426)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal_page(request, Unknown("There is nothing at this address."))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal_page(request, Malformed("The request was too large, or could not be read."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    origin = request.headers.get("Origin", "null")
    if origin not in ("null", settings.PUBLIC_URL, f"{request.scheme}://{request.META.get('HTTP_HOST')}"):
        # It may be another site's forgery, so the advice must not be to trust that site.
        change = proxies.advice("followed by the address at which you opened it.")
        return refusal_page(request, Forbidden(f"That form came from another address. {change}"))
    advice = "Go back, reload the page and try again. Tabletop needs cookies to keep your seat."
    return refusal_page(request, Forbidden(f"That form could not be trusted. {advice}"))


def server_error(request: HttpRequest) -> HttpResponse:
    error = {"code": "server_error", "message": "Something broke on the server. Nothing was half done."}
    if proxies.site_path(request.path).startswith("/api/"):
        return JsonResponse({"error": error}, status=500)
    return HttpResponse(
        render_to_string("tabletop/refused.html", {"refusal": error | {"status": 500}}), status=500
    )
