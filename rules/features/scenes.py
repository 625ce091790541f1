"""Starting and ending scenes and game nights."""

from typing import Literal, TypedDict

from rules import rolls
from rules.commands import GM, Command
from rules.engine.feature import Feature
from rules.errors import Illegal
from rules.events import Event
from rules.features import turns
from rules.model import Short
from rules.panels import Look, Panel
from rules.records import Clock
from rules.rolls import Roll
from rules.seats import EVERYONE
from rules.table import Table


class Marked(Event, name="clock"):
    """A scene or a night started or ended."""

    topic = "table"
    template = "campaigns/events/clock.html"

    what: Literal["night", "scene"]
    number: int
    started: bool


def ensure_night(table: Table) -> None:
    clock = table.one(Clock)
    if not clock.night_open:
        clock.night, clock.night_open, clock.scene = clock.night + 1, True, 0
        line = f"{table.game.night_title} {clock.night} begins."
        table.log(Marked(line=line, what="night", number=clock.night, started=True), EVERYONE)
        table.game.night_started(table)


def ensure_scene(table: Table, title: str = "") -> None:
    ensure_night(table)
    clock = table.one(Clock)
    if table.game.has_scenes and not clock.scene_open:
        clock.scene, clock.scene_open, clock.scene_title = clock.scene + 1, True, title
        line = f"Scene {clock.scene}: {title}" if title else f"Scene {clock.scene} begins."
        table.log(Marked(line=line, what="scene", number=clock.scene, started=True), EVERYONE)
        table.game.scene_started(table)


def end_scene(table: Table) -> None:
    """Offers lapse with the scene. A roll that waits for an answer stays open."""
    clock = table.one(Clock)
    if not clock.scene_open:
        return
    for roll in table.all(Roll):
        if not any(choice.waits for choice in rolls.open_choices(table, roll)):
            table.remove(roll)
    clock.scene_open = False
    table.log(Marked(line=f"Scene {clock.scene} ends.", what="scene", number=clock.scene, started=False))
    table.game.scene_ended(table)


def end_night(table: Table) -> None:
    turns.stop(table)
    end_scene(table)
    clock = table.one(Clock)
    table.game.night_ended(table)
    line = f"{table.game.night_title} {clock.night} ends."
    table.log(Marked(line=line, what="night", number=clock.night, started=False))
    clock.night_open = False


class StartScene(Command, name="scene.start", who=GM):
    """Start a scene, ending the open one."""

    title: Short = ""

    def run(self, table: Table) -> None:
        if not table.game.has_scenes:
            raise Illegal(f"{table.game.name} is not played in scenes.")
        end_scene(table)
        ensure_scene(table, self.title.strip())


class EndScene(Command, name="scene.end", who=GM):
    """End the scene, and all that lasts for a scene."""

    def run(self, table: Table) -> None:
        if not table.one(Clock).scene_open:
            raise Illegal("No scene is open.")
        end_scene(table)


class StartNight(Command, name="night.start", who=GM):
    """Start a game night. The first roll does so too."""

    def run(self, table: Table) -> None:
        if table.one(Clock).night_open:
            raise Illegal(f"{table.game.night_title} {table.one(Clock).night} is still open.")
        ensure_night(table)


class EndNight(Command, name="night.end", who=GM):
    """End the game night, its scene and its turn order."""

    def run(self, table: Table) -> None:
        if not table.one(Clock).night_open:
            raise Illegal(f"No {table.game.night_title.lower()} is open.")
        end_night(table)


def _start_play(table: Table, command: Command) -> None:
    if command.starts_play:
        ensure_scene(table)


class ClockContext(TypedDict):
    clock: Clock
    real_dice: bool


class NightsContext(TypedDict):
    clock: Clock
    nights: range


def clock_panel(look: Look) -> ClockContext:
    return {"clock": look.table.one(Clock), "real_dice": look.table.switches.real_dice}


def nights_panel(look: Look) -> NightsContext:
    clock = look.table.one(Clock)
    return {"clock": clock, "nights": range(clock.night, 0, -1)}


FEATURE = Feature(
    panels=(
        Panel("clock", "campaigns/panels/clock.html", clock_panel, "top", order=10),
        Panel(
            "nights",
            "campaigns/panels/nights.html",
            nights_panel,
            "menu",
            title="Scenes and recaps",
            order=70,
        ),
    ),
    prepare=_start_play,
)
