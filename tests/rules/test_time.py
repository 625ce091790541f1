"""Time moves only when the GM moves it, and nothing that was open reaches into what comes next."""

import pytest

from rules.errors import Illegal, Stale
from rules.features.scenes.commands import still_open
from rules.games.firefly.cards import Episode
from rules.panels import Look
from rules.records import Clock
from rules.seats import ANY_GM, ANY_PLAYER
from tests.rules.cast import GM, OTHER, PLAYER, Play
from tests.rules.firefly.crew import PLAIN, Job, distinction


def clock(play):
    now = play.table.one(Clock)
    return now.night if now.night_open else None, now.scene if now.scene_open else None


def race(night, sender, hero):
    return night.move(sender, "race", [3, 2], actor=hero, difficulty=1)


def test_a_campaigns_first_roll_and_a_gms_roll_start_play(night):
    hero = night.hero(MOV=1)
    race(night, PLAYER, hero)
    assert clock(night) == (1, 1)
    night.send(GM, "night.end")
    race(night, GM, hero)
    assert clock(night) == (2, 1)


def test_a_night_that_the_gm_has_started_gets_its_first_scene_from_anybodys_roll(night):
    hero = night.hero(MOV=1)
    for command in ("night.start", "night.end", "night.start"):
        night.send(GM, command)
    race(night, PLAYER, hero)
    assert clock(night) == (2, 1)


def test_b26_a_players_roll_after_the_game_is_downtime_and_the_ticks_stay(night):
    hero = night.hero(MOV=1, gadgets=[{"id": "g", "attribute": "OFF", "dice": 1}], ETech=1)
    night.send(GM, "scene.start")
    night.send(GM, "night.end")
    night.move(GM, "tick", figure=hero, reason="mission")
    assert any(event.topic == "roll" for event in race(night, PLAYER, hero))
    assert clock(night) == (None, None)
    assert not night.sheet(hero).play.in_the_field
    with pytest.raises(Stale, match="ticked already"):
        night.move(GM, "tick", figure=hero, reason="mission")


def test_luck_that_was_used_in_downtime_is_back_for_the_next_scene(night):
    hero = night.hero(LUK=1, MOV=1)
    night.send(GM, "scene.start")
    night.send(GM, "scene.end")
    night.move(PLAYER, "race", [2, 5], actor=hero, difficulty=1)
    night.answer(PLAYER, night.choices(PLAYER)[0], [2, 2, 5])
    assert (clock(night), night.sheet(hero).play.luck_used) == ((1, None), 1)
    night.send(GM, "scene.start")
    assert night.sheet(hero).play.luck_used == 0


def test_a_clock_that_was_stored_between_scenes_waits_for_the_gm():
    stored = {"version": 1, "id": "only", "night": 2, "night_open": True, "scene": 3, "scene_title": ""}
    assert Clock.load(stored | {"scene_open": False}).waits_for_gm
    assert not Clock.load(stored | {"scene_open": True}).waits_for_gm


class Issue(Play):
    """A Valiant table in its first scene, with a hurt healer."""

    def __init__(self):
        super().__init__("valiant")
        power = {"id": "p", "name": "Mend", "die": 6, "reconstitution": True}
        self.hero = self.create(PLAYER, "dossier", name="Ada", powers=[power], counters={"armor_damage": 9})
        self.foe = self.create(GM, "villain", name="Brute")
        self.send(GM, "scene.start")


def test_v18_reconstitution_between_scenes_starts_none_and_leaves_recuperation_open():
    play = Issue()
    play.send(GM, "scene.end")
    play.send(PLAYER, "valiant.reconstitute", [2], actor=play.hero, power="p")
    assert (clock(play), play.counter(play.hero, "armor_damage")) == ((1, None), 7)
    play.send(PLAYER, "valiant.recuperate", [1, 1, 20], actor=play.hero)
    assert play.sheet(play.hero).play.recuperated


def test_v20_nothing_that_a_player_does_after_the_event_resets_plot_points():
    play = Issue()
    play.send(GM, "counter.set", figure=play.hero, counter="pp", value=1)
    play.send(GM, "night.end")
    play.send(PLAYER, "valiant.reconstitute", [2], actor=play.hero, power="p")
    with pytest.raises(Illegal, match=r"The Event has ended.*Lead Narrator starts the next"):
        play.send(PLAYER, "valiant.twist", figure=play.hero, text="A door")
    assert (clock(play), play.counter(play.hero, "pp")) == ((None, None), 1)


@pytest.mark.parametrize("move", ["attack", "resisted", "revive"])
def test_what_valiant_counts_by_the_narration_needs_a_scene(move):
    play = Issue()
    play.send(GM, "scene.end")
    aimed = {} if move == "revive" else {"target": play.foe}
    with pytest.raises(Illegal, match="The scene has ended"):
        play.send(PLAYER, f"valiant.{move}", actor=play.hero, **aimed)


