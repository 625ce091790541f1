import pytest

from rules.errors import Forbidden, Illegal, Malformed
from rules.games.firefly.cards import Card, Episode
from tests.rules.cast import GM, OTHER, PLAYER
from tests.rules.firefly.crew import BOLD, distinction


def next_episode(job):
    job.do(GM, "end_episode")
    job.do(GM, "start_episode", title="Second Helpings")


def test_f18_an_episode_starts_each_player_at_one_and_the_bank_at_one_per_player(job):
    job.give(job.wren, 4)
    job.give(job.otto, 0)
    job.send(GM, "counter.set", counter="bank", value=7)
    job.do(GM, "hero_die", figure=job.wren, die=8)
    next_episode(job)
    assert (job.pp(), job.pp(job.otto), job.bank, job.heroes()) == (1, 1, 2, [])


def test_f18_switches_keep_saved_plot_points_and_hero_dice(job):
    job.send(GM, "switch.set", switch="starting_points", value="at least 1")
    job.send(GM, "switch.set", switch="hero_dice", value="keep")
    job.give(job.wren, 4)
    job.give(job.otto, 0)
    job.do(GM, "hero_die", figure=job.wren, die=8)
    next_episode(job)
    assert (job.pp(), job.pp(job.otto), job.heroes()) == (4, 1, [8])


def test_f18_an_episode_may_span_several_nights(job):
    job.give(job.wren, 4)
    job.deal()
    job.send(GM, "night.end")
    job.send(GM, "night.start")
    assert (job.pp(), job.cards, job.table.one(Episode).number) == (4, {"Limping": 6}, 1)


def test_f18_a_major_gmcs_triggers_draw_on_the_bank_and_pay_into_it(job):
    triggers = distinction(
        {"effect": "plot point"}, {"cost": "plot point", "effect": "asset", "effect_on": "Guards"}
    )
    crane = job.create(GM, "major", distinctions=[triggers])
    job.do(GM, "trigger", figure=crane, trigger="d1.t1")
    assert job.bank == 3
    job.do(GM, "trigger", figure=crane, trigger="d1.t2")
    assert (job.bank, job.table.all(Card)[0].sort) == (2, "scene")


def test_f19_a_plot_point_makes_an_asset_for_the_scene_and_a_second_keeps_it_for_the_episode(job):
    job.do(PLAYER, "asset", figure=job.wren, name="Rope")
    job.do(OTHER, "keep_asset", figure=job.otto, card=job.table.all(Card)[0].id)
    job.deal("asset", "Cover", die=12)
    job.deal(name="Wanted", lasts="lasting")
    assert (job.pp(), job.pp(job.otto)) == (0, 0)
    with pytest.raises(Illegal, match="takes 1 Plot Point"):
        job.do(PLAYER, "asset", figure=job.wren, name="More rope")
    job.send(GM, "scene.end")
    assert job.cards == {"Rope": 6, "Wanted": 6}
    job.do(GM, "end_episode")
    assert job.cards == {"Wanted": 6}


def test_f19_making_an_asset_and_ending_an_episode_can_be_undone(job):
    before = job.snapshot()
    job.do(PLAYER, "asset", figure=job.wren, name="Rope")
    job.do(GM, "end_episode")
    job.send(GM, "undo")
    job.send(PLAYER, "undo")
    assert job.snapshot() == before


def test_f20_only_the_gm_sets_scene_and_location_traits_free_and_at_any_size(job):
    job.deal("scene", "Riot", die=12)
    job.deal("location", "Mud", die=4)
    assert (job.cards, job.bank) == ({"Riot": 12, "Mud": 4}, 2)
    with pytest.raises(Forbidden):
        job.do(PLAYER, "deal", sort="scene", name="Riot")


def test_f21_a_finished_act_enters_the_guide_of_those_who_played(job):
    job.send(OTHER, "seat.away")
    job.do(GM, "end_act", name="The train job")
    assert ([act.name for act in job.sheet(job.wren).acts], job.sheet(job.otto).acts) == (
        ["The train job"],
        [],
    )


def test_f21_an_act_is_called_back_once_an_episode_in_place_of_a_plot_point(job):
    job.do(GM, "end_act")
    job.give(job.wren, 0)
    act = job.sheet(job.wren).acts[0].id
    job.stakes([4, 4])
    job.roll([4, 3, 2], BOLD)
    job.answer(PLAYER, "keep-actor")
    assert job.verdict.outcome == "success"
    with pytest.raises(Illegal, match="cannot be called back"):
        job.do(PLAYER, "asset", figure=job.wren, name="Rope", pay=act)
    next_episode(job)
    job.do(PLAYER, "asset", figure=job.wren, name="Rope", pay=act)
    assert job.pp() == 1


@pytest.fixture
def veteran(job):
    acts = [{"id": f"a{n}", "name": f"Act {n}", "assets": ["Mule"]} for n in range(3)]
    return job.create(
        PLAYER, "crew", **job.game.sheet_type("crew").ready_made()["muscle"].dump() | {"acts": acts}
    )


@pytest.mark.parametrize(
    ("lesson", "price", "values", "learnt"),
    [
        ("asset", 1, {"name": "Mule"}, lambda s: s.signature_assets[-1].name == "Mule"),
        (
            "swap",
            1,
            {"old": "d1", "new": "canyon-runner"},
            lambda s: (s.skill("Fly"), s.skill("Fight")) == (4, 12),
        ),
        ("asset-trigger", 1, {"asset": "a2", "name": "Lucky"}, lambda s: len(s.triggers()) == 3),
        ("specialty", 1, {"skill": "Move", "name": "Climbing"}, lambda s: len(s.specialties) == 3),
        ("raise-asset", 2, {"asset": "a2"}, lambda s: s.signature_assets[1].die == 8),
        ("unlock", 2, {"trigger": "d2.t1"}, lambda s: "d2.t1" in s.triggers()),
        ("learn", 2, {"skill": "Fly"}, lambda s: s.skill("Fly") == 6),
        ("hone", 3, {"skill": "Move"}, lambda s: s.skill("Move") == 10),
        ("shift", 3, {"up": "Physical", "down": "Mental"}, lambda s: s.attributes["Mental"] == 4),
    ],
)
def test_f22_training_spends_acts_for_good_and_breaks_no_budget(job, veteran, lesson, price, values, learnt):
    job.do(PLAYER, "train", figure=veteran, lesson=lesson, values=values)
    next_episode(job)
    sheet = job.sheet(veteran)
    assert learnt(sheet)
    assert sum(act.spent for act in sheet.acts) == price
    assert (job.review(veteran).problems, job.review(veteran).hints) == ([], [])


def test_f22_an_asset_in_play_during_an_act_can_become_a_signature_asset(job):
    job.deal("asset", "Mule")
    job.do(GM, "end_act")
    job.do(PLAYER, "train", figure=job.wren, lesson="asset", values={"name": "Mule"})
    assert job.sheet(job.wren).callbacks() == []


def test_f22_training_is_refused_without_the_acts_or_past_the_limits(job, veteran):
    with pytest.raises(Illegal, match="takes 2 Acts"):
        job.do(PLAYER, "train", figure=job.wren, lesson="learn", values={"skill": "Fly"})
    for lesson, values in (("hone", {"skill": "Fight"}), ("specialty", {"skill": "Fly", "name": "Kites"})):
        with pytest.raises(Malformed):
            job.do(PLAYER, "train", figure=veteran, lesson=lesson, values=values)
    with pytest.raises(Malformed, match="exactly 2"):
        job.do(PLAYER, "train", figure=veteran, lesson="learn", values={"skill": "Fly"}, acts=["a0"])
