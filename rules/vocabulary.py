"""What a game tells the reader of pasted sheets, and what the reader hands back to the game."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from rules.dice import STEPS
from rules.model import Json
from rules.sheet import Sheet

Quote = Callable[[str], str]

# Labels that any game's sheet may have. What follows them is listed as unread.
ASIDES = "player, player name, played by, campaign, age, gender, height, weight, signature, edit, ps, ooc"
ASIDES += ", birthplace, homeworld, pronouns"
SHEET_TITLE = "(?:character|record|ship|crew) sheet"
NAME = "name, character name, character, char name, full name"
PLAIN_HEADINGS = "attributes, attribute, stats, stat, statistics, traits, trait, ratings, abilities"


@dataclass(frozen=True)
class Line:
    """One line of a pasted text, with its markup and bullets taken off."""

    text: str
    source: str  # as it was written
    number: int = 0
    depth: int = 0  # its indent and bullets
    cells: list[str] = field(default_factory=list)  # the empty ones too
    stands_out: bool = False  # a heading, or all in bold
    after_blank: bool = False
    ticked: bool = False
    inline: bool = False  # it followed its heading on the same line
    quoted: bool = False  # in a forum's quotation
    page_title: bool = False  # of a wiki's page

    def saying(self, text: str) -> "Line":
        return replace(self, text=text, cells=[])

    def part(self, text: str) -> "Line":
        return replace(self, text=text, source=text.replace("\t", " "), cells=[])


def spelled(words: str) -> list[str]:
    return [word.strip() for word in words.split(",") if word.strip()]


def key(words: str) -> str:
    return re.sub(r"[\W_]", "", words.lower())


def any_of(spellings: Iterable[str]) -> str:
    """A pattern for whole words in any case, where a space may also be a hyphen or be missing."""
    longest_first = sorted(spellings, key=len, reverse=True)
    words = "|".join(r"[ '’-]?".join(map(re.escape, s.split())) for s in longest_first)
    return rf"(?<![^\W\d])(?<!\w['’])(?ai:{words})(?:(?![^\W\d])(?!['’]\w)|(?=[dD]\d))"


@dataclass(frozen=True)
class Trait:
    name: str
    also: str = ""  # its other names, with commas between
    numbers: range | None = None  # None: it is rated with a die
    named: bool = False  # taken any number of times, each under a name of its own
    pips: bool = False  # may be written "8/12", or as boxes to tick
    opens: str = ""  # the section that whatever is listed under it belongs to

    @property
    def allowed(self) -> Collection[int]:
        return STEPS if self.numbers is None else self.numbers

    def shown(self, value: int) -> str:
        return f"d{value}" if self.numbers is None else str(value)


@dataclass
class Rating:
    trait: Trait
    written: str
    value: int | None  # None: it is impossible
    line: Line
    title: str = ""  # the words between the name and the rating
    note: str = ""  # the words after them
    weak: bool = False  # found in what may be a sentence
    again: bool = False  # the trait already has a rating


@dataclass(frozen=True)
class Label:
    """What a heading, or the words before a colon, may announce."""

    key: str
    words: str


@dataclass(frozen=True)
class Text(Label):
    long: bool = False  # runs on over the lines that follow


@dataclass(frozen=True)
class Section(Label):
    """A list whose lines the game reads for itself."""

    keeps: str = ""  # labels that mean something else inside it
    claims: Callable[[Rating], bool] = lambda rating: False  # is it an item's, and not the sheet's own?


@dataclass
class Found:
    """All that the reader could make out, for a game to build a sheet from."""

    ratings: list[Rating] = field(default_factory=list)
    impossible: list[Rating] = field(default_factory=list)  # named in `problems`, and not in `ratings`
    texts: dict[str, Line] = field(default_factory=dict)
    items: dict[str, list[Line]] = field(default_factory=dict)
    loose: list[Line] = field(default_factory=list)  # unread, unless the game takes them
    unread: list[Line] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    guessed_name: str = ""  # the remark that says so

    def text(self, key: str) -> str:
        return self.texts[key].text if key in self.texts else ""

    def section(self, key: str) -> list[Line]:
        return self.items.get(key, [])

    def values(self, names: Collection[str]) -> dict[str, int]:
        return {r.trait.name: r.value for r in self.ratings if r.trait.name in names and r.value is not None}

    def take(self, wanted: Callable[[Line], Any]) -> list[Line]:
        """Claim loose lines."""
        taken = [line for line in self.loose if wanted(line)]
        gone = set(map(id, taken))
        self.loose = [line for line in self.loose if id(line) not in gone]
        return taken

    def skip(self, line: Line, part: str = "") -> None:
        """Say that a line, or this part of it, was not read."""
        self.unread.append(line.part(part) if part else line)


@dataclass(frozen=True)
class Place:
    """Where a person may put an unread line, with a button in the preview."""

    key: str
    label: str
    field: str  # only a kind of sheet that has this field offers it
    # Adds the line to a sheet's JSON, under the owner that was picked. It may add remarks.
    put: Callable[[Json, Line, str, Found], None]
    owners: Callable[[Json], list[str]] | None = None  # the names of what the line could belong to


@dataclass(frozen=True)
class Vocabulary:
    kinds: tuple[type[Sheet], ...]
    traits: tuple[Trait, ...]
    labels: tuple[Label, ...]
    headings: str  # those over ratings
    # Given what was found and the kind that was asked for, if any: a kind of sheet and its JSON.
    build: Callable[[Found, type[Sheet] | None], tuple[type[Sheet], Json]]
    # A sheet as lines that `build` reads back. All that a user typed must pass through the `Quote`.
    write: Callable[[Any, Quote], Iterable[str]]
    noise: str = "(?!)"  # a pattern for whole lines that say nothing new
    # A pattern for words that `build` takes in without storing them. Other words that it drops are reported.
    understood: str = "(?!)"
    places: tuple[Place, ...] = ()

    @cached_property
    def _traits(self) -> dict[str, Trait]:
        return {word: trait for trait in self.traits for word in spelled(f"{trait.name},{trait.also}")}

    @cached_property
    def _labels(self) -> dict[str, Label]:
        shared = (Label("aside", ASIDES), Label("ratings", f"{PLAIN_HEADINGS},{self.headings}"))
        return {word: label for label in (*shared, *self.labels) for word in spelled(label.words)}

    @cached_property
    def trait_names(self) -> re.Pattern[str]:
        return re.compile(any_of(self._traits))

    @cached_property
    def label_names(self) -> re.Pattern[str]:
        return re.compile(any_of(self._labels))

    @cached_property
    def _keyed(self) -> tuple[dict[str, Trait], dict[str, Label]]:
        return {key(w): t for w, t in self._traits.items()}, {key(w): x for w, x in self._labels.items()}

    @cached_property
    def _noise(self) -> re.Pattern[str]:
        titled = f"(?:(?:{self.noise}|my) )?{SHEET_TITLE}"
        return re.compile(f"(?:{titled}|{self.noise}|(?:the )?end)\\W*", re.I)

    @cached_property
    def _known_words(self) -> re.Pattern[str]:
        understood = rf"(?i:(?<![^\W\d])(?:{self.understood})(?![^\W\d]))"
        return re.compile(f"{any_of([*self._labels, *self._traits])}|{understood}")

    def is_noise(self, line: str) -> bool:
        return len(line) <= 200 and bool(self._noise.fullmatch(line))

    def understands(self, word: str) -> bool:
        return bool(re.fullmatch(self.understood, word, re.I))

    def without_known_words(self, text: str) -> str:
        return self._known_words.sub(" ", text)

    def trait(self, words: str) -> Trait | None:
        return self._keyed[0].get(key(words))

    def label(self, words: str) -> Label | None:
        return self._keyed[1].get(key(words))
