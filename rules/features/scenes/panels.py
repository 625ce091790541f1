"""The clock on the top bar, with the GM's Start; and the page that ends scenes and lists recaps."""

from typing import TypedDict

from rules.engine.feature import Feature
from rules.features.scenes.commands import StillOpen, still_open
from rules.panels import Look, Panel
from rules.records import Clock


class ClockContext(TypedDict):
    now: str  # such as "Night 2 · Scene 1"
    starts: str  # what the GM is offered to start: "night", "scene" or nothing
    next: str
    seen: int
    real_dice: bool


class NightsContext(TypedDict):
    clock: Clock
    nights: range
    still_open: StillOpen


def clock_panel(look: Look) -> ClockContext:
    table, clock = look.table, look.table.one(Clock)
    night, scene = f"{table.game.night_title} {clock.night}", clock.scene_title or f"Scene {clock.scene}"
    now, starts, next = "", "", ""
    if clock.scene_open:
        now = f"{night} · {scene}"
    elif clock.night_open and clock.waits_for_gm:
        now, starts, next = f"{night} · Between scenes", "scene", f"scene {clock.scene + 1}"
    elif clock.night_open:
        now = night
    elif clock.night:
        now, starts, next = f"{night} has ended", "night", f"{table.game.night_title} {clock.night + 1}"
    if not look.viewer.is_gm or table.game.interval(table):
        starts = ""  # the game offers to start what is its own
    seen = still_open(look)["seen"] if starts else 0
    return {"now": now, "starts": starts, "next": next, "seen": seen, "real_dice": table.switches.real_dice}


def nights_panel(look: Look) -> NightsContext:
    clock = look.table.one(Clock)
    return {"clock": clock, "nights": range(clock.night, 0, -1), "still_open": still_open(look)}


FOLDER = "campaigns/panels"
FEATURE = Feature(
    panels=(
        Panel("clock", f"{FOLDER}/clock.html", clock_panel, "top", order=10),
        Panel("nights", f"{FOLDER}/nights.html", nights_panel, "menu", title="Scenes and recaps", order=70),
    )
)
