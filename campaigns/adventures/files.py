"""An adventure's file: a zip like a campaign's archive, with no seat, log or player's sheet."""

import os
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import IO, Annotated, Literal

from pydantic import Field

from campaigns.archive import checking, format
from campaigns.archive.format import ListedPicture, RecordLine
from campaigns.archive.unpacking import MB, Damaged, Package, blaming
from campaigns.archive.writing import write_lines
from campaigns.models import MUSIC
from rules.engine.registry import games
from rules.errors import Malformed, TooLarge
from rules.features.pictures.encoding import Encoded
from rules.features.preparing import adventures
from rules.features.preparing.records import Scene
from rules.game import Game
from rules.model import Name, Short, Stored
from rules.records import Record

MAX_MB = 200
MAX_RECORDS = 10_000
MAX_UPLOADS = 500
MAX_MEGAPIXELS = 1000


class AdventureManifest(Stored):
    format: Literal["tabletop-adventure"] = "tabletop-adventure"
    title: Name
    ruleset: Short
    records: Annotated[int, Field(ge=1, le=MAX_RECORDS)]
    pictures: Annotated[list[ListedPicture], Field(max_length=MAX_UPLOADS)]


class AdventurePackage(Package):
    MANIFEST, FORMAT, NOT_ONE = "adventure.json", "tabletop-adventure", "That is not an adventure's file"


@dataclass(frozen=True)
class Contents:
    title: str
    game: Game
    records: list[Record]
    uploads: Mapping[str, Encoded]  # by the keys that the records use


def check_size(size: int) -> None:
    if size > MAX_MB * MB:
        raise TooLarge(
            f"An adventure's file may be at most {MAX_MB} MB, and this one is {size / MB:,.0f} MB."
        )


def check_limits(records: int, uploads: Mapping[str, Encoded]) -> None:
    """The same for writing as for reading, so that whatever exports also imports."""
    check_size(sum(len(upload.data) for upload in uploads.values()) + MB)
    pixels = sum(upload.width * upload.height for upload in uploads.values())
    if records > MAX_RECORDS or len(uploads) > MAX_UPLOADS or pixels > MAX_MEGAPIXELS * 10**6:
        limits = (
            f"{MAX_RECORDS:,} records, and {MAX_UPLOADS} pictures of {MAX_MEGAPIXELS:,} megapixels in all"
        )
        raise TooLarge(f"An adventure holds at most {limits}. Take fewer scenes at a time.")


def write(contents: Contents, file: IO[bytes]) -> None:
    check_limits(len(contents.records), contents.uploads)
    pictures = [
        ListedPicture.model_validate({"id": key, "seat": adventures.NO_SEAT, "format": upload.format})
        for key, upload in contents.uploads.items()
    ]
    manifest = AdventureManifest(
        title=contents.title, ruleset=contents.game.slug, records=len(contents.records), pictures=pictures
    )
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr(AdventurePackage.MANIFEST, manifest.model_dump_json(indent=2))
        write_lines(package, format.RECORDS, ({"kind": r.kind, "data": r.dump()} for r in contents.records))
        for picture in pictures:
            package.writestr(picture.file, contents.uploads[picture.id].data, zipfile.ZIP_STORED)


def read(file: IO[bytes], wanted: Game | None = None) -> Contents:
    """All of it, checked. Slow: never call it while a campaign is locked."""
    check_size(file.seek(0, os.SEEK_END))
    package = AdventurePackage(file)
    manifest = package.manifest(AdventureManifest)
    game = games().get(manifest.ruleset)
    if wanted and game is not wanted:
        raise Malformed(
            f"That adventure is for {game.name if game else manifest.ruleset}, not {wanted.name}."
        )
    if game is None:
        raise Malformed(
            f"That adventure is for the game {manifest.ruleset!r}, which this server does not have."
        )
    records = _records(package, manifest, game)
    return Contents(manifest.title, game, records, _uploads(package, manifest, records))


@lru_cache(maxsize=8)
def read_shipped(path: Path) -> Contents:
    with path.open("rb") as file:
        return read(file)


def _records(package: Package, manifest: AdventureManifest, game: Game) -> list[Record]:
    found: dict[tuple[str, str], Record] = {}
    for place, line in package.lines(format.RECORDS, RecordLine, format.MAX_RECORDS_MB):
        with blaming(place):
            record = checking.record_of(game, line)
            if type(record) not in adventures.KINDS:
                raise Malformed(f"An adventure holds no {record.kind}.")
            if found.setdefault((record.kind, record.id), record) is not record:
                raise Malformed(f"The id {record.id!r} is repeated: another {record.kind} has it.")
        if len(found) > manifest.records:
            break
    if len(found) != manifest.records:
        raise Damaged(f"it should hold {manifest.records} records, and does not.")
    with blaming(format.RECORDS):
        adventures.check(list(found.values()))
    return list(found.values())


def _uploads(package: Package, manifest: AdventureManifest, records: list[Record]) -> dict[str, Encoded]:
    """A key that the manifest does not list was missing when the file was written, and is left out."""
    used = {key for record in records for key in record.picture_keys()}
    music = {record.music for record in records if isinstance(record, Scene)}
    uploads: dict[str, Encoded] = {}
    for listed in manifest.pictures:
        if listed.id in used and listed.id not in uploads:
            if (listed.format in MUSIC) != (listed.id in music):
                raise Damaged(
                    f"it takes {listed.file} for a picture where it is music, or the other way round."
                )
            uploads[listed.id] = package.upload(listed)
            check_limits(len(records), uploads)
    return uploads
