"""Finding the traits and their ratings in one line, and telling them from a sentence."""

import re
from dataclasses import dataclass

from rules.features.paste.lines import Line
from rules.features.paste.phrases import MASK, has_words, is_sentence, masked
from rules.vocabulary import Rating, Trait, Vocabulary, key, spelled

NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ONE = r"(?:\d{0,2}d[ -]?\d{1,9}|(?:(?<=[ \t:])[-−])?\d{1,9}(?:\.\d{1,3})?)(?!\d|st\b|nd\b|rd\b|th\b|%)"
RATING = rf"{_ONE}(?:(?:/| ?(?:->|→| or )| / (?=\d+(?! ?\w))) ?{_ONE})?"
_DRAWN = rf"[●■◼⬤★○□◻☐☆][●■◼⬤★○□◻☐☆ ]{{0,99}}|(?-i:O(?: ?O){{2,99}})\b|(?:{'|'.join(NUMBERS)})\b(?! ?\w)"
FILLERS = spelled("is, of, at, a, die, dice, rating, rank, score, skill, level, number, pips, points, track")
_FILLER = rf"(?:{'|'.join(FILLERS)})\b"
_GAP = rf"(?:[^\w(){MASK}]|{_FILLER}){{0,12}}?"
_AFTER = re.compile(
    rf"(?P<title>(?:[ :\t-]{{0,3}}\({MASK}{{1,200}}\))?){_GAP}(?P<rating>{RATING}|{_DRAWN})", re.I
)
# A cell of words, or the name of a Hobby, may come between a trait and its rating.
_AFTER_CELL = re.compile(rf"\t(?P<title>[^\t\d]{{1,200}})\t(?P<rating>{RATING})(?=\t|$)", re.I)
_AFTER_NAME = re.compile(
    rf"(?P<title>\W{{1,3}}(?:[^\W\d][\w'’-]{{0,30}}\b[ :,=\t-]{{1,3}}){{1,4}}?)(?P<rating>{RATING})"
    r"(?! (?-i:[a-z]))",
    re.I,
)
_BEFORE = re.compile(rf"(?<![\w+.])(?P<rating>{RATING})(?:[^\w(){MASK}]|in\b){{0,4}}$", re.I)
_BREAK = re.compile(r"(?:[^\w\s'’\"]|\t|\band|\bplus)[ \"]{0,3}$", re.I)


@dataclass
class Hit:
    trait: Trait
    name: str  # as it was written
    rating: str
    start: int
    end: int
    title: str = ""
    backward: bool = False
    runs_on: bool = False  # a word in lower case follows, as it would in a sentence

    @property
    def is_die(self) -> bool:
        return bool(re.search(r"[dD]", self.rating))

    @property
    def by_its_own_name(self) -> bool:
        return key(self.name) == key(self.trait.name)


@dataclass
class Scan:
    lead: str  # whatever came before the first rating
    ratings: list[Rating]


def scan(line: Line, words: Vocabulary) -> Scan:
    text = line.text
    mask = masked(text)
    hits: list[Hit] = []
    for name in words.trait_names.finditer(mask):
        if hits and name.start() < hits[-1].end:
            continue
        hit = _hit(text, mask, name, hits[-1] if hits else None, words)
        if hit:
            hit.runs_on = _runs_on(text, hit.end, words)
            hits += [] if _is_prose(text, hit, hits) else [hit]
    ends = [hit.start for hit in hits[1:]] + [len(text)]
    ratings = [
        Rating(
            hit.trait,
            text[hit.start : hit.end].replace("\t", " "),
            value_of(hit.rating, hit.trait),
            line,
            hit.title,
            re.sub(r"\b(?:and|plus) $", "", text[hit.end : end]),
            weak=hit.runs_on and not hit.name.isupper(),
        )
        for hit, end in zip(hits, ends, strict=False)
    ]
    return Scan(text[: hits[0].start] if hits else text, ratings)


