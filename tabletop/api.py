"""What all API routes share: reading JSON, and the one shape of an error."""

from collections.abc import Iterable, Mapping
from typing import IO, Any

from django.conf import settings
from rest_framework import exceptions
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import exception_handler

from accounts.limits import RateLimited
from campaigns import outages
from rules.errors import Malformed, Refusal, TooFast, TooLarge
from rules.model import read_json

CODES = {400: "malformed", 401: "unauthenticated", 403: "forbidden", 404: "not_found"}


class StorableJSONParser(BaseParser):
    media_type = "*/*"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        body = stream.read(limit + 1)
        if len(body) > limit:
            raise TooLarge(f"A request may hold at most {limit // 1024} KB.")
        return read_json(body)


class AlwaysJSON(DefaultContentNegotiation):
    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


def error_response(error: Exception, context: dict[str, Any]) -> Response | None:
    headers = {}
    if isinstance(error, RateLimited):
        headers["Retry-After"] = str(error.seconds)
        error = TooFast(str(error))
    if isinstance(error, outages.OUTAGES):
        error = outages.refusal_for(error)
    if isinstance(error, exceptions.ValidationError) and isinstance(error.detail, dict):
        field, reasons = next(iter(error.detail.items()))
        error = Malformed(" ".join(map(str, reasons)), "" if field == "non_field_errors" else field)
    if isinstance(error, Refusal):
        return Response({"error": error.as_json()}, error.status, headers=headers)
    if response := exception_handler(error, context):
        code = CODES.get(response.status_code) or getattr(error, "default_code", "refused")
        response.data = {"error": {"code": code, "message": str(getattr(error, "detail", error))}}
    return response
