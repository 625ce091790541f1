"""The strip that shows the turn order."""

from typing import TypedDict

from rules.engine.feature import Feature
from rules.features.turns import mobs
from rules.panels import Look, Panel
from rules.records import Turns


class TurnTaker(TypedDict):
    """One place in the order: a figure, or a mob."""

    id: str
    ids: list[str]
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
    order: list[TurnTaker] = []
    for place in mobs.places(look.table, [known[id] for id in turns.order if id in known]):
        ids = [entry.id for entry in place]
        id = next((id for id in ids if id == turns.current), ids[0])
        name, seat = mobs.called(place), place[0].seat
        order.append({"id": id, "ids": ids, "name": name, "seat": seat, "current": id == turns.current})
    return {"order": order, "round": turns.round, "current": next((f for f in order if f["current"]), None)}


FEATURE = Feature(
    panels=(Panel("turns", "campaigns/panels/turns.html", turns_panel, "strip", order=10, needs_scenes=True),)
)
