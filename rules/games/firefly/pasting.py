"""Crew and ships as plain text: the words for reading one, and writing one out."""

import re
from collections.abc import Iterator

from rules.dice import stepped
from rules.features.paste.lines import Line
from rules.features.paste.phrases import DIE, entries, entry, has_words, is_sentence, peel, split, tidied
from rules.features.paste.titles import name_defaults, title
from rules.features.paste.writing import described, labelled, paragraphs, section, with_ids
from rules.games.firefly.building import DISTINCTIONS
from rules.games.firefly.parts import CREW_CATEGORIES, SHIP_CATEGORIES, Trigger
from rules.games.firefly.sheets import Crew, Distinguished, Major, Person, Ship
from rules.games.firefly.traits import ATTRIBUTES, SHIP_ATTRIBUTES, SKILLS
from rules.model import Json
from rules.sheet import Sheet
from rules.vocabulary import (
    NAME,
    Found,
    Label,
    Quote,
    Rating,
    Section,
    Text,
    Trait,
    Vocabulary,
    any_of,
    key,
)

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
CATEGORIES = {name.lower(): name for name in CREW_CATEGORIES + SHIP_CATEGORIES}
CATEGORIES |= {"customisation": "Customization"}
CATEGORY = re.compile(rf"({any_of(CATEGORIES)})(?i: distinction)?")
SKILL = re.compile(any_of([*SKILLS, "labour"]))
TAGS = re.compile(rf"{CATEGORY.pattern}|(?i:highlight(?:ed skills|s|ed)?|skills|and)\b|{SKILL.pattern}")
HIGHLIGHTS = re.compile(r"highlight(?:ed skills?|s|ed)?\b|skills\b", re.I)
STOCK_TRIGGER = re.compile(
    r"(?=.*\bd4\b)(?=.*(?:plot point|\bpp\b))(?=.*(?:instead|\bd8\b|for a plot))", re.I
)
TRIGGER_WORDS = re.compile(r"\b(?:plot points?|pp|spend|step (?:up|back)|reroll|complication)\b", re.I)
SPECIALTY_LABEL = r"(?i)\bspec(?:iali?t(?:y|ies)|s)?\b\.?"


def _skill(words: str) -> str:
    trait = VOCABULARY.trait(words)
    return trait.name if trait and trait.name in SKILLS else ""


def _specialties(skill: str, text: str, line: Line, found: Found) -> Iterator[Json]:
    for part in split(re.sub(SPECIALTY_LABEL, "", re.sub(r"[()]", "\t", text)), r"[,;\t/]"):
        die, name = re.search(DIE, part), tidied(re.sub(rf"{DIE}|^\W*\+ ?\d*|\+\d+\W*$", "", part))
        if not has_words(name) or re.fullmatch(
            r"(?i)highlight\w*(?: x?\d)?|x\d?|h|yes|no|none|\d+ ?(?:pts?|points?)", name
        ):
            continue
        if skill not in SKILLS or (die and die[1] != "6") or is_sentence(name) or _skill(name):
            found.skip(line, tidied(part))
        else:
            yield {"skill": skill, "name": name}


def _listed_specialties(found: Found) -> Iterator[Json]:
    """`Fix: engines, locks`, `Fix (engines)` or `Engines (Fix)`; or those of the skill on the line above."""
    for line in found.section("specialties"):
        above = [r for r in found.ratings if line.number - r.line.number in (0, 1) and line.inline]
        pieces = split(line.text)
        if "\t" in line.text or not all(SKILL.search(piece) for piece in pieces):
            pieces = split(line.text, ";")
        for text in pieces:
            named = SKILL.match(text) or [None, *SKILL.finditer(text)][-1]
            if named:
                yield from _specialties(_skill(named[0]), text.replace(named[0], "", 1), line, found)
            else:
                yield from _specialties(above[-1].trait.name if above else "", text, line, found)


