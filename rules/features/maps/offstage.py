"""A foe goes offstage while its token is out of sight, so that no card or roll gives it away."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from rules.engine.feature import Feature
from rules.events import Event
from rules.features.maps import visibility
from rules.seats import EVERYONE, Audience
from rules.table import Table
from rules.words import listed


class MapChanged(Event, name="map.changed"):
    """Work on a map. Only its sender and the GMs read it; everyone else sees the map itself."""

    topic = "map"


def log_map_change(table: Table, does: str) -> None:
    table.log(MapChanged(line=f"{table.sender.name} {does}."), Audience.of(table.sender.id, gm=True))


@contextmanager
def foes_follow_tokens(
    table: Table, only: Collection[str] | None = None, again: bool = False
) -> Iterator[None]:
    """A foe whose token goes out of sight in here goes offstage, and one whose token comes into it enters.

    Only changes count (unless `again`), so a GM who brings an unseen foe into the scene is not overruled.
    """
    before = {} if again else {s.token.id: s.in_the_open for s in _foes(table, only)}
    yield
    for state in _foes(table, only):
        if state.token.until_fogged and state.fogged:
            state.token.hidden = state.token.until_fogged = False
    _follow(table, only, before)


def _follow_after_undo(table: Table) -> None:
    """A token that is put back may land in fog that has come since, or out of it."""
    if table.running.reversed:
        stored = Table(table.game, table.store)
        _follow(table, None, {s.token.id: s.in_the_open for s in _foes(stored, None)})


def _follow(table: Table, only: Collection[str] | None, before: dict[str, bool]) -> None:
    changed = [s for s in _foes(table, only) if before.get(s.token.id) != s.in_the_open]
    leaving = [s.figure for s in changed if not s.in_the_open and s.figure.place == "table"]
    entering = [s.figure for s in changed if s.in_the_open and s.figure.place == "offstage"]
    for figure in leaving:
        figure.place = "offstage"
    for figure in entering:
        figure.place = "table"
    if leaving:
        table.log(f"Out of sight: {listed(figure.name for figure in leaving)}.", EVERYONE)
    if entering:
        table.log(f"In sight: {listed(figure.name for figure in entering)}.", EVERYONE)


def _foes(table: Table, only: Collection[str] | None) -> list[visibility.TokenState]:
    map = visibility.shown_map(table)
    if map is None:
        return []
    tokens = visibility.tokens_on(table, map) if only is None else visibility.tokens_of(table, map, only)
    return [state for state in visibility.token_states(table, map, tokens) if not state.figure.in_party]


FEATURE = Feature(tidy=_follow_after_undo)
