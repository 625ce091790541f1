"""The strip that shows the turn order."""

from typing import TypedDict

from rules.engine.feature import Feature
from rules.panels import Look, Panel
from rules.records import Turns


class TurnTaker(TypedDict):
    id: str
    name: str
    seat: str | None
    current: bool


class TurnsContext(TypedDict):
    order: list[TurnTaker]
    round: int
    current: TurnTaker | None


def turns_panel(look: Look) -> TurnsContext:
    turns = look.table.one(Turns)
    known = {entry.id: entry for entry in look.roster()} if turns.order else {}
    order: list[TurnTaker] = [
        {"id": id, "name": known[id].name, "seat": known[id].seat, "current": id == turns.current}
        for id in turns.order
        if id in known
    ]
    return {"order": order, "round": turns.round, "current": next((f for f in order if f["current"]), None)}


FEATURE = Feature(
    panels=(Panel("turns", "campaigns/panels/turns.html", turns_panel, "strip", order=10, needs_scenes=True),)
)
