"""`[[Links]]` in pages and notes: to a sheet, scene, page, clock or table, a roll, or what the game deals."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass

from rules import notation
from rules.errors import Malformed
from rules.features.countdowns import Countdown
from rules.features.pages.commands import Page
from rules.features.preparing.records import Scene
from rules.features.random_tables.commands import RandomTable, RollOnTable
from rules.model import Json
from rules.panels import Look
from rules.words import folded

LINK = re.compile(r"\[\[([^\[\]\n|]{1,100})(?:\|([^\[\]\n]{1,100}))?\]\]")
UNKNOWN = "…"


@dataclass(frozen=True)
class Link:
    """With neither `opens` nor `command`, it is plain words."""

    words: str
    opens: str = ""  # a panel's address
    command: Json | None = None


@dataclass(frozen=True)
class Named:
    id: str
    name: str
    opens: str = ""
    command: Json | None = None


@dataclass(frozen=True)
class LinkedText:
    text: str
    links: dict[str, Link]  # by all that stands between the brackets and on them


def linked(look: Look, text: str, near: Collection[str] = (), own: bool = True) -> LinkedText:
    """Of two things with one name, it takes the one that comes first in `near`.

    In a text that is not the reader's `own`, a name that they do not know is left out, whether or not
    anything has it: telling the two apart would give a secret away.
    """
    found = list(LINK.finditer(text.replace("\\|", "|") + "\n" + text))  # a table's cell escapes the bar
    known = by_name(look, near) if found else {}
    links = {}
    for match in found:
        target, words = match[1].strip(), (match[2] or "").strip()
        named = known.get(folded(target)) or _action(look, target)
        if named:
            links[match[0]] = Link(words or target, named.opens, named.command)
        else:
            links[match[0]] = Link(words or (target if own else UNKNOWN))
    return LinkedText(text, links)


def as_words(linked: LinkedText) -> str:
    """The text as its reader sees it, with each link's words in its place."""
    return LINK.sub(lambda found: linked.links.get(found[0], Link(UNKNOWN)).words, linked.text)


def by_name(look: Look, near: Collection[str]) -> dict[str, Named]:
    ranks = {id: rank for rank, id in reversed(list(enumerate(near)))}
    nearest_first = sorted(_named(look), key=lambda named: ranks.get(named.id, len(near)))
    return {folded(named.name): named for named in reversed(nearest_first)}


def _named(look: Look) -> Iterator[Named]:
    """All that the viewer knows of, with what is in play first."""
    table, viewer = look.table, look.viewer
    for entry in sorted(look.roster(place=None), key=lambda entry: not entry.in_play):
        yield Named(entry.id, entry.name, f"panel/sheet/?figure={entry.id}" if entry.open_to(viewer) else "")
    for page in table.all(Page):
        if page.audience.admits(viewer):
            yield Named(page.id, page.title, f"panel/page/?page={page.id}")
    if not viewer.is_gm:
        yield from (Named(c.id, c.name) for c in table.all(Countdown) if c.audience.admits(viewer))
        return
    yield from (Named(s.id, s.title, f"panel/prepared/?scene={s.id}") for s in table.all(Scene))
    yield from (Named(c.id, c.name, f"panel/clocks/#clock-{c.id}") for c in table.all(Countdown))
    for each in table.all(RandomTable):
        yield Named(each.id, each.name, command={"type": RollOnTable.type, "table": each.id})


def _action(look: Look, target: str) -> Named | None:
    with suppress(Malformed):
        notation.read(target)
        return Named("", target, command={"type": "chat", "text": f"/roll {target}"})
    command = look.table.game.link_command(target) if look.viewer.is_gm else None
    return Named("", target, command=command) if command else None
