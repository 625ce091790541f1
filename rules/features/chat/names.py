"""Finding the name that a line starts with, however it was typed."""

import re
from collections.abc import Iterable
from typing import Generic, TypeVar

from rules.errors import Malformed
from rules.words import folded

T = TypeVar("T")

MAX_NAME_WORDS = 30
# Phones curl the quotes and apostrophes that people type, and each language curls them its own way.
STRAIGHT = str.maketrans(dict.fromkeys("‘’‚‛‹›ʼʻʹ′`´＇", "'") | dict.fromkeys("“”„‟«»″＂", '"'))


def straightened(name: str) -> str:
    return folded(name.translate(STRAIGHT))


class Names(Generic[T]):
    """Names, each with what it stands for. Of two that are the same, the first counts."""

    def __init__(self, named: Iterable[tuple[str, T]]) -> None:
        self._alike: dict[str, list[tuple[str, T]]] = {}
        for name, meant in named:
            self._alike.setdefault(straightened(name), []).append((name, meant))

    def split(self, line: str) -> tuple[T, str] | None:
        """What the line's first words name, and the rest. The longest name wins."""
        word_ends = [word.end() for word in re.finditer(r"\S+", line[:300])][:MAX_NAME_WORDS]
        for end in reversed(word_ends):
            if line[end : end + 1].strip():
                continue
            for typed in _readings(line[:end]):
                if alike := self._alike.get(straightened(typed)):
                    return _one_of(alike, typed), line[end:].lstrip()
        return None


def _readings(typed: str) -> list[str]:
    """As it stands, without a colon or comma after it, and without quotes around it."""
    bare = typed.rstrip(":,")
    is_quoted = re.fullmatch(r"""(["']).+\1""", bare.translate(STRAIGHT))
    return [typed, bare, bare[1:-1]] if is_quoted else [typed, bare]


def _one_of(alike: list[tuple[str, T]], typed: str) -> T:
    """Two names may differ only in how their apostrophes curl. Then only the exact one will do."""
    exact = alike if len(alike) == 1 else [each for each in alike if folded(each[0]) == folded(typed)]
    if not exact:
        names = " or ".join(name for name, _ in alike)
        raise Malformed(f"That could be {names}. Tap the name that you mean.", "text")
    return exact[0][1]
