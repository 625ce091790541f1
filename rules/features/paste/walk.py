"""Going down the lines, and putting each with its field, its list or the ratings."""

import re
from dataclasses import replace
from itertools import pairwise

from rules.features.paste.lines import Line
from rules.features.paste.phrases import has_words, is_sentence, masked, tidied
from rules.features.paste.ratings import Scan, scan
from rules.vocabulary import Found, Label, Rating, Section, Text, Vocabulary, key, spelled

_AFTER_LABEL = re.compile(r"\"?(?: ?\([^()]{0,40}\))?(?:\W{0,9}$| ?[:=\t][ \t:]*| [-–—] |[,;](?! ))")
_SHEET_TITLE = r"(?:[\w ]{0,30} )?(?:character|record|ship|crew) sheet|(?:the )?end"


def _introduces(rating: Rating) -> bool:
    """Is what follows it on its line a list of its own, rather than the next trait?"""
    dashed = re.match(r" ?[-–—]", rating.note) and "," in rating.line.text.partition(rating.written)[2]
    return bool(re.search(r"[\w:]", rating.note) or dashed)


class Walk:
    def __init__(self, words: Vocabulary) -> None:
        self.words = words
        self.found = Found()
        self.noise = re.compile(f"(?:{_SHEET_TITLE}|{words.noise})\\W*", re.I)
        self.open: Label | None = None
        self.fresh = False  # no blank line has followed the open section's items
        self.last: Rating | None = None  # of the line before, which an indented line may add to
        self.nested_in: int | None = None  # the depth of the trait that opened the section
        self.depth = 0  # of the open section's heading
        self.rated: set[str] = set()

    def read(self, lines: list[Line]) -> Found:
        for line in lines:
            if self.nested_in is not None and line.depth <= self.nested_in:
                self.open = self.nested_in = None
            if line.after_blank and isinstance(self.open, Section) and self.found.section(self.open.key):
                self.fresh = False
            for piece in self._pieces(line):
                self._place(piece)
        return self.found

    def _label(self, text: str, at: int = 0) -> tuple[Label, int] | None:
        """The label that starts here, and where what it announces starts."""
        name = self.words.label_names.match(text, at + text.startswith('"', at))
        after = name and _AFTER_LABEL.match(text, name.end())
        if name and not after and re.compile(r" \d{1,4}$").match(text, name.end()):
            label = self.words.label(name[0])
            return (label, name.end()) if label and label.key == "aside" else None
        if not name or not after:
            return None
        kept = isinstance(self.open, Section) and key(name[0]) in map(key, spelled(self.open.keeps))
        if kept and has_words(text[after.end() :]) and (self.fresh or len(text) < 80):
            return None
        label = self.words.label(name[0])
        return (label, after.end()) if label else None

    def _pieces(self, line: Line) -> list[Line]:
        """`Name: Pip   Kind: Elf` is two lines."""
        text, first = line.text, self._label(line.text)
        if first and isinstance(first[0], Text) and first[0].long and "\t" not in text:
            return [line]
        if first and text[first[1] :][:1].isdigit() and self.words.trait_names.match(text):
            first = None  # `Hobby: 1` is a rating
        cuts = [0]
        for name in self.words.label_names.finditer(masked(text)):
            before, after = text[max(0, name.start() - 3) : name.start()], text[name.end() : name.end() + 2]
            in_a_cell = before.endswith("\t") and after.startswith("\t") and first
            parted = first or re.search(r"[\t\d] ?$|\d[,;.] $", before)
            labelled = in_a_cell or (parted and after.lstrip()[:1] in (":", "="))
            label = (
                labelled and name.start() >= (first[1] if first else 1) and self._label(text, name.start())
            )
            if label and (first or not self._is_among_ratings(label[0], line.saying(text[label[1] :][:200]))):
                cuts.append(name.start())
        if not cuts[1:]:
            return [line]
        return [line.part(text[a:b].strip(" \t,;/")) for a, b in pairwise([*cuts, len(text)])]

    def _is_among_ratings(self, label: Label, rest: Line) -> bool:
        """`Fight d8, Specialty: knives, Fly d10` is still a line of ratings."""
        ratings = scan(rest, self.words).ratings
        return isinstance(label, Section) and any(not label.claims(rating) for rating in ratings)

    def _place(self, line: Line) -> None:
        if not re.search(r"\w", line.text) or self.noise.fullmatch(line.text[:200]):
            return
        found, label = scan(line, self.words), self._label(line.text)
        if label and (has_words(found.lead) or not found.ratings) and self._announce(line, *label):
            self.last = None
        elif not self._rate(line, found):
            self._add(line)

    def _announce(self, line: Line, label: Label, at: int) -> bool:
        rest = replace(line.saying(line.text[at:]), inline=True)
        if label.key == "ratings" and rest.text and not scan(rest, self.words).ratings:
            return False
        self.open, self.nested_in, self.fresh = label, None, not rest.text
        self.depth = line.depth
        if isinstance(label, Text):
            self._text(label, rest)
        elif isinstance(label, Section):
            if re.search(r"\w", rest.text):
                self._item(label, rest)
        elif label.key == "ratings":
            if rest.text and not self._rate(rest, scan(rest, self.words)):
                self.found.skip(line)
        else:
            self.found.skip(line)
        return True

    def _text(self, label: Text, line: Line) -> None:
        found = scan(line, self.words)
        block = len(found.ratings) > (2 if label.long or label.key == "concept" else 1)
        text, held = tidied(found.lead if block else line.text), self.found.texts.get(label.key)
        if label.long and text and not block:
            text = line.text.replace("\t", ", ")
        if held and text and label.long:
            gap = "\n\n" if line.after_blank else "\n"
            self.found.texts[label.key] = held.saying(held.text + gap + text)
        elif held and text:
            self.found.skip(line)
        elif text:
            self.found.texts[label.key] = line.saying(text)
        if not label.long and line.text:
            self.open = None
        if block:
            self._keep([replace(rating, weak=True) for rating in found.ratings])

    def _item(self, section: Section, line: Line) -> None:
        self.found.items.setdefault(section.key, []).append(line)

    def _is_an_unknown_heading(self, line: Line) -> bool:
        text = line.text
        if not line.after_blank or line.depth > self.depth or not re.fullmatch(r"[^\d:.!?\t]{1,30}:?", text):
            return False
        if isinstance(self.open, Section):
            rated = any(re.search(r"\d", item.text) for item in self.found.section(self.open.key)[:1])
            return rated and (line.stands_out or text.isupper() or text.endswith(":"))
        return isinstance(self.open, Text) and self.open.key in self.found.texts and line.stands_out

    def _add(self, line: Line) -> None:
        last = self.last
        if self._is_an_unknown_heading(line):
            self.open = None
        if isinstance(self.open, Text):
            self._text(self.open, line)
        elif isinstance(self.open, Section):
            self._item(self.open, line)
        elif last and line.depth > last.line.depth and not line.after_blank:
            last.note += f"\t{line.text}"
        else:
            self.found.loose.append(line)
            self.last = None

    def _rate(self, line: Line, found: Scan) -> bool:
        """Keep the line's ratings, if they are the sheet's own."""
        ratings, led = found.ratings, has_words(found.lead)
        if not ratings:
            return False
        for rating in ratings:
            rating.again = rating.trait.name in self.rated
        beside = found.lead.endswith("\t") and not has_words(ratings[0].note.partition("\t")[0][:2])
        if isinstance(self.open, Section):
            if self._belongs_to(self.open, found, beside):
                return False
        elif isinstance(self.open, Text) and self.open.long:
            if led or (is_sentence(line.text) and ratings[0].weak):
                return False
        elif led and not (beside or ratings[1:] or self.words.label(found.lead)):
            return False
        section = self.open if led and isinstance(self.open, Section) else None
        if led:
            self._place_lead(line.part(found.lead.strip(" \t,;:-–—")), ratings, beside)
        self._keep(ratings)
        self.open = section or self.open
        return True

    def _place_lead(self, lead: Line, ratings: list[Rating], beside: bool) -> None:
        if not (beside or self.words.label(lead.text)):
            for rating in ratings:
                rating.weak = True
        if label := self.words.label(lead.text):
            self._announce(lead, label, len(lead.text))
        elif labelled := self._label(lead.text):
            self._announce(lead, *labelled)
        else:
            self._add(lead)

    def _belongs_to(self, section: Section, found: Scan, beside: bool) -> bool:
        first = found.ratings[0]
        if has_words(found.lead):
            return not beside or first.again or section.claims(first)
        if (self.fresh or first.line.depth > self.depth) and section.claims(first):
            return True
        runs_into_a_name = re.match(r" [^\W\d]", first.note) and first.written[:1].lower() in "d1"
        return bool(runs_into_a_name and first.trait.numbers is None and not found.ratings[1:])

    def _keep(self, ratings: list[Rating]) -> None:
        self.open = self.nested_in = None
        owner: Rating | None = None
        for rating in ratings:
            rating.again = rating.trait.name in self.rated
            section = self._section_of(owner)
            if owner and section and section.claims(rating) and _introduces(owner):
                owner.note += rating.written + rating.note
                continue
            owner = rating
            self.found.ratings.append(rating)
            self.rated.add(rating.trait.name)
        self.last = owner
        if owner and (section := self._section_of(owner)):
            self.open, self.nested_in, self.fresh = section, owner.line.depth, True

    def _section_of(self, rating: Rating | None) -> Section | None:
        label = self.words.label(rating.trait.opens) if rating and rating.trait.opens else None
        return label if isinstance(label, Section) else None
