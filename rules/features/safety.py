"""The safety card: anyone may pause the table, and nobody is ever told who did."""

from typing import TypedDict

from rules.commands import ANYONE, PLAYERS, Command
from rules.engine.feature import Feature
from rules.errors import Illegal
from rules.events import Notice
from rules.panels import Look, Panel
from rules.records import Record
from rules.seats import Seat
from rules.table import Table


class Paused(Illegal):
    code = "paused"


class Pause(Record, kind="pause"):
    paused: bool = False


def check_not_paused(table: Table, command: Command) -> None:
    """In a pause players can do only what spectators can, such as talk. A GM can still clear things away."""
    if "spectator" in getattr(command, "who", ANYONE) or command.anonymous:
        return
    held = command.starts_play or not table.sender.is_gm
    # The server's own players have no seat, and only finish the answer that they owe.
    if held and table.one(Pause).paused and table.find(Seat, table.sender.id):
        raise Paused("The table is paused by the safety card.")


class TapCard(Command, name="safety.pause", who=ANYONE):
    """Pause the table. Nothing that is sent or stored says who did."""

    anonymous = True
    undoable = False

    def run(self, table: Table) -> None:
        if not table.one(Pause).paused:
            table.one(Pause).paused = True
            table.log(Notice(line="The safety card was tapped. The table is paused."))


class Resume(Command, name="safety.resume", who=PLAYERS):
    """End the pause. This is nameless too, or it would hint at who began it."""

    anonymous = True
    undoable = False

    def run(self, table: Table) -> None:
        if table.one(Pause).paused:
            table.one(Pause).paused = False
            table.log(Notice(line="Play goes on."))


class SafetyContext(TypedDict):
    paused: bool


def safety(look: Look) -> SafetyContext:
    return {"paused": look.table.one(Pause).paused}


FEATURE = Feature(
    panels=(Panel("safety", "campaigns/panels/safety.html", safety, "top", order=90),),
    check=check_not_paused,
)
