"""What people do by accident, for the random-play tests: and what must hold of every command all the same."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from rules import engine
from rules.dice import RandomDice
from rules.errors import Refusal
from rules.features.undo.panels import undo_panel
from rules.games.firefly.cards import Episode
from rules.panels import Look
from rules.records import KINDS, Clock, Turns
from rules.repeats import NamesState
from tests.rules.cast import GM, OTHER, PLAYER

ENDINGS = ("scene.end", "night.end", "firefly.end_episode")
TAKING_BACK = ("undo", "redo")
ROLLED_WITH = {"attributes", "gadgets", "shifts", "skills", "specialties", "powers", "health_damage"}


class Mishaps:
    """Takes over `play.send`. `seen` counts how often each property was put to the test."""

    def __init__(self, play, seed):
        self.play, self.unchecked = play, play.send
        self.chance, self.dice, self.seen = random.Random(seed), RandomDice(seed), Counter()
        play.send = self.send

    def happen(self):
        """The GM ends or starts something, or somebody taps Undo or Redo."""
        pick, last = self.chance.choice, self.play.store.last_seq
        anybody = pick([GM, PLAYER, OTHER])
        with suppress(Refusal):
            pick(
                [
                    lambda: self.send(GM, pick([*ENDINGS, "scene.start", "night.start"]), self.dice),
                    lambda: self.send(anybody, "undo", self.dice, seq=max(1, last - pick(range(12)))),
                    lambda: self.send(anybody, "redo", self.dice),
                    lambda: self.undo_and_redo(anybody),
                ]
            )()

    def undo_and_redo(self, seat):
        """The top Undo takes back what it said it would, and Redo puts all of that back."""
        table, before = self.play.table, self.play.snapshot()
        offer = undo_panel(Look(table, table.seat(seat).viewer))["undo"]
        try:
            first, *more = self.send(seat, "undo", self.dice)
        except Refusal:
            assert offer is None
            return
        assert offer is not None
        if first.type == "undo" and first.redoable and not any(event.roll for event in more):
            assert first.first == offer["seq"]
            try:
                self.send(seat, "redo", self.dice)
            except Refusal as refusal:
                pytest.fail(f"{first.line} cannot be redone: {refusal}")
            assert self.play.snapshot() == before
            self.seen["redone"] += 1

    def send(self, sender, type, /, dice=(), **fields):
        fields |= self.as_drawn(sender, type, fields)
        was, time_was = self.play.snapshot(), self.time()
        held = sender != GM and self.only_the_gm_starts()
        self.seen["held"] += held
        events = self.unchecked(sender, type, dice, **fields)
        if held:
            assert self.time() == time_was, type
        if type in ENDINGS:
            assert self.play.rolls == [], type
            self.seen["ended"] += 1
        if type in TAKING_BACK:
            self.check_nothing_dangles()
        if type == "undo" and sender != GM and events[0].type == "undo":
            self.check_no_roll_used(events[0])
        if fields.keys() & {"seen", "after", "at", "seq"} and self.play.snapshot() != was:
            self.tap_again(sender, type, fields)
        return events

    # Time moves only when the GM moves it.

    def time(self):
        clock, episode = self.play.table.one(Clock), self.play.table.one(Episode)
        return clock.night, clock.night_open, clock.scene, clock.scene_open, episode.number, episode.open

    def only_the_gm_starts(self):
        clock, episode = self.play.table.one(Clock), self.play.table.one(Episode)
        episode_just_begun = episode.open and not (episode.acts_done or episode.act_open)
        between_scenes = clock.scene and not clock.scene_open and not episode_just_begun
        return bool(
            (clock.night and not clock.night_open) or between_scenes or (episode.number and not episode.open)
        )

    # Undo knows what depends on it.

    def check_nothing_dangles(self):
        state = self.play.snapshot()
        for (kind, _), data in state.items():
            assert kind == "token" or set(KINDS[kind].load(data).parents()) <= state.keys()

    def check_no_roll_used(self, undone):
        entries = self.play.store.entries
        [entry] = [entry for entry in entries if entry.first == undone.first]
        changed = {change.id for change in entry.changes if ROLLED_WITH & {*change.path}}
        later = [
            e for e in entries if e.first > entry.last and e.began_with and not e.reversed and not e.undoable
        ]
        assert not changed & {e.began_with.get("actor") for e in later}

    # One tap, one deed.

    def as_drawn(self, sender, type, fields):
        """The fields by which a control names the state that it was drawn for."""
        table = self.play.table
        if type == "turns.next":
            return {"after": table.one(Turns).current}
        with suppress(Refusal):
            seat = table.seat(sender)
            command = engine.read(table.game, seat, {"type": type, **fields}).command
            if isinstance(command, NamesState):
                return {"seen": command.state(engine.scratch_copy(table, seat))}
        return {}

    def tap_again(self, sender, type, fields):
        if type == "turns.next" and self.play.table.one(Turns).current == fields["after"]:
            return  # the only one who can act has the next turn too
        before = self.play.snapshot()
        with pytest.raises(Refusal):
            self.unchecked(sender, type, self.dice, **fields)
        assert self.play.snapshot() == before
        self.seen["repeated"] += 1

    def check_all_were_tried(self):
        assert min(self.seen[key] for key in ("held", "ended", "redone", "repeated")) >= 1, self.seen
