"""Tags for sheet forms. Each takes a field's path as one dotted string, or step by step."""

import json
from typing import Any

from django import template
from django.template import Context
from django.utils.html import format_html

from rules.features.sheets.form import Shape, SheetForm
from sheets.templatetags.parts import icon

register = template.Library()


def _form(context: Context) -> SheetForm:
    """The sheet's own form, or else one for the `figure` of whichever panel the tag is in."""
    if form := context.get("sheet_form"):
        return form
    figure, viewer = context["figure"], context["viewer"]
    return SheetForm(context["game"], figure.sheet, None, figure.run_by(viewer), viewer.is_gm)


def _steps(path: tuple[Any, ...]) -> list[str]:
    return ".".join(map(str, path)).split(".")


def _scope(context: Context) -> list[str]:
    """Keeps ids apart when a panel shows a field that the open sheet has too."""
    return [] if "sheet_form" in context else [context["panel"].name, context["figure"].id]


def _widget(shape: Shape, value: Any, options: Any) -> str:
    if options:
        return "chips" if isinstance(value, list) else "select"
    if shape.type in (bool, int):
        return "check" if shape.type is bool else "number"
    return "prose" if shape.limits.get("max_length", 0) > 500 else "text"


def _options(shape: Shape, value: Any, given: Any, prefix: str) -> list[dict[str, Any]]:
    values = shape.options if given is None else given
    labels = dict(values) if isinstance(values, dict) else {v: f"{prefix}{v}" for v in values}
    if labels and shape.optional:
        labels = {None: "none"} | labels
    picked = value if isinstance(value, list) else [value]
    return [{"json": json.dumps(v), "label": label, "picked": v in picked} for v, label in labels.items()]


@register.inclusion_tag("sheets/field.html", takes_context=True)
def field(
    context: Context,
    *path: Any,
    label: str,
    widget: str = "",
    options: Any = None,
    prefix: str = "",
    bare: bool = False,
    placeholder: str = "",
) -> dict[str, Any]:
    """An input that saves itself. Its type and limits come from the sheet's model.

    `widget` is text, prose, number, check, select or chips. `options` is a list, or a dict of labels.
    `prefix` goes before each option ("d" for dice). `bare` keeps the label for screen readers alone.
    """
    form = _form(context)
    steps = _steps(path)
    shape, value = form.shape(steps), form.value(steps)
    choices = _options(shape, value, options, prefix)
    return {
        "path": ".".join(steps),
        "id": "-".join(["field", *_scope(context), *steps]).replace(" ", "_"),
        "label": label,
        "bare": bare,
        "placeholder": placeholder,
        "widget": widget or _widget(shape, value, choices),
        "value": value,
        "saved": json.dumps(value),
        "many": isinstance(value, list),
        "options": choices,
        "limits": shape.limits,
        "locked": not form.may_edit(steps),
    }


@register.simple_tag(takes_context=True)
def add_item(context: Context, *path: Any, label: str, item: Any = None, **fields: Any) -> str:
    """A button that adds an item, filled from `item` and any other keywords, to a list."""
    steps = _steps(path)
    if not _form(context).may_edit(steps):
        return ""
    edit = {"type": "sheet.add_item", "path": ".".join(steps), "item": {**(item or {}), **fields}}
    button = '<button type="button" class="small" data-edit="{}">{}{}</button>'
    return format_html(button, json.dumps(edit), icon("plus"), label)


@register.simple_tag(takes_context=True)
def remove_item(context: Context, *path: Any, label: str) -> str:
    """A button that removes a list's item. `label` names the item for screen readers."""
    steps = _steps(path)
    if not _form(context).may_edit(steps):
        return ""
    edit = {"type": "sheet.remove_item", "path": ".".join(steps)}
    button = '<button type="button" class="icon-only quiet" data-edit="{}" aria-label="Remove {}">{}</button>'
    return format_html(button, json.dumps(edit), label, icon("close"))
