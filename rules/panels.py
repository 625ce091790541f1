"""Panels: the parts of the table's page that games and features supply."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from rules.commands import ANYONE
from rules.errors import Unknown
from rules.figures import AnyPlace, Figure, RosterEntry
from rules.model import Json
from rules.records import Turns
from rules.seats import Role, Viewer
from rules.sheet import Sheet
from rules.table import AnyTable, GameSwitches, Table

S = TypeVar("S", bound=Sheet)


@dataclass(frozen=True)
class Look(Generic[GameSwitches]):
    """Somebody looking at a table. A template is sent only what a panel's context picks for them."""

    table: Table[GameSwitches]
    viewer: Viewer
    params: Mapping[str, str] = field(default_factory=dict)  # the query string of a fetched panel

    def roster(self, kind: type[Sheet] = Sheet, place: AnyPlace | None = "table") -> list[RosterEntry]:
        """The figures that the viewer knows of. A panel that reads only this does not watch their sheets."""
        there = [entry for entry in self.table.roster() if place in (None, entry.place)]
        return [
            entry for entry in there if issubclass(entry.sheet_type, kind) and entry.known_to(self.viewer)
        ]

    def figures(self, kind: type[S]) -> list[Figure[S]]:
        """The figures in play that the viewer knows of."""
        return [self.table.figure(entry.id, kind) for entry in self.roster(kind)]

    def playable(self, kind: type[S]) -> list[Figure[S]]:
        """The figures in play that the viewer may act for: their own first, then the GM's."""
        figures = [self.table.figure(e.id, kind) for e in self.roster(kind) if e.run_by(self.viewer)]
        return sorted(figures, key=lambda f: (f.seat != self.viewer.seat, f.seat is not None))

    def chosen(self, kind: type[S]) -> Figure[S] | None:
        """The playable figure named by `?figure=`, or else the first."""
        figures = self.playable(kind)
        named = [figure for figure in figures if figure.id == self.params.get("figure")]
        return next(iter(named or figures), None)

    def dock(self, kind: type[S]) -> Json:
        """For `campaigns/parts/dock_bar.html`. Until a figure is picked by hand, it follows the turn."""
        figures, picked, turn = self.playable(kind), self.params.get("figure"), self.table.one(Turns).current
        up = next((f for f in figures if f.id == turn and f.seat in (None, self.viewer.seat)), None)
        figure = up if up and not picked else self.chosen(kind)
        return {
            "figure": figure,
            "figures": figures,
            "up": up if up is not figure else None,
            "query": f"figure={figure.id}&" if figure and picked == figure.id else "",
        }

    def targets(self, actor: Figure[S], kind: type[S]) -> Json:
        """For `campaigns/parts/targets.html`: foes first, and `?aim=` picked again while it stands."""
        last = self.params.get("aim")
        others = [figure for figure in self.figures(kind) if figure is not actor]
        others.sort(key=lambda other: (other.sheet.sits_out(), other.in_party == actor.in_party))
        foes = [f.id for f in others if f.in_party != actor.in_party and not f.sheet.sits_out()]
        return {
            "targets": [{"id": f.id, "name": f.name, "out": f.sheet.sits_out()} for f in others],
            "aim": last if last in foes else next(iter(foes), None),
        }

    def opened(self) -> Figure[Any]:
        """The figure named by `?figure=`, whose sheet the viewer must be allowed to read."""
        figure = self.table.find(Figure, self.params.get("figure"))
        if figure is None or not figure.open_to(self.viewer):
            raise Unknown("That sheet is not at this table, or is not yours to see.")
        return figure


AnyLook = Look[Any]  # for the methods that a game overrides with its own kind of table


@dataclass(frozen=True)
class Panel:
    """A template, and the function that picks what it shows.

    A panel watches the records that its context read, and is drawn again when one of them changes.

    These are pushed: `top` (the bar), `party` (the rail), `strip` (the turn order), `map`, `stage` (the
    scene), `tray` (rolls) and `pools` (above the dock). Each is drawn once for GMs, once for everyone else,
    and once more for each of its `seats`.

    The `dock` (the pool builder) and the dialogs (`menu` ones are listed in the table's menu) are fetched
    by each browser, with `look.params` and the viewer's own seat.
    """

    name: str
    template: str
    context: Callable[[AnyLook], Mapping[str, Any]]
    slot: Literal["top", "party", "strip", "map", "stage", "tray", "pools", "dock", "menu", "dialog"]
    watches: tuple[str, ...] = ()  # more record kinds to watch; none is needed
    title: str = ""
    who: frozenset[Role] = ANYONE
    seats: Callable[[AnyTable], Iterable[str | None]] = lambda table: ()
    order: int = 50  # within its slot
    needs_scenes: bool = False  # left out of a game that has none
    live: bool = True  # False: it is never drawn again, as suits an editor

    @property
    def pushed(self) -> bool:
        return self.slot not in ("dock", "menu", "dialog")


def how_to_play(folder: str) -> Panel:
    """The menu's page for a game's `rules.html`, which may quote the table's `switches`."""

    def context(look: Look) -> Json:
        return {"switches": look.table.switches}

    return Panel("rules", f"{folder}/rules.html", context, "menu", title="How to play", order=65)