class Holders:
    """Distinctions or Signature Assets, each with the lines that follow it."""

    def __init__(self, found: Found, distinctions: bool) -> None:
        self.found, self.distinctions = found, distinctions
        self.items: list[Json] = []
        self.depth = 0
        self.rated = False

    def read(self, lines: list[Line]) -> list[Json]:
        self.rated = any(self._has_die(line) for line in lines)
        for line in lines:
            if self._starts_one(line):
                self.depth = 99 if line.inline else line.depth
                for text in entries(line.text, line.inline):
                    self._start(text, line)
            elif not (self.items and self._add(self.items[-1], line)):
                self.found.skip(line)
        return [item | {"triggers": with_ids(item["triggers"], "t")} for item in self.items]

    def _has_die(self, line: Line) -> bool:
        first = entry(line.text)
        wordy = TRIGGER_WORDS.search(line.text[: line.text.lower().find(f"d{first.die}")])
        return first.die is not None and not wordy and not STOCK_TRIGGER.match(line.text[:300])

    def _starts_one(self, line: Line) -> bool:
        first = entry(line.text)
        if HIGHLIGHTS.match(line.text) or re.match(r"(?i)triggers?\b|description:", line.text):
            return False
        if self.items and (line.depth > self.depth or not has_words(TAGS.sub("", line.text))):
            return False
        if self._has_die(line) or CATEGORY.fullmatch(first.name):
            return not is_sentence(first.name)
        wordy = (
            is_sentence(first.name) or first.name.endswith((".", "!", "?")) or TRIGGER_WORDS.search(line.text)
        )
        plain = not self.distinctions and ":" not in line.text
        return not wordy and (line.inline or not self.rated or not self.items or plain)

    def _start(self, text: str, line: Line) -> None:
        item: Json = {"triggers": []}
        label = re.match(rf"{CATEGORY.pattern}(?::|\t| [-–—]) ?(?=\S)", text) if self.distinctions else None
        if label:
            item["category"], text = CATEGORIES[key(label[1])], text[label.end() :]
        first = entry(text)
        item["name"] = first.name
        if self.distinctions:
            item["highlights"] = []
            item["description"] = self._tags(item, first.rest)
            if first.die not in (None, 8):
                self.found.problems.append(f"{first.name} is given as d{first.die}. A Distinction is a d8.")
        else:
            item |= {"die": first.die or 6, "description": tidied(first.rest)}
            if first.die is None:
                self.found.remarks.append(f"{first.name} has no die, so it is a d6.")
        self.items.append(item)

    def _tags(self, item: Json, text: str) -> str:
        tags, rest = peel(text, TAGS)
        for tag in tags:
            if tag[1]:
                item["category"] = CATEGORIES[key(tag[1])]
            elif skill := _skill(tag[0]):
                item["highlights"].append(skill)
        return rest

    def _add(self, item: Json, line: Line) -> bool:
        text = re.sub(r"(?i)^(?:triggers?(?: \d)?|description)\b\W*", "", line.text)
        if not text or STOCK_TRIGGER.match(text[:300]):
            return True
        if self.distinctions and (HIGHLIGHTS.match(text) or not has_words(TAGS.sub("", text))):
            return not self._tags(item, re.sub(DIE, "", text))
        name, colon, when = text.partition(":")
        named = colon and not is_sentence(name.rstrip("?!"))
        if named and not self.distinctions and not line.depth and not TRIGGER_WORDS.search(text):
            return False
        if named or TRIGGER_WORDS.search(text) or line.text.lower().startswith("trigger"):
            name, when = (name, when) if named else ("", text)
            item["triggers"].append({"name": tidied(name), "when": tidied(when), "unlocked": line.ticked})
        elif line.after_blank and line.depth <= self.depth:
            return False
        else:
            item["description"] = f"{item['description']} {tidied(text)}".strip()
        return True


def _bare_names(line: Line) -> list[str]:
    """The names on a line such as `Gambler d8` or `Gambler d8, Drifter d8`, if that is all it holds."""
    named = [entry(text) for text in entries(line.text, False)]
    bare = all(one.die == 8 and one.name and not has_words(one.rest) for one in named)
    return [one.name for one in named] if bare and not SKILL.match(line.text) else []


