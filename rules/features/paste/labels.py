"""Finding the labels in a line, such as `Name:` or `Distinctions`, and cutting a line that holds several."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from rules.features.paste.phrases import masked
from rules.features.paste.ratings import scan
from rules.vocabulary import Label, Line, Section, Text, Vocabulary

# A label is followed by the line's end, a colon, a dash or a cell's edge. A bracket may come between.
_AFTER_LABEL = re.compile(r"\"?(?: ?\([^()]{0,40}\))?(?:\W{0,9}$| ?[:=\t][ \t:]*| [-–—] |[,;](?! ))")
_ONLY_A_NUMBER = re.compile(r" \d{1,4}$")


@dataclass(frozen=True)
class Labelled:
    label: Label
    rest: int  # where what it announces starts


class LabelFinder:
    def __init__(self, words: Vocabulary, means_otherwise: Callable[[str, str, int], bool]) -> None:
        """`means_otherwise` is given a label's words, their line and `rest`, and may rule the label out."""
        self.words = words
        self.means_otherwise = means_otherwise

    def at(self, text: str, start: int = 0) -> Labelled | None:
        name = self.words.label_names.match(text, start + text.startswith('"', start))
        label = name and self.words.label(name[0])
        if not name or not label:
            return None
        if after := _AFTER_LABEL.match(text, name.end()):
            return None if self.means_otherwise(name[0], text, after.end()) else Labelled(label, after.end())
        if label.key == "aside" and _ONLY_A_NUMBER.match(text, name.end()):  # `Plot Points 1`
            return Labelled(label, name.end())
        return None

    def pieces(self, line: Line) -> list[Line]:
        """`Name: Pip   Kind: Elf` is two lines."""
        text, first = line.text, self.at(line.text)
        if first and isinstance(first.label, Text) and first.label.long and "\t" not in text:
            return [line]
        if first and text[first.rest :][:1].isdigit() and self.words.trait_names.match(text):
            first = None  # `Hobby: 1` is a rating
        names = self.words.label_names.finditer(masked(text))
        cuts = [name.start() for name in names if self._starts_a_piece(line, name, first)]
        if not cuts:
            return [line]
        return [line.part(text[a:b].strip(" \t,;/")) for a, b in pairwise([0, *cuts, len(text)])]

    def _starts_a_piece(self, line: Line, name: re.Match[str], first: Labelled | None) -> bool:
        if name.start() < (first.rest if first else 1):
            return False
        text = line.text
        before, after = text[max(0, name.start() - 3) : name.start()], text[name.end() : name.end() + 2]
        fills_a_cell = first and before.endswith("\t") and after.startswith("\t")
        parted = first or re.search(r"[\t\d] ?$|\d[,;.] $", before)
        if not (fills_a_cell or (parted and after.lstrip()[:1] in (":", "="))):
            return False
        found = self.at(text, name.start())
        return found is not None and (first is not None or not self._is_among_ratings(line, found))

    def _is_among_ratings(self, line: Line, found: Labelled) -> bool:
        """`Fight d8, Specialty: knives, Fly d10` is still a line of ratings."""
        label, rest = found.label, line.saying(line.text[found.rest :][:200])
        return isinstance(label, Section) and not all(map(label.claims, scan(rest, self.words).ratings))
