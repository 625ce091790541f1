"""The phrases of a pasted Distinction or Signature Asset: its name and die, highlights and triggers."""

import re

from rules.features.paste.phrases import Entry, entry, has_words, is_sentence, tidied
from rules.games.firefly.parts import CREW_CATEGORIES, SHIP_CATEGORIES
from rules.games.firefly.traits import SKILLS
from rules.model import Json
from rules.vocabulary import any_of, key, spelled

ALSO = {
    "Physical": "phys, phy",
    "Mental": "ment, men",
    "Social": "soc",
    "Engines": "engine, eng",
    "Systems": "system, sys",
    "Labor": "labour",
    "Know": "knowledge",
    "Fight": "fighting",
    "Shoot": "shooting",
    "Survive": "survival",
    "Perform": "performance",
}
_SKILLS = {key(word): skill for skill in SKILLS for word in spelled(f"{skill},{ALSO.get(skill, '')}")}
CATEGORIES = {name.lower(): name for name in CREW_CATEGORIES + SHIP_CATEGORIES}
CATEGORIES |= {"customisation": "Customization"}
CATEGORY = re.compile(rf"({any_of(CATEGORIES)})(?i: distinction)?")
SKILL = re.compile(any_of([*SKILLS, "labour"]))
TAGS = re.compile(rf"{CATEGORY.pattern}|(?i:highlight(?:ed skills?|s|ed)?|skills|and)\b|{SKILL.pattern}")
HIGHLIGHTS = re.compile(r"\(?(?:highlight(?:ed skills?|s|ed)?|skills)\b", re.I)
TRIGGER_WORDS = re.compile(r"\b(?:plot points?|pp|spend|step (?:up|back)|reroll|complication)\b", re.I)
_CONDITION = re.compile(r"\W*(?:When(?:ever)?|If|Once per) .*, ")
LETTER_TICK = re.compile(r"([XxO0])(?:[.:)]| [-–])?[ \t](?=[A-Z])")
_SAYS_UNLOCKED = re.compile(r" ?\((un)?locked\)|^(un)?locked[:\t]| ?(\([xX✓✔]\)|[✓✔☑✅])(?=:|\W*$)", re.I)

# The trigger that every Distinction has is worded in many ways, but with few words.
_STOCK_STARTS = "gain|take|earn|get|receive|roll|throw|use|step|if|when|whenever|hinder|you|d4|1"
_STOCK_WORDS = (
    f"{_STOCK_STARTS}|rolling|using|gaining|back|down|it|this|distinction|an?|one|the|to|for|your|as|at|in|place"
    "|of|instead|rather|than|d8|1?pp|plot|point|and|by|can|may|choose"
)
_STOCK_RUN = re.compile(
    rf"(?<![\w'’])(?:{_STOCK_STARTS})\b(?:[ ,:=+–—-]{{1,4}}(?:{_STOCK_WORDS})\b){{2,30}}\.?", re.I
)
_NEXT_PART = re.compile(
    r"(?<=[.!?]) (?=[A-Z][\w'’!?-]{0,20}(?: [\w'’!?-]{1,20}){0,4}: )"
    r"|(?<=[^\s(])[ \t](?=\(?(?i:highlight(?:ed skills?|s|ed)):)"
)


def skill_named(words: str) -> str:
    return _SKILLS.get(key(words), "")


def without_stock_trigger(text: str) -> tuple[str, str]:
    """The rest of the text, and the words that say "roll a d4 instead of the d8, to gain a Plot Point"."""
    at = 0
    while run := _STOCK_RUN.search(text, at):
        words, at = run[0].lower(), run.end()
        # In `Born to Roll d8: gain …`, the name and die come first.
        if own_die := re.match(r"(?:(?!d4|pp|point).)*?(?<! the)(?<! a)(?<! of)(?<! your) d8\b", words):
            at = run.start() + own_die.end()
            continue
        pays = re.search(r"pp\b|plot point", words) and re.search(r"instead|d8|for|gain|earn|get|take", words)
        other = text[: run.start()].lower().endswith("spend ") or re.match(r"(?i) (?:compl|asset)", text[at:])
        if "d4" in words and pays and not other:
            return f"{text[: run.start()]} {text[at:]}".replace("( )", "").strip(), run[0]
    return text, ""


def parts(text: str) -> list[str]:
    """A line that runs on into triggers, or into its highlights."""
    return _NEXT_PART.split(text) if TRIGGER_WORDS.search(text) or "ighlight" in text else [text]


def is_only_tags(text: str) -> bool:
    return not has_words(TAGS.sub("", text))


def without_full_stop(name: str) -> str:
    return name[:-1] if name.endswith(".") and "." not in name[:-1] else name


def headline(text: str, distinction: bool) -> Entry:
    """`Name d8: motto`. A Distinction's die may be a bare 8, and its name may end in a full stop."""
    # `Gambler "Never tell me the odds" d8` has a motto, and `Wren "Sparks" Halloway` has none.
    text = re.sub(r'^([^:("“]{2,60}?),? (["“]\w+\W[^"”]{4,200}["”])( d8|$)', r"\1\3: \2", text, flags=re.I)
    first = entry(text)
    if first.die is None and distinction:
        first = entry(re.sub(r"^([^\d:]{1,60}[ \t])8(?=$|[:\t]| [-–—(A-Z\"“])|^8(?= [A-Z])", r"\1d8", text))
    if first.die or len(first.name.split()) < 4:
        first.name = without_full_stop(first.name)
    return first


def sounds_like_a_trigger(text: str) -> bool:
    return bool(TRIGGER_WORDS.search(text) or _CONDITION.match(text))


def named_trigger(text: str) -> tuple[str, str]:
    """Its name, which may be empty, and the rest."""
    name, colon, when = text.partition(":")
    if colon and not is_sentence(name.rstrip("?!")):
        return name, when
    cut = re.match(r"(.{1,50}?)(?: [-–—] |\t|\. (?=[A-Z])|(?<=[!?]) (?=[A-Z]))(.+)", text)
    if cut and len(cut[1].split()) < 6 and sounds_like_a_trigger(cut[2]) and not TRIGGER_WORDS.search(cut[1]):
        return cut[1], cut[2]
    return "", text


def read_trigger(text: str, unlocked: bool, letters_tick: bool = True) -> Json:
    """With `letters_tick`, an X before it says that it is unlocked, and an O that it is not."""
    if letters_tick and (letter := LETTER_TICK.match(text)):
        text, unlocked = text[letter.end() :], letter[1] in "Xx"
    if said := _SAYS_UNLOCKED.search(text):
        text, unlocked = text.replace(said[0], "", 1), any(said.groups())
    name, when = named_trigger(text)
    return {"name": tidied(name), "when": tidied(when), "unlocked": unlocked}
