"""Tables and lists that part a trait from its rating, rewritten so that each is beside its own."""

import re
from dataclasses import replace

from rules.features.paste.lines import Line
from rules.features.paste.phrases import MASK, has_words, masked
from rules.features.paste.ratings import RATING, scan
from rules.vocabulary import Section, Text, Vocabulary, key, spelled

COLUMNS = spelled(
    "die, dice, rating, rank, value, score, level, points, pts, cost, description, desc, notes, note, type, "
    "name, specialty, specialties, speciality, specialities, effect, details, category, highlights, "
    "highlightedskills, triggers, damage, range, use, item, dietype, attribute, skill, trait, stat, "
    "attr"
)
RATES = ("die", "dice", "rating", "rank", "value", "score")
NAMES = ("attribute", "skill", "trait", "stat", "attr")
_ONE_RATING = re.compile(r"(?<!\w)(?:1?d ?)?\d{1,3}(?!\w)", re.I)
_SHARED_FIRST = re.compile(rf"({RATING})(?:['’]?s| skills)?\W{{1,3}}(?=\w)", re.I)
_SHARED_LAST = re.compile(r"(?:[:=–—]| -| (?:all )?at| all) ?(d?\d{1,2})(?: each)?$", re.I)


def straightened(lines: list[Line], words: Vocabulary) -> list[Line]:
    """Each layout is tried at each line, and says how many lines it used and what they come to."""
    done: list[Line] = []
    at = 0
    while at < len(lines):
        ahead = lines[at : at + 60]
        tries = (layout(ahead, words) for layout in (_heads, _transposed, _zipped, _on_one_line, _bracketed))
        used, made = next(filter(None, tries), (1, ahead[:1]))
        done += made
        at += used
    return done


Rewritten = tuple[int, list[Line]] | None


def _heads(lines: list[Line], words: Vocabulary) -> Rewritten:
    """A table's row of headings: over one list, or over several side by side."""
    head = lines[0]
    first, *more = head.text.split()
    if more[1:] and words.label(first) and all(key(word) in COLUMNS for word in more) and not head.cells[1:]:
        return 1, [head.saying(first)]
    cells = [cell for cell in _cells(head) if cell]
    labels = [words.label(cell) for cell in cells]
    columns = [key(cell) in COLUMNS for cell in cells]
    known = sum(bool(label or column) for label, column in zip(labels, columns, strict=True))
    rates = any(key(cell) in RATES for cell in cells) and not re.search(r"\d", head.text)
    if known < max(2, len(cells) - rates) or any(map(words.trait, cells[1:])):
        return None
    if all(isinstance(label, Text) for label in labels):
        return None
    if any(columns[1:]) or not head.cells[1:]:
        return _under_heads(lines, words)
    if isinstance(labels[0], Text):
        return None
    rows = [head]
    for row in lines[1:]:
        if len(row.cells) != len(head.cells) or row.after_blank:
            break
        rows.append(row)
    stacked = [row.part(row.cells[n]) for n in range(len(head.cells)) for row in rows if row.cells[n]]
    return len(rows), stacked


def _cells(line: Line) -> list[str]:
    return line.cells if line.cells[1:] else re.split("[,;]", line.text)


def _under_heads(lines: list[Line], words: Vocabulary) -> Rewritten:
    """One list's table, with each row's name put first and its rating next."""
    heads = _cells(lines[0])
    lists = [n for n, head in enumerate(heads) if not isinstance(words.label(head), Text | None)]
    names = [n for n in lists if key(heads[n]) not in COLUMNS or key(heads[n]) in NAMES]
    names = names or [n for n, head in enumerate(heads) if key(head) == "name"]
    rates = [n for n, head in enumerate(heads) if key(head) in RATES]
    made = [lines[0].saying(heads[n]) for n in (names or lists)[:1] if n in lists]
    used = 1
    for row in lines[1:] if len(names) == len(rates) == 1 and (names[0] or rates[0] > 1) else ():
        cells = _cells(row)
        if len(cells) != len(heads) or row.after_blank:
            break
        order = [*names, *rates, *(n for n in range(len(cells)) if n not in names + rates)]
        made.append(row.saying("\t".join(cells[n].strip(' "') for n in order if cells[n].strip(' "'))))
        used += 1
    return used, made


