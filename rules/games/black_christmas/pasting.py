"""Characters and Grinches as plain text: the words for reading one, and writing one out."""

import re
from collections.abc import Iterator
from typing import get_args

from rules.features.paste.corrections import note
from rules.features.paste.lines import Line
from rules.features.paste.phrases import entries, has_words, is_sentence, split, tidied
from rules.features.paste.ratings import scan
from rules.features.paste.titles import name_defaults, title
from rules.features.paste.writing import described, labelled, paragraphs, section, with_ids
from rules.games.black_christmas import attributes as attrs
from rules.games.black_christmas.sheets import GEAR, MAX_RATING, Being, Character, GearUse, Grinch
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

ALSO = {
    "PHY": "phys, physique",
    "DEX": "dext",
    "MEN": "ment",
    "CHA": "chr",
    "LUK": "luc, lck",
    "WIL": "will, will power",
    "DEF": "defence",
    "ETech": "elf tech, e tech, elf technology, elven tech, etec",
    "HIDE": "hid, hiding",
    "ILL": "illusions",
    "MOV": "movement",
    "OFF": "offence",
    "SEN": "senses",
    "PRO": "prof",
    "MAK": "maker, making",
}
FOLK = {name.lower(): name for name in attrs.BUILDS} | {
    "elven": "Elf",
    "mythical": "Mythic",
    "myth": "Mythic",
}
FOLK |= {"grinch": "Grinch", "monster": "Grinch", "grinches": "Grinch", "monsters": "Grinch"}
CHILD = any_of(["child", "kid"])
KIND = re.compile(rf"(?:(?i:an?|the|christmas) )*(?:{CHILD}\W*)?({any_of(FOLK)})(?:\W*{CHILD})?\W*")
USES = re.compile(any_of([*get_args(GearUse), "armor", "melee"]))
NUMBER = r"\b\d{1,2}\b"
COPYABLE = get_args(attrs.Copyable)


def _kind(found: Found) -> tuple[str, bool]:
    """Its folk, or Grinch, and whether it is a child, from a label or a line of its own."""
    own = found.take(lambda line: KIND.fullmatch(line.text[:80]) or re.fullmatch(CHILD, line.text))
    said = " ".join([found.text("kind"), *(line.text for line in own)])
    named = re.search(any_of(FOLK), said)
    if "kind" in found.texts and not re.search(f"{any_of(FOLK)}|{CHILD}", found.text("kind")):
        found.skip(found.texts["kind"])
    return FOLK[key(named[0])] if named else "", bool(re.search(CHILD, said))


def _heading(found: Found) -> Json:
    for at, line in enumerate(found.loose[:3]):
        kind, _, name = line.text.partition(": ")
        if name and KIND.fullmatch(kind[:80]):
            found.loose[at] = line.saying(f"{name}, {kind}")
    folk, child = _kind(found)
    name, more = title(found)
    tail = re.search(rf"(?:[,(–—]| -| the) ?(?={any_of(FOLK)})", name)
    if tail and KIND.fullmatch(name[tail.end() :]) and not folk:
        name, more = name if "the" in tail[0] else name[: tail.start()].strip(), name[tail.end() :]
    concept = found.text("concept")
    # "Elf toymaker" says what it is; "hunts Grinches" does not.
    for words in [*split(more), concept, *(line.text for line in found.loose[:3])]:
        named = re.match(rf"(?:(?i:an?|the) )?(?:[\w-]+(?<![sS]) ){{0,2}}?({any_of(FOLK)})(?! hunter)", words)
        if named and not folk and not (FOLK[key(named[1])] == "Grinch" and not KIND.fullmatch(words[:80])):
            folk = FOLK[key(named[1])]
            child = child or bool(re.search(CHILD, f"{words} {more}"))
    more = ", ".join(part for part in split(more) if not KIND.fullmatch(part[:80]) and key(part) != "child")
    if concept and more:
        name = f"{name}, {more}"
    return {"name": name, "concept": concept or more, "folk": folk, "child": child}


def _likely_folk(found: Found, name: str) -> str:
    taken = {rating.trait.name for rating in found.ratings if rating.value}
    if named := re.findall(any_of(FOLK), name):
        folk = FOLK[key(named[-1])]
    elif "ETech" not in taken and taken & {*COPYABLE, "MAK"}:
        folk = "Grinch"
    else:
        folk = "Human" if taken & {"HOB", "PRO"} and not taken & {"ETech", "ILL"} else "Elf"
    found.remarks.append(f"It does not say what kind it is, so it is read as: {folk}.")
    return folk


