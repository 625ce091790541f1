"""Who may use the host's routes."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from accounts import limits
from accounts.views import visitor
from rules.errors import Forbidden, Unknown
from tabletop.host import links

View = Callable[..., HttpResponseBase]
HOW = "Start Tabletop again or run `tabletop host`, and open the link that it prints."


def is_host(request: HttpRequest) -> bool:
    return getattr(request.user, "is_host", False)


def host_only(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not is_host(request) and request.headers.get("HX-Request") and request.method == "GET":
            # An open page of somebody who has logged out. A refusal would be drawn into it.
            return HttpResponse(status=403, headers={"HX-Reswap": "none"})
        if not is_host(request):
            raise Forbidden(f"Only this server's host may do that. If that is you, log in. Or else: {HOW}")
        return view(request, *args, **kwargs)

    return never_cache(guarded)


@require_GET
@never_cache
def open_link(request: HttpRequest, code: str) -> HttpResponse:
    limits.LOGINS.spend_for(request)
    if links.spend(code):
        links.set_host(visitor(request), True)
    elif not is_host(request):
        raise Unknown(f"This host's link has been used, or is over an hour old. {HOW}")
    return redirect("front")
