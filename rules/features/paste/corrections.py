"""What a person puts right in the preview: the name, and where unread lines belong."""

import re
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from rules.features.paste.lines import lines_of
from rules.model import Json, Model, Short
from rules.sheet import Sheet
from rules.vocabulary import Found, Line, Place, Vocabulary

MAX_PLACED = 200


class Placing(Model):
    line: str  # as it is listed under Not read
    place: Short
    under: Short = ""  # left empty, it is the nearest above the line


class Corrections(Model):
    name: Short | None = None
    placed: Annotated[list[Placing], Field(max_length=MAX_PLACED)] = []


@dataclass
class Placed:
    line: Line
    place: Place
    under: str
    could_be_under: list[str]


@dataclass
class Placer:
    """Changes `data`, the JSON of a sheet of that kind."""

    words: Vocabulary
    kind: type[Sheet]
    data: Json
    found: Found

    def rename(self, name: str) -> None:
        self.data["name"] = name.strip()
        self.found.remarks = [each for each in self.found.remarks if each != self.found.guessed_name]

    def places(self) -> list[Place]:
        return [
            place
            for place in self.words.places
            if place.field in self.kind.model_fields and (place.owners is None or place.owners(self.data))
        ]

    def place(self, placings: list[Placing], unread: dict[str, int], lines: list[Line]) -> list[Placed]:
        """Take lines out of `unread`, which gives each one's number among `lines`.

        A placing is passed over if the text has been edited so that its line is no longer unread.
        """
        done = []
        for placing in placings:
            place = next((each for each in self.places() if each.key == placing.place), None)
            if place is None or placing.line not in unread:
                continue
            number = unread.pop(placing.line)
            owners = place.owners(self.data) if place.owners else []
            under = placing.under if placing.under in owners else _nearest(owners, lines[: number + 1])
            line = Line(placing.line, placing.line)
            if plain := lines_of(placing.line):
                line = replace(plain[0], text=" ".join(each.text for each in plain), source=placing.line)
            place.put(self.data, line, under, self.found)
            done.append(Placed(line, place, under, owners))
        return done


def _nearest(owners: list[str], lines: list[Line]) -> str:
    """The one that is named on the last of these lines, or else nearest above it."""
    if not owners:
        return ""
    names = re.compile(rf"(?<!\w)(?:{'|'.join(f'({re.escape(owner)})' for owner in owners)})(?!\w)", re.I)
    for line in reversed(lines[-50:]):
        if named := names.search(line.text):
            return owners[(named.lastindex or 1) - 1]
    return owners[-1]


def note(field: str) -> Place:
    """For a game's `places`: the line goes at the end of a field of prose."""

    def put(data: Json, line: Line, under: str, found: Found) -> None:
        data[field] = "\n".join(filter(None, [data.get(field), line.text.replace("\t", ", ")]))

    return Place("note", "Note", field, put)