def _hit(text: str, mask: str, name: re.Match[str], last: Hit | None, words: Vocabulary) -> Hit | None:
    trait = words.trait(name[0])
    assert trait
    end = _past_second_name(text, name.end(), trait, words)
    after = _AFTER.match(mask, end)
    if not after:
        after = _AFTER_CELL.match(mask, end) or (_AFTER_NAME.match(mask, end) if trait.named else None)
        between = words.trait_names.search(after["title"]) if after else None
        if after and between and (between[0].isupper() or words.trait(after["title"])):
            after = None
    before = _rating_before(mask, name.start(), last)
    if before and after:
        # A bare number before the name may only number the line.
        own = after.end() == len(mask) or (trait.numbers is None and "d" in after["rating"].lower())
        numbered = own and "d" not in before["rating"].lower()
        leads = last.backward if last else not numbered and not has_words(mask[: before.start()])
        before = before if leads else None
    if before:
        return Hit(trait, name[0], before["rating"], before.start(), end, backward=True)
    if after:
        return Hit(
            trait, name[0], after["rating"], name.start(), after.end(), text[slice(*after.span("title"))]
        )
    return None


def _past_second_name(text: str, at: int, trait: Trait, words: Vocabulary) -> int:
    """`Physical (PHY)` and `PHY / Physical` each name one trait."""
    if bracketed := re.compile(r" ?\(([\w ]{2,20})\)").match(text, at):
        return bracketed.end() if words.trait(bracketed[1]) is trait else at
    gap = re.compile(r"[ \t/:–—-]{1,3}").match(text, at)
    second = gap and words.trait_names.match(text, gap.end())
    return second.end() if second and words.trait(second[0]) is trait else at


def _rating_before(mask: str, at: int, last: Hit | None) -> re.Match[str] | None:
    start = last.end if last else 0
    before = _BEFORE.search(mask, max(start, at - 24), at)
    if not before:
        return None
    lead = mask[max(start, before.start() - 12) : before.start()]
    if not re.search(r"\w", lead):
        return before
    if last and last.backward and "d" in before["rating"].lower():
        return before
    return before if _BREAK.search(lead) and (last or not lead.endswith("\t")) else None


def _runs_on(text: str, at: int, words: Vocabulary) -> bool:
    word = re.compile(r" ([^\W\d]{1,20})").match(text, at)
    if not word or not word[1].islower() or word[1] in ("and", "plus"):
        return False
    return not (words.trait_names.match(text, at + 1) or re.compile(r" d\d").match(text, at))


def _is_prose(text: str, hit: Hit, hits: list[Hit]) -> bool:
    if hit.is_die:
        return False
    if hit.trait.numbers is None:
        return hit.runs_on
    lead = text[max(hits[-1].end if hits else 0, hit.start - 12) : hit.start]
    glued = has_words(lead) and not _BREAK.search(lead)
    if hit.name.isupper():
        return False
    if hit.backward:
        stray = hit.name.islower() and bool(hits) and not hits[-1].backward
        return stray or (hit.runs_on and not hit.by_its_own_name)
    if not hits and glued and hit.name.islower():
        return hit.runs_on and not hit.by_its_own_name
    if not hits:
        return hit.runs_on and text.endswith(".") and is_sentence(text) and not hit.by_its_own_name
    if hit.name.islower() and (glued or hit.runs_on):
        return not (hits[0].name.islower() and hit.by_its_own_name)
    return False


def value_of(written: str, trait: Trait) -> int | None:
    """None if the trait cannot be rated so."""
    written = written.lower().replace(" ", "")
    value = None
    if trait.numbers is None:
        die = re.fullmatch(r"(?:1?d-?|-)?(\d+)", written)
        value = int(die[1]) if die else None
    elif written in NUMBERS:
        value = NUMBERS.index(written)
    elif number := re.fullmatch(r"(?:\d+/)?(\d+)" if trait.pips else r"(\d+)(?:d6|\.0+)?", written):
        value = int(number[1])
    elif not re.search(r"\d", written):
        value = len(written) if trait.pips else len(re.findall("[●■◼⬤★]", written))
    return value if value in trait.allowed else None
