"""Nothing vanishes: a word that no stage placed is listed as not read, or named in a remark.

The other stages say what they leave out. This one holds the promise when one of them, or a game, forgets to.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any

from rules.features.paste.headings import QUALIFIERS
from rules.features.paste.layouts import COLUMNS
from rules.features.paste.ratings import FILLERS, NUMBERS
from rules.sheet import Sheet
from rules.vocabulary import Found, Line, Vocabulary

# They tie a rating to its trait, or head a column.
JOINING_WORDS = {*QUALIFIERS, *COLUMNS, *FILLERS, *NUMBERS, "plus", "all", "each", "in", "sheet", "record"}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]{2,}|[^\W\d_a-zA-Z]", text)


def strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings_in(each)


def name_leftovers(
    lines: list[Line], sheet: Sheet, words: Vocabulary, found: Found, restore: Callable[[str], str]
) -> None:
    unread = found.unread + found.loose
    said = [*found.problems, *found.remarks, *(text for line in unread for text in (line.text, line.source))]
    said += [*strings_in(sheet.dump()), *words.write(sheet, str)]
    placed = JOINING_WORDS | {word.casefold() for word in _words(restore("\n".join(said)))}
    listed = {line.source for line in unread}
    for line in lines:
        if line.source in listed or words.is_noise(line.text):
            continue
        own = _words(restore(words.without_known_words(line.text)))
        whole = set(_words(restore(line.text)))  # a known word may be part of a longer one that was placed
        lost = [word for word in own if word in whole and word.casefold() not in placed]
        if len(lost) == 1 and len(whole) > 2:
            found.remarks.append(f"“{lost[0]}” has no place on the sheet, in “{line.source}”.")
        elif lost:
            found.skip(line)
