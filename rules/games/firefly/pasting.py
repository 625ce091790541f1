"""Crew and ships as plain text: the words for reading one, and writing one out."""

import re
from collections.abc import Iterator

from rules.dice import stepped
from rules.features.paste.corrections import note
from rules.features.paste.lines import Line
from rules.features.paste.phrases import DIE, entry, has_words, is_sentence, split, tidied
from rules.features.paste.titles import name_defaults, title
from rules.features.paste.writing import described, labelled, paragraphs, section, with_ids
from rules.games.firefly.parts import Trigger
from rules.games.firefly.pasted_lists import fill_categories, read_assets, read_distinctions, read_item
from rules.games.firefly.pasted_phrases import ALSO, CATEGORIES, SKILL, read_trigger, skill_named
from rules.games.firefly.sheets import Crew, Distinguished, Major, Person, Ship
from rules.games.firefly.traits import ATTRIBUTES, SHIP_ATTRIBUTES, SKILLS
from rules.model import Json
from rules.sheet import Sheet
from rules.vocabulary import (
    NAME,
    Found,
    Label,
    Place,
    Quote,
    Rating,
    Section,
    Text,
    Trait,
    Vocabulary,
)

SPECIALTY_LABEL = r"(?i)\bspec(?:iali?t(?:y|ies)|s)?\b\.?"


def _specialties(skill: str, text: str, line: Line, found: Found) -> Iterator[Json]:
    for part in split(re.sub(SPECIALTY_LABEL, "", re.sub(r"[()]", "\t", text)), r"[,;\t/]"):
        die, name = re.search(DIE, part), tidied(re.sub(rf"{DIE}|^\W*\+ ?\d*|\+\d+\W*$", "", part))
        if not has_words(name) or re.fullmatch(
            r"(?i)highlight\w*(?: x?\d)?|x\d?|h|yes|no|none|\d+ ?(?:pts?|points?)", name
        ):
            continue
        if skill not in SKILLS or (die and die[1] != "6") or is_sentence(name) or skill_named(name):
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
                yield from _specialties(skill_named(named[0]), text.replace(named[0], "", 1), line, found)
            else:
                yield from _specialties(above[-1].trait.name if above else "", text, line, found)


def _loosen_ship_words_below_skills(found: Found) -> None:
    """`Engines d6`, bulleted under Fix, is a Specialty and not a ship's attribute."""
    skill: Rating | None = None
    for rating in list(found.ratings):
        is_below = skill and rating.line.depth > skill.line.depth and rating.value == 6
        if is_below and rating.trait.name in SHIP_ATTRIBUTES:
            found.ratings.remove(rating)
            found.loose = sorted([*found.loose, rating.line], key=lambda line: line.number)
        else:
            skill = rating if rating.trait.name in SKILLS else None


def _take_specialties_below(found: Found) -> None:
    """Those that are bulleted under their Skill, with blank lines between."""
    skills = {rating.line.number: rating for rating in found.ratings if rating.trait.name in SKILLS}

    def is_below_a_skill(line: Line) -> bool:
        skill, first = skills.get(line.number - 1), entry(line.text)
        if (
            not skill
            or line.depth <= skill.line.depth
            or first.die not in (None, 6)
            or is_sentence(line.text)
        ):
            return False
        skill.note += f"\t{line.text}"
        skills[line.number] = skill
        return True

    found.take(is_below_a_skill)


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
    _loosen_ship_words_below_skills(found)
    ship_ratings, skills = found.values(SHIP_ATTRIBUTES), found.values(SKILLS)
    kind = kind or (Ship if len(ship_ratings) > len(found.values(ATTRIBUTES)) + len(skills) / 3 else Crew)
    attributes = SHIP_ATTRIBUTES if kind is Ship else ATTRIBUTES
    distinctions = read_distinctions(found, kind is Ship)
    _take_specialties_below(found)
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
        "signature_assets": with_ids(read_assets(found.section("assets"), found), "a"),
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


def _append(holder: Json, field: str, item: Json) -> None:
    holder[field] = with_ids([*holder[field], item], field[0])


def _put_distinction(data: Json, line: Line, under: str, found: Found) -> None:
    _append(data, "distinctions", read_item(line, found, distinction=True))
    fill_categories(data["distinctions"], ship="skills" not in data)
    _keep_ratings(data.get("skills", {}), data["distinctions"], found)


def _put_asset(data: Json, line: Line, under: str, found: Found) -> None:
    data["signature_assets"] = with_ids(
        [*data["signature_assets"], read_item(line, found, distinction=False)], "a"
    )


def _with_room_for_a_trigger(data: Json) -> dict[str, Json]:
    held = data["distinctions"] + data["signature_assets"]
    return {item["name"]: item for item in held if item["name"] and len(item["triggers"]) < 2}


def _put_trigger(data: Json, line: Line, under: str, found: Found) -> None:
    _append(_with_room_for_a_trigger(data)[under], "triggers", read_trigger(line.text, line.ticked))


def _put_specialty(data: Json, line: Line, under: str, found: Found) -> None:
    names = re.sub(rf"{DIE}|(?i:^{under} ?[:(]|\({under}\))", "", line.text)
    for name in split(re.sub(r"[()]", "\t", names)) or [line.text]:
        _append(data, "specialties", {"skill": under, "name": tidied(name)})


PLACES = (
    Place("distinction", "Distinction", "distinctions", _put_distinction),
    Place("trigger", "Trigger", "distinctions", _put_trigger, lambda data: [*_with_room_for_a_trigger(data)]),
    Place("specialty", "Specialty", "specialties", _put_specialty, lambda data: [*SKILLS]),
    Place("asset", "Asset", "signature_assets", _put_asset),
    note("notes"),
)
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
            "distinctions, distinction, ship distinctions, distinctions and triggers, distinctions triggers",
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
    noise=r"firefly(?: rpg)?|(?:all |the )?(?:other|remaining|everything|rest)"
    r"(?: ?(?:s|skills|else|are|is|at|of|the|them)\b){0,4}\W+d4",
    understood=r"highlight(?:ed|s)?|triggers?|(?:un)?locked|spec(?:s|iali?t(?:y|ies))?|yes|no|none|pts?",
    places=PLACES,
)
