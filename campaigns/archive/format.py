"""What an archive holds. To change it, raise `Manifest.VERSION` and go on reading the older shapes."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal

from pydantic import AwareDatetime, Field, StrictInt, TypeAdapter

from campaigns.seating import CampaignName
from rules.model import Id, Json, Line, Model, Short, Stored
from rules.records import Record

MAX_MB = 600  # the file, and again all that it unpacks to
MAX_EVENTS = 1_000_000
MAX_RECORDS = 1_000_000
MAX_RECORDS_MB = 64  # of those that are in memory together while they are checked: see `held_bytes`
MAX_LINE_MB = 4
MAX_MEGAPIXELS = 4000  # of all pictures together: a flat one packs to nothing, and is as slow as any

NAME = "tabletop-campaign"
MANIFEST = "campaign.json"
RECORDS = "records.jsonl"
LOG = "log.jsonl"
PICTURES = "pictures/"

Number = Annotated[StrictInt, Field(ge=0, le=MAX_EVENTS)]
Member = Annotated[str, Field(pattern=r"^[a-z0-9_-]{1,40}$")]  # of an audience: all, gm or a seat


class ListedPicture(Model):
    id: Id
    seat: Id  # who uploaded it
    format: Literal["jpeg", "webp", "mp3", "ogg", "m4a"]

    @property
    def file(self) -> str:
        return f"{PICTURES}{self.id}.{self.format}"


class Manifest(Stored):
    format: Literal["tabletop-campaign"] = "tabletop-campaign"
    name: CampaignName
    ruleset: Short
    taken: datetime
    taken_by: Id  # a GM's seat, which the importer gets
    last_seq: Annotated[StrictInt, Field(ge=1)]
    records: Number
    pictures: list[ListedPicture]
    missing_pictures: list[Line] = []


class RecordLine(Model):
    kind: Line
    data: Json


class LogLine(Model):
    """With the type `hidden` it has only its number."""

    seq: Number
    type: Line
    at: AwareDatetime | None = None
    night: Number = 0
    audience: Annotated[list[Member], Field(max_length=100)] = []
    data: Json = {}


@dataclass
class Gaps:
    """What an archive lacks, for the pages to say."""

    hidden: int
    missing_pictures: list[str]


_JSON = TypeAdapter(Json)


def held_bytes(record: Record, data: Json) -> int:
    """What a record counts towards `MAX_RECORDS_MB`, for the export and the import alike."""
    return 0 if record.only_for_replays else len(_JSON.dump_json(data))


def missing_pictures(records: list[Record], present: set[str]) -> list[str]:
    """Named by what uses them, because a picture has no name of its own."""
    return [_picture_of(record) for record in records for key in record.picture_keys() if key not in present]


def _picture_of(record: Record) -> str:
    name = getattr(record, "name", None) or getattr(record, "title", record.id)
    return (
        f"the portrait of {name}" if record.kind == "figure" else f"a picture of the {record.kind} “{name}”"
    )
