"""Answering what a match asks, by a player or the practice opponent, and taking a move back."""

from functools import partial
from typing import Literal

from rules.changes import Entry
from rules.commands import PLAYERS, Command
from rules.engine import reversal
from rules.errors import Forbidden, Illegal, Stale
from rules.features.undo import Undone
from rules.game import Errand
from rules.games.yuletide_skirmish import match as matches
from rules.games.yuletide_skirmish import opponent
from rules.games.yuletide_skirmish.match import PRACTICE, Challenge, Match
from rules.games.yuletide_skirmish.referee import Option, Verb, question
from rules.games.yuletide_skirmish.squares import OTHER, Colour, Square
from rules.model import Id, Json, Short
from rules.rolls import Wait, is_away
from rules.table import Table


class Play(Command, name="yuletide-skirmish.play", who=PLAYERS):
    """Take one of the options that a match offers: deploy, Move, Attack, wait, or answer an interruption.

    `at` is the `seq` of the match's last move; with any other, the refusal is `stale` and has `current`.
    That move's event lists the options in `asks`.
    A GM may answer for either player.
    """

    match: Id
    at: int
    verb: Verb
    piece: Id | Literal[""] = ""
    square: Square | Literal[""] = ""
    detail: Short = ""

    def run(self, table: Table) -> None:
        match = matches.find_live(table, self.match, self.at)
        asked = question(match.position)
        if asked is None:
            raise Illegal("The match is not asking anything.")
        name, option = match.name(table, asked.side), Option(self.verb, self.piece, self.square, self.detail)
        if match.side_of(table.sender.id) == OTHER[asked.side] and not table.sender.is_gm:
            raise Illegal(f"It is not your move: the match is waiting for {name}.")
        table.act_for(match.players[asked.side].seat, "You are not playing in that match.")
        with matches.move(table, match, asked.side if asked.begins_move else None) as referee:
            referee.answer(option)
            if not referee.beats:
                # Naming an action, or declining, may lead straight to another question.
                piece = self.piece and match.position.piece(self.piece).placed
                referee.say(f"{piece} Activates." if piece else f"{name} passes on {asked.title}.")


def _think(match: Match) -> Json:
    option = opponent.choose(match.position, f"{match.id} {match.at}")
    return {"type": Play.type, "match": match.id, "at": match.at, **option._asdict()}


def errands(table: Table) -> list[Errand]:
    return [
        Errand(f"{match.id} {match.at}", PRACTICE, partial(_think, match))
        for match in table.all(Match)
        if (asked := question(match.position)) and match.players[asked.side].seat == PRACTICE.id
    ]


def waiting(table: Table) -> list[Wait]:
    waits = [(c.seat, f"a challenge from {table.seat_name(c.challenger.seat)}") for c in table.all(Challenge)]
    for match in table.all(Match):
        if match.asks_back:
            waits.append((match.players[OTHER[match.asks_back]].seat, f"a take-back in {match.title(table)}"))
        elif asked := question(match.position):
            what = "a move" if asked.begins_move else asked.title
            waits.append((match.players[asked.side].seat, f"{what} in {match.title(table)}"))
    return [Wait(None if is_away(table, seat) else seat, what) for seat, what in waits if seat != PRACTICE.id]


def _take_back(table: Table, match: Match, side: Colour) -> None:
    """Undo every move from that side's last one on, newest first."""
    since = match.back[side]
    while match.at >= since:
        entry = table.store.entry(match.at)
        if entry is None or entry.reversed or not entry.undoable:
            raise Stale(reversal.MOVED_ON)
        match.asks_back = None
        table.log(Undone(line=f"Taken back: {entry.line}", first=entry.first, last=entry.last))
        reversal.undo(table, entry)
        match = matches.find(table, match.id)
    match.asks_back = None


def _ask_back(table: Table, match: Match) -> None:
    side = match.side_of(table.sender.id)
    if side is None:
        raise Forbidden("You are not playing in that match.")
    if side not in match.back:
        raise Illegal("You have no move to take back: dice that were rolled stay rolled.")
    if match.asks_back:
        raise Illegal("A take-back has been asked for already.")
    if match.players[OTHER[side]].seat == PRACTICE.id:
        _take_back(table, match, side)
    else:
        match.asks_back = side
        table.log(f"{table.sender.name} asks {match.name(table, OTHER[side])} to let a move be taken back.")


class AskBack(Command, name="yuletide-skirmish.take_back", who=PLAYERS):
    """Ask to take back your last move, and any reply, if no dice were rolled."""

    undoable = False

    match: Id

    def run(self, table: Table) -> None:
        _ask_back(table, matches.find(table, self.match))


class AnswerBack(Command, name="yuletide-skirmish.answer_take_back", who=PLAYERS):
    """Agree to your opponent's take-back, or refuse it."""

    undoable = False

    match: Id
    agree: bool

    def run(self, table: Table) -> None:
        match = matches.find(table, self.match)
        if match.asks_back is None:
            raise Stale("Nobody is asking for a take-back now.", "match")
        side = OTHER[match.asks_back]
        name = match.name(table, side)
        table.act_for(match.players[side].seat, f"That is for {name} to answer.")
        if self.agree:
            _take_back(table, match, match.asks_back)
        else:
            match.asks_back = None
            table.log(f"{name} would rather that the move stood.")


def takes_over_undo(table: Table, entry: Entry) -> bool:
    """A player's undo of a move asks the opponent. So does a GM's, of their own move in their own match."""
    id = next((change.id for change in entry.changes if change.kind == Match.kind), None)
    if id is None:
        return False
    match = matches.find(table, id)
    side = match.side_of(table.sender.id)
    is_latest = side in match.back and entry.first >= match.back[side]
    if table.sender.is_gm and not (is_latest and entry.seat == table.sender.id):
        return False
    if side in match.back and not is_latest:
        raise Stale("Only your last move can be taken back.")
    _ask_back(table, match)
    return True
