"""What a shared feature adds to every table, besides the commands, events and records that it declares."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.commands import Command
from rules.panels import Panel
from rules.table import Table


@dataclass(frozen=True)
class Feature:
    """A module under `rules/features/` names one `FEATURE`."""

    panels: tuple[Panel, ...] = ()
    # Before any command: may refuse it.
    check: Callable[[Table, Command], None] = lambda table, command: None
    # After every check: may change the table. Undoing the command leaves that change standing.
    prepare: Callable[[Table, Command], None] = lambda table, command: None
    # After figures or seats came, went or moved, or something was undone: drops what dangles.
    tidy: Callable[[Table], None] = lambda table: None
    # A scene is about to end.
    scene_ending: Callable[[Table], None] = lambda table: None
    # Between two scenes, when the GM starts one that was not prepared.
    scene_changing: Callable[[Table], None] = lambda table: None
