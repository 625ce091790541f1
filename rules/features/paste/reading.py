"""Reading a pasted sheet, stage by stage; and writing one that reads back.

`read` names the stages in order. Each is a module of this package, whose first line says what it does.
To read one more kind of post, extend the one stage that it concerns.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.errors import Refusal, TooLarge
from rules.features.paste.corrections import Corrections, Placed, Placer
from rules.features.paste.encodings import mended
from rules.features.paste.fitting import fitted
from rules.features.paste.headings import plain_headings
from rules.features.paste.layouts import straightened
from rules.features.paste.leftovers import name_leftovers, name_partly_placed
from rules.features.paste.lines import lines_of, struck_out, unescaped
from rules.features.paste.quoting import Quotations, quoted
from rules.features.paste.settling import settle
from rules.features.paste.sorting import sort
from rules.features.paste.surroundings import without_surroundings
from rules.sheet import Sheet
from rules.vocabulary import Found, Place, Quote, Vocabulary

MAX_CHARACTERS = 100_000


@dataclass
class Reading:
    sheet: Sheet
    problems: list[str]  # impossible ratings, and traits that were given twice
    unread: list[str]
    remarks: list[str]  # whatever was assumed or shortened
    rated: int = 0  # how many ratings were read
    name_as_read: str | None = None  # before any correction; None if the sheet cannot be corrected
    placed: list[Placed] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)  # where an unread line can go


def read(
    words: Vocabulary, text: str, kind: type[Sheet] | None = None, corrections: Corrections | None = None
) -> Reading:
    if len(text) > MAX_CHARACTERS:
        raise TooLarge(f"A pasted sheet may hold at most {MAX_CHARACTERS:,} characters.", "text")
    corrections, found, quotations = corrections or Corrections(), Found(), Quotations()
    text = quotations.hide(unescaped(mended(text)))
    found.remarks += [f"“{each}” is struck out, so it is left out." for each in struck_out(text)]

    all_lines = lines_of(text)
    lines = without_surroundings(all_lines, words, found)
    lines = plain_headings(lines, words, found)
    lines = straightened(lines, words)
    sort(lines, words, found)
    settle(found)
    kind, data = words.build(found, kind)
    data = quotations.restore(data)
    sheet = fitted(kind, data, found)
    name_leftovers(all_lines, sheet, words, found, quotations.restore)

    in_order = sorted(found.unread + found.loose, key=lambda line: line.number)
    unread = {quotations.restore(line.source): line.number for line in in_order}
    name_as_read, placer = sheet.name, Placer(words, kind, data, found)
    placed = placer.place(corrections.placed, unread, all_lines)
    if corrections.name is not None:
        placer.rename(corrections.name)
    if placed or corrections.name is not None:
        sheet = fitted(kind, data, found)
        name_partly_placed([each.line for each in placed], sheet, words, found)

    def shown(messages: Iterable[str]) -> list[str]:
        return [quotations.restore(message) for message in dict.fromkeys(messages)]

    rated = sum(rating.value is not None for rating in found.ratings)
    problems, remarks = shown(found.problems), shown(found.remarks)
    return Reading(sheet, problems, list(unread), remarks, rated, name_as_read, placed, placer.places())


def _quote_if_odd(text: str) -> str:
    simple = re.fullmatch(r"[^\W\d_]+(?:(?:[ '’-]|[,.!?] )[^\W\d_]+)*[.!?]?", text)
    return text if simple else quoted(text)


def write(words: Vocabulary, sheet: Sheet) -> str:
    """Plain text, with no more quoting than it takes to read back the same."""

    def written(sheet: Sheet, quote: Quote) -> str:
        return re.sub(r"\n{3,}", "\n\n", "\n".join(words.write(sheet, quote))).strip() + "\n"

    exact = written(sheet, quoted)
    for quote in (str, _quote_if_odd):
        text = written(sheet, quote)
        try:
            back = read(words, text, type(sheet))
            if written(back.sheet, quoted) == exact and not back.unread:
                return text
        except Refusal:
            continue
    return exact
