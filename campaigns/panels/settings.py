"""What a table or a seat has set: house rules, drawn from a game's `Switches`, and saved pools."""

from rules.controls.saved_pools import SavedPools
from rules.model import Json
from rules.panels import Look, Panel
from rules.table import Table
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


def saved_pools(look: Look) -> Json:
    saved = look.table.find(SavedPools, look.viewer.seat)
    return {
        "pools": [pool.dump() for pool in saved.pools] if saved and saved.audience.admits(look.viewer) else []
    }


def savers(table: Table) -> list[str | None]:
    return [saved.id for saved in table.all(SavedPools)]


FOLDER = "campaigns/panels"
HOUSE, SAVED = ("house-rules",), ("saved-pools",)
PANELS = (
    Panel("pools", f"{FOLDER}/saved_pools.html", saved_pools, "pools", SAVED, seats=savers),
    Panel("house-rules", f"{FOLDER}/house_rules.html", house_rules, "menu", HOUSE, "House rules", order=80),
    Panel("comforts", f"{FOLDER}/comforts.html", saved_pools, "menu", SAVED, "Sound and shortcuts", order=95),
)
