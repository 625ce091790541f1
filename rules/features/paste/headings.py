"""Headings as people dress them: `Distinctions d8`, `Ship Assets`, `Skills/Specialties`, `Wren's Gear`."""

import re

from rules.features.paste.layouts import trait_names_only
from rules.features.paste.phrases import DIE
from rules.vocabulary import Found, Label, Line, Text, Vocabulary, spelled

# Words that leave a heading's meaning as it is.
QUALIFIERS = spelled(
    "trained, untrained, rated, unrated, other, remaining, starting, current, base, basic, core, main, "
    "primary, secondary, character, crew, ship, personal, special, known, my, our, the, and, list, section"
)
_DIE_OR_COUNT = re.compile(rf" ?\(?(?:(?:all |at )?{DIE}(?: each)?|\bx?\d)\)?\W{{0,3}}$", re.I)


def plain_headings(lines: list[Line], words: Vocabulary, found: Found) -> list[Line]:
    plain = []
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        plain += _heading(line, below, words, found) or [line]
    return plain


def _heading(line: Line, below: Line | None, words: Vocabulary, found: Found) -> list[Line]:
    head, _, rest = line.text.partition(":")
    if len(head) > 50 or line.cells[2:] or not words.label_names.search(head):
        return []
    dressing = _DIE_OR_COUNT.search(head)
    bare = head[: dressing.start()] if dressing else head
    if "\t" in bare.strip() or words.trait_names.search(bare):
        return []
    name, others = _main_word(bare, words)
    if not name or (name == head and not dressing):
        return []
    if others:
        # `People Skills d8` is a trait of somebody's, so an unknown word needs more to show for it.
        marked = line.stands_out or line.text.isupper() or line.text.endswith(":")
        alone = not (line.depth or dressing or rest) and below is not None
        plural = name.lower().endswith("s")
        if others[1:] or not (alone and (marked or plural)) or words.understands(others[0]):
            return []
        found.remarks.append(f"“{line.text}” is read as the heading “{name}”.")
    # `Untrained Skills d4` rates the names that are listed under it.
    die, listed = dressing and dressing[1], rest or (below.text if below else "")
    if die and trait_names_only(listed, words):
        return [line.saying(text) for text in (name, f"d{die}", rest.strip()) if text]
    return [line.saying(f"{name}:{rest}" if ":" in line.text else name)]


def _is_a_heading(label: Label | None) -> bool:
    return label is not None and label.key != "aside" and not isinstance(label, Text)


def _main_word(text: str, words: Vocabulary) -> tuple[str, list[str]]:
    """The words that make it a heading, spelled so that they are known; and any that are not understood."""
    if label := words.label(text):
        known = text if words.label_names.fullmatch(text) else spelled(label.words)[0]
        return (known if _is_a_heading(label) and "(" not in text else ""), []
    names = [name for name in words.label_names.findall(text) if _is_a_heading(words.label(name))]
    names.sort(key=lambda name: name.lower() in QUALIFIERS)
    if not names or "(" in text or "," in text:
        return "", []
    left = text
    for name in names:
        left = left.replace(name, " ", 1)
    others = re.findall(r"\w[\w'’]*", left)
    return names[0], [word for word in others if re.sub(r"['’]s$", "", word.lower()) not in QUALIFIERS]
