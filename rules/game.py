"""The contract between a game and everything else. docs/contract.md lists the rest."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Self

from rules import sheet
from rules.changes import Entry
from rules.demo import Demo
from rules.errors import Malformed
from rules.figures import Figure
from rules.model import Json, Model
from rules.panels import AnyLook, Panel
from rules.rolls import Wait
from rules.seats import Seat, Viewer
from rules.sheet import Badge, Counter, Sheet
from rules.table import AnyTable
from rules.vocabulary import Vocabulary


@dataclass(frozen=True)
class Route:
    """A rule that needs no table. Anyone may call it, so `request` must bound its cost."""

    request: type[Model]
    response: type[Model]
    answer: Callable[[Any], Model]


@dataclass(frozen=True)
class View:
    """Part of a table's state as JSON. Any seat may ask, so `answer` must mind `look.viewer`."""

    response: type[Model]
    answer: Callable[[AnyLook], Model]


class Chance(Model):
    success: float


@dataclass(frozen=True)
class Errand:
    """A command that the server sends for a player of its own, such as a practice opponent."""

    key: str  # the same for as long as the same answer is owed
    sender: Seat  # not one of the table's, so nobody can send commands as it
    think: Callable[[], Json]  # runs in a worker thread; its command must be stale if sent twice


class SceneSetup(Model):
    """What a game adds to a prepared scene. Each field, a number or text, is drawn from its title."""

    @classmethod
    def of(cls, table: AnyTable) -> Self:
        """As things stand on the table, so that going back to the scene finds them so."""
        return cls()

    def set_out(self, table: AnyTable) -> None:
        """The scene has just begun."""

    def shown(self) -> list[str]:
        """A few words for each thing that the players will see."""
        return []


@dataclass(frozen=True)
class ShippedAdventure:
    title: str
    pitch: str
    file: Path  # an ordinary adventure file


class Game:
    """A game's package subclasses this, and names an instance `GAME`. docs/adding-a-game.md builds one."""

    slug: ClassVar[str]
    name: ClassVar[str]
    blurb: ClassVar[str]
    gm_title: ClassVar[str] = "GM"
    night_title: ClassVar[str] = "Night"
    party_title: ClassVar[str] = "Party"
    # False for a game that is all in its own panels: no scenes, turn order or foes.
    has_scenes: ClassVar[bool] = True

    sheets: ClassVar[tuple[type[Sheet], ...]]
    Switches: ClassVar[type[sheet.Switches]] = sheet.Switches
    tracks: ClassVar[tuple[Counter, ...]] = ()  # the table's own counters
    marks: ClassVar[dict[str, str]] = {}  # its own marks on dice, each with what a screen reader says
    # Its drawn portraits, `static/games/SLUG/portraits/KEY.svg`, each with what a screen reader says.
    # A ready-made sheet wears the one that has its key.
    portraits: ClassVar[dict[str, str]] = {}
    panels: ClassVar[tuple[Panel, ...]] = ()
    Setup: ClassVar[type[SceneSetup]] = SceneSetup
    adventures: ClassVar[tuple[ShippedAdventure, ...]] = ()
    demo: ClassVar[Demo | None] = None
    vocabulary: ClassVar[Vocabulary | None] = None  # for pasting its sheets, and writing them as text
    routes: ClassVar[dict[str, Route]] = {}  # "resolve" and "odds"
    views: ClassVar[dict[str, View]] = {}  # what the API reads of a table, beyond its sheets and rolls
    # A void moves numbers in or under these fields by their difference; other values it only restores.
    counted: ClassVar[frozenset[str]] = frozenset({"counters"})
    # A player cannot undo a change to a sheet that a roll has since used, unless it is in these fields.
    never_rolled: ClassVar[frozenset[str]] = frozenset({"name"})
    badge_records: ClassVar[tuple[str, ...]] = ()  # the record kinds that `token_badges` reads

    def sheet_type(self, kind: str) -> type[Sheet]:
        for sheet_type in self.sheets:
            if sheet_type.kind == kind:
                return sheet_type
        kinds = ", ".join(sheet_type.kind for sheet_type in self.sheets)
        raise Malformed(f"{self.name} has no sheet of that kind. It has: {kinds}.", "kind")

    def sheets_for(self, viewer: Viewer) -> list[type[Sheet]]:
        """The kinds that this viewer may add."""
        kinds = [kind for kind in self.sheets if viewer.is_gm or kind.keeper != "gm"]
        return [] if viewer.role == "spectator" else kinds

    def writes_text(self, sheet: Sheet) -> bool:
        """Can this sheet be written as plain text, and pasted back?"""
        return self.vocabulary is not None and type(sheet) in self.vocabulary.kinds

    @property
    def foes(self) -> list[Json]:
        """The kinds that only the GM adds, as plain data: a template would call a class."""
        return [{"kind": kind.kind, "label": kind.label} for kind in self.sheets if kind.keeper == "gm"]

    def token_badges(self, table: AnyTable, figure: Figure[Any]) -> list[Badge]:
        """Conditions for a figure's token that are kept outside its sheet."""
        return []

    def interval(self, table: AnyTable) -> str:
        """A span of the game's own, such as "Episode", if one has ended and players wait for the next."""
        return ""

    def link_command(self, text: str) -> Json | None:
        """The command that a GM sends by tapping `[[text]]`, if the text means something in this game."""
        return None

    def waiting(self, table: AnyTable) -> list[Wait]:
        """Whom the table waits for, apart from open rolls."""
        return []

    def errands(self, table: AnyTable) -> list[Errand]:
        """What the server's own players owe the table now."""
        return []

    # Each hook runs inside the command that caused it, and may change the table and log.

    def figure_placed(self, table: AnyTable, figure: Figure[Any]) -> None:
        """A new sheet was put in play."""

    def check_edit(self, table: AnyTable, figure: Figure[Any], edited: Any) -> None:
        """A player's edit is about to replace `figure.sheet`. Refuse it if play has a rule for that."""

    def takes_over_undo(self, table: AnyTable, entry: Entry) -> bool:
        """The sender wants a command undone. Return True after dealing with that in the game's own way."""
        return False

    def tidy(self, table: AnyTable) -> None:
        """Figures or seats were added, moved or removed, or something was undone: drop what dangles."""

    def merge_seats(self, table: AnyTable, gone: str, kept: str) -> None:
        """Two seats were one person's: give `kept` whatever the game's own records hold for `gone`."""

    def night_started(self, table: AnyTable) -> None: ...

    def night_ended(self, table: AnyTable) -> None: ...

    def scene_started(self, table: AnyTable) -> None: ...

    def scene_ended(self, table: AnyTable) -> None: ...

    def turn_started(self, table: AnyTable, figure: Figure[Any]) -> None: ...

    def turn_ended(self, table: AnyTable, figure: Figure[Any]) -> None: ...
