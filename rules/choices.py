"""Choices: one list draws a card's buttons, validates the answer and carries it out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from rules.commands import Preview
from rules.errors import Malformed
from rules.model import Json


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    die: int = 0  # drawn beside the label


@dataclass(frozen=True)
class Ask:
    """One input of a choice. `one` and `many` pick among `options`."""

    name: str
    label: str
    kind: Literal["text", "number", "one", "many"] = "text"
    options: Sequence[Option] = ()
    default: Any = None  # None makes it required
    low: int = 0
    high: int = 99

    def read(self, given: Any) -> Any:
        if given is None or given == "":
            if self.default is None and self.kind != "many":
                raise self._refuse("this is needed")
            return self.default if self.default is not None else []
        return getattr(self, f"_{self.kind}")(given)

    def _text(self, given: Any) -> str:
        if not isinstance(given, str) or not 0 < len(given.strip()) <= 200:
            raise self._refuse("give text of 1 to 200 characters")
        return given.strip()

    def _number(self, given: Any) -> int:
        if str(given) not in map(str, range(self.low, self.high + 1)):
            raise self._refuse(f"give a whole number from {self.low} to {self.high}")
        return int(given)

    def _one(self, given: Any) -> str:
        if str(given) not in [option.value for option in self.options]:
            raise self._refuse("that is not one of the options")
        return str(given)

    def _many(self, given: Any) -> list[str]:
        if not isinstance(given, list):
            raise self._refuse("give a list")
        return list(dict.fromkeys(map(self._one, given)))

    def _refuse(self, reason: str) -> Malformed:
        return Malformed(f"{self.label}: {reason}.", f"values.{self.name}")


@dataclass(frozen=True)
class Choice:
    id: str  # unique on its card, so an offer to several seats has the seat or figure in its id
    label: str
    seat: str | None  # whose it is; None: the GM's. A GM may answer any of them.
    do: Callable[[Json], None]  # given the checked values of `asks`
    asks: Sequence[Ask] = ()
    prompt: str = ""  # the question; choices with the same one are drawn together
    waits: bool = True  # False: an offer, which holds nothing up
    default: bool = False  # taken, with its asks' defaults, if the seat is away or the GM settles
    barred: str = ""  # why it cannot be taken now: it is not drawn, and is refused with this
    preview: Callable[[Json], Preview] | None = None
    folded: bool = False  # its asks stay behind its label until that is tapped
    dock: str = ""  # its asks are answered in the dock, which its button opens with this query

    def read(self, values: Json) -> Json:
        return read_values(self.asks, values)


def read_values(asks: Sequence[Ask], values: Json) -> Json:
    if unknown := values.keys() - {ask.name for ask in asks}:
        raise Malformed(f"This choice takes no value called {min(unknown)[:40]!r}.", "values")
    return {ask.name: ask.read(values.get(ask.name)) for ask in asks}


def own_throw(seat: str | None, throw: Callable[[], None]) -> Choice:
    """Whoever began a roll with real dice must throw the rest too, and not whoever answered last."""
    return Choice("throw", "Roll my dice", seat, lambda _: throw(), default=True)