def _transposed(lines: list[Line], words: Vocabulary) -> Rewritten:
    """Names across one row, and what they are in the row below."""
    if len(lines) < 2 or re.search(r"\d", lines[0].text):
        return None
    heads, values = map(_cells, lines[:2])
    traits = [words.trait(re.sub(r"\(.*", "", head)) for head in heads]
    known = [trait or isinstance(words.label(head), Text) for trait, head in zip(traits, heads, strict=True)]
    if len(heads) != len(values) or sum(map(bool, known)) < max(2, len(heads) / 2):
        return None
    rated = [value for trait, value in zip(traits, values, strict=True) if trait and re.search(r"\w", value)]
    if not all(_ONE_RATING.match(value.strip(' "')) for value in rated) or words.label(values[0]):
        return None
    if any(traits) and not rated:
        return None
    pairs = [(head.strip(' "'), value.strip(' "')) for head, value in zip(heads, values, strict=True)]
    return 2, [
        lines[1].part(f"{head}: {value}" if head and key(head) not in NAMES else value)
        for head, value in pairs
        if re.search(r"\w", value) and key(value) not in COLUMNS
    ]


def trait_names_only(text: str, words: Vocabulary) -> list[str]:
    """The traits of a text that holds nothing else, each with its brackets."""
    mask = masked(text)
    if re.search(r"\w", re.sub(r"\band\b", "", words.trait_names.sub("", mask))):
        return []
    bracket = re.compile(rf"(?: ?\({MASK}*\))?")
    found = [(name, bracket.match(mask, name.end())) for name in words.trait_names.finditer(mask)]
    return [text[name.start() : more.end()] for name, more in found if more]


def _ratings(text: str) -> list[str]:
    return [] if re.search(r"\w", _ONE_RATING.sub("", text)) else _ONE_RATING.findall(text)


def _paired(line: Line, names: list[str], ratings: list[str]) -> list[Line]:
    return [line.part(f"{name}: {rating}") for name, rating in zip(names, ratings, strict=True)]


def _zipped(lines: list[Line], words: Vocabulary) -> Rewritten:
    """Lines of names, and then as many ratings; or the other way round."""
    readers = (lambda text: trait_names_only(text, words), _ratings)
    for first, second in (readers, readers[::-1]):
        ones: list[str] = []
        others: list[str] = []
        used = 0
        while used < len(lines) and (more := first(lines[used].text)):
            ones, used = ones + more, used + 1
        # One die over a list of names rates them all.
        shared = first is _ratings and len(ones) == 1 and "d" in ones[0].lower()
        while (
            used < len(lines) and (shared or len(others) < len(ones)) and (more := second(lines[used].text))
        ):
            others, used = others + more, used + 1
        if shared and others:
            return used, _paired(lines[0], others, ones * len(others))
        if ones and len(ones) == len(others):
            return used, _paired(lines[0], *((others, ones) if first is _ratings else (ones, others)))
    if lines[1:] and len(trait_names_only(lines[0].text, words)) == 1 and _ONE_RATING.match(lines[1].text):
        joined = lines[0].part(f"{lines[0].text}: {lines[1].text}")
        left_blank = lines[0].text.endswith(("-", "–", "—", "?"))
        return None if left_blank or scan(lines[1], words).ratings else (2, [joined])
    return None


def _on_one_line(lines: list[Line], words: Vocabulary) -> Rewritten:
    """`PHY/DEX/MEN 2/3/1`, `d8: Fight, Fly` and `Fight, Fly: d8`, after a heading or not."""
    line, made = lines[0], []
    heading, colon, text = line.text.partition(":")
    label = words.label(heading)
    if colon and label and not isinstance(label, Text | Section):
        made.append(line.saying(heading))
    else:
        text = line.text
    for group in text.split(";") if len(text) < 400 else [""]:
        pairs = _group(line, group.strip(" \t."), words)
        if not pairs:
            return None
        made += pairs
    return (1, made) if len(made) > 1 else None


def _group(line: Line, text: str, words: Vocabulary) -> list[Line]:
    if (first := _SHARED_FIRST.match(text)) and (names := trait_names_only(text[first.end() :], words)):
        return _paired(line, names, [first[1]] * len(names)) if "d" in first[1].lower() else []
    if rating := _ONE_RATING.search(masked(text)):
        names, ratings = trait_names_only(text[: rating.start()], words), _ratings(text[rating.start() :])
        if len(names) == len(ratings):
            return _paired(line, names, ratings) if names[1:] or ";" in line.text else []
    if "\t" not in text and (last := _SHARED_LAST.search(text)):
        names = trait_names_only(text[: last.start()], words)
        return _paired(line, names, [last[1]] * len(names)) if "," in text or " and " in text else []
    return []


def _bracketed(lines: list[Line], words: Vocabulary) -> Rewritten:
    """`(Fight d8) (Fly d6)`, or a whole stat block in brackets after a name."""
    line = lines[0]
    mask = masked(line.text)
    if MASK not in mask or re.search(r"\d", mask):
        return None
    opened = replace(line, text=re.sub(r"[()]", "\t", line.text).strip())
    least = 3 if has_words(mask) else 1
    if len(scan(opened, words).ratings) >= least and (line.number < 3 or least == 1):
        return 1, [opened]
    return None
