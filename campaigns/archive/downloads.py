"""Exports as responses, for browsers and the API alike.

Django gives each request a thread of its own, so none of this holds up the sockets' database thread.
"""

import asyncio
import logging
import os
import tempfile
from collections.abc import AsyncIterator, Callable, Iterator
from typing import IO
from uuid import UUID

from asgiref.sync import sync_to_async
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from accounts import limits
from campaigns.archive import transcript, writing
from campaigns.archive.transcript import Transcript
from campaigns.models import Campaign
from campaigns.pictures.views import let_the_database_go
from campaigns.views.looking import look_at, number, seat_at
from rules.errors import Unknown
from rules.records import Clock

EXPORTS = limits.Limit("exports", burst=20, per_minute=4)
CHUNK = 2**18
TEXT_CHUNK = 2**20
STOPS_SHORT = "\n\nThe log stops short here, because the server failed. Export it again.\n"

logger = logging.getLogger(__name__)


@require_safe
def archive(request: HttpRequest, id: UUID) -> StreamingHttpResponse:
    seat = seat_at(request, id)
    EXPORTS.spend(seat.user_id)
    name = _file_name(seat.campaign, ".tabletop.zip")
    return download(lambda file: writing.write(seat, file), name, "application/zip")


@require_safe
def log_markdown(request: HttpRequest, id: UUID) -> StreamingHttpResponse:
    wanted = _transcript(request, id)
    name = _file_name(wanted.campaign, "-log.md")
    return _as_it_is_written(transcript.markdown(wanted), name, "text/markdown; charset=utf-8")


@require_safe
def log_page(request: HttpRequest, id: UUID) -> StreamingHttpResponse:
    wanted = _transcript(request, id)
    name, save = _file_name(wanted.campaign, "-log.html"), request.GET.get("save") == "true"
    response = _as_it_is_written(transcript.page(wanted), name, "text/html; charset=utf-8", save)
    response["Content-Security-Policy"] = transcript.policy(wanted.campaign.ruleset)
    return response


def _transcript(request: HttpRequest, id: UUID) -> Transcript:
    seat, look = look_at(request, id)
    night = number(look.params, "night")
    if night > look.table.one(Clock).night:
        raise Unknown(f"{look.table.game.night_title} {night} has not been played.", "night")
    EXPORTS.spend(seat.user_id)
    return Transcript(seat.campaign, look.viewer, night, look.params.get("everything") == "true")


def _file_name(campaign: Campaign, ending: str) -> str:
    return (
        f"{slugify(campaign.name, allow_unicode=True)[:50] or 'campaign'}-{timezone.now():%Y-%m-%d}{ending}"
    )


def _as_it_is_written(
    parts: Iterator[str], name: str, content_type: str, save: bool = True
) -> StreamingHttpResponse:
    """A long log takes a minute, and a tunnel gives up on silence. An early failure is an error page."""
    chunks = _text_chunks(_next_chunk(parts), parts)
    headers = {"Content-Disposition": content_disposition_header(save, name)}
    return StreamingHttpResponse(chunks, content_type=content_type, headers=headers)


def _next_chunk(parts: Iterator[str]) -> bytes:
    chunk = bytearray()
    for part in parts:
        chunk += part.encode()
        if len(chunk) >= TEXT_CHUNK:
            break
    let_the_database_go()  # its reader may be slow
    return bytes(chunk)


async def _text_chunks(chunk: bytes, rest: Iterator[str]) -> AsyncIterator[bytes]:
    while chunk:
        yield chunk
        try:
            chunk = await sync_to_async(_next_chunk)(rest)
        except Exception:  # it is too late for an error page, and the file must not pass for whole
            logger.exception("An export of the log failed.")
            yield STOPS_SHORT.encode()
            return


def download(
    write: Callable[[IO[bytes]], None], name: str, content_type: str, save: bool = True
) -> StreamingHttpResponse:
    """It is written out whole first, so that a failure is an error page and never half a file."""
    file = tempfile.TemporaryFile()  # noqa: SIM115 (`_chunks` closes it)
    try:
        write(file)
    except BaseException:
        file.close()
        raise
    return streamed(file, name, content_type, save)


def streamed(file: IO[bytes], name: str, content_type: str, save: bool = True) -> StreamingHttpResponse:
    """The whole of an open file, which it closes."""
    size = file.seek(0, os.SEEK_END)
    headers = {"Content-Length": size, "Content-Disposition": content_disposition_header(save, name)}
    return StreamingHttpResponse(_chunks(file), content_type=content_type, headers=headers)


async def _chunks(file: IO[bytes]) -> AsyncIterator[bytes]:
    with file:
        file.seek(0)
        while chunk := await asyncio.to_thread(file.read, CHUNK):
            yield chunk
