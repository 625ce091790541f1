"""A night's recap. It runs until the next night begins, so downtime belongs to the night before it."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import groupby

from django.db.models import QuerySet

from campaigns import log, models
from campaigns.recap import luck
from campaigns.store import open_table
from rules import counters
from rules.events import Counted, Event, Note
from rules.features.links import as_words, linked
from rules.features.pages.commands import Handed
from rules.features.scenes.clock import Lasting, Marked, lasting
from rules.features.scenes.previously import told_of
from rules.features.undo import Redone, TakenBack, Undone, Voided
from rules.figures import Figure
from rules.panels import Look
from rules.seats import ANY_PLAYER, Seat, Viewer
from rules.words import listed, plural, signed

BIG_ROLLS = 12
CORRECTIONS = ("undone", "redone", "voided")  # the causes of counters that move back


def _beginnings(campaign: models.Campaign, gone: TakenBack) -> dict[int, log.Line]:
    rows = campaign.events.filter(type=Marked.type, seq__lte=campaign.last_seq)
    return {
        event.number: line
        for line in map(log.Line.of, log.in_pages(rows))
        if isinstance(event := line.event, Marked) and event.what == "night" and event.started
        if not gone.holds(line.seq, event)
    }


def rows_of(campaign: models.Campaign, viewer: Viewer, night: int) -> QuerySet[models.Event]:
    return Recap(campaign, Look(open_table(campaign), viewer), night).rows


@dataclass(frozen=True)
class Moved:
    holder: str
    label: str
    change: str
    value: int


class Recap:
    """What has been undone or voided is left out, however much later that was."""

    def __init__(self, campaign: models.Campaign, look: Look, night: int) -> None:
        self.campaign, self.look, self.night = campaign, look, night
        self._gone = log.taken_back(campaign)
        beginnings = _beginnings(campaign, self._gone)
        self._first, self._next = beginnings.get(night), beginnings.get(night + 1)
        rows = log.visible(campaign, look.viewer)
        rows = rows.filter(seq__gte=self._first.seq) if self._first else rows.none()
        self.rows = rows.filter(seq__lt=self._next.seq) if self._next else rows

    @cached_property
    def _lines(self) -> list[log.Line]:
        return [log.Line.of(row) for row in log.in_pages(self.rows)]

    @cached_property
    def _standing(self) -> list[log.Line]:
        return [
            line
            for line in self._lines
            if not (
                self._gone.holds(line.seq, line.event) or isinstance(line.event, Undone | Redone | Voided)
            )
            if not (isinstance(line.event, Counted) and line.event.cause in CORRECTIONS)
        ]

    @cached_property
    def _events(self) -> list[Event]:
        return [line.event for line in self._standing]

    @property
    def is_latest(self) -> bool:
        return self._next is None

    @property
    def began(self) -> datetime | None:
        return self._first.at if self._first else None

    @cached_property
    def previously(self) -> str:
        text = linked(self.look, told_of(self.look.table, self.night).text, own=self.look.viewer.is_gm)
        return as_words(text)

    @cached_property
    def _players(self) -> dict[str, str]:
        """By seat. One who is now a spectator played only if they did what spectators cannot."""
        roles = {seat.id: seat.role for seat in self.look.table.all(Seat)}
        return {
            event.seat: event.by
            for event in self._events
            if event.seat
            if event.roll
            or event.topic == "change"
            or isinstance(event, Marked)
            or (roles.get(event.seat) != "spectator" and event.topic not in ("table", "edit"))
        }

    @property
    def played(self) -> list[str]:
        return list(self._players.values())

    @property
    def roll_count(self) -> int:
        cards = [
            line
            for line in self._standing
            if line.event.seat in self._players
            if line.event.throws or (line.event.topic == "roll" and line.event.template)
        ]
        return len({line.event.roll or line.seq for line in cards})

    @property
    def scenes(self) -> list[str]:
        starts = [event for event in self._events if isinstance(event, Marked) and event.started]
        return [event.line.removesuffix(" begins.") for event in starts if event.what == "scene"]

    @property
    def handouts(self) -> list[str]:
        return list(dict.fromkeys(event.line for event in self._events if isinstance(event, Handed)))

    @property
    def big(self) -> list[log.Line]:
        return [line for line in self._standing if line.event.big][-BIG_ROLLS:]

    @property
    def notes(self) -> list[str]:
        """What changed apart from the dice. Points are named singly, as a net change would hide them."""
        tracks = [counter for kind in self.look.table.game.sheets for counter in kind.tracks]
        wounds = {counter.key for counter in tracks if counter.damage}
        return [
            event.line
            for event in self._events
            if not (event.roll or event.big)
            if isinstance(event, Note)
            or (isinstance(event, Counted) and event.cause and event.counter not in wounds)
        ]

    @cached_property
    def counters(self) -> list[Moved]:
        net: Counter[tuple[str | None, str]] = Counter()
        for event in self._events:
            if isinstance(event, Counted):
                net[event.figure, event.counter] += event.change
        moves = [line.event for line in self._lines if isinstance(line.event, Counted)]
        last = {(move.figure, move.counter): move for move in moves}
        moved = [
            Moved(move.holder, move.label, signed(net[key]), self._ended_at(move))
            for key, move in last.items()
            if net[key]
        ]
        return sorted(moved, key=lambda each: each.holder)

    def _ended_at(self, last: Counted) -> int:
        if not self.is_latest:
            return max(0, last.value - self._taken_back_later[last.figure, last.counter])
        # Not every change of a counter is logged as one: a sheet may be edited.
        table, figure = self.look.table, self.look.table.find(Figure, last.figure)
        if last.figure and not (figure and figure.open_to(self.look.viewer)):
            return last.value
        tracks = figure.sheet.tracks if figure else table.game.tracks
        is_there = any(counter.key == last.counter for counter in tracks)
        return counters.value(table, figure, last.counter) if is_there else last.value

    @cached_property
    def _taken_back_later(self) -> Counter[tuple[str | None, str]]:
        """How far each counter was moved by what stood when the night was over, and does no longer."""
        by_then = TakenBack(line.event for line in self._lines)
        moved: Counter[tuple[str | None, str]] = Counter()
        for line in self._lines:
            event = line.event
            if (
                isinstance(event, Counted)
                and self._gone.holds(line.seq, event)
                and not by_then.holds(line.seq, event)
            ):
                moved[event.figure, event.counter] += event.change
        return moved

    @property
    def lasting(self) -> list[Lasting]:
        if self._next and isinstance(self._next.event, Marked):
            return self._next.event.carried or []
        return lasting(self.look.table)

    @cached_property
    def luck(self) -> list[luck.Luck]:
        table = self.look.table
        gms = {seat.id for seat in table.all(Seat) if seat.is_gm}
        seats = {seat.id: seat.name for seat in table.all(Seat) if seat.role != "spectator"} | self._players
        # The GM's side has no seat. With one GM, its dice are that GM's.
        names: dict[str | None, str] = dict(seats.items())
        names[None] = seats[min(gms)] if len(gms) == 1 else f"The {table.game.gm_title}"
        return luck.tally(
            (names[thrown.seat], thrown)
            for event in self._events
            for thrown in event.throws
            if thrown.seat in names
        )


def as_text(campaign: models.Campaign, night: int) -> str:
    """The recap of what is public, as plain lines."""
    recap = Recap(campaign, Look(open_table(campaign), ANY_PLAYER), night)
    moves = [
        f"{holder}: " + ", ".join(f"{each.label} {each.change} (to {each.value})" for each in moved) + "."
        for holder, moved in groupby(recap.counters, lambda each: each.holder)
    ]
    lines = [
        f"{campaign.name}: {campaign.game.night_title} {night}",
        recap.previously,
        f"Played: {listed(recap.played)}. {plural(recap.roll_count, 'roll')} in all." if recap.played else "",
        *recap.scenes,
        *recap.handouts,
        *(line.event.line for line in recap.big),
        *moves,
        *(f"{each.name} still has: {', '.join(each.conditions)}." for each in recap.lasting),
    ]
    return "\n".join(filter(None, lines))
