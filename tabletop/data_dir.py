"""The folder that holds the database, the uploads and the secret key."""

import os
import re
import secrets
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from tabletop.backups import journal

KEY = re.compile(rb"[!-~]{32,}")


def path() -> Path:
    named = os.environ.get("TABLETOP_DATA_DIR")
    return Path(named).expanduser().resolve() if named else user_data_path("tabletop", appauthor=False)


def prepare(restoring: bool = False) -> None:
    """Make the folder and its key if they are new, and tell Django where its settings are."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tabletop.settings")
    folder = path()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    journal.finish(folder, restoring)
    if not os.environ.get("SECRET_KEY"):
        # A restore signs nothing, and must work when the key is what is damaged.
        os.environ["SECRET_KEY"] = (
            secrets.token_urlsafe(50) if restoring else _secret_key(folder / "secret-key")
        )


def _secret_key(file: Path) -> str:
    if not file.exists():
        # Written aside and then linked, so that two processes starting at once agree on one whole key.
        with tempfile.NamedTemporaryFile("w", dir=file.parent, prefix=".key-") as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, file)
    key = file.read_bytes().strip()
    if not KEY.fullmatch(key):
        sys.exit(
            f"The secret key {file} is {'damaged' if key else 'empty'}. Copy the file of that name out of a "
            "backup's zip. Or delete it, which logs everyone out, guests included."
        )
    return key.decode()
