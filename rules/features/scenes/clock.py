"""Starting and ending nights and scenes. Once the GM has ended one, only a GM starts the next."""

from typing import Literal

from pydantic import Field

from rules import rolls
from rules.commands import Command
from rules.engine.feature import Feature
from rules.engine.registry import features
from rules.errors import Illegal
from rules.events import Event
from rules.features import turns
from rules.model import Model, is_none
from rules.records import Clock
from rules.rolls import Roll
from rules.seats import EVERYONE
from rules.table import Table


class Lasting(Model):
    name: str
    conditions: list[str]


class Marked(Event, name="clock"):
    """A scene or a night started or ended."""

    topic = "table"
    template = "campaigns/events/clock.html"
    in_story = True

    what: Literal["night", "scene"]
    number: int
    started: bool
    carried: list[Lasting] | None = Field(
        None, exclude_if=is_none, description="At a night's start: what the party still has from the last."
    )


def lasting(table: Table) -> list[Lasting]:
    """The conditions that everyone can see on the party."""
    found = []
    for figure in table.figures():
        badges = [*figure.sheet.badges_under(table.switches), *table.game.token_badges(table, figure)]
        if figure.in_party and (
            shown := [b.text for b in badges if figure.sheet_audience.public or not b.secret]
        ):
            found.append(Lasting(name=figure.name, conditions=shown))
    return found


def is_downtime(table: Table) -> bool:
    """Is the table between two nights or scenes, where the running command's sender cannot start the next?"""
    return table.one(Clock).waits_for_gm and not table.sender.is_gm


def _refusal(table: Table) -> Illegal:
    game, clock = table.game, table.one(Clock)
    ended = game.interval(table) or ("scene" if clock.night_open else game.night_title)
    return Illegal(f"The {ended} has ended, and that has to wait until the {game.gm_title} starts the next.")


def ensure_night(table: Table) -> None:
    clock = table.one(Clock)
    if not clock.night_open:
        if is_downtime(table):
            raise _refusal(table)
        clock.waits_for_gm = False
        clock.night, clock.night_open, clock.scene = clock.night + 1, True, 0
        line = f"{table.game.night_title} {clock.night} begins."
        carried = lasting(table) if clock.night > 1 else None
        table.log(
            Marked(line=line, what="night", number=clock.night, started=True, carried=carried), EVERYONE
        )
        table.game.night_started(table)


def ensure_scene(table: Table, title: str = "") -> None:
    ensure_night(table)
    clock = table.one(Clock)
    if table.game.has_scenes and not clock.scene_open:
        if is_downtime(table):
            raise _refusal(table)
        clock.waits_for_gm = False
        clock.scene, clock.scene_open, clock.scene_title = clock.scene + 1, True, title
        line = f"Scene {clock.scene}: {title}" if title else f"Scene {clock.scene} begins."
        table.log(Marked(line=line, what="scene", number=clock.scene, started=True), EVERYONE)
        table.game.scene_started(table)


def let_offers_lapse(table: Table) -> None:
    for roll in table.all(Roll):
        if not rolls.is_waiting(table, roll):
            table.remove(roll)


def end_scene(table: Table) -> None:
    """Offers lapse with the scene. Rolls that wait for an answer were settled by `EndsScene`."""
    clock = table.one(Clock)
    if not clock.scene_open:
        return
    for feature in features():
        feature.scene_ending(table)
    let_offers_lapse(table)
    clock.scene_open, clock.waits_for_gm = False, True
    table.log(Marked(line=f"Scene {clock.scene} ends.", what="scene", number=clock.scene, started=False))
    table.game.scene_ended(table)


def end_night(table: Table) -> None:
    turns.stop(table)
    end_scene(table)
    let_offers_lapse(table)
    clock = table.one(Clock)
    table.game.night_ended(table)
    line = f"{table.game.night_title} {clock.night} ends."
    table.log(Marked(line=line, what="night", number=clock.night, started=False))
    clock.night_open, clock.waits_for_gm = False, True


def _check_downtime(table: Table, command: Command) -> None:
    if command.starts_play and is_downtime(table) and (command.needs_scene or table.game.interval(table)):
        raise _refusal(table)


def _start_play(table: Table, command: Command) -> None:
    if command.starts_play and not is_downtime(table):
        ensure_scene(table)


FEATURE = Feature(check=_check_downtime, prepare=_start_play)