def _bare_distinctions(found: Found, room: int) -> Iterator[Line]:
    """One among the Skills, or alone at the end of their list, is more likely a misnamed Skill."""
    rated = found.ratings + found.impossible
    skills = [rating.line.number for rating in rated if rating.trait.name in SKILLS] or [-2]
    bare = [(line, names) for line in found.loose if (names := _bare_names(line))]
    lone = sum(len(names) for _, names in bare) == 1
    first, last = min(skills), max(skills)
    for line, names in bare if found.ratings else ():
        if len(names) <= room and not first <= line.number <= last + (lone and not line.after_blank):
            room -= len(names)
            found.loose.remove(line)
            found.remarks += [f"{name} d8 is under no heading, so it is a Distinction." for name in names]
            yield line


def _distinctions(found: Found, ship: bool) -> list[Json]:
    """Those under their heading, and any others that show what they are."""
    highlighted = {line.number - 1 for line in found.loose if HIGHLIGHTS.match(line.text)}
    headed = {line.number + 1 for line in found.loose if line.number in highlighted and entry(line.text).die}

    def shows_it(line: Line) -> bool:
        marked = CATEGORY.search(line.text) or line.number in highlighted
        return line.number in headed or bool(marked and entry(line.text).die == 8)

    lines = found.take(shows_it)
    for label in CATEGORIES:
        held = found.texts.get(label)
        if held and (
            re.search(r"(?i)\bd8\b", held.text[:70]) or (ship and label in ("class", "customization"))
        ):
            first, *more = found.texts.pop(label).text.split("\n")
            lines += [held.saying(text) for text in (f"{label}: {first}", *filter(None, more))]
    items = Holders(found, True).read(found.section("distinctions"))
    items += Holders(found, True).read(sorted(lines, key=lambda line: line.number))
    if not found.section("distinctions"):
        for line in _bare_distinctions(found, DISTINCTIONS - len(items)):
            items += Holders(found, True).read([line])
    categories = SHIP_CATEGORIES if ship else CREW_CATEGORIES
    for item in items:
        if ship and "category" not in item and re.search(r"(?i)\bclass\b", item["name"]):
            item["category"] = "Class"
    for item in items:
        taken = [other.get("category") for other in items[:9]]
        item.setdefault("category", next((c for c in categories if c not in taken), categories[-1]))
    return items


def _keep_ratings(skills: dict[str, int], distinctions: list[Json], found: Found) -> None:
    """A highlight raises its skill, so one that the written rating does not allow for has to go."""
    for skill in SKILLS:
        holders = [item for item in distinctions[:6] if skill in item["highlights"]]
        if holders and skill not in skills:
            found.remarks.append(f"{skill} is not given, so it is what its highlights make it.")
        while skill in skills and stepped(4, len(holders)) > skills[skill]:
            item = holders.pop()
            item["highlights"] = [other for other in item["highlights"] if other != skill]
            found.problems.append(
                f"{skill} d{skills[skill]} is too low for {item['name']}'s highlight, now dropped."
            )


def _notes(found: Found, concept: str) -> Json:
    parts = [found.text("notes")] + [
        f"{name.title()}: {found.text(name)}" for name in CATEGORIES if found.text(name)
    ]
    return {"concept": found.text("concept") or concept, "notes": "\n\n".join(filter(None, parts))}


def build(found: Found, kind: type[Sheet] | None) -> tuple[type[Sheet], Json]:
    ship_ratings, skills = found.values(SHIP_ATTRIBUTES), found.values(SKILLS)
    kind = kind or (Ship if len(ship_ratings) > len(found.values(ATTRIBUTES)) + len(skills) / 3 else Crew)
    attributes = SHIP_ATTRIBUTES if kind is Ship else ATTRIBUTES
    distinctions = _distinctions(found, kind is Ship)
    if "ship" in found.texts and kind is Ship and "name" not in found.texts:
        found.texts["name"] = found.texts["ship"]
    elif "ship" in found.texts:
        found.skip(found.texts["ship"])
    name, more = title(found)
    specialties: list[Json] = []
    for rating in found.ratings:
        if rating.trait.name not in attributes and (kind is Ship or rating.trait.name not in SKILLS):
            found.skip(rating.line, rating.written)
        else:
            specialties += _specialties(
                rating.trait.name, f"{rating.title}\t{rating.note}", rating.line, found
            )
    specialties += _listed_specialties(found)
    name_defaults(found, dict.fromkeys(attributes, "d8"))
    if not more and "concept" not in found.texts and "role" in found.texts:
        more = found.texts.pop("role").text
    data = _notes(found, more) | {
        "name": name,
        "attributes": found.values(attributes),
        "signature_assets": with_ids(Holders(found, False).read(found.section("assets")), "a"),
    }
    if kind is not Ship:
        _keep_ratings(skills, distinctions, found)
        data |= {"skills": skills, "specialties": with_ids(specialties, "s")}
    return kind, data | {"distinctions": with_ids(distinctions, "d")}


