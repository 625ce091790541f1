"""A game's demo table: a ready party, foes and a small scene, one click from the front page."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from rules.commands import Command


class Send(Protocol):
    """Sends a command, by its name or ready-made, as the demo's GM, and returns its events."""

    def __call__(self, command: str | Command, /, **fields: Any) -> list[Any]: ...


@dataclass(frozen=True)
class Demo:
    title: str
    hints: tuple[str, ...]
    set_up: Callable[[Send], str]  # returns the dock's query; each `pick` in it is an input to tick


def bring(send: Send, kind: str, ready_made: str, **more: Any) -> str:
    """Put a ready-made sheet on the table, and return the first copy's id."""
    events = send("sheet.create", kind=kind, ready_made=ready_made, **more)
    return next(event.figures[0] for event in events if event.type == "sheet.placed")
