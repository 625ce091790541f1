"""One search of all that a viewer may see: sheets, pages, scenes, the game's rules help and the log."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import Any, Literal

from django.utils.html import strip_tags
from pydantic import Field

from campaigns import drawing, log
from campaigns.models import Campaign
from rules.errors import Malformed
from rules.features.links import LINK, as_words, linked
from rules.features.pages.commands import Page
from rules.features.preparing.records import Adventure, Scene
from rules.features.sheets.gm_notes import SheetNotes
from rules.figures import Figure
from rules.model import Model
from rules.panels import Look
from rules.words import clipped, folded

MAX_QUERY = 200
MAX_WORDS = 12
MOST = 20  # hits of each kind
EXCERPT = 160
# The events that date a sheet, page or scene, and the field in which each names it.
DATED_BY = {
    "sheet.placed": "figures",
    "page.written": "page",
    "handout.shown": "page",
    "scene.prepared": "scene",
    "adventure.changed": "adventure",
}
HEADING = re.compile(r"<h[23]\b[^>]*>(.*?)</h[23]>", re.S)

Kind = Literal["sheet", "page", "scene", "rules", "log"]


class Hit(Model):
    kind: Kind
    title: str
    excerpt: str = Field(description="The words around the first match.")
    at: datetime | None = Field(description="When it was said, written or brought to the table.")
    id: str | None = Field(None, description="Of a sheet, page or scene.")
    seq: int | None = Field(None, description="Of a line of the log.")
    opens: str = Field("", description="The page that shows it in the browser, relative to the table's.")


class Hits(Model):
    hits: list[Hit]
    more: bool = Field(description=f"There are more than {MOST} of some kind. Add a word to narrow them.")


@dataclass(frozen=True)
class Document:
    id: str | None
    title: str
    text: str
    opens: str


def search(campaign: Campaign, look: Look, query: str) -> Hits:
    """What holds every word of the query, whatever the letter case."""
    words = list(dict.fromkeys(folded(query).split()))
    if len(query) > MAX_QUERY or len(words) > MAX_WORDS:
        raise Malformed(f"Search for at most {MAX_WORDS} words and {MAX_QUERY} characters.", "q")
    if not words:
        return Hits(hits=[], more=False)
    documents: dict[Kind, Iterator[Document]] = {
        "sheet": _sheets(look),
        "page": _pages(look, words),
        "scene": _scenes(look),
        "rules": _rules(look),
    }
    found = [_hits(kind, each, words) for kind, each in documents.items()] + [_lines(campaign, look, words)]
    hits = [hit for of_a_kind in found for hit in of_a_kind[:MOST]]
    _date(hits, campaign, look)
    return Hits(hits=hits, more=any(len(of_a_kind) > MOST for of_a_kind in found))


def _holds(text: str, words: list[str]) -> bool:
    plain = folded(text)
    return all(word in plain for word in words)


def _hits(kind: Kind, documents: Iterator[Document], words: list[str]) -> list[Hit]:
    """Those whose title matches come first."""
    matching = [each for each in documents if _holds(f"{each.title} {each.text}", words)]
    matching.sort(key=lambda each: not _holds(each.title, words))
    return [
        Hit(
            kind=kind,
            title=each.title,
            excerpt=_excerpt(each.text, words),
            at=None,
            id=each.id,
            opens=each.opens,
        )
        for each in matching[: MOST + 1]
    ]


def _excerpt(text: str, words: list[str]) -> str:
    parts = text.split()
    first = next((n for n, part in enumerate(parts) if any(word in folded(part) for word in words)), 0)
    start = max(0, first - 6)
    return clipped(("… " if start else "") + " ".join(islice(parts, start, first + EXCERPT)), EXCERPT)


def _typed(value: Any) -> Iterator[str]:
    """Every text in a sheet's JSON, less the ids."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        for key, item in value.items():
            if key != "id":
                yield from _typed(item)
    elif isinstance(value, list):
        for item in value:
            yield from _typed(item)


def _sheets(look: Look) -> Iterator[Document]:
    table, viewer = look.table, look.viewer
    notes = {each.id: each.text for each in table.all(SheetNotes) if each.audience.admits(viewer)}
    stored = {data["id"]: data["sheet"] for data in table.records.as_json(Figure.kind)}
    for entry in look.roster(place=None):
        if entry.open_to(viewer):
            texts = [*_typed(stored[entry.id] | {"name": ""}), notes.get(entry.id, "")]
            yield Document(
                entry.id, entry.name, " · ".join(filter(None, texts)), f"panel/sheet/?figure={entry.id}"
            )


def _pages(look: Look, words: list[str]) -> Iterator[Document]:
    viewer = look.viewer
    for page in look.table.all(Page):
        if page.audience.admits(viewer) and _holds(f"{page.title} {page.text}", words):
            own = viewer.is_gm or page.seat == viewer.seat
            # A link may name what this reader does not know of, and then it must not be found by that name.
            text = _unlinked(page.text) if own else as_words(linked(look, page.text, own=False))
            yield Document(page.id, page.title, text, f"panel/page/?page={page.id}")


def _unlinked(text: str) -> str:
    return LINK.sub(lambda found: f"{found[2]} ({found[1]})" if found[2] else found[1], text)


def _scenes(look: Look) -> Iterator[Document]:
    for scene in look.table.all(Scene):
        if scene.audience.admits(look.viewer):
            text = _unlinked(f"{scene.read_aloud} {scene.notes}")
            yield Document(scene.id, scene.title, text, f"panel/prepared/?scene={scene.id}")
    for adventure in look.table.all(Adventure):
        if adventure.audience.admits(look.viewer):
            opens = f"panel/adventure/?adventure={adventure.id}"
            yield Document(adventure.id, adventure.title, _unlinked(adventure.notes), opens)


def _rules(look: Look) -> Iterator[Document]:
    """A document for each heading of "How to play"."""
    for panel in drawing.panels_for(look):
        if panel.name == "rules":
            _, *parts = (html.unescape(strip_tags(part)) for part in HEADING.split(drawing.draw(panel, look)))
            for title, text in zip(parts[::2], parts[1::2], strict=True):
                yield Document(None, title.strip(), text, "panel/rules/")


def _lines(campaign: Campaign, look: Look, words: list[str]) -> list[Hit]:
    rows = log.visible(campaign, look.viewer).exclude(topic__in=("edit", "map"))
    for word in words:
        rows = rows.filter(words__contains=word)
    return [
        Hit(kind="log", title=_excerpt(row.data["line"], words), excerpt="", at=row.at, seq=row.seq)
        for row in rows.order_by("-seq")[: MOST + 1]
    ]


def _date(hits: list[Hit], campaign: Campaign, look: Look) -> None:
    """By the newest event about it that the viewer saw; or else by the command that made it."""
    undated = {hit.id: hit for hit in hits if hit.id}
    if not undated:
        return
    rows = log.visible(campaign, look.viewer).filter(type__in=list(DATED_BY)).order_by("-seq")
    for type, at, data in rows.values_list("type", "at", "data"):
        named = data.get(DATED_BY[type])
        for id in named if isinstance(named, list) else [named]:
            if hit := undated.pop(id, None):
                hit.at = at
    # An id holds the number of the first event of the command that made it.
    made = {id: int(found[1]) for id in undated if (found := re.fullmatch(r"[a-z]+(\d{1,9})-\d+", id))}
    times = dict(log.visible(campaign, look.viewer).filter(seq__in=made.values()).values_list("seq", "at"))
    for id, seq in made.items():
        undated[id].at = times.get(seq)
