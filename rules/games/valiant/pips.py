"""Taking and restoring Armor and Health (V13, V19)."""

from collections.abc import Sequence

from rules import counters
from rules.events import Event
from rules.figures import Figure
from rules.games.valiant import conditions
from rules.games.valiant.sheets import Character
from rules.games.valiant.table import Table
from rules.games.valiant.terms import TRACKS, Track
from rules.words import listed

ARMOR_ONLY: tuple[Track, ...] = ("armor",)
HEALTH_FIRST: tuple[Track, ...] = ("health", "armor")


class StateChanged(Event, name="valiant.state"):
    """A character became Staggered or Knocked Out, or (with an empty `state`) is neither any more."""

    template = "games/valiant/state.html"

    figure: str
    state: str


class Unmoved(Event, name="valiant.unmoved"):
    """A hidden dossier's track stayed as it was."""

    topic = "sheet"


def set_left(table: Table, figure: Figure[Character], left: dict[Track, int], cause: str) -> None:
    sheet = figure.sheet
    before = sheet.state(table.switches)
    moved = [track for track in left if left[track] != sheet.left(track)]
    for track in moved:
        counters.set_to(table, figure, f"{track}_damage", getattr(sheet, track) - left[track], cause)
    # Players can count the events that they may not read, so a hidden dossier always logs one a track.
    for track, label in TRACKS.items():
        if track not in moved and not figure.sheet_audience.public:
            line = f"{figure.name}'s {label} stays at {sheet.left(track)}."
            table.log(Unmoved(line=line), figure.sheet_audience)
    state = sheet.state(table.switches)
    if state == before:
        return
    line = f"{figure.name} is {state or f'no longer {before}'}."
    if before == "Knocked Out":
        line = f"{figure.name} comes round{', Staggered' * bool(state)}."
    table.log(StateChanged(line=line, big=sheet.knocked_out, figure=figure.id, state=state), figure.audience)
    if sheet.knocked_out:
        conditions.end(table, figure, lambda c: c.name != "Situational", "Knocked Out")


def after_damage(sheet: Character, damage: int) -> dict[Track, int]:
    """The pips that would be left."""
    armor, health = sheet.left("armor"), sheet.left("health")
    return {"armor": max(0, armor - damage), "health": max(0, health - max(0, damage - armor))}


def hurt(table: Table, figure: Figure[Character], damage: int, cause: str) -> None:
    set_left(table, figure, after_damage(figure.sheet, damage), cause)


def share(sheet: Character, amount: int, tracks: Sequence[Track]) -> dict[Track, int]:
    """How many pips of each track that much healing gives back, filling them in order."""
    gains: dict[Track, int] = {}
    for track in tracks:
        if gain := min(amount - sum(gains.values()), sheet.lost(track)):
            gains[track] = gain
    return gains


def spelled(gains: dict[Track, int]) -> str:
    return listed(f"{gain} {TRACKS[track]}" for track, gain in gains.items()) or "nothing"


def heal(table: Table, figure: Figure[Character], gains: dict[Track, int], cause: str) -> None:
    set_left(table, figure, {track: figure.sheet.left(track) + n for track, n in gains.items()}, cause)


def regenerate(table: Table, figure: Figure[Character]) -> None:
    sheet = figure.sheet
    most = sheet.rank.regeneration if table.switches.cap_regeneration else sheet.regeneration
    heal(table, figure, share(sheet, min(sheet.regeneration, most), HEALTH_FIRST), "Regeneration")