def _triggers(triggers: list[Trigger], quote: Quote) -> Iterator[str]:
    for trigger in triggers:
        tick = "x" if trigger.unlocked else " "
        yield f"    [{tick}] Trigger: {quote(trigger.name)}: {quote(trigger.when)}"


def _held(sheet: Distinguished, quote: Quote) -> Iterator[str]:
    lines = []
    for held in sheet.distinctions:
        lines.append(described(f"- {quote(held.name)} d8 ({held.category})", quote, held.description))
        lines += [f"    Highlighted skills: {', '.join(held.highlights)}"] * bool(held.highlights)
        lines += _triggers(held.triggers, quote)
    yield from section("Distinctions", lines)
    lines = []
    for asset in sheet.signature_assets:
        lines.append(described(f"- {quote(asset.name)} d{asset.die}", quote, asset.description))
        lines += _triggers(asset.triggers, quote)
    yield from section("Signature Assets", lines)


def write(sheet: Distinguished, quote: Quote) -> Iterator[str]:
    ratings = sheet.ratings()
    yield from labelled(quote, name=sheet.name, concept=sheet.concept)
    yield from section(
        "Attributes", (f"{name} d{die}" for name, die in ratings.items() if name not in SKILLS)
    )
    if isinstance(sheet, Person):
        named = {skill: [quote(s.name) for s in sheet.specialties if s.skill == skill] for skill in SKILLS}
        listed = {skill: f" ({', '.join(names)})" * bool(names) for skill, names in named.items()}
        yield from section("Skills", (f"{skill} d{ratings[skill]}{listed[skill]}" for skill in SKILLS))
    yield from _held(sheet, quote)
    yield from paragraphs(quote, notes=sheet.notes)


def _is_a_specialty(rating: Rating) -> bool:
    return rating.value == 6 and has_words(rating.title + rating.note)


VOCABULARY = Vocabulary(
    kinds=(Crew, Ship, Major),
    traits=tuple(Trait(name, ALSO.get(name, "")) for name in (*ATTRIBUTES, *SKILLS, *SHIP_ATTRIBUTES)),
    labels=(
        Text("name", f"{NAME}, crew member"),
        Text("concept", "concept, archetype, summary, occupation"),
        Text(
            "notes", "notes, note, description, backstory, bio, biography, appearance, gear, equipment", True
        ),
        *(Text(name, name, long=True) for name in ("background", "history", "personality")),
        Label(
            "aside", "plot points, pp, hero dice, big damn hero dice, complications, episode guide, act guide"
        ),
        Text("ship", "ship, ship name, ship s name"),
        Text("role", "role"),
        Text("class", "class, ship class"),
        Text("customization", "customization, customisation"),
        Section(
            "distinctions",
            "distinctions, distinction, ship distinctions, distinctions and triggers",
            keeps=f"description,{','.join(CATEGORIES)}",
        ),
        Section(
            "assets", "signature assets, signature asset, assets, asset, sig assets", keeps="description"
        ),
        Section("specialties", "specialties, specialty, specialities, speciality", claims=_is_a_specialty),
    ),
    headings="skills, skill, other skills, ship attributes, skills and specialties, skills & specialties",
    build=build,
    write=write,
    noise=r"firefly(?: rpg)?|(?:all |the )?(?:other|remaining|everything|rest)[a-z ]{0,24}\W+d4",
)
