"""Challenges, and how matches start and are given up."""

from collections.abc import Callable

from rules.commands import PLAYERS, Command
from rules.errors import Forbidden, Illegal, Malformed, Stale
from rules.events import Event
from rules.features.sheets.commands import flags
from rules.games.yuletide_skirmish import match as matches
from rules.games.yuletide_skirmish import turns
from rules.games.yuletide_skirmish.match import PRACTICE, Challenge, Match, PastMatch, Player
from rules.games.yuletide_skirmish.position import Mode
from rules.games.yuletide_skirmish.referee import Referee
from rules.games.yuletide_skirmish.sheets import MAX_PIECES, Team, line_up
from rules.games.yuletide_skirmish.squares import COLOURS, OTHER, Colour
from rules.model import Id
from rules.table import Table

MAX_OPEN = 25  # matches and challenges together
MAX_EACH = 5  # of those, with one challenger
FINISHED_ON_SHOW = 2
MODES: dict[Mode, str] = {"starter": "the starter rules", "open": "the open board"}


class Challenged(Event, name="yuletide-skirmish.challenged"):
    """A seat was challenged to a match."""

    challenge: str
    to: str


def fielded(table: Table, key: str, mode: Mode, field: str = "team") -> Team:
    """A copy of a team, if it may play, so that later edits do not reach the match."""
    if key in Team.ready_made():
        return Team.ready_made()[key]
    figure = table.known(key, Team)
    team, size = figure.sheet, len(figure.sheet.muster("red"))
    if problems := flags(table, figure):
        raise Illegal(f"{figure.name} cannot play unless the GM approves it. {problems[0]}", field)
    if not 0 < size <= MAX_PIECES:
        raise Illegal(f"A team needs 1 to {MAX_PIECES} pieces, and {figure.name} has {size}.", field)
    if team.custom and mode == "starter":
        raise Illegal(f"{figure.name} has custom pieces, which play on the open board only.", field)
    return team.model_copy(deep=True, update={"name": figure.name, "notes": ""})


def start(
    table: Table, mode: Mode, red: Player, green: Player, begin: Callable[[Referee], None] = turns.begin
) -> None:
    finished = [match for match in table.all(Match) if match.position.result]
    for old in sorted(finished, key=lambda match: match.at)[:-FINISHED_ON_SHOW]:
        table.remove(old)
        table.add(PastMatch.model_validate(old.dump() | {"back": {}, "asks_back": None}))
    position = line_up(mode, red.team, green.team)
    match = table.add(Match(id=table.new_id("m"), players={"red": red, "green": green}, position=position))
    with matches.move(table, match) as referee:
        sides = [
            f"{match.name(table, s)} is {s.title()}, with {match.players[s].team.name}." for s in COLOURS
        ]
        referee.say(" ".join([f"A match begins, with {MODES[mode]}.", *sides]))
        begin(referee)


def _challenge(table: Table, mode: Mode, team: Team, seat: str, theirs: Team | None) -> None:
    me = Player(seat=table.sender.id, team=team)
    challengers = [c.challenger for c in table.all(Challenge)] + [
        m.players["red"] for m in matches.unfinished(table)
    ]
    if len(challengers) >= MAX_OPEN or sum(player.seat == me.seat for player in challengers) >= MAX_EACH:
        limits = f"A seat may start {MAX_EACH} matches at once, and a table {MAX_OPEN}"
        raise Illegal(f"{limits}. Finish or withdraw one first.")
    if seat == PRACTICE.id:
        if mode != "starter":
            raise Illegal("The practice opponent knows only the starter rules.", "mode")
        start(table, mode, me, Player(seat=seat, team=theirs or team))
        return
    other = table.seat(seat)
    if other.id == me.seat:
        raise Illegal("To play alone, challenge the practice opponent.", "seat")
    if other.role == "spectator":
        raise Illegal(f"{other.name} is a spectator, and cannot be challenged.", "seat")
    if any((c.challenger.seat, c.seat) == (me.seat, seat) for c in table.all(Challenge)):
        raise Illegal(f"You have challenged {other.name} already.", "seat")
    made = table.add(Challenge(id=table.new_id("c"), mode=mode, challenger=me, seat=seat, last_team=theirs))
    what = "a rematch" if theirs else "a match"
    line = f"{table.sender.name} challenges {other.name} to {what}, with {MODES[mode]}."
    table.log(Challenged(line=line, challenge=made.id, to=seat))


class LobbyCommand(Command):
    undoable = False


