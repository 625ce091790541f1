"""Commands that name the state which their sender saw, so that sending one twice is one deed."""

from typing import Annotated, ClassVar

from pydantic import Field, StrictInt

from rules.commands import Command
from rules.errors import Stale
from rules.table import AnyTable


class NamesState(Command):
    """A command whose control is drawn with `seen=`, the number that `state` gave at the time.

    Pick a number that the command itself changes, such as the rating that it raises.
    """

    moved_on: ClassVar[str] = "That was done already, or has changed meanwhile. Look again."

    seen: Annotated[
        StrictInt | None,
        Field(description="The state that you saw. If it has changed since, the refusal is `stale`."),
    ] = None

    def state(self, table: AnyTable) -> int:
        """It runs before `run`, so it must itself refuse a sender who may not know the number."""
        raise NotImplementedError


def check(table: AnyTable, command: Command) -> None:
    if isinstance(command, NamesState) and command.seen is not None:
        current = command.state(table)
        if current != command.seen:
            raise Stale(command.moved_on, "seen", current=current)
