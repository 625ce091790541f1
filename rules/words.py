"""Small helpers for the sentences that the log and refusals are made of."""

import re
import unicodedata
from collections.abc import Iterable

TITLE = re.compile(r"(?i)(an?|the|old|big|little|mrs?|ms|miss|dr|doc|doctor|sir|lady|lord|captain)\.?")


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def dice(count: int) -> str:
    return plural(count, "die", "dice")


def signed(number: int) -> str:
    return f"{'−' if number < 0 else '+'}{abs(number)}"


def percent(chance: float) -> str:
    """Never 0% or 100% for what could still go the other way."""
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def listed(names: Iterable[str]) -> str:
    *rest, last = list(names) or [""]
    return f"{', '.join(rest)} and {last}" if rest else last


def clipped(text: str, length: int = 60) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def folded(name: str) -> str:
    """The form in which two names that look alike are equal."""
    if name.isascii():
        return " ".join(name.lower().split())
    plain = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", name).casefold())
    return " ".join("".join(c for c in plain if unicodedata.category(c) != "Cf").split())


def short_name(name: str) -> str:
    """One word to call somebody by: the first, or after a title the last."""
    words = name.split() or [""]
    return words[-1] if TITLE.fullmatch(words[0]) else words[0]
