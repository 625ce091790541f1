"""House rules: changing a game's `Switches`, and the page that lists them."""

from typing import Any, TypedDict

from rules.commands import GM, Command
from rules.engine.feature import Feature
from rules.errors import Malformed
from rules.events import Notice
from rules.features.sheets.form import Shape
from rules.model import Json, Short, parse
from rules.panels import Look, Panel
from rules.records import HouseRules
from rules.table import Table


class SetSwitch(Command, name="switch.set", who=GM):
    """Change a house rule. It holds from now on; nothing past is judged again."""

    switch: Short
    value: Any

    def run(self, table: Table) -> None:
        field = table.game.Switches.model_fields.get(self.switch)
        if field is None:
            raise Malformed(f"{table.game.name} has no switch called {self.switch!r}.", "switch")
        house = table.one(HouseRules)
        switches = parse(table.game.Switches, house.values | {self.switch: self.value})
        value = house.values[self.switch] = switches.dump()[self.switch]
        shown = ("on" if value else "off") if isinstance(value, bool) else value
        shown = f"“{value}”" if isinstance(value, str) else shown
        table.log(Notice(line=f"House rule: {field.title or self.switch} is now {shown}."))


class SwitchRow(TypedDict):
    name: str
    title: str
    description: str
    value: Any
    options: list[tuple[Any, Any]]
    limits: Json
    ours: bool


class HouseRulesContext(TypedDict):
    groups: list[tuple[str, list[SwitchRow]]]


def house_rules(look: Look) -> HouseRulesContext:
    values = look.table.switches.dump()
    groups: dict[str, list[SwitchRow]] = {}
    for name, field in look.table.game.Switches.model_fields.items():
        shape = Shape.of(field.annotation, field.metadata)
        extra = field.json_schema_extra if isinstance(field.json_schema_extra, dict) else {}
        options = {True: "on", False: "off"} if shape.type is bool else {o: o for o in shape.options}
        row: SwitchRow = {
            "name": name,
            "title": field.title or name,
            "description": field.description or "",
            "value": values[name],
            "options": list(options.items()),
            "limits": shape.limits,
            "ours": bool(extra.get("ours")),
        }
        groups.setdefault(str(extra.get("group", "")), []).append(row)
    return {"groups": list(groups.items())}


FEATURE = Feature(
    panels=(
        Panel(
            "house-rules",
            "campaigns/panels/house_rules.html",
            house_rules,
            "menu",
            title="House rules",
            order=80,
        ),
    )
)