def test_a_voided_attack_cannot_be_rolled_again_once_the_scene_has_ended():
    play = Issue()
    roll = play.send(PLAYER, "valiant.attack", [1, 1], actor=play.hero, target=play.foe)[0].roll
    play.send(GM, "scene.end", [2, 2])  # settling rolls the defence
    play.send(GM, "roll.void", roll=roll)
    with pytest.raises(Illegal, match="The scene has ended"):
        play.answer(PLAYER, "again")


def test_between_episodes_the_crew_can_train_and_nothing_else_starts_one():
    job = Job()
    kit = job.crew(OTHER, distinctions=[distinction({"cost": "nothing", "effect": "plot point"})])
    job.do(GM, "end_episode")
    attempts = [
        lambda: job.do(OTHER, "trigger", figure=kit, trigger="d1.t1"),
        lambda: job.do(PLAYER, "asset", figure=job.wren, name="Rope"),
        lambda: job.roll([]),
    ]
    for attempt in attempts:
        with pytest.raises(Illegal, match="The Episode has ended"):
            attempt()
    job.do(PLAYER, "train", figure=job.wren, lesson="specialty", values={"skill": "Fix", "name": "Locks"})
    assert not job.table.one(Episode).open
    job.do(GM, "start_episode", title="Cows")
    job.roll([])
    assert clock(job) == (1, 2)


def test_an_episode_that_a_gms_roll_began_can_be_given_a_title():
    job = Job()
    job.do(GM, "end_episode")
    job.stakes([2, 2])
    job.do(GM, "name_episode", title="The wrong cows")
    assert (job.table.one(Episode).number, job.table.one(Episode).title) == (2, "The wrong cows")


ENDINGS = ["scene.end", "scene.start", "night.end", "firefly.end_act", "firefly.end_episode"]


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_waiting_pool_does_not_outlast_the_scene_whose_asset_it_holds(ending):
    job = Job()
    rope = job.deal("asset", "Rope", owner=job.wren)
    job.roll([], [*PLAIN, f"card:{rope}"])
    assert still_open(Look(job.table, ANY_GM))["waiting"] == ["Wren against the GM"]
    assert still_open(Look(job.table, ANY_PLAYER))["waiting"] == []
    lines = [event.line for event in job.send(GM, ending)]
    assert lines[0] == "Wren against the GM: settled as it stands."
    assert (job.rolls, job.cards) == ([], {})


def test_a_loss_at_high_stakes_is_paid_in_its_own_scene():
    job = Job()
    job.stakes([6, 6], high_stakes=True)
    job.roll([2, 2])
    assert job.rolls[0].stage == "stay"
    lines = [event.line for event in job.send(GM, "scene.start")]
    assert [line for line in lines if "Taken Out" in line or "Scene" in line][-3:] == [
        "Scene 1 ends.",
        "Wren is no longer Taken Out.",
        "Scene 2 begins.",
    ]
    assert (job.rolls, job.sheet(job.wren).play.taken_out) == ([], False)


def test_an_ending_is_refused_if_a_roll_has_opened_since_the_gm_looked():
    job = Job()
    seen = still_open(Look(job.table, ANY_GM))["seen"]
    job.roll([])
    with pytest.raises(Stale, match="A roll has opened"):
        job.send(GM, "scene.start", seen=seen)
    seen = still_open(Look(job.table, ANY_GM))["seen"]
    job.send(GM, "scene.start", seen=seen)
    with pytest.raises(Stale):
        job.send(GM, "scene.start", seen=seen)
    assert clock(job) == (1, 2)


def test_a_one_tap_ending_asks_first_and_only_if_a_roll_waits():
    job = Job()
    job.send(GM, "scene.start", ask=True)
    job.roll([])
    with pytest.raises(Illegal, match="Still open: Wren against the GM"):
        job.send(GM, "scene.start", ask=True)
    assert (clock(job), len(job.rolls)) == ((1, 2), 1)


def test_an_ending_that_settled_a_roll_can_be_undone_and_the_roll_voided():
    job = Job()
    job.stakes([2, 2])
    [roll] = job.rolls
    job.send(GM, "scene.end")
    assert job.send(GM, "undo")[0].line == "Gale undoes: Scene 1 ends."
    job.send(GM, "roll.void", roll=roll.id)
    assert clock(job) == (1, 1)


def test_a_match_after_the_night_has_ended_starts_no_night():
    play = Play("yuletide-skirmish")
    play.send(GM, "night.start")
    play.send(GM, "night.end")
    play.send(PLAYER, "yuletide-skirmish.challenge", seat=OTHER, team="mummers")
    assert clock(play) == (None, None)
