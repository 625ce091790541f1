"""An archive's zip file, which anybody may have made. Nothing in it is ever extracted by its own name."""

import codecs
import os
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, TypeVar

from campaigns.archive import format
from campaigns.archive.format import ListedPicture
from campaigns.models import MUSIC
from campaigns.pictures import music
from campaigns.pictures.files import MAX_UPLOADS
from rules.errors import Malformed, Refusal, TooLarge
from rules.features.pictures import encoding
from rules.features.pictures.encoding import Encoded
from rules.model import M, Stored, parse, read_json
from rules.words import clipped

MB = 2**20
MAX_FILES = 2 * MAX_UPLOADS + 100  # a Mac adds a file of its own for each
NOT_AN_ARCHIVE = "That is not a campaign's archive"
OTHER_FILES = {
    "backup.json": " It is a server's backup, for `tabletop restore`.",
    "campaign.json": " It is a campaign's archive: import it on the front page.",
    "adventure.json": " It is an adventure: add it from Prepared scenes, at a table.",
}
UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


S = TypeVar("S", bound=Stored)


class Damaged(Malformed):
    def __init__(self, cause: str) -> None:
        super().__init__(f"The archive is damaged: {cause}")


def check_size(size: int) -> None:
    if size > format.MAX_MB * MB:
        raise TooLarge(f"An archive may be at most {format.MAX_MB} MB, and that one is {size / MB:,.0f} MB.")


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Add to a refusal where in the archive its cause lies."""
    try:
        yield
    except UNREADABLE as error:
        raise Damaged(f"{place} cannot be read ({clipped(str(error), 100)}).") from None
    except Refusal as refusal:
        if isinstance(refusal, Damaged | encoding.ShortOfMemory):
            raise
        kind = TooLarge if isinstance(refusal, TooLarge) else Malformed
        raise kind(f"In the archive's {place}: {refusal.message}") from None


class Package:
    MANIFEST, FORMAT, NOT_ONE = format.MANIFEST, format.NAME, NOT_AN_ARCHIVE

    def __init__(self, file: IO[bytes]) -> None:
        self.zip = _open(file, self.NOT_ONE)
        entries = self.zip.infolist()
        _check_entries(entries)
        named = {entry.filename.replace("\\", "/"): entry for entry in entries}
        # Some browsers unpack what they download, and zipping that again puts a folder around it.
        roots = [n.removesuffix(self.MANIFEST) for n in named if n.split("/")[-1] == self.MANIFEST]
        if len(roots) != 1:
            backup = next((what for name, what in OTHER_FILES.items() if name in named), "")
            raise Malformed(f"{self.NOT_ONE}: it must hold one {self.MANIFEST}.{backup}")
        self.files = {n.removeprefix(roots[0]): entry for n, entry in named.items() if n.startswith(roots[0])}

    def manifest(self, model: type[S]) -> S:
        with blaming(self.MANIFEST):
            data = read_json(self.read(self.MANIFEST, format.MAX_LINE_MB))
        if data.get("format") != self.FORMAT:
            raise Malformed(f"{self.NOT_ONE}: its {self.MANIFEST} is of another program.")
        if type(version := data.get("version")) is int and version > model.VERSION:
            raise Malformed(
                f"The archive is from a newer Tabletop: it is in format {version}, and this server reads "
                f"up to {model.VERSION}. Ask its host to upgrade."
            )
        with blaming(self.MANIFEST):
            return parse(model, data)

    def read(self, name: str, most_mb: int) -> bytes:
        with blaming(name), self._member(name, most_mb) as member:
            return member.read(most_mb * MB + 1)

    def upload(self, listed: ListedPicture) -> Encoded:
        """One of its pictures, encoded afresh, or a piece of its music."""
        with blaming(listed.file):
            return self._encoded(listed)

    def upload_if_whole(self, listed: ListedPicture) -> Encoded | None:
        """None for a picture that was cut short before it was packed. That is no fault of the rest."""
        with blaming(listed.file), suppress(encoding.Unreadable):
            return self._encoded(listed)
        return None

    def _encoded(self, listed: ListedPicture) -> Encoded:
        data = self.read(listed.file, max(encoding.MAX_MB, music.MAX_MB))
        return music.checked(data) if listed.format in MUSIC else encoding.reencode(data)

    def lines(self, name: str, model: type[M], most_mb: int) -> Iterator[tuple[str, M]]:
        """Each line of a file of JSON lines, with its place for `blaming`."""
        limit = format.MAX_LINE_MB * MB
        with blaming(name):
            member = self._member(name, most_mb)
        with member:
            for number in range(1, 2 * format.MAX_EVENTS + 2):
                place = f"{name}, line {number}"
                with blaming(place):
                    if not (text := member.readline(limit + 1)):
                        return
                    if len(text) > limit:
                        raise TooLarge(f"A line may hold at most {format.MAX_LINE_MB} MB.")
                    text = text.removeprefix(codecs.BOM_UTF8).strip()
                    line = parse(model, read_json(text)) if text else None
                if line:
                    yield place, line
        raise TooLarge(f"The archive's {name} has too many lines.")

    def _member(self, name: str, most_mb: int) -> IO[bytes]:
        if name not in self.files:
            raise Damaged(f"it has no {name}.")
        # zipfile gives no more bytes than an entry says that it has, so this holds for a liar too.
        if self.files[name].file_size > most_mb * MB:
            raise TooLarge(f"It may unpack to at most {most_mb} MB.")
        # The checksum is at the end. Without this pass, damage would be blamed on whichever line it garbled.
        with self.zip.open(self.files[name]) as member:
            while member.read(MB):
                pass
        return self.zip.open(self.files[name])


def _open(file: IO[bytes], not_one: str) -> zipfile.ZipFile:
    size = file.seek(0, os.SEEK_END)
    check_size(size)
    file.seek(0)
    start = file.read(2)
    _check_directory(file)
    try:
        return zipfile.ZipFile(file)
    except UNREADABLE:
        if start == b"PK":
            raise Damaged("the zip file is cut short, or broken.") from None
        raise Malformed(f"{not_one}: {'it is not a zip file' if size else 'it is empty'}.") from None


def _check_directory(file: IO[bytes]) -> None:
    """zipfile makes an object of every entry before they can be counted, so count their marks first."""
    file.seek(0)
    marks = sum(chunk.count(b"PK\x01\x02") for chunk in iter(lambda: file.read(MB), b""))
    if marks > MAX_FILES:
        raise TooLarge(f"An archive may hold at most {MAX_FILES:,} files.")


def _check_entries(entries: list[zipfile.ZipInfo]) -> None:
    for entry in entries:
        name = entry.filename.replace("\\", "/")
        if re.match(r"/|[A-Za-z]:", name) or ".." in name.split("/"):
            raise Malformed(f"The path {clipped(name)!r} leads out of the archive.")
        if entry.flag_bits & 1:
            raise Malformed("The archive is locked with a password. Zip it again without one.")
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Malformed("The archive is packed in an unusual way. Zip it again with plain Deflate.")
    for name, count in Counter(entry.filename for entry in entries).most_common(1):
        if count > 1:
            raise Damaged(f"it holds {clipped(name)!r} twice.")
    unpacked = sum(entry.file_size for entry in entries)
    if unpacked > format.MAX_MB * MB:
        raise TooLarge(
            f"An archive may unpack to at most {format.MAX_MB} MB, and that one is {unpacked / MB:,.0f} MB."
        )
