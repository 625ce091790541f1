"""A match at a table: who plays it, how each move is saved and logged, and its history."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rules.errors import Stale, Unknown
from rules.events import Event
from rules.games.yuletide_skirmish.position import Mode, Position
from rules.games.yuletide_skirmish.referee import Beat, Referee, Verb, question
from rules.games.yuletide_skirmish.sheets import Team
from rules.games.yuletide_skirmish.squares import COLOURS, Colour
from rules.model import Json, Model
from rules.records import Record
from rules.seats import Seat
from rules.table import Table

PRACTICE = Seat(id="practice", name="Practice opponent")
RECENT_MOVES = 3

_MOVING = {"id", "square", "slain", "activated", "tokens", "had_encore", "borrowed_text"}


class Player(Model):
    seat: str
    team: Team


class Challenge(Record, kind="yuletide-skirmish.challenge"):
    mode: Mode
    challenger: Player
    seat: str
    last_team: Team | None = None  # in a rematch, what the challenged seat played before


class Match(Record, kind="yuletide-skirmish.match"):
    players: dict[Colour, Player]
    position: Position
    at: int = 0  # the number of its last move's event. Commands quote it, so that a stale one is known.
    moves: int = 0
    recent: list[list[Beat]] = []
    back: dict[Colour, int] = {}  # where each side's last move began, if no dice have been rolled since
    asks_back: Colour | None = None

    def side_of(self, seat: str | None) -> Colour | None:
        return next((side for side in COLOURS if self.players[side].seat == seat), None)

    def name(self, table: Table, side: Colour) -> str:
        seat = self.players[side].seat
        return PRACTICE.name if seat == PRACTICE.id else table.seat_name(seat)

    def title(self, table: Table) -> str:
        return f"{self.name(table, 'red')} v {self.name(table, 'green')}"


class PastMatch(Match, kind="yuletide-skirmish.past-match"):
    """A finished match, kept apart so that play never loads it."""

    only_for_replays = True


class Frame(Record, kind="yuletide-skirmish.frame"):
    """The board after one move, for stepping through. Its id is the match's and the move's number."""

    only_for_replays = True

    scene: Json
    beats: list[Beat]


class Options(Model):
    """Answers for `play` that differ only in their `square`. With no `squares`, it takes none."""

    verb: Verb
    piece: str
    detail: str
    squares: list[str]


class Asks(Model):
    """What a match waits for after a move, with every legal answer."""

    seat: str
    question: str
    options: list[Options]


class Played(Event, name="yuletide-skirmish.played"):
    """Something happened in a match."""

    template = "games/yuletide-skirmish/played.html"
    offers_undo = False  # the board offers a take-back, for as long as there can be one

    match: str
    title: str  # empty while it is the only match, and needs no name
    beats: list[Beat]
    asks: Asks | None = None  # none once the match is over, and between moves on the open board


class Rolled(Played, name="yuletide-skirmish.rolled"):
    """Something happened in a match, and dice were rolled for it."""

    topic = "roll"


def scene(position: Position) -> Json:
    """All that moves can change, leaving out what is at its default."""
    return {
        "pieces": [piece.model_dump(include=_MOVING, exclude_defaults=True) for piece in position.pieces],
        "sides": {side: position.sides[side].dump() | {"score": position.score(side)} for side in COLOURS},
        "bonhommes": list(position.bonhommes),
        "trail": position.trail.model_dump(exclude_defaults=True),
        "turn": position.turn,
        "active": position.active,
        "cards": [position.cards_up, position.settings.joker_cards],
        "zone_ranks": position.settings.zone_ranks,
    }


def find(table: Table, id: str) -> Match:
    match = table.find(Match, id) or table.find(PastMatch, id)
    if match is None:
        raise Unknown("There is no such match at this table.", "match")
    return match


def unfinished(table: Table) -> list[Match]:
    return [match for match in table.all(Match) if not match.position.result]


def find_live(table: Table, id: str, at: int | None = None) -> Match:
    match = find(table, id)
    if match.position.result:
        raise Stale("That match is over.", "match")
    if at not in (None, match.at):
        raise Stale("The board has changed since you looked. Look again.", "at", current=match.at)
    return match


class TableReferee(Referee):
    """Rolls with the table's dice, so that players may roll real ones for their own pieces."""

    def __init__(self, table: Table, match: Match) -> None:
        super().__init__(match.position, table.running.dice)
        self.table, self.match = table, match

    def roll(self, sides: Sequence[int], side: Colour | None = None, why: str = "") -> list[int]:
        if side:
            self.table.running.name_roll(f"An Attack in {self.match.title(self.table)}")
            return self.table.roll(sides, self.match.players[side].seat, why)
        self.table.running.note_dice()
        return super().roll(sides)


def asks(match: Match) -> Asks | None:
    asked = question(match.position)
    if asked is None:
        return None
    # Grouped, because every move's event is kept and a deployment has over a hundred answers.
    groups: dict[tuple[Verb, str, str], Options] = {}
    for verb, piece, square, detail in asked.options():
        if (verb, piece, detail) not in groups:
            groups[verb, piece, detail] = Options(verb=verb, piece=piece, detail=detail, squares=[])
        if square:
            groups[verb, piece, detail].squares.append(square)
    return Asks(seat=match.players[asked.side].seat, question=asked.step.name, options=[*groups.values()])


@contextmanager
def move(table: Table, match: Match, begun_by: Colour | None = None) -> Iterator[Referee]:
    """Whatever the referee does inside is one move: one event, one frame and one step of a take-back."""
    referee, position = TableReferee(table, match), match.position
    yield referee
    referee.proceed()
    beats = referee.beats
    match.at, match.moves = table.running.next_seq, match.moves + 1
    match.recent, match.asks_back = [*match.recent, beats][-RECENT_MOVES:], None
    if table.running.rolled:
        match.back = {}
    elif begun_by:
        match.back[begun_by] = match.at
    table.add(Frame(id=f"{match.id}-{match.moves}", scene=scene(position), beats=beats))
    event = Rolled if any(beat.totals for beat in beats) else Played
    is_alone = all(other is match for other in unfinished(table))
    title = "" if is_alone and not position.result else match.title(table)
    line = f"{title}: " * bool(title) + " ".join(beat.text for beat in beats)
    big = bool(position.result)
    table.log(event(line=line, match=match.id, title=title, beats=beats, asks=asks(match), big=big))
