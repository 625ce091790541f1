"""The small drawings that every page and game shares: dice, icons, steppers and help."""

import json
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe

from rules.dice import Die
from rules.engine.registry import games

register = template.Library()

SHAPED = (4, 6, 8, 10, 12, 20)
GAME_STYLES = ("game.css", "marks.css")
SHARED_MARKS = {"removed": "removed", "extra": "extra die"}


@register.simple_tag
@cache
def icon(name: str) -> str:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("img/icons.svg"), name
    )


@register.simple_tag(takes_context=True)
def die(context: template.Context, rolled: Die) -> str:
    """A rolled die, in its own shape and with its marks."""
    words = _mark_words(context) if rolled.marks else {}
    marks = tuple((mark, words.get(mark, mark)) for mark in rolled.marks)
    return _drawn(rolled.sides, rolled.face, marks, rolled.label)


@register.simple_tag(takes_context=True)
def dice(context: template.Context, rolled: Iterable[Die]) -> str:
    return mark_safe(f'<span class="dice">{"".join(die(context, each) for each in rolled)}</span>')


def _mark_words(context: template.Context) -> dict[str, str]:
    """A panel is given its game, and an event's type starts with its game's slug."""
    event = context.get("event")
    game = context.get("game") or (event and games().get(event.type.partition(".")[0]))
    return SHARED_MARKS | game.marks if game else SHARED_MARKS


@register.simple_tag
def die_size(sides: int) -> str:
    """A die that has not been rolled, such as a trait's."""
    return format_html(
        '<span class="die unrolled d{0}" role="img" aria-label="d{0}"><b>{0}</b></span>', sides
    )


@lru_cache(maxsize=2048)
def _drawn(sides: int, face: int, marks: tuple[tuple[str, str], ...], label: str) -> str:
    """Each mark comes with its words."""
    spoken = ", ".join(filter(None, [label, f"d{sides} showing {face}", *(words for _, words in marks)]))
    shape = f"d{sides}" if sides in SHAPED else "round"
    size = "" if sides in SHAPED else format_html("<small>d{}</small>", sides)
    return format_html(
        '<span class="die {0}" role="img" aria-label="{1}" title="{1}"><b>{2}</b>{3}{4}</span>',
        " ".join([shape, *(mark for mark, _ in marks)]),
        spoken,
        face,
        size,
        mark_safe("<i></i>" * bool(marks)),
    )


@register.inclusion_tag("sheets/stepper.html")
def stepper(name: str, label: str, most: int, least: int = 0, value: int | None = None) -> dict[str, Any]:
    """A number of a command's form, with − and + so that a phone needs no keyboard for it."""
    start = max(0, least) if value is None else value
    return {"name": name, "label": label, "most": most, "least": least, "value": start}


@register.simple_block_tag(name="help")
def rules_help(content: str, about: str = "How this works") -> str:
    """`{% help "Wounds" %}…{% endhelp %}`: rules help that unfolds beside a control."""
    return format_html(
        '<details class="help"><summary>{}{}</summary><div>{}</div></details>', icon("help"), about, content
    )


@register.simple_tag
@cache
def game_assets(slug: str, scripts: bool = True) -> str:
    """A game's styles and its `game.js`, where it has them."""
    files = {f"games/{slug}/{name}": '<link rel="stylesheet" href="{}">' for name in GAME_STYLES}
    if scripts:
        files[f"games/{slug}/game.js"] = '<script type="module" src="{}"></script>'
    found = [(format_html(tag, static(file)),) for file, tag in files.items() if finders.find(file)]
    return format_html_join("", "{}", found)


@register.simple_tag
@cache
def game_script(slug: str, name: str) -> str:
    """One of a game's scripts, where it has it."""
    file = f"games/{slug}/{name}"
    return format_html('<script type="module" src="{}"></script>', static(file)) if finders.find(file) else ""


@register.filter(name="json")
def as_json(value: Any) -> str:
    """For an attribute: the result is escaped like any other text."""
    return json.dumps(value)


@register.filter
def initials(name: str) -> str:
    words = name.split() or ["?"]
    last = words[-1] if len(words) > 1 else ""
    return (words[0][0] + (last if last.isdigit() and len(last) < 3 else last[:1])).upper()


@register.simple_tag
@cache
def game_cover(slug: str) -> str:
    """A game's `cover.svg`, where it has one."""
    file = f"games/{slug}/cover.svg"
    return (
        format_html('<img src="{}" alt="" width="320" height="140">', static(file))
        if finders.find(file)
        else ""
    )
