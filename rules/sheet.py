"""What a game declares about each kind of sheet."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from rules.declarations import Declared
from rules.model import Json, Model, Short, Stored

if TYPE_CHECKING:
    from rules.figures import Figure
    from rules.panels import AnyLook

MAX_COUNT = 9999
SHEETS: Declared["Sheet"] = Declared("sheets")  # by "SLUG/KIND"


@dataclass(frozen=True)
class Counter:
    """A number that play moves, never below zero: Fun dice, Plot Points, damage."""

    key: str
    label: str
    one: str = ""  # the label for exactly one, where it differs
    start: int = 0
    icon: str = ""  # a name from static/img/icons.svg
    secret: bool = False  # seen only by those who may see the sheet
    damage: bool = False  # counts towards the number on its figure's token
    purse: bool = False  # spent in play, so a phone keeps it in view
    listed: bool = True  # False: the game's own templates draw it, as pips for example

    def amount(self, count: int) -> str:
        return f"{count} {self.one if count == 1 and self.one else self.label}"


@dataclass(frozen=True)
class Budget:
    label: str
    spent: int
    total: int


@dataclass
class Review:
    """A sheet against the creation rules. Problems flag it; they never stop it being saved."""

    budgets: list[Budget] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Badge:
    """A word or two on a figure's card and token."""

    text: str
    tone: Literal["plain", "good", "bad"] = "plain"
    secret: bool = False  # seen only by those who may see the sheet


def ours(group: str, default: int, title: str, description: str = "", **limits: Any) -> Any:
    """A switch for a number that a game's text leaves to its book. The settings page marks it as ours."""
    extra: Any = {"group": group, "ours": True}
    return Field(default, title=title, description=description, json_schema_extra=extra, **limits)


class Switches(Model):
    """A game's house rules. Each field's title and description draw its row on the settings page."""

    real_dice: bool = Field(
        False,
        title="Real dice",
        description="Players may roll at a real table and type the faces. The card says when they did.",
    )


class Sheet(Stored):
    """Every field needs a default, so that a blank sheet is valid. Its form is `games/SLUG/KIND.html`."""

    kind: ClassVar[str]
    label: ClassVar[str]
    # player: a seat's own. party: every player edits it. gm: hidden until shown.
    # shelf: a part for reuse that anyone may add, and that is never put in play by itself.
    keeper: ClassVar[Literal["player", "party", "gm", "shelf"]] = "player"
    takes_turns: ClassVar[bool] = True
    tracks: ClassVar[tuple[Counter, ...]] = ()
    # Fields that only the rules and the GM change. What passes (conditions, say) goes in one called `play`.
    gm_fields: ClassVar[tuple[str, ...]] = ("counters", "play")
    starters: ClassVar[dict[str, Json]] = {}  # its ready-made sheets, each by a key that never changes
    card_template: ClassVar[str] = ""  # more for its card at the table; see `card`
    table_template: ClassVar[str] = ""  # more under its form, at a table only; see `at_table`

    name: Short = ""
    counters: dict[str, int] = {}

    @model_validator(mode="after")
    def _fill_counters(self) -> Self:
        start = {counter.key: counter.start for counter in self.tracks}
        labels = {counter.key: counter.label for counter in self.tracks}
        for key, value in self.counters.items():
            if key not in start:
                raise ValueError(f"a {self.label} cannot have {value} in a counter called “{key[:40]}”")
            if not 0 <= value <= MAX_COUNT:
                raise ValueError(f"a {self.label} cannot have {value} {labels[key]}")
        self.counters = start | self.counters
        return self

    @classmethod
    def ready_made(cls) -> dict[str, Self]:
        return {key: cls.model_validate(data) for key, data in cls.starters.items()}

    @classmethod
    def links(cls, data: Json) -> list[str]:
        """The ids of the other figures that a stored sheet refers to, for `Table.roster`."""
        return []

    @property
    def shown_name(self) -> str:
        return self.name.strip() or f"Unnamed {self.label}"

    def fresh(self) -> Self:
        """A copy with nothing of play on it: no damage, no banked points."""
        return self.model_validate({k: v for k, v in self.dump().items() if k not in ("counters", "play")})

    def counter_line(self, counter: Counter, change: int) -> str:
        """The log's words for a counter that has just moved, where the usual ones will not do."""
        return ""

    def summary(self) -> str:
        """A few words under its name, for those who may see the sheet."""
        return self.label

    def pitch(self) -> str:
        """What tells it from the others, on a list to pick from."""
        return ""

    def badges(self) -> list[Badge]:
        return []

    def badges_under(self, switches: Any) -> list[Badge]:
        """What a table shows. Override it where a badge depends on a house rule."""
        return self.badges()

    def purse_dice(self) -> list[int]:
        """The sizes of the dice that it has saved up, to show beside its purse."""
        return []

    def sits_out(self) -> bool:
        """Is it out of the fight? Everyone sees that on its card and token."""
        return False

    def misses_turns(self) -> bool:
        """Should the turn order pass over it?"""
        return self.sits_out()

    def traits(self) -> dict[str, int | str]:
        """Each attribute and skill, by its name in the rules, with its rating (`2` or `"d8"`)."""
        return {}

    def review(self, switches: Any) -> Review:
        return Review()

    def form(self, switches: Any) -> Json:
        """Context for its form, which must work with no table."""
        return {}

    def card(self, look: "AnyLook", figure: "Figure[Any]") -> Json:
        """Context for `card_template`. It is drawn for hidden sheets too: mind `figure.open_to`.

        It is drawn again when this figure changes, and not when others do.
        """
        return {}

    def at_table(self, look: "AnyLook", figure: "Figure[Any]") -> Json:
        """Context for `table_template`."""
        return {}
