"""Whatever play leaves on a table, an import takes it unchanged: its checks refuse nothing real."""

import contextlib
import io
import json
import random

import pytest

from campaigns.archive import reading, writing
from rules.dice import RandomDice
from rules.engine.registry import games
from rules.errors import Refusal
from tests.campaigns.mid_play import unzipped
from tests.campaigns.seated import Seated
from tests.campaigns.test_any_command import Guesser

SEED, STEPS = 8, 500


def archive_of(campaign):
    file = io.BytesIO()
    writing.write(campaign.seats.get(founder=True), file)
    return file


def log_of(files):
    lines = [json.loads(line) for line in files["log.jsonl"].splitlines()]
    return [line | {"data": line.get("data", {}) | {"undoable": False}} for line in lines]


@pytest.mark.parametrize("slug", games())
def test_a_table_after_random_play_goes_out_and_comes_in_unchanged(db, slug, monkeypatch):
    dice, chance = RandomDice(SEED), random.Random(SEED)
    monkeypatch.setattr("tests.scripted.dice", lambda: dice)
    table = Seated(slug)
    guesser = Guesser(table, chance)
    guesser.look()
    for step in range(4 * STEPS):
        # Most guesses are refused, and each new command changes which are made.
        if step >= STEPS and guesser.now.store.last_seq > 60:
            break
        name, fields = (chance.random() < 0.2 and guesser.answer()) or guesser.command()
        with contextlib.suppress(Refusal):
            table.send(chance.choice(["gm", "gm", "player", "other"]), name, **fields)
            guesser.look()
    taken = archive_of(table.campaign)
    copy, _ = reading.bring_in(table.users["outsider"], taken)
    before, after = unzipped(taken.getvalue()), unzipped(archive_of(copy).getvalue())
    assert after["records.jsonl"] == before["records.jsonl"]
    assert log_of(after)[:-1] == log_of(before) and len(log_of(before)) > 40
