"""The house rules page, drawn from a game's `Switches`."""

from rules.model import Json
from rules.panels import Look
from sheets.forms import Shape


def house_rules(look: Look) -> Json:
    values = look.table.switches.dump()
    groups: dict[str, list[Json]] = {}
    for name, field in look.table.game.Switches.model_fields.items():
        shape = Shape.of(field.annotation, field.metadata)
        extra = field.json_schema_extra if isinstance(field.json_schema_extra, dict) else {}
        options = {True: "on", False: "off"} if shape.type is bool else {o: o for o in shape.options}
        row = {
            "name": name,
            "title": field.title or name,
            "description": field.description or "",
            "value": values[name],
            "options": list(options.items()),
            "limits": shape.limits,
            "ours": extra.get("ours"),
        }
        groups.setdefault(str(extra.get("group", "")), []).append(row)
    return {"groups": list(groups.items())}
