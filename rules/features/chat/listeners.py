"""Whom a whisper is for."""

import re

from rules.errors import Malformed
from rules.seats import Seat
from rules.table import Table
from rules.words import folded

MAX_NAME_WORDS = 30
# Phones curl the quotes and apostrophes that people type, and each language curls them its own way.
STRAIGHT = str.maketrans(dict.fromkeys("‘’‚‛‹›ʼʻʹ′`´＇", "'") | dict.fromkeys("“”„‟«»″＂", '"'))


def _straightened(name: str) -> str:
    return folded(name.translate(STRAIGHT))


def split(table: Table, line: str) -> tuple[Seat | None, str]:
    """The seat that the line starts with (None: the GMs), and the rest. The longest name wins."""
    seats: dict[str, list[Seat]] = {}
    for seat in table.seats():
        seats.setdefault(_straightened(seat.name), []).append(seat)
    word_ends = [word.end() for word in re.finditer(r"\S+", line[:300])][:MAX_NAME_WORDS]
    for end in reversed(word_ends):
        if line[end : end + 1].strip():
            continue
        for typed in _readings(line[:end]):
            if folded(typed) == "gm":
                return None, line[end:].lstrip()
            if alike := seats.get(_straightened(typed)):
                return _one_of(alike, typed), line[end:].lstrip()
    here = ", ".join(seat.name for seat in table.seats())
    raise Malformed(f"Nobody here has that name. Whisper to gm, {here}.", "text")


def _readings(typed: str) -> list[str]:
    """As it stands, without a colon or comma after it, and without quotes around it."""
    bare = typed.rstrip(":,")
    is_quoted = re.fullmatch(r"""(["']).+\1""", bare.translate(STRAIGHT))
    return [typed, bare, bare[1:-1]] if is_quoted else [typed, bare]


def _one_of(alike: list[Seat], typed: str) -> Seat:
    """Two names may differ only in how their apostrophes curl. Then only the exact one will do."""
    exact = alike if len(alike) == 1 else [seat for seat in alike if folded(seat.name) == folded(typed)]
    if not exact:
        names = " or ".join(seat.name for seat in alike)
        raise Malformed(f"That could be {names}. Tap the name that you mean.", "text")
    return exact[0]
