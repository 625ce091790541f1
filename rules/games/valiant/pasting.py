"""Dossiers as plain text: the words for reading one, and writing one out."""

import re
from collections.abc import Iterator

from rules.dice import STEPS
from rules.features.paste.corrections import note
from rules.features.paste.lines import Line
from rules.features.paste.phrases import DIE, entries, entry, has_words, is_sentence, peel, tidied
from rules.features.paste.titles import name_defaults, title
from rules.features.paste.writing import described, labelled, paragraphs, section, with_ids
from rules.games.valiant.sheets import MAX_PIPS, Character, Dossier, Power, Villain
from rules.games.valiant.terms import LEVELS, POWER_TYPES, STATS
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
    any_of,
    key,
)

TRAITS = (
    Trait("Action", "act"),
    Trait("Physical", "might, phys, phy, mgt"),
    Trait("Mental", "intellect, ment, men, int"),
    Trait("Social", "charisma, soc, cha"),
    Trait("Luck", "lck, luk", range(1, 13)),
    Trait("Armor", "armour", range(MAX_PIPS + 1), pips=True),
    Trait("Health", "hp", range(1, MAX_PIPS + 1), pips=True),
)
PROSE = ("cues", "dispositions", "history", "personality")
LEVEL = re.compile(any_of(LEVELS))
TAGS = re.compile(
    r"(?:(?P<replace>replaces?(?: (?:the )?stat(?: die)?)?)"
    r"|(?P<lowest>(?:discard|drop)[ -]?(?:the )?lowest(?: die)?)"
    r"|(?P<both>keep[ -]?both(?: dice)?)|(?P<add>adds?(?: ?\+? ?\d{1,3})?|\+ ?\d{1,3})|(?P<weapon>weapon)"
    r"|(?P<reconstitution>reconstitution)|regen(?:eration)? ?(?P<regeneration>\d{1,3})"
    r"|(?P<mind>mental or mystic|mystic|mind)|(?P<stat>physical|mental|social|might|intellect|charisma)"
    r"|force|type|description)(?!\w)",
    re.I,
)
TYPES = {"replace": "replace", "lowest": "discard-lowest", "both": "keep-both", "add": "add"}


def _tagged(power: Json, text: str) -> None:
    tags, words = peel(text, TAGS)
    for tag in tags:
        name, number = tag.lastgroup or "", re.search(r"\d+", tag[0])
        if name in TYPES:
            power |= {"type": TYPES[name]} | ({"bonus": int(number[0])} if number else {})
        elif name in ("weapon", "reconstitution"):
            power[name] = True
        elif name == "regeneration" and number:
            power[name] = int(number[0])
        elif name == "mind":
            power["nature"] = "mind"
        elif trait := VOCABULARY.trait(tag[0]):
            power["stat"] = trait.name
    power["description"] = f"{power.get('description', '')} {words}".strip()


def _powers(found: Found) -> list[Json]:
    powers: list[Json] = []
    depth = 0
    for line in found.section("powers"):
        first = entry(line.text)
        healing = re.fullmatch(r"(?i)regen(?:eration)? \d+|reconstitution", first.name)
        follows = line.depth > depth or is_sentence(first.name) or TAGS.fullmatch(first.name)
        if powers and follows and not healing and not (first.die and first.name and line.depth <= depth):
            if line.after_blank and line.depth <= depth:
                found.skip(line)
            else:
                _tagged(powers[-1], line.text)
        elif is_sentence(first.name) or (powers and not re.search(r"\d", line.text) and _is_stray(line)):
            found.skip(line)
        else:
            depth = 99 if line.inline else line.depth
            powers += [_power(text, found) for text in entries(line.text, line.inline and not first.die)]
    return powers


def _is_stray(line: Line) -> bool:
    return line.after_blank and not line.depth and not TAGS.search(line.text)


def _power(text: str, found: Found) -> Json:
    first = entry(text)
    power: Json = {"name": first.name, "die": first.die or 6}
    if re.fullmatch(r"(?i)regen(?:eration)? \d+|reconstitution", first.name):
        _tagged(power, first.name)
    _tagged(power, first.rest)
    if first.die is None:
        found.remarks.append(f"{first.name} has no die, so it is a d6.")
    return power


def _weapons(found: Found) -> Iterator[Json]:
    for line in found.section("weapons"):
        for weapon in map(entry, entries(line.text, line.inline)):
            if is_sentence(weapon.name) or key(weapon.name) == "none":
                found.skip(line)
                continue
            if weapon.die is None:
                found.remarks.append(f"{weapon.name} has no die, so it is a d6.")
            if has_words(re.sub(r"(?i)damage|dmg", "", weapon.rest)):
                found.skip(line, tidied(weapon.rest))
            yield {"name": weapon.name, "die": weapon.die or 6}


def _says_level(line: Line) -> bool:
    return bool(re.fullmatch(rf"(?i:(?:character )?level )?{LEVEL.pattern}(?i:[ -]level| hero)?", line.text))


