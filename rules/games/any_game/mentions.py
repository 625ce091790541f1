"""`@Field` in a roll's notation: finding the names, and putting something else in their place."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from rules.words import folded

BONUS = "Bonus"  # the number that the roller picks in the dock
# A name ends with its word, or where dice begin, as in `@Poold6`.
NAME_ENDS = r"(?:(?!\w)|(?=d[0-9%F]))"

# It gets the name that is meant (None: there is no such name), and the mention.
Replacement = Callable[[str | None, re.Match[str]], str]


def candidates(notation: str, names: Iterable[str]) -> list[str]:
    """The few names that the notation could be mentioning."""
    text = _plain(notation)
    return [name for name in names if (plain := _plain(name)) and f"@{plain}" in text]


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    return " ".join(text.casefold().split())


def replaced(notation: str, names: Iterable[str], replacement: Replacement) -> str:
    """With each mention replaced.

    The longest name wins, so `@Hit points` is not `@Hit` and a label. What is put in is not read again.
    """
    if "@" not in notation:
        return notation
    known = sorted(candidates(notation, names), key=len, reverse=True)
    spelled = ["(" + r"\s+".join(map(re.escape, name.split())) + ")" + NAME_ENDS for name in known]
    mention = re.compile("@(?:" + "|".join([*spelled, r"\w*"]) + ")", re.I)

    def swap(found: re.Match[str]) -> str:
        return replacement(known[found.lastindex - 1] if found.lastindex else None, found)

    return mention.sub(swap, notation)


def renamed(notation: str, names: dict[str, str]) -> str:
    """`names` has each field's old name and its new one, whether or not they differ."""

    def swap(name: str | None, found: re.Match[str]) -> str:
        return f"@{names[name]}" if name and folded(names[name]) != folded(name) else found[0]

    return replaced(notation, names, swap)
