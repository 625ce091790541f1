"""What every page gets: a Content-Security-Policy, cookies that fit its address, and refusals as pages."""

from collections.abc import Awaitable, Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.decorators import async_only_middleware
from django.utils.deprecation import MiddlewareMixin

from accounts.limits import RateLimited
from campaigns import outages
from rules.errors import Refusal, TooFast
from tabletop import proxies, static_files
from tabletop.views import refusal_page, wrong_address

POLICY = (
    f"default-src 'self'; script-src 'self' '{static_files.import_map_hash()}'; "
    "img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)

View = Callable[[HttpRequest], Awaitable[HttpResponse]]


@async_only_middleware
def content_security_policy(get_response: View) -> View:
    async def middleware(request: HttpRequest) -> HttpResponse:
        response = await get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware


@async_only_middleware
def by_address(get_response: View) -> View:
    async def middleware(request: HttpRequest) -> HttpResponse:
        if proxies.site_path(request.path) != "/healthz" and (host := proxies.wrong_host(request)):
            return wrong_address(request, f"https://{host}{settings.PUBLIC_PATH}")
        if proxies.lacks_path(request):
            return HttpResponseRedirect(request.get_full_path())
        response = await get_response(request)
        for cookie in () if request.is_secure() else response.cookies.values():
            cookie["secure"] = ""  # or a browser that came by plain http would throw it away
        return response

    return middleware


class RefusalPages(MiddlewareMixin):
    # It is the innermost, so this keeps all of Django's own on one thread instead of hopping for each.
    async_capable = False

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, RateLimited):
            error = TooFast(str(error))
        elif isinstance(error, outages.OUTAGES):
            return refusal_page(request, outages.refusal_for(error), anonymous=True)
        return refusal_page(request, error) if isinstance(error, Refusal) else None