def _description(rating: Rating, found: Found) -> str:
    """The words beside a rating, less any that look like the rating of something unknown."""
    strays = [part for part in split(rating.note) if re.fullmatch(r"[^\W\d]{2,15}\W{1,3}\d{1,2}", part)]
    note = rating.note
    for stray in strays[:20]:
        found.skip(rating.line, stray)
        note = note.replace(stray, "")
    note = re.sub(r"^\W{0,3}(?:\d{1,2} ?(?:pts?|points?)|dice|pts?|points?)\b\)?", "", note)
    return "" if VOCABULARY.trait(note) is rating.trait else tidied(note)


def _take_descriptions_below(found: Found) -> None:
    """Where that is the sheet's habit, the line under a bare rating describes it."""
    bare = {rating.line.number + 1: rating for rating in found.ratings if not has_words(rating.note)}

    def describes(line: Line) -> bool:
        return line.number in bare and not (line.after_blank or re.search(r"[\d:]", line.text))

    if sum(map(describes, found.loose)) > 1:
        for line in found.take(describes):
            bare[line.number].note = line.text


def _knack(rating: Rating, found: Found) -> Json:
    name, description = tidied(rating.title), _description(rating, found)
    if not name:
        cut = re.search(r": | [-–—] | ?\(|\)", description)
        name, description = (
            (description[: cut.start()], description[cut.end() :]) if cut else (description, "")
        )
    if not name and description:
        name, _, description = description.partition(")")
    words = {"name": tidied(name), "description": tidied(description.removesuffix(")"))}
    return {"attribute": rating.trait.name, "rating": rating.value, **words}


def _listed_knacks(found: Found) -> Iterator[Json]:
    for attribute in ("HOB", "PRO"):
        for line in found.section(attribute):
            for text in entries(line.text, line.inline, NUMBER):
                number = re.search(NUMBER, text)
                if is_sentence(text) or not (number or attribute == "HOB"):
                    found.skip(line)
                    continue
                name = tidied(text.replace(number[0], "", 1) if number else text)
                yield {"attribute": attribute, "name": name, "rating": int(number[0]) if number else 1}


def _gadgets(line: Line) -> list[Json]:
    """`Jetpack (MOV 3)`, `MOV 3: jetpack`, or several such."""
    gadgets = []
    for text in entries(line.text, False):
        found = scan(line.saying(re.sub(r"[()]", ",", re.sub(r"\+(?=\d)", "", text))), AS_GADGETS)
        lead = tidied(found.lead)
        for rating in found.ratings:
            if rating.trait.name in ("ETech", "ILL") or rating.value is None:
                return []
            name = lead or tidied(rating.title) or tidied(rating.note)
            if lead:  # each name comes before its rating
                lead = tidied(rating.note) or lead
            gadgets.append({"name": name, "attribute": rating.trait.name, "dice": rating.value})
        if not found.ratings:
            return []
    return gadgets


def _gear(text: str) -> Json | None:
    use, dice = USES.search(text), re.search(NUMBER, text)
    if use and dice:
        name = tidied(text[: min(dice.start(), use.start() or len(text))].rstrip("(+ "))
        uses = {key(use): use for use in get_args(GearUse)} | {"armor": "armour", "melee": "hand to hand"}
        return {"name": name, "use": uses[key(use[0])], "dice": int(dice[0])}
    for names, (known, usual) in GEAR.items():
        if re.search(any_of(names.split(" or ")), text):
            name = tidied(text[: dice.start()].rstrip("(+ ") if dice else text)
            return {"name": name or names, "use": known, "dice": int(dice[0]) if dice else usual}
    return None


def _kit(found: Found) -> tuple[list[Json], list[Json]]:
    gadgets, gear = [], []
    has_tech = "ETech" in found.values(["ETech"])
    loose = found.take(lambda line: has_tech and not is_sentence(line.text) and _gadgets(line))
    for line in found.section("gadgets") + loose:
        gadgets += (made := _gadgets(line))
        if not made:
            found.skip(line)
    for line in found.section("gear"):
        for text in entries(line.text, line.inline, NUMBER):
            if item := _gear(text):
                gear.append(item)
            elif made := _gadgets(line.saying(text)):
                gadgets += made
            else:
                found.skip(line, text)
    return gadgets, gear


