"""Pasted Distinctions and Signature Assets: where each one starts, and what the lines under it add."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from rules.features.paste.phrases import DIE, Entry, entries, has_words, is_sentence, peel, tidied
from rules.features.paste.writing import with_ids
from rules.games.firefly import pasted_phrases as phrases
from rules.games.firefly.building import DISTINCTIONS
from rules.games.firefly.parts import CREW_CATEGORIES, SHIP_CATEGORIES
from rules.games.firefly.pasted_phrases import CATEGORIES, CATEGORY, HIGHLIGHTS, SKILL, TAGS, TRIGGER_WORDS
from rules.games.firefly.traits import SKILLS
from rules.model import Json
from rules.vocabulary import Found, Line, key

_OWN_LABEL = re.compile(r"(?:(?:distinction )?triggers?(?: \d)?|description)\b\W*", re.I)
# `None yet`, or a row of fields such as `Hair: red Eyes: grey`.
_NO_ITEM = re.compile(r"(?i:(?:none|n/a|tb[ad]|nothing)(?: yet)?\W*$)|\w+: [\w ]{1,30}[ \t][A-Z]\w+: \w")
_PAGE_BUTTON = re.compile(r"\W*(Remove|Delete|Edit)(?=$| [A-Z])")
_BOLD = re.compile(r"\*\*|'''|[\[<](?:b|strong)[\]>]", re.I)
_BOLD_IS_UNLOCKED = re.compile(r"bold.{0,30}unlocked|unlocked.{0,30}bold", re.I)


@dataclass
class _Row:
    """A line of a list, without the trigger that all Distinctions have."""

    line: Line
    text: str
    stock: str
    distinction: bool

    @classmethod
    def of(cls, line: Line, distinction: bool) -> "_Row":
        text, stock = phrases.without_stock_trigger(line.text) if distinction else (line.text, "")
        # Its tick mark, or a bulleted name for it, goes with it.
        names_it = line.depth and re.fullmatch(r"[^\d:]{1,24}[:–—-]", text) and line.text.endswith(stock)
        if stock and (names_it or len(tidied(text)) < 2 or _OWN_LABEL.fullmatch(text)):
            text, stock = "", line.text[2:] if phrases.LETTER_TICK.match(line.text) else line.text
        return cls(line, text, stock, distinction)

    @cached_property
    def first(self) -> Entry:
        return phrases.headline(self.text, self.distinction)

    @cached_property
    def has_die(self) -> bool:
        """Of its own, rather than in a trigger's words."""
        before = self.text[: max(0, self.text.lower().find(f"d{self.first.die}"))]
        return self.first.die is not None and not TRIGGER_WORDS.search(before)

    @property
    def is_highlights(self) -> bool:
        return bool(HIGHLIGHTS.match(self.text))

    @property
    def reads_as_a_name(self) -> bool:
        name = self.first.name
        is_prose = is_sentence(name) or name.endswith((".", "!", "?")) or self.text.startswith(('"', "“"))
        return bool(name) and not is_prose and not TRIGGER_WORDS.search(phrases.parts(self.text)[0])


