"""Sorting the lines: each goes to a field, to a list, to the ratings, or stays loose.

A line is tried as a label, then as ratings, and is otherwise put under whatever heading is open.
"""

import re
from dataclasses import dataclass, replace

from rules.features.paste.labels import LabelFinder, Labelled
from rules.features.paste.phrases import has_words, is_sentence, tidied
from rules.features.paste.ratings import Scan, scan
from rules.vocabulary import Found, Label, Line, Rating, Section, Text, Vocabulary, key, spelled


def sort(lines: list[Line], words: Vocabulary, found: Found) -> None:
    sorter = _Sorter(words, found)
    for line in lines:
        sorter.move_to(line)
        for piece in sorter.labels.pieces(line):
            sorter.place(piece)


@dataclass
class _Heading:
    """What the lines that follow belong to."""

    label: Label | None = None
    depth: int = 0
    unbroken: bool = False  # it stood alone on its line, and no blank line has followed its items
    opened_by_trait: bool = False  # as gadgets under their trait: it ends with the lines indented under that

    @property
    def section(self) -> Section | None:
        return self.label if isinstance(self.label, Section) else None

    @property
    def text(self) -> Text | None:
        return self.label if isinstance(self.label, Text) else None


class _Sorter:
    def __init__(self, words: Vocabulary, found: Found) -> None:
        self.words, self.found = words, found
        self.labels = LabelFinder(words, self._is_part_of_an_item)
        self.open = _Heading()
        self.above: Rating | None = None  # on the line before, which an indented line may add to
        self.rated: set[str] = set()

    def move_to(self, line: Line) -> None:
        """End what this line's indent, or the blank line before it, ends."""
        if self.open.opened_by_trait and line.depth <= self.open.depth:
            self.open = _Heading()
        if line.after_blank and self.open.section and self.found.section(self.open.section.key):
            self.open.unbroken = False

    def place(self, line: Line) -> None:
        if not re.search(r"\w", line.text) or self.words.is_noise(line.text):
            return
        scanned, labelled = scan(line, self.words), self.labels.at(line.text)
        starts_with_rating = scanned.ratings and not has_words(scanned.lead)
        if labelled and not starts_with_rating and self._as_label(line, labelled):
            self.above = None
        elif not self._as_ratings(line, scanned):
            self._under_open_heading(line)

    # A label, and what follows it on its line

    def _is_part_of_an_item(self, name: str, text: str, rest: int) -> bool:
        """Under a list's heading, `Description: …` describes an item and not the sheet."""
        section = self.open.section
        if not section or key(name) not in map(key, spelled(section.keeps)):
            return False
        return has_words(text[rest:]) and (self.open.unbroken or len(text) < 80)

    def _as_label(self, line: Line, labelled: Labelled) -> bool:
        label = labelled.label
        rest = replace(line.saying(line.text[labelled.rest :]), inline=True)
        if label.key == "ratings" and rest.text and not scan(rest, self.words).ratings:
            return False
        self.open = _Heading(label, line.depth, unbroken=not rest.text)
        if isinstance(label, Text):
            self._add_text(label, rest)
        elif isinstance(label, Section):
            if re.search(r"\w", rest.text):
                self.found.items.setdefault(label.key, []).append(rest)
        elif label.key != "ratings" or (rest.text and not self._as_ratings(rest, scan(rest, self.words))):
            self.found.skip(line)
        return True

    def _add_text(self, label: Text, line: Line) -> None:
        scanned = scan(line, self.words)
        # `Name: Pip PHY 2 DEX 3` runs on into ratings. Prose may mention a couple and still be prose.
        runs_on = len(scanned.ratings) > (2 if label.long or label.key == "concept" else 1)
        text, held = tidied(scanned.lead if runs_on else line.text), self.found.texts.get(label.key)
        if label.long and text and not runs_on:
            text = line.text.replace("\t", ", ")
        if held and text and label.long:
            gap = "\n\n" if line.after_blank else "\n"
            self.found.texts[label.key] = held.saying(held.text + gap + text)
        elif held and text:
            self.found.skip(line)
        elif text:
            self.found.texts[label.key] = line.saying(text)
        if not label.long and line.text:
            self.open.label = None
        if runs_on:
            self._keep([replace(rating, weak=True) for rating in scanned.ratings])

    # Ratings

    def _as_ratings(self, line: Line, scanned: Scan) -> bool:
        if not scanned.ratings:
            return False
        for rating in scanned.ratings:
            rating.again = rating.trait.name in self.rated
        if not self._are_the_sheets_own(line, scanned):
            return False
        section = None
        if has_words(scanned.lead):
            # The list may go on in the first column, with the ratings beside it.
            section = self.open.section
            self._place_lead(line.part(scanned.lead.strip(" \t,;:-–—")), scanned)
        self._keep(scanned.ratings)
        if section:
            self.open.label = section
        return True

    def _are_the_sheets_own(self, line: Line, scanned: Scan) -> bool:
        """Rather than an item's, or words in a sentence."""
        led, first = has_words(scanned.lead), scanned.ratings[0]
        if self.open.section:
            return not self._are_an_items(self.open.section, scanned)
        if self.open.text and self.open.text.long:
            return not (led or (is_sentence(line.text) and first.weak))
        return not led or bool(
            _in_next_cell(scanned) or scanned.ratings[1:] or self.words.label(scanned.lead)
        )

    def _are_an_items(self, section: Section, scanned: Scan) -> bool:
        first = scanned.ratings[0]
        if has_words(scanned.lead):  # `Jetpack MOV 3`
            return not _in_next_cell(scanned) or first.again or section.claims(first)
        if (self.open.unbroken or first.line.depth > self.open.depth) and section.claims(first):
            return True
        # `d8 Fly Boy's Daughter`
        runs_into_a_name = re.match(r" [^\W\d]", first.note) and first.written[:1].lower() in "d1"
        return bool(runs_into_a_name and first.trait.numbers is None and not scanned.ratings[1:])

    def _place_lead(self, lead: Line, scanned: Scan) -> None:
        """The words before the line's first rating."""
        label = self.words.label(lead.text)
        if not (label or _in_next_cell(scanned)):
            for rating in scanned.ratings:
                rating.weak = True
        if labelled := Labelled(label, len(lead.text)) if label else self.labels.at(lead.text):
            self._as_label(lead, labelled)
        else:
            self._under_open_heading(lead)

    def _keep(self, ratings: list[Rating]) -> None:
        self.open = _Heading(depth=self.open.depth, unbroken=self.open.unbroken)
        owner: Rating | None = None
        for rating in ratings:
            rating.again = rating.trait.name in self.rated
            section = self._opened_by(owner)
            if owner and section and section.claims(rating) and _introduces_a_list(owner):
                owner.note += rating.written + rating.note
                continue
            owner = rating
            self.found.ratings.append(rating)
            self.rated.add(rating.trait.name)
        self.above = owner
        if owner and (section := self._opened_by(owner)):
            self.open = _Heading(section, owner.line.depth, unbroken=True, opened_by_trait=True)

    def _opened_by(self, rating: Rating | None) -> Section | None:
        label = self.words.label(rating.trait.opens) if rating and rating.trait.opens else None
        return label if isinstance(label, Section) else None

    # Any other line

    def _under_open_heading(self, line: Line) -> None:
        if self._is_an_unknown_heading(line):
            self.open.label = None
        if self.open.text:
            self._add_text(self.open.text, line)
        elif self.open.section:
            self.found.items.setdefault(self.open.section.key, []).append(line)
        elif self.above and line.depth > self.above.line.depth and not line.after_blank:
            self.above.note += f"\t{line.text}"
        else:
            self.found.loose.append(line)
            self.above = None

    def _is_an_unknown_heading(self, line: Line) -> bool:
        """Such as `FRIENDS`, after a list whose items have numbers."""
        text = line.text
        short = re.fullmatch(r"[^\d:.!?\t]{1,30}:?", text)
        if not (short and line.after_blank) or line.depth > self.open.depth:
            return False
        if self.open.section:
            rated = any(re.search(r"\d", item.text) for item in self.found.section(self.open.section.key)[:1])
            return rated and (line.stands_out or text.isupper() or text.endswith(":"))
        return bool(self.open.text and self.open.text.key in self.found.texts and line.stands_out)


def _in_next_cell(scanned: Scan) -> bool:
    """The first rating has a table's cell to itself, beside the words before it."""
    return scanned.lead.endswith("\t") and not has_words(scanned.ratings[0].note.partition("\t")[0][:2])


def _introduces_a_list(rating: Rating) -> bool:
    """Is what follows it on its line a list of its own, rather than the next trait?"""
    dashed = re.match(r" ?[-–—]", rating.note) and "," in rating.line.text.partition(rating.written)[2]
    return bool(re.search(r"[\w:]", rating.note) or dashed)
