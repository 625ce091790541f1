"""The GM's commands that move time."""

import zlib
from typing import TypedDict

from pydantic import Field

from rules import rolls
from rules.commands import GM, Command
from rules.engine.feature import Feature
from rules.engine.registry import features
from rules.errors import Illegal
from rules.features.scenes.clock import end_night, end_scene, ensure_night, ensure_scene
from rules.model import Short
from rules.panels import Look
from rules.records import Clock
from rules.repeats import NamesState
from rules.rolls import Roll
from rules.table import Table
from rules.words import clipped, listed


class StillOpen(TypedDict):
    """For `campaigns/parts/still_open.html`."""

    waiting: list[str]  # the titles of the rolls that ending would settle
    offers: list[str]  # and of those whose offers would lapse
    seen: int  # for the command


def still_open(look: Look) -> StillOpen:
    table = look.table
    seen = [roll for roll in table.all(Roll) if look.viewer.is_gm and roll.audience.admits(look.viewer)]
    return {
        "waiting": [roll.title for roll in seen if rolls.is_waiting(table, roll)],
        "offers": [roll.title for roll in seen if not rolls.is_waiting(table, roll)],
        "seen": _moment(table) if look.viewer.is_gm else 0,
    }


def _moment(table: Table) -> int:
    """A number that changes with the clock, and with the rolls that wait for an answer."""
    waiting = [roll.id for roll in table.all(Roll) if rolls.is_waiting(table, roll)]
    return zlib.crc32(f"{table.one(Clock).model_dump_json()} {waiting}".encode())


class EndsScene(NamesState):
    """Ends a scene or more. Rolls that wait are settled first, so that none reaches into the next."""

    moved_on = "A roll has opened, or the scene has changed, since you looked. Look again."

    ask: bool = Field(False, description="If rolls wait, refuse with `still_open` rather than settle them.")

    def state(self, table: Table) -> int:
        return _moment(table)

    def settles_rolls(self, table: Table) -> bool:
        return True


class RollsStillOpen(Illegal):
    """The browser asks the GM, and sends the command again without `ask`."""

    code = "still_open"


def _ask_first(table: Table, command: Command) -> None:
    if not (isinstance(command, EndsScene) and command.ask and command.settles_rolls(table)):
        return
    if waiting := still_open(Look(table, table.sender.viewer))["waiting"]:
        raise RollsStillOpen(
            f"Still open: {clipped(listed(waiting), 300)}. Going on settles each as it stands."
        )


FEATURE = Feature(check=_ask_first)


class StartScene(EndsScene, name="scene.start", who=GM):
    """Start a scene. The open one ends, and its rolls are settled as they stand."""

    title: Short = ""

    def settles_rolls(self, table: Table) -> bool:
        return table.one(Clock).scene_open

    def run(self, table: Table) -> None:
        if not table.game.has_scenes:
            raise Illegal(f"{table.game.name} is not played in scenes.")
        end_scene(table)
        for feature in features():
            feature.scene_changing(table)
        ensure_scene(table, self.title.strip())


class EndScene(EndsScene, name="scene.end", who=GM):
    """End the scene, and all that lasts for a scene. Open rolls are settled as they stand."""

    def run(self, table: Table) -> None:
        if not table.one(Clock).scene_open:
            raise Illegal("No scene is open.")
        end_scene(table)


class StartNight(Command, name="night.start", who=GM):
    """Start a game night. A campaign's first roll does so too, and so does any roll by a GM."""

    def run(self, table: Table) -> None:
        if table.one(Clock).night_open:
            raise Illegal(f"{table.game.night_title} {table.one(Clock).night} is still open.")
        ensure_night(table)


class EndNight(EndsScene, name="night.end", who=GM):
    """End the game night, its scene and its turn order. Open rolls are settled as they stand."""

    def run(self, table: Table) -> None:
        if not table.one(Clock).night_open:
            raise Illegal(f"No {table.game.night_title.lower()} is open.")
        end_night(table)
