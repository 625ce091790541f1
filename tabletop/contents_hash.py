import hashlib
from collections.abc import Iterable
from pathlib import Path


def contents_hash(folders: Iterable[Path]) -> str:
    """Of the files' names and contents, so that all processes of one install agree on it."""
    digest = hashlib.sha256()
    for folder in folders:
        for file in sorted(file for file in folder.rglob("*") if file.is_file()):
            digest.update(file.relative_to(folder).as_posix().encode() + b"\0" + file.read_bytes())
    return digest.hexdigest()[:12]
