"""Which pages and scripts this process serves, so that a tab that was opened before an upgrade reloads."""

import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings

SUFFIXES = (".html", ".js", ".css")


@cache
def version() -> str:
    """Of the files' contents, so that all processes of one install agree on it."""
    digest = hashlib.sha256()
    for folder in (*settings.TEMPLATES[0]["DIRS"], *settings.STATICFILES_DIRS):
        for file in sorted(file for file in Path(folder).rglob("*") if file.suffix in SUFFIXES):
            digest.update(file.read_bytes())
    return digest.hexdigest()[:12]
