"""What `read-sheet` is asked, and what it answers."""

from typing import Annotated, Any

from pydantic import Field

from rules.errors import Malformed, Unknown
from rules.features.paste.exported import PostedFile, file_in
from rules.features.paste.reading import Reading, read
from rules.features.sheets import sheet_file
from rules.game import Game
from rules.model import Json, Model, Short


class PastedText(Model):
    text: Annotated[str, Field(description="At most 100,000 characters, 6,000 words and 2,000 lines.")]
    kind: Annotated[Short | None, Field(description="Read prose as this kind, whatever it looks like.")] = (
        None
    )


class ReadSheet(Model):
    kind: str
    sheet: Json
    traits: dict[str, int | str]
    problems: Annotated[list[str], Field(description="Impossible or repeated ratings, and broken rules.")]
    unread: Annotated[list[str], Field(description="The lines, or parts of lines, that were not placed.")]
    remarks: Annotated[list[str], Field(description="Whatever was assumed, or cut short to fit.")]


def _opened(game: Game, posted: PostedFile) -> Reading:
    its_game, sheet = sheet_file.load(posted.data)
    if its_game is not game:
        raise Malformed(f"That is a sheet file of {its_game.name}, and not of {game.name}.", "text")
    return Reading(sheet, [], posted.around, [])


def read_sheet(game: Game, pasted: PastedText) -> ReadSheet:
    if game.vocabulary is None:
        raise Unknown(f"{game.name} has no sheets that can be read from text.")
    kinds: dict[Any, Any] = {kind.kind: kind for kind in game.vocabulary.kinds}
    if pasted.kind is not None and pasted.kind not in kinds:
        raise Malformed(f"Only these kinds can be read from text: {', '.join(kinds)}.", "kind")
    if posted := file_in(pasted.text):
        reading = _opened(game, posted)
    else:
        reading = read(game.vocabulary, pasted.text, kinds.get(pasted.kind))
    sheet = reading.sheet
    return ReadSheet(
        kind=sheet.kind,
        sheet=sheet.dump(),
        traits=sheet.traits(),
        problems=reading.problems + sheet.review(game.Switches()).problems,
        unread=reading.unread,
        remarks=reading.remarks,
    )
