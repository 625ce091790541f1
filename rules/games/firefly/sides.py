"""One side of an action, and the events that show it."""

from typing import Any, Literal

from rules.dice import Die
from rules.events import Event
from rules.figures import Figure
from rules.games.firefly.effects import Effect
from rules.games.firefly.table import Table
from rules.games.firefly.throws import Outcome, PoolDie, Throw
from rules.model import Id, Model

Role = Literal["actor", "defender"]


class Shown(Model):
    """A side as everyone may see it."""

    name: str
    player: bool
    dice: list[Die]
    total: int
    arithmetic: str
    ones: int


class Side(Throw):
    role: Role
    figure: Id | None = None  # None: any of the crew, or on the GM's side the situation
    ship: Id | None = None  # being flown
    lent: dict[Id, PoolDie] = {}  # by helper, until the pool is rolled
    helpers: list[Id] = []
    ready: bool = False  # its pool is picked
    thrown: bool = False
    limited: bool = False
    pay: str | None = None  # how a Limited Action will be paid for
    real_dice: bool = False
    hindrances: list[str] = []  # the keys of its d4 Distinctions
    ones_used: int = 0  # jinxes bought, or Opportunities taken
    rerolled: list[str] = []  # the triggers that have had their one reroll
    doubtful_hero: int = 0  # the size of a Hero die that shows 1, and may be taken back
    assumed: bool = False  # nobody named `figure`: it is a Minor GMC or Extra whose die joined a Difficulty
    spent: list[Effect] = []  # what its roll cost and earned
    bargain: list[Effect] = []  # what buying its jinxes did

    def who(self, table: Table) -> Figure[Any] | None:
        return table.find(Figure, self.figure)

    def seat(self, table: Table) -> str | None:
        figure = self.who(table)
        return figure.seat if figure and self.player else None

    def name(self, table: Table) -> str:
        figure = self.who(table)
        return figure.name if figure else "The crew" if self.player else "The GM"

    @property
    def ones_left(self) -> int:
        return max(0, self.ones - self.ones_used)

    @property
    def has_scale(self) -> bool:
        return any(die.group == "scale" for die in self.pool)

    @property
    def coming(self) -> list[int]:
        """The sizes of all that it will roll."""
        return self.sizes + [die.sides for die in self.lent.values()]

    def show(self, table: Table) -> Shown:
        return Shown(
            name=self.name(table),
            player=self.player,
            dice=self.shown(),
            total=self.total,
            arithmetic=self.arithmetic,
            ones=self.ones,
        )


class Thrown(Event, name="firefly.thrown"):
    """A side rolled, or its dice changed."""

    topic = "roll"
    template = "games/firefly/thrown.html"

    what: str
    side: Shown


class Judged(Event, name="firefly.judged"):
    """An action was decided."""

    topic = "roll"
    template = "games/firefly/judged.html"

    stake: str
    high_stakes: bool
    actor: Shown
    defender: Shown
    arithmetic: str
    outcome: Outcome
    extraordinary: bool
    recovery: str = ""  # the Complication that it was a recovery from


def announce(table: Table, side: Side, what: str) -> None:
    faces = ", ".join(f"{die.face} (d{die.sides})" for die in side.pool + side.hero_dice)
    line = f"{side.name(table)} {what}: {faces or 'no dice'}. Total {side.total}."
    table.log(Thrown(line=line, what=what, side=side.show(table)))