class _List:
    def __init__(self, lines: list[Line], found: Found, distinctions: bool) -> None:
        self.found, self.distinctions = found, distinctions
        self.rows = [_Row.of(line, distinctions) for line in lines]
        self.rated = any(row.has_die for row in self.rows)
        self.letters_tick = sum(bool(phrases.LETTER_TICK.match(x.text)) or x.ticked for x in lines) > 1
        self.bold_ticks = any(_BOLD_IS_UNLOCKED.search(line.text) for line in lines)
        self.items: list[Json] = []
        self.head = Line("", "")  # the line that started the last item
        self.past_stock = False  # that item has had its stock trigger

    def read(self) -> list[Json]:
        for at, row in enumerate(self.rows):
            if row.text and self._starts_one(row, self.rows[at + 1 : at + 3]):
                self.head, self.past_stock = row.line, False
                for text in entries(row.text, row.line.inline):
                    self.start(text, row.line)
            elif row.text and not (self.items and self._add(row.text, row.line)):
                self.found.skip(row.line)
            if row.stock:
                self.past_stock = True
                self.found.remarks.append(f"Every Distinction has this trigger already: “{row.stock}”")
        return [item | {"triggers": with_ids(item["triggers"], "t")} for item in self.items]

    def _starts_one(self, row: _Row, below: list[_Row]) -> bool:
        line, first = row.line, row.first
        if row.is_highlights or _OWN_LABEL.match(row.text) or (_NO_ITEM.match(row.text) and not row.has_die):
            return False
        indented = not self.head.inline and line.depth > self.head.depth
        if self.items and (indented or phrases.is_only_tags(row.text)):
            return False
        if row.has_die or CATEGORY.fullmatch(first.name):
            return not is_sentence(first.name)
        if not row.reads_as_a_name:
            # `Dines with the judge.`, over its description and then its stock trigger.
            short = len(first.name.split()) < 7 and not TRIGGER_WORDS.search(row.text)
            described = short and below and below[0].text and not below[0].is_highlights
            return bool(described and (self.past_stock or not self.items) and _leads_to_stock(row, below))
        if line.inline or not self.items or (not self.distinctions and ":" not in row.text):
            return True
        if _leads_to_stock(row, below):
            # Between a name and its stock trigger, it is a motto.
            return self.past_stock or bool(row.stock)
        under_a_title = self.head.stands_out and not line.stands_out and not self.head.inline
        return not (self.rated or under_a_title or phrases.sounds_like_a_trigger(first.rest))

    def start(self, text: str, line: Line) -> None:
        item: Json = {"triggers": []}
        self.items.append(item)
        label = re.match(rf"{CATEGORY.pattern}(?::|\t| [-–—]) ?(?=\S)", text) if self.distinctions else None
        if label:
            item["category"], text = CATEGORIES[key(label[1])], text[label.end() :]
        first = phrases.headline(text, self.distinctions)
        item["name"], (rest, *more) = phrases.without_full_stop(first.name), phrases.parts(first.rest)
        if button := _PAGE_BUTTON.match(rest):
            self.found.skip(line, button[1])
            rest = rest[button.end() :]
        if self.distinctions:
            item["highlights"] = []
            item["description"] = self._tags(rest)
            if first.die not in (None, 8):
                self.found.problems.append(f"{first.name} is given as d{first.die}. A Distinction is a d8.")
        else:
            count = re.search(r" (\d{1,2})$", first.name)
            if count and re.search(rf"[(\[]{count[1]}[)\]]", line.source):  # `Skiffs [2] d6`
                item["name"], rest = first.name[: count.start()], f"×{count[1]}{rest.rstrip()}"
            item |= {"die": first.die or 6, "description": tidied(rest)}
            if first.die is None:
                self.found.remarks.append(f"{first.name} has no die, so it is a d6.")
        for part in more:
            if not self._add_part(part, line):
                self._describe(part)

    def _tags(self, text: str) -> str:
        """Take the category and highlights from the text, and give what is left."""
        item = self.items[-1]
        tags, rest = peel(text, TAGS)
        for tag in tags:
            if tag[1]:
                item["category"] = CATEGORIES[key(tag[1])]
            elif skill := phrases.skill_named(tag[0]):
                item["highlights"].append(skill)
        return rest

    def _add(self, text: str, line: Line) -> bool:
        first, *more = phrases.parts(text)
        return self._add_part(first, line) and all(self._add_part(part, line) for part in more)

    def _add_part(self, written: str, line: Line) -> bool:
        label = _OWN_LABEL.match(written)
        text = written[label.end() :] if label else written
        if not text:
            return True
        if self.distinctions and (HIGHLIGHTS.match(text) or phrases.is_only_tags(text)):
            return not self._tags(re.sub(DIE, "", text))
        ticked = line.ticked or (self.bold_ticks and bool(_BOLD.search(line.source)))
        trigger = phrases.read_trigger(text, ticked, self.letters_tick)
        sounds_like_one = TRIGGER_WORDS.search(text)
        if trigger["name"] and not (self.distinctions or line.depth or sounds_like_one):
            return False  # `Crew: Bob, Mae` under an Asset
        marked = (line.ticked and self.past_stock) or (label and "trigger" in label[0].lower())
        if trigger["name"] or sounds_like_one or marked:
            self.items[-1]["triggers"].append(trigger)
        elif (
            line.after_blank
            and (self.head.inline or line.depth <= self.head.depth)
            and not self._awaits_motto(line)
        ):
            return False
        else:
            self._describe(text)
        return True

    def _awaits_motto(self, line: Line) -> bool:
        """Wikis put a blank line between a Distinction and its description, but its triggers follow."""
        later = (row.stock for row in self.rows if 0 < row.line.number - line.number < 3)
        return line.number == self.head.number + 1 and any(later)

    def _describe(self, text: str) -> None:
        item = self.items[-1]
        item["description"] = f"{item['description']} {tidied(text)}".strip()


def _leads_to_stock(row: _Row, below: list[_Row]) -> bool:
    """Does the stock trigger follow, with at most a description between?"""
    for each in [row, *below]:
        if each is not row and each.text and (each.has_die or each.reads_as_a_name):
            return False
        if each.stock:
            return True
    return False


def read_item(line: Line, found: Found, distinction: bool) -> Json:
    """The line as one item, whatever it looks like."""
    one = _List([], found, distinction)
    one.start(line.text, line)
    return one.items[0] | {"triggers": with_ids(one.items[0]["triggers"], "t")}


def read_assets(lines: list[Line], found: Found) -> list[Json]:
    return _List(lines, found, distinctions=False).read()