def _level(found: Found, said: str) -> Json:
    """The level, and the steps that the Action die is above that level's."""
    named, action = LEVEL.search(said), found.values(["Action"]).get("Action")
    by_die = {rank.action: level for level, rank in LEVELS.items()}
    level = next((name for name in LEVELS if named and key(name) == key(named[0])), None)
    if level is None:
        level = by_die[action or 8]
        found.remarks.append(f"No level of these rules is given, so it is read as {level}.")
        if "level" in found.texts:
            found.skip(found.texts["level"])
    elif action and action < LEVELS[level].action:
        found.problems.append(
            f"Action d{action} is too low for {level} level, so it is read as {by_die[action]}."
        )
        level = by_die[action]
    steps = STEPS.index(action) - STEPS.index(LEVELS[level].action) if action else 0
    return {"level": level, "action_steps": steps}


def build(found: Found, kind: type[Sheet] | None) -> tuple[type[Sheet], Json]:
    said = [found.text("level"), *(line.text for line in found.take(_says_level))]
    name, more = title(found)
    if _says_level(Line(more, more)):
        said, more = [*said, more], ""
    for rating in found.ratings:
        if has_words(
            re.sub(r"(?i)\bpips?\b|\b[Oo]+\b", "", words := tidied(f"{rating.title} {rating.note}"))
        ):
            found.skip(rating.line, words)
    ratings = found.values([trait.name for trait in TRAITS[1:]])
    name_defaults(found, {name: str(it) for name, it in Dossier().traits().items() if name != "Action"})
    return kind or Dossier, {
        "name": name,
        "title": found.text("title") or more,
        "affiliation": found.text("affiliation"),
        "tags": ", ".join(filter(None, found.text("tags").split("\n"))),
        **_level(found, " ".join(said)),
        **{name.lower(): value for name, value in ratings.items()},
        **{name: found.text(name) for name in PROSE},
        "powers": with_ids(_powers(found), "p"),
        "weapons": with_ids(list(_weapons(found)), "w"),
    }


def _power_line(power: Power, quote: Quote) -> str:
    tags = [POWER_TYPES[power.type] + f" +{power.bonus}" * (power.type == "add"), power.stat]
    tags += ["mental or mystic"] * (power.nature == "mind") + ["weapon"] * power.weapon
    tags += ["Reconstitution"] * power.reconstitution
    tags += [f"Regeneration {power.regeneration}"] * bool(power.regeneration)
    return described(f"- {quote(power.name)} d{power.die} ({', '.join(tags)})", quote, power.description)


def write(sheet: Character, quote: Quote) -> Iterator[str]:
    yield from labelled(
        quote, name=sheet.name, title=sheet.title, affiliation=sheet.affiliation, tags=sheet.tags
    )
    yield f"Level: {sheet.level}"
    yield from section("Stats", (f"{name} {rating}" for name, rating in sheet.traits().items()))
    yield from section("Powers", (_power_line(power, quote) for power in sheet.powers))
    yield from section("Weapons", (f"- {quote(weapon.name)} d{weapon.die}" for weapon in sheet.weapons))
    yield from paragraphs(quote, **{name: getattr(sheet, name) for name in PROSE})


def _is_a_power(rating: Rating) -> bool:
    """A power may well be called Armor, Luck or Might."""
    typed = any(tag.lastgroup in TYPES for tag in TAGS.finditer(rating.note))
    return typed or rating.value is None or (rating.again and rating.trait.name in STATS)


def _put_power(data: Json, line: Line, under: str, found: Found) -> None:
    data["powers"] = with_ids([*data["powers"], _power(line.text, found)], "p")


def _put_weapon(data: Json, line: Line, under: str, found: Found) -> None:
    name = tidied(re.sub(DIE, "", line.text, count=1))
    data["weapons"] = with_ids([*data["weapons"], {"name": name, "die": entry(line.text).die or 6}], "w")


VOCABULARY = Vocabulary(
    kinds=(Dossier, Villain),
    traits=TRAITS,
    labels=(
        Text("name", f"{NAME}, hero name, hero, code name"),
        Text("title", "title, alias, real name"),
        Text("affiliation", "affiliation, affiliations, team, faction"),
        Label("aside", "plot points, event points, pp, ep, conditions, gear, equipment"),
        Text("level", "level, character level, power level"),
        Text("tags", "tags, tag", long=True),
        Text("cues", "cues, cue, action cues", long=True),
        Text("dispositions", "dispositions, disposition", long=True),
        Text("history", "history, background, backstory, origin, bio, biography, notes", long=True),
        Text("personality", "personality", long=True),
        Section("powers", "powers, power, super powers", claims=_is_a_power),
        Section("weapons", "weapons, weapon"),
    ),
    headings="vitals, vital factors, dice, stat dice, condition monitor",
    build=build,
    write=write,
    noise=r"valiant(?: universe)?(?: rpg)?|(?:character |hero )?dossier",
    understood=rf"{TAGS.pattern}|dmg|pips?|o+",
    places=(
        Place("power", "Power", "powers", _put_power),
        Place("weapon", "Weapon", "weapons", _put_weapon),
        note("history"),
    ),
)
