"""Changing a game's switches."""

from typing import Any

from rules.commands import GM, Command
from rules.errors import Malformed
from rules.events import Notice
from rules.model import Short, parse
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
        table.switches = parse(table.game.Switches, house.values | {self.switch: self.value})
        value = house.values[self.switch] = table.switches.dump()[self.switch]
        shown = ("on" if value else "off") if isinstance(value, bool) else value
        shown = f"“{value}”" if isinstance(value, str) else shown
        table.log(Notice(line=f"House rule: {field.title or self.switch} is now {shown}."))