def read_distinctions(found: Found, ship: bool) -> list[Json]:
    """Those under their heading, and any others that show what they are."""
    items = _List(found.section("distinctions"), found, True).read()
    labelled = list(_labelled_by_category(found, ship))
    for block in sorted([*labelled, *_loose_blocks(found)], key=lambda block: block[0].number):
        made = _List(block, found, True).read()
        items += made
        if not CATEGORY.search(block[0].text):
            found.remarks += [
                f"{item['name']} is under no heading, and reads as a Distinction." for item in made
            ]
    if not found.section("distinctions"):
        for line in _bare_distinctions(found, DISTINCTIONS - len(items)):
            made = _List([line], found, True).read()
            items += made
            found.remarks += [
                f"{item['name']} d8 is under no heading, so it is a Distinction." for item in made
            ]
            if not made:
                found.skip(line)
    for item in items:
        if ship and "category" not in item and re.search(r"(?i)\bclass\b", item["name"]):
            item["category"] = "Class"
    items = _merged(items, found)
    fill_categories(items, ship)
    return items


def fill_categories(items: list[Json], ship: bool) -> None:
    categories = SHIP_CATEGORIES if ship else CREW_CATEGORIES
    for item in items:
        taken = [other.get("category") for other in items[:9]]
        item.setdefault("category", next((c for c in categories if c not in taken), categories[-1]))


def _labelled_by_category(found: Found, ship: bool) -> Iterator[list[Line]]:
    """`Background: Drifter d8` is a Distinction, and `Background: born on a tug` is a note."""
    for label in CATEGORIES:
        held = found.texts.get(label)
        always = ship and label in ("class", "customization")
        if held and (always or re.search(r"(?i)\bd8\b", held.text[:70])):
            first, *more = found.texts.pop(label).text.split("\n")
            below = found.take(_runs_on_from(held.number + len(more)))
            yield [held.saying(f"{label}: {first}"), *map(held.part, filter(None, more)), *below]


def _runs_on_from(number: int) -> Callable[[Line], bool]:
    """Picks the triggers and highlights that follow that line."""

    def follows(line: Line) -> bool:
        nonlocal number
        row = _Row.of(line, True)
        belongs = row.stock or row.is_highlights or TRIGGER_WORDS.search(line.text) or is_sentence(line.text)
        if line.number != number + 1 or line.after_blank or row.has_die or not belongs:
            return False
        number += 1
        return True

    return follows


def _loose_blocks(found: Found) -> list[list[Line]]:
    """Under no heading: a name, with the lines after it, where one of them shows it to be a Distinction."""
    rows = [_Row.of(line, True) for line in found.loose]
    blocks: list[list[_Row]] = []
    for at, row in enumerate(rows):
        block = blocks[-1] if blocks and blocks[-1][-1].line.number == row.line.number - 1 else None
        awaits_stock = block and block[0].has_die and not any(each.stock for each in block[:4])
        named = row.reads_as_a_name and not awaits_stock and _leads_to_stock(row, rows[at + 1 : at + 3])
        if (row.has_die and not row.is_highlights and not is_sentence(row.first.name)) or named:
            blocks.append([row])
        elif block and not (row.reads_as_a_name and row.line.after_blank and not row.is_highlights):
            block.append(row)
    taken = [[row.line for row in block] for block in blocks if _shows_a_distinction(block)]
    lines = {id(line) for block in taken for line in block}
    found.take(lambda line: id(line) in lines)
    return taken


def _shows_a_distinction(block: list[_Row]) -> bool:
    head, *below = block
    if any(row.stock or row.is_highlights for row in block[:5]):
        return True
    tagged = CATEGORY.search(head.text) or len(SKILL.findall(head.first.rest)) == 3
    return head.first.die == 8 and bool(
        tagged or sum(bool(TRIGGER_WORDS.search(r.text)) for r in below[:4]) > 1
    )


def _bare_names(line: Line) -> list[str]:
    """The names on a line such as `Gambler d8` or `Gambler d8, Drifter d8`, if that is all it holds."""
    named = [phrases.headline(text, False) for text in entries(line.text, False)]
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
            yield line


def _same(one: Json, other: Json) -> bool:
    """`Heron` and `Heron-Class Mail Boat` are one class."""
    names = sorted((key(re.sub(r"(?i)\bclass\b", "", item["name"])) for item in (one, other)), key=len)
    is_class = "Class" in (one.get("category"), other.get("category"))
    return bool(names[0]) and (names[0] == names[1] or (is_class and names[1].startswith(names[0])))


def _merged(items: list[Json], found: Found) -> list[Json]:
    """A Distinction may be named at the top, and again with its triggers."""
    kept: list[Json] = []
    for item in items:
        earlier = next((each for each in kept[:9] if _same(each, item)), None)
        if earlier is None:
            kept.append(item)
            continue
        found.remarks.append(f"“{item['name']}” names {earlier['name']} a second time, so it is read once.")
        earlier["description"] = f"{earlier['description']} {item['description']}".strip()
        earlier["highlights"] = earlier["highlights"] or item["highlights"]
        triggers = [
            {k: v for k, v in each.items() if k != "id"} for each in earlier["triggers"] + item["triggers"]
        ]
        earlier["triggers"] = with_ids(triggers, "t")
        if "category" in item:
            earlier.setdefault("category", item["category"])
    return kept
