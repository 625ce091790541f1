"""The command that a dock's pool stands for before anyone touches it, so that its odds need not be asked for.

It reads the form as `commandOf` of static/js/commands.js does. A browser that reads it otherwise asks again.
"""

import json
from dataclasses import dataclass, field
from functools import lru_cache
from html.parser import HTMLParser

from rules.model import Json

Attributes = dict[str, str]


@dataclass
class _Form:
    attributes: Attributes
    controls: list[Attributes] = field(default_factory=list)


class _PoolReader(HTMLParser):
    """Collects the first form that has a preview. A select gets the value of its chosen option."""

    form: _Form | None = None
    inside = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if tag == "form" and not self.form and "data-preview" in attributes and "hidden" not in attributes:
            self.form, self.inside = _Form(attributes), True
        elif self.form and self.inside and tag in ("input", "select"):
            self.form.controls.append(attributes)
        elif self.form and self.inside and tag == "option":
            select = self.form.controls[-1]
            if "value" not in select or "selected" in attributes:
                select["value"] = attributes.get("value", "")

    def handle_endtag(self, tag: str) -> None:
        if tag == "form":
            self.inside = False


@lru_cache(maxsize=256)
def command_of(html: str) -> Json | None:
    """None if the dock has no pool, or one that lacks something."""
    reader = _PoolReader()
    reader.feed(html)
    if reader.form is None:
        return None
    form = reader.form
    controls = [control for control in form.controls if control.get("name") and "disabled" not in control]
    given = [control for control in controls if _is_given(control)]
    needed = {control["name"] for control in controls if "required" in control}
    needed |= set(form.attributes.get("data-needs", "").split())
    if needed - {control["name"] for control in given}:
        return None
    command: Json = json.loads(form.attributes["data-command"])
    for control in given:
        _add(command, control)
    return command


def _is_switch(control: Attributes) -> bool:
    return control.get("type") == "checkbox" and not control["name"].endswith("[]")


def _is_given(control: Attributes) -> bool:
    if _is_switch(control):
        return True
    unticked = control.get("type") in ("radio", "checkbox") and "checked" not in control
    return bool(control.get("value")) and not unticked


def _add(command: Json, control: Attributes) -> None:
    if "data-spread" in control:
        command.update(json.loads(control["value"]))
        return
    value: object = control.get("value")
    if _is_switch(control):
        value = "checked" in control
    elif "data-json" in control or control.get("type") == "number":
        value = json.loads(control["value"])
    *steps, key = control["name"].removesuffix("[]").split(".")
    for step in steps:
        command = command.setdefault(step, {})
    command[key] = [*command.get(key, []), value] if control["name"].endswith("[]") else value
