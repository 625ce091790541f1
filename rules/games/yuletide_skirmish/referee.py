"""The referee works through a position's agenda, and stops where a player has a choice."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Literal, NamedTuple

from rules.dice import Dice, Die
from rules.errors import Illegal
from rules.games.yuletide_skirmish.position import Position, Step
from rules.games.yuletide_skirmish.squares import Colour
from rules.model import Model

Verb = Literal[
    "deploy", "suggest", "activate", "move", "attack", "wait", "pick", "borrow", "spend", "flee", "decline"
]

Tone = Literal["", "outcome", "turn"]  # what a reader of the log looks for


class Option(NamedTuple):
    """One answer. The same list lights the board, checks a move and feeds the practice opponent."""

    verb: Verb
    piece: str = ""
    square: str = ""
    detail: str = ""  # which token, or which rule


DECLINE = Option("decline")


class Total(Model):
    """One side's roll, with its arithmetic."""

    who: str
    dice: list[Die]
    sum: str
    total: int
    side: Colour | None = None


class Beat(Model):
    """One sentence of what happened."""

    text: str
    totals: list[Total] = []
    tone: Tone = ""


class Question:
    """Declare with `class Throw(Question, name="throw")`. With one option or none, nobody is asked."""

    title: ClassVar[str]
    doing: ClassVar[str]  # what everyone else is told that the player is doing
    always_asks: ClassVar[bool] = False
    begins_move: ClassVar[bool] = False  # a take-back goes back to here

    def __init_subclass__(cls, name: str) -> None:
        QUESTIONS[name] = cls

    def __init__(self, position: Position, step: Step) -> None:
        self.position, self.step, self.side = position, step, step.side

    def prompt(self) -> str:
        raise NotImplementedError

    def options(self) -> list[Option]:
        raise NotImplementedError

    def label(self, option: Option) -> str:
        raise NotImplementedError

    def chance(self, option: Option) -> float | None:
        """That the option slays a piece: by the throw that follows, if it is aimed at a Bonhomme."""
        return None

    def pelts(self, option: Option) -> str:
        """The square of the piece that such a throw would most likely slay."""
        return ""

    def why_not(self, option: Option) -> str:
        return f"That does not answer the question. {self.title}: {self.prompt()}"

    def answer(self, referee: "Referee", option: Option) -> None:
        raise NotImplementedError


Task = Callable[["Referee", Step], None]
QUESTIONS: dict[str, type[Question]] = {}
TASKS: dict[str, Task] = {}


def task(function: Task) -> Task:
    """A step that asks nobody. Saved agendas hold the function's name."""
    TASKS[function.__name__] = function
    return function


def question(position: Position) -> Question | None:
    """What the match is waiting for. Between moves on the open board, nothing."""
    if not position.agenda:
        return None
    return QUESTIONS[position.agenda[0].name](position, position.agenda[0])


class Referee:
    def __init__(self, position: Position, dice: Dice) -> None:
        self.position, self.dice = position, dice
        self.beats: list[Beat] = []

    def roll(self, sides: Sequence[int], side: Colour | None = None, why: str = "") -> list[int]:
        """For a side, or (None) for the game itself."""
        return [self.dice.roll(size) for size in sides]

    def say(self, text: str, *totals: Total, tone: Tone = "") -> None:
        self.beats.append(Beat(text=text, totals=list(totals), tone=tone))

    def then(self, *steps: Step) -> None:
        """Do these next, before the rest of the agenda."""
        self.position.agenda[:0] = steps

    def answer(self, option: Option) -> None:
        asked = question(self.position)
        if asked is None:
            raise Illegal("The match is not asking anything.")
        if option not in asked.options():
            raise Illegal(asked.why_not(option))
        self.position.agenda.pop(0)
        asked.answer(self, option)
        self.proceed()

    def proceed(self) -> None:
        agenda = self.position.agenda
        while agenda:
            if agenda[0].name in TASKS:
                TASKS[agenda[0].name](self, agenda.pop(0))
                continue
            asked = QUESTIONS[agenda[0].name](self.position, agenda[0])
            if asked.always_asks or len(options := asked.options()) > 1:
                return
            agenda.pop(0)
            if options:
                asked.answer(self, options[0])