class Offer(LobbyCommand, name="yuletide-skirmish.challenge", who=PLAYERS):
    """Challenge a seat, or `practice`, who accepts at once and plays `practice_team` (default: yours).

    A team is the id of one at the table, or the key of a ready-made one.
    """

    starts_play = True

    seat: Id
    team: Id
    mode: Mode = "starter"
    practice_team: Id | None = None

    def run(self, table: Table) -> None:
        key = self.practice_team if self.seat == PRACTICE.id else None
        theirs = fielded(table, key, self.mode, "practice_team") if key else None
        _challenge(table, self.mode, fielded(table, self.team, self.mode), self.seat, theirs)


class Reply(LobbyCommand):
    challenge: Id

    def take(self, table: Table) -> Challenge:
        challenge = table.find(Challenge, self.challenge)
        if challenge is None:
            raise Stale("That challenge is no longer open.", "challenge")
        table.remove(challenge)
        return challenge


class Accept(Reply, name="yuletide-skirmish.accept", who=PLAYERS):
    """Accept a challenge, which starts the match. In a rematch `team` defaults to the last one."""

    team: Id | None = None

    def run(self, table: Table) -> None:
        challenge = self.take(table)
        table.act_for(challenge.seat, f"That challenge is for {table.seat_name(challenge.seat)}.")
        team = fielded(table, self.team, challenge.mode) if self.team else challenge.last_team
        if team is None:
            raise Malformed("Pick a team to play with.", "team")
        start(table, challenge.mode, challenge.challenger, Player(seat=challenge.seat, team=team))


class Decline(Reply, name="yuletide-skirmish.decline", who=PLAYERS):
    """Decline a challenge, or withdraw your own."""

    def run(self, table: Table) -> None:
        challenge = self.take(table)
        if challenge.challenger.seat == table.sender.id:
            table.log(f"{table.sender.name} withdraws the challenge to {table.seat_name(challenge.seat)}.")
            return
        name = table.seat_name(challenge.seat)
        table.act_for(challenge.seat, f"That challenge is for {name}.")
        table.log(f"{name} declines the challenge from {table.seat_name(challenge.challenger.seat)}.")


class Rematch(LobbyCommand, name="yuletide-skirmish.rematch", who=PLAYERS):
    """Offer a finished match again, with the same teams. If the opponent has too, it starts."""

    starts_play = True

    match: Id

    def run(self, table: Table) -> None:
        match = matches.find(table, self.match)
        side, mode = match.side_of(table.sender.id), match.position.mode
        if side is None:
            raise Forbidden("Only the players of a match may ask for a rematch.")
        if not match.position.result:
            raise Illegal("That match is still being played.", "match")
        me, other = match.players[side], match.players[OTHER[side]]
        for asked in table.all(Challenge):
            if (asked.challenger, asked.seat, asked.last_team, asked.mode) == (other, me.seat, me.team, mode):
                Accept(challenge=asked.id).run(table)
                return
        _challenge(table, mode, me.team, other.seat, other.team)


def _concede(table: Table, match: Match, side: Colour, why: str) -> None:
    with matches.move(table, match) as referee:
        turns.finish(referee, OTHER[side], f"{match.name(table, side)} {why}")
    match.back = {}


class Resign(LobbyCommand, name="yuletide-skirmish.resign", who=PLAYERS):
    """Give up a match. A GM may do so for either `side`."""

    match: Id
    side: Colour | None = None

    def run(self, table: Table) -> None:
        match = matches.find_live(table, self.match)
        side = self.side or match.side_of(table.sender.id)
        if side is None:
            raise Forbidden("You are not playing in that match.")
        table.act_for(match.players[side].seat, "You can resign only for yourself.")
        _concede(table, match, side, "resigned")


def merge_seats(table: Table, gone: str, kept: str) -> None:
    """A match goes on, unless it was between the two."""
    for match in matches.unfinished(table):
        sides = {player.seat: player for player in match.players.values()}
        if gone in sides and kept not in sides:
            sides[gone].seat = kept


def tidy(table: Table) -> None:
    """A challenge lapses when either seat can no longer play. Whoever leaves the table forfeits."""
    seats = {seat.id: seat for seat in [*table.seats(), PRACTICE]}
    for challenge in table.all(Challenge):
        pair = challenge.challenger.seat, challenge.seat
        if any(id not in seats or seats[id].role == "spectator" for id in pair):
            table.remove(challenge)
            table.log(f"The challenge from {table.seat_name(pair[0])} to {table.seat_name(pair[1])} lapses.")
    for match in matches.unfinished(table):
        if gone := [side for side in COLOURS if match.players[side].seat not in seats]:
            _concede(table, match, gone[0], "left the table")
