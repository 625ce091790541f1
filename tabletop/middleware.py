"""What every page gets: a strict Content-Security-Policy, and refusals shown as pages."""

from collections.abc import Awaitable, Callable

from django.http import HttpRequest, HttpResponse
from django.utils.decorators import async_only_middleware
from django.utils.deprecation import MiddlewareMixin

from rules.errors import Refusal, TooFast
from tabletop.accounts.limits import RateLimited
from tabletop.views import refusal_page

POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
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


class RefusalPages(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, RateLimited):
            error = TooFast(str(error))
        return refusal_page(request, error) if isinstance(error, Refusal) else None
