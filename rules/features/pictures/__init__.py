"""What the rules know of an upload: a picture, or a piece of music. Records refer to one by its id."""

from rules.errors import Unknown
from rules.records import Record
from rules.table import Table


class Picture(Record, kind="picture"):
    """Read-only: the store makes these from the campaign's uploads."""

    seat: str  # who uploaded it
    width: int
    height: int
    scale: float = 1  # its width over the original's: under 1 if it was shrunk
    music: bool = False


def own_picture(table: Table, id: str, field: str = "picture", music: bool = False) -> Picture:
    """Only its uploader may put an upload to use, or knowing an id would be a way to see it."""
    picture = table.find(Picture, id)
    if picture is None or picture.seat != table.sender.id or picture.music != music:
        what = "music" if music else "picture"
        raise Unknown(f"You have uploaded no such {what} to this table. Upload it again.", field)
    return picture
