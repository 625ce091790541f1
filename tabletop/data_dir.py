"""The folder that holds the database, the uploads and the secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path


def path() -> Path:
    named = os.environ.get("TABLETOP_DATA_DIR")
    return Path(named).expanduser().resolve() if named else user_data_path("tabletop", appauthor=False)


def prepare() -> None:
    """Make the folder and its key if they are new, and tell Django where its settings are."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tabletop.settings")
    folder = path()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not os.environ.get("SECRET_KEY"):
        os.environ["SECRET_KEY"] = _secret_key(folder / "secret-key")


def _secret_key(file: Path) -> str:
    if not file.exists():
        # Written aside and then linked, so that two processes starting at once agree on one whole key.
        with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, file)
    return file.read_text().strip()
