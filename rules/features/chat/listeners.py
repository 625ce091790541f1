"""Whom a whisper is for, and whom `@name` calls."""

import re

from rules.errors import Malformed
from rules.features.chat.names import Names, straightened
from rules.seats import Audience, Seat
from rules.table import Table


def split(table: Table, line: str) -> tuple[Seat | None, str]:
    """The seat that the line starts with (None: the GMs), and the rest."""
    names: Names[Seat | None] = Names([("gm", None), *((seat.name, seat) for seat in table.seats())])
    if found := names.split(line):
        return found
    here = ", ".join(seat.name for seat in table.seats())
    raise Malformed(f"Nobody here has that name. Whisper to gm, {here}.", "text")


def called(table: Table, text: str, audience: Audience) -> list[str]:
    """The readers that the text calls by name, by a first name that nobody shares, or as `@gm`."""
    if "@" not in text:
        return []
    seats = table.seats()
    by_name = {"gm": [seat for seat in seats if seat.is_gm]} | {straightened(s.name): [s] for s in seats}
    firsts = [straightened(seat.name).partition(" ")[0] for seat in seats]
    for first, seat in zip(firsts, seats, strict=True):
        if firsts.count(first) == 1:
            by_name.setdefault(first, [seat])
    longest_first = "|".join(map(re.escape, sorted(by_name, key=len, reverse=True)))
    typed = re.findall(rf"""(?<![\w/])@["']?({longest_first})(?!\w)""", straightened(text))
    named = [seat for name in dict.fromkeys(typed) for seat in by_name[name]]
    return sorted({seat.id for seat in named if audience.admits(seat.viewer)} - {table.sender.id})
