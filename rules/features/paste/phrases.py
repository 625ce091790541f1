"""Taking one line apart: its brackets, its lists, and an item's name and die."""

import re
from dataclasses import dataclass

DIE = r"(?<!\w)1?[dD] ?(\d{1,3})(?!\w)"
MASK = "\x01"
_DESCRIBES = r"(?:my|an?|the|his|her|their|our|its|which|who|with|from) "
_EDGES = " \t,;:=|/-–—~>→"


def masked(text: str) -> str:
    """The text, at the same length, with what is in brackets blotted out."""
    parts, start, depth = [], 0, 0
    for bracket in re.finditer(r"[()]", text):
        if bracket[0] == "(":
            depth += 1
            if depth == 1:
                parts.append(text[start : bracket.end()])
                start = bracket.end()
        elif depth:
            depth -= 1
            if depth == 0:
                parts.append(MASK * (bracket.start() - start))
                start = bracket.start()
    return "".join(parts) + text[start:]


def has_words(text: str) -> bool:
    return bool(re.search(r"[^\W\d]", text))


def tidied(text: str) -> str:
    """Without the punctuation that joined it to its neighbours, or brackets or quotes around it all."""
    text = text.strip(_EDGES)
    if re.fullmatch(rf"\({MASK}*\)", masked(text)) or re.fullmatch(r'"[^"]*"|“[^“”]*”', text):
        text = text[1:-1].strip(_EDGES)
    return text.replace("\t", ", ") if re.search(r"\w", text) else ""


def split(text: str, at: str = r"[,;\t]") -> list[str]:
    """Split, but not inside brackets."""
    cuts = [0, *(edge for cut in re.finditer(at, masked(text)) for edge in cut.span()), len(text)]
    pieces = [text[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True)]
    return [piece for piece in pieces if re.search(r"\w", piece)]


def is_sentence(text: str) -> bool:
    words = len(text.split())
    return words > 8 or (words > 3 and text.rstrip('"”').endswith((".", "!", "?")))


@dataclass
class Entry:
    """`Name d8 (tag, tag): the rest`, in any order that people write it."""

    name: str
    die: int | None
    rest: str


def entry(text: str) -> Entry:
    die = re.search(DIE, masked(text))
    if die and is_sentence(text[: die.start()]):
        die = None
    if die:
        before, after = text[: die.start()], text[die.end() :]
        text = f"{before}\t{after}" if re.search(r"\w", before) else after.lstrip(_EDGES)
    cut = re.search(rf"[(:\t]| [-–—=] |[–—]|(?<=\S), (?={_DESCRIBES})", text)
    name, rest = (text[: cut.start()], text[cut.start() :]) if cut else (text, "")
    return Entry(tidied(name), int(die[1]) if die else None, rest)


def entries(text: str, inline: bool, rating: str = DIE) -> list[str]:
    """The items of a line that may hold several."""
    for at in (r";", r"\t", r",| / "):
        pieces = split(text, at)
        if at.startswith(","):
            pieces = _with_descriptions(pieces, rating)
        rated = all(re.search(rating, piece) and has_words(re.sub(DIE, "", piece)) for piece in pieces)
        if len(pieces) > 1 and (rated or (inline and all(entry(piece).name for piece in pieces))):
            return pieces
    return [text]


def _with_descriptions(pieces: list[str], rating: str) -> list[str]:
    """`Maude, my best rifle d8` is one thing. `a rope, a knife` and `Maude d8, my knife d6` are two."""
    joined: list[str] = []
    for piece in pieces:
        name = joined[-1][:200] if joined else ""
        is_a_name = name[:1].isupper() and not re.match(r"(?:An?|My) ", name)
        both_rated = re.search(rating, name) and re.search(rating, piece)
        if is_a_name and re.match(_DESCRIBES, piece) and not both_rated:
            joined[-1] += f", {piece}"
        else:
            joined.append(piece)
    return joined


def peel(text: str, tags: re.Pattern[str]) -> tuple[list[re.Match[str]], str]:
    """The tags that a text starts with, or that it ends with in brackets, and the words that are left."""
    found, at = [], 0
    while tag := tags.match(text, _skip(text, at)):
        after = text[tag.end() :].lstrip(" ")
        if after[:1].isalpha() and not tags.match(after):
            break
        found.append(tag)
        at = tag.end()
    rest = text[at:].lstrip(_EDGES + ").") if found else text
    if rest.count(")") > rest.count("("):
        rest = rest.replace(")", "", 1)
    last = re.search(r"\(([^()]{1,200})\)\W{0,3}$", rest)
    if last and not has_words(tags.sub("", last[1])):
        found += tags.finditer(last[1])
        rest = rest[: last.start()]
    return found, tidied(rest)


def _skip(text: str, at: int) -> int:
    while at < len(text) and text[at] in _EDGES + "()":
        at += 1
    return at
