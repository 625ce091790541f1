"""The backups on the host's page."""

from contextlib import suppress
from datetime import UTC, datetime

from django.conf import settings
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.once import once
from campaigns.archive import downloads
from rules.errors import Malformed, Unknown
from rules.model import Json
from tabletop.backups import jobs
from tabletop.models import HostChoices

MAX_KEPT = 365
WAIT_SECONDS = 2  # most backups are done by then


def listing() -> Json:
    running, found = jobs.is_running(), []
    for file in jobs.listed():
        with suppress(FileNotFoundError):
            facts = file.stat()
            made = datetime.fromtimestamp(facts.st_mtime, UTC)
            found.append(
                {"name": file.name, "size": facts.st_size, "made": made, "daily": jobs.is_daily(file)}
            )
    return {
        "backups": found,
        "backup_folder": settings.BACKUP_DIR,
        "backup_problems": jobs.problems(),
        "backing_up": running,
        "kept": HostChoices.get().daily_backups,
        "max_kept": MAX_KEPT,
    }


def _back() -> HttpResponse:
    return redirect(reverse("host") + "#backups")


@require_POST
@once
def make(request: HttpRequest) -> HttpResponse:
    jobs.start_one().join(WAIT_SECONDS)
    return _back()


@require_POST
def daily(request: HttpRequest) -> HttpResponse:
    kept = request.POST.get("kept", "").strip()
    if not (kept.isdecimal() and len(kept) < 10 and int(kept) <= MAX_KEPT):
        raise Malformed(f"The number of daily backups to keep must be from 0 to {MAX_KEPT}.", "kept")
    HostChoices.change(daily_backups=int(kept))
    return _back()


@require_safe
def download(request: HttpRequest, file: str) -> StreamingHttpResponse:
    with suppress(FileNotFoundError):
        for path in jobs.listed():
            if path.name == file:
                return downloads.streamed(path.open("rb"), path.name, "application/zip")
    raise Unknown("There is no such backup. A daily one may have made way for a newer one.")
