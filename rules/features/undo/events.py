"""The events that take something back, and what a run of them leaves standing."""

from collections.abc import Iterable

from pydantic import Field

from rules.events import Event


class Undone(Event, name="undo"):
    """The command that wrote events `first` to `last` was reversed."""

    first: int
    last: int
    redoable: bool = Field(False, description="`redo` with this `seq` can take the undo back.")


class Redone(Event, name="redo"):
    """The command that wrote `first` to `last` stands again, and its undo does not."""

    first: int
    last: int
    undo_first: int
    undo_last: int


class Voided(Event, name="void"):
    """A roll was taken back, with all that it cost and caused."""

    topic = "roll"

    voided: str


def spans(event: Event) -> dict[tuple[int, int], bool]:
    """The runs of events that this one takes back (True), or makes stand again (False)."""
    if isinstance(event, Redone):
        return {(event.first, event.last): False, (event.undo_first, event.undo_last): True}
    return {(event.first, event.last): True} if isinstance(event, Undone) else {}


class TakenBack:
    """What the undos, redos and voids among some events, oldest first, have left taken back."""

    TYPES = (Undone.type, Redone.type, Voided.type)

    def __init__(self, events: Iterable[Event]) -> None:
        self._rolls = set()
        latest: dict[tuple[int, int], bool] = {}
        for event in events:
            latest |= spans(event)
            if isinstance(event, Voided):
                self._rolls.add(event.voided)
        self._seqs = {seq for (first, last), gone in latest.items() if gone for seq in range(first, last + 1)}

    def holds(self, seq: int, event: Event) -> bool:
        return seq in self._seqs or event.roll in self._rolls