def build(found: Found, kind: type[Sheet] | None) -> tuple[type[Sheet], Json]:
    gadgets, gear = _kit(found)
    heading = _heading(found)
    _take_descriptions_below(found)
    attributes: dict[str, Json] = {}
    knacks = []
    for rating in found.ratings:
        if rating.trait.named:
            knacks.append(_knack(rating, found))
        elif rating.trait.opens and (made := _gadgets(rating.line.saying(tidied(rating.note)))):
            attributes[rating.trait.name], gadgets = {"rating": rating.value}, made + gadgets
        else:
            words = filter(has_words, [tidied(rating.title), _description(rating, found)])
            attributes[rating.trait.name] = {"rating": rating.value, "description": ", ".join(words)}
    name_defaults(found, dict.fromkeys(attrs.CORE, "1"))
    data = heading | {
        "attributes": attributes,
        "knacks": with_ids([*knacks, *_listed_knacks(found)], "k"),
        "gadgets": with_ids(gadgets, "g"),
        "gear": with_ids(gear, "e"),
        "exotic_move": key(found.text("exotic")) == "yes",
        "notes": found.text("notes"),
    }
    folk = "Grinch" if kind is Grinch else data["folk"] or _likely_folk(found, data["name"])
    if folk == "Grinch" and kind is not Character:
        return Grinch, {name: value for name, value in data.items() if name not in ("folk", "child")}
    if folk == "Grinch":
        found.remarks.append("A character cannot be a Grinch, so it is a Mythic.")
    return Character, data | {"folk": "Mythic" if folk == "Grinch" else folk}


def write(sheet: Being, quote: Quote) -> Iterator[str]:
    yield from labelled(quote, name=sheet.name)
    yield f"Kind: {sheet.summary() if isinstance(sheet, Character) else 'Grinch'}"
    yield from labelled(quote, concept=sheet.concept)
    yield from ["Exotic movement: yes"] * sheet.exotic_move
    rated = [
        described(f"{name} {it.rating}", quote, it.description)
        for name, it in sheet.attributes.items()
        if it.rating or it.description or name in attrs.CORE
    ]
    rated += [
        described(f"{k.attribute} ({quote(k.name)}) {k.rating}", quote, k.description) for k in sheet.knacks
    ]
    yield from section("Attributes", rated)
    yield from section("Gadgets", (f"- {quote(g.name)} ({g.attribute} {g.dice})" for g in sheet.gadgets))
    yield from section("Gear", (f"- {quote(g.name)} ({g.use} {g.dice})" for g in sheet.gear))
    yield from paragraphs(quote, notes=sheet.notes)


def _traits(most: int) -> tuple[Trait, ...]:
    return tuple(
        Trait(
            name,
            f"{long},{ALSO.get(name, '')}",
            range(most + 1),
            named=name in attrs.NAMED,
            opens="gadgets" if name == "ETech" else "",
        )
        for name, (long, _) in attrs.ABOUT.items()
    )


def _is_a_gadget(rating: Rating) -> bool:
    return rating.trait.name in COPYABLE or (rating.again and not rating.trait.opens)


def _put_hobby(data: Json, line: Line, under: str, found: Found) -> None:
    number = re.search(NUMBER, line.text)
    name = tidied(line.text.replace(number[0], "", 1) if number else line.text)
    hobby = {"attribute": "HOB", "name": name, "rating": int(number[0]) if number else 1}
    data["knacks"] = with_ids([*data["knacks"], hobby], "k")


VOCABULARY = Vocabulary(
    kinds=(Character, Grinch),
    traits=_traits(MAX_RATING),
    labels=(
        Text("name", f"{NAME}, monster name"),
        Text("kind", "kind, type, race, species, folk, class, character type"),
        Text("concept", "concept, description, summary, role"),
        Label("aside", "fun, fun dice, banked fun dice, ep, xp, experience, damage, wounds"),
        Text("exotic", "exotic movement"),
        Text("notes", "notes, note, background, backstory, bio, history, appearance, personality", long=True),
        Section(
            "gadgets",
            "gadgets, gadget, toys, elf tech items, e tech items, "
            "elf tech gadgets, e tech gadgets, elf tech gear",
            claims=_is_a_gadget,
        ),
        Section("gear", "gear, equipment, items, inventory, weapons, weapon, mundane gear"),
        Section("HOB", "hobby, hobbies"),
        Section("PRO", "profession, professions"),
    ),
    headings="core, standard, standards, powers, power, "
    "core attributes, standard attributes, power attributes",
    build=build,
    write=write,
    noise=r"black christmas(?: character)?"
    r"|(?:total|(?:total )?points?(?: spent)?)\W+[\d/ ]+(?:points|pts)?|[\d/ ]+(?:points|pts)",
    understood=rf"{'|'.join(FOLK)}|an|christmas|child|kid|armor|melee|pts?|point|yes|no",
    places=(Place("hobby", "Hobby", "knacks", _put_hobby), note("notes")),
)
AS_GADGETS = Vocabulary((), _traits(2 * MAX_RATING), (), "", build, write)
