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


def _strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings_in(each)


def _accounted_for(sheet: Sheet, words: Vocabulary, said: list[str]) -> set[str]:
    text = "\n".join([*said, *_strings_in(sheet.dump()), *words.write(sheet, str)])
    return JOINING_WORDS | {word.casefold() for word in _words(text)}


def name_leftovers(
    lines: list[Line], sheet: Sheet, words: Vocabulary, found: Found, restore: Callable[[str], str]
) -> None:
    listed = {line.source for line in found.unread + found.loose}
    known = _accounted_for(sheet, words, list(map(restore, {*found.problems, *found.remarks, *listed})))
    for line in lines:
        if line.source in listed or words.is_noise(line.text):
            continue
        own = _words(restore(words.without_known_words(line.text)))
        whole = set(_words(restore(line.text)))  # a known word may be part of a longer one that was placed
        lost = [word for word in own if word in whole and word.casefold() not in known]
        if len(lost) == 1 and len(whole) > 2:
            found.remarks.append(f"“{lost[0]}” has no place on the sheet, in “{line.source}”.")
        elif lost:
            found.skip(line)


def name_partly_placed(placed: list[Line], sheet: Sheet, words: Vocabulary, found: Found) -> None:
    """The same promise for the lines that a person placed."""
    known = _accounted_for(sheet, words, found.remarks + found.problems)
    for line in placed:
        if any(word.casefold() not in known for word in _words(words.without_known_words(line.text))):
            found.remarks.append(f"Only part of “{line.source}” fits where it was placed.")
