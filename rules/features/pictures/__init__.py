"""What the rules know of an uploaded picture. Records refer to one by its id, unique in the campaign."""

from rules.errors import Unknown
from rules.records import Record
from rules.table import Table


class Picture(Record, kind="picture"):
    """Read-only: the store makes these from the campaign's uploads."""

    seat: str  # who uploaded it
    width: int
    height: int


def own_picture(table: Table, id: str, field: str = "picture") -> Picture:
    """Only its uploader may put a picture to use, or knowing an id would be a way to see it."""
    picture = table.find(Picture, id)
    if picture is None or picture.seat != table.sender.id:
        raise Unknown("You have uploaded no such picture to this table. Upload it again.", field)
    return picture
