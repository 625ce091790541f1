"""Reading a pasted sheet, and writing one that reads back."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from rules import edits
from rules.errors import Refusal, TooLarge
from rules.features.paste.encodings import mended
from rules.features.paste.layouts import straightened
from rules.features.paste.lines import lines_of, unescaped
from rules.features.paste.quoting import Quotations, quoted
from rules.features.paste.walk import Walk
from rules.model import Json
from rules.sheet import Sheet
from rules.vocabulary import Found, Quote, Rating, Vocabulary
from rules.words import clipped

MAX_CHARACTERS = 100_000
MAX_MESSAGES = 200


@dataclass
class Reading:
    sheet: Sheet
    problems: list[str]  # impossible ratings, and traits that were given twice
    unread: list[str]
    remarks: list[str]  # whatever was assumed or shortened
    rated: int = 0  # how many ratings were read


def read(words: Vocabulary, text: str, kind: type[Sheet] | None = None) -> Reading:
    if len(text) > MAX_CHARACTERS:
        raise TooLarge(f"A pasted sheet may hold at most {MAX_CHARACTERS:,} characters.", "text")
    quotations = Quotations()
    lines = straightened(lines_of(quotations.hide(unescaped(mended(text)))), words)
    found = Walk(words).read(lines)
    _settle(found)
    kind, data = words.build(found, kind)
    sheet = _fitted(kind, quotations.restore(data), found)
    unread = sorted(found.unread + found.loose, key=lambda line: line.number)

    def shown(messages: Iterable[str]) -> list[str]:
        each = list(dict.fromkeys(messages))
        more = [f"… and {len(each) - MAX_MESSAGES} more."] * (len(each) > MAX_MESSAGES)
        return [clipped(quotations.restore(message), 1000) for message in each[:MAX_MESSAGES]] + more

    rated = sum(rating.value is not None for rating in found.ratings)
    sources = shown(line.source for line in unread)
    return Reading(sheet, shown(found.problems), sources, shown(found.remarks), rated)


def _settle(found: Found) -> None:
    """Leave each trait one rating, and name every other."""
    firm = {rating.trait.name for rating in found.ratings if not rating.weak}
    kept: list[Rating] = []
    first: dict[str, Rating] = {}
    for rating in found.ratings:
        trait, earlier = rating.trait, first.get(rating.trait.name)
        if rating.weak and trait.name in firm and not trait.named:
            found.skip(rating.line)
        elif rating.value is None:
            found.impossible.append(rating)
            found.problems.append(_impossible(rating))
        elif earlier and earlier.value != rating.value:
            found.problems.append(
                f"{trait.name} is given twice, as “{earlier.written}” and “{rating.written}”. "
                "The first is kept."
            )
        elif earlier:
            found.skip(rating.line, f"{rating.written} ({trait.name} is given twice)")
            earlier.note += f"\t{rating.title}\t{rating.note}"
        else:
            kept.append(rating)
            first |= {} if trait.named else {trait.name: rating}
    if not found.ratings:
        found.problems.append("No ratings were found in this text.")
    found.ratings = kept


def _impossible(rating: Rating) -> str:
    trait = rating.trait
    scale = f"a number from {trait.numbers[0]} to {trait.numbers[-1]}" if trait.numbers else ""
    return f"“{rating.written}” is not read: {trait.name} is {scale or 'one of d4, d6, d8, d10 and d12'}."


def _fitted(kind: type[Sheet], data: Json, found: Found) -> Sheet:
    """Cut what is too long for the sheet, and leave out what it cannot hold, saying so each time."""
    while True:
        try:
            return edits.checked(kind, kind.model_validate(data).dump())
        except ValidationError as failure:
            for error in failure.errors(include_url=False):
                _fit(data, error, found)


def _fit(data: Json, error: Any, found: Found) -> None:
    *path, last = error["loc"]
    parent: Any = data
    try:
        for step in path:
            parent = parent[step]
        value = parent[last]
    except IndexError:
        return  # its list has been cut already
    what, most = str(last).replace("_", " "), error.get("ctx", {}).get("max_length")
    if most is None:
        del parent[last]
        owner = f" of {parent['name']}" if path and parent.get("name") else ""
        found.problems.append(f"The {what}{owner} cannot be {clipped(str(value))}, so that is not read.")
    else:
        parent[last], cut = value[:most], value[most:]
        names = (str(item.get("name", "")) if isinstance(item, dict) else str(item) for item in cut)
        lost = cut if isinstance(cut, str) else ", ".join(names)
        found.remarks.append(f"There is no room in the {what} for “{clipped(lost, 200)}”.")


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
            if written(read(words, text, type(sheet)).sheet, quoted) == exact:
                return text
        except Refusal:
            continue
    return exact
