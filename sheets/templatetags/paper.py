"""Tags for printed sheets. On a blank one they draw the space, and leave out what would be written in it."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.template import Context
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe

from rules.dice import STEPS

register = template.Library()


def _ink(context: Context, value: Any) -> Any:
    return "" if context.get("blank") or value is None else value


@register.simple_tag(takes_context=True)
def entry(context: Context, label: str, value: Any = "", size: str = "") -> str:
    """A line to write on, with its label beneath. `size` is `big` or `short`."""
    html = '<p class="entry {}{}"><span class="ink">{}</span><small>{}</small></p>'
    return format_html(html, size, " spare" * (_ink(context, value) == ""), _ink(context, value), label)


@register.simple_tag(takes_context=True)
def ink(context: Context, value: Any = "") -> str:
    return format_html('<span class="ink">{}</span>', _ink(context, value))


@register.simple_tag(takes_context=True)
def score(context: Context, value: Any = "") -> str:
    """A box for a number."""
    return format_html('<b class="score">{}</b>', _ink(context, value))


@register.simple_tag(takes_context=True)
def ruled(context: Context, title: str, text: str = "", lines: int = 3) -> str:
    """A titled block of ruled lines, which grows to hold its text."""
    html = '<section class="ruled{}"><h3>{}</h3><div><p class="ink">{}</p><div>{}</div></div></section>'
    rules = mark_safe("<i></i>" * lines)
    return format_html(html, " spare" * (not _ink(context, text)), title, _ink(context, text), rules)


@register.simple_tag(takes_context=True)
def dice_scale(context: Context, sides: Any = None, least: int = 4, most: int = 12) -> str:
    """Each size of die, with this one inked in."""
    sides = _ink(context, sides)
    dice = [(size, " inked" * (size == sides)) for size in STEPS if least <= size <= most]
    drawn = format_html_join("", '<span class="die unrolled d{0}{1}"><b>{0}</b></span>', dice)
    spoken = f"d{sides}" if sides else "no die yet"
    return format_html('<span class="scale" role="img" aria-label="{}">{}</span>', spoken, drawn)


@register.simple_tag(takes_context=True)
def boxes(context: Context, count: int, ticked: Any = 0) -> str:
    ticked = int(_ink(context, ticked) or 0)
    drawn = format_html_join("", '<i class="{}"></i>', [("ticked" * (n < ticked),) for n in range(count)])
    return format_html('<span class="boxes" role="img" aria-label="{} of {}">{}</span>', ticked, count, drawn)


@register.filter
def padded(items: Iterable[Any], least: int) -> list[Any]:
    """The items, and then None for each row that is left to fill in by hand."""
    listed = list(items or ())
    return listed + [None] * (least - len(listed))


@register.filter
def at(mapping: Any, key: str) -> Any:
    return mapping.get(key)


@register.filter
def minus(number: int, other: int) -> int:
    return number - other
