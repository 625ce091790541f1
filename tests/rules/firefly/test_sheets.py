import json

import pytest

from rules.errors import Forbidden, Illegal, Malformed
from rules.games.firefly import GAME
from rules.games.firefly.sheets import Crew, SharedDistinction, Ship
from tests.rules.cast import GM, OTHER, PLAYER
from tests.rules.firefly.crew import PLAIN, distinction, sizes


def spent(review):
    return {budget.label: budget.spent for budget in review.budgets}


def review(**sheet):
    return Crew(**sheet).review(GAME.Switches())


def test_f1_crew_have_three_attributes_and_nineteen_skills():
    traits = Crew(skills={"Fight": 10}).traits()
    assert len(traits) == 22
    assert (traits["Physical"], traits["Fight"], traits["Trick"]) == ("d8", "d10", "d4")


def test_f1_a_d6_signature_asset_holds_one_trigger_and_a_d8_two():
    asset = {"id": "a", "name": "Hat", "triggers": [{"id": "t1"}, {"id": "t2"}]}
    assert list(Crew(signature_assets=[asset]).triggers()) == ["a.t1"]
    assert "Hat is a d6, which holds 1 trigger." in review(signature_assets=[asset]).problems
    assert len(Crew(signature_assets=[asset | {"die": 8}]).triggers()) == 2


@pytest.mark.parametrize("sheet", [{"skills": {"Fight": 7}}, {"signature_assets": [{"id": "a", "die": 10}]}])
def test_f1_only_real_ratings_are_stored(job, sheet):
    with pytest.raises(Malformed):
        job.crew(**sheet)


def test_f2_attributes_are_three_d8s_or_d10_d8_d6():
    assert not review(attributes={"Physical": 6, "Social": 10}).problems
    assert review(attributes={"Physical": 4, "Social": 12}).problems
    assert review(attributes={"Physical": 10}).problems


def test_f2_each_highlight_steps_a_skill_up_and_they_stack():
    sheet = Crew(
        distinctions=[distinction(highlights=["Fix", "Fly"]), distinction(id="d2", highlights=["Fix"])]
    )
    assert (sheet.skill("Fix"), sheet.skill("Fly"), sheet.skill("Know")) == (8, 6, 4)
    assert spent(sheet.review(GAME.Switches()))["Skill points"] == 0


def test_f2_a_step_costs_one_on_a_highlighted_skill_and_two_on_another():
    built = review(distinctions=[distinction(highlights=["Fix"])], skills={"Fix": 12, "Shoot": 12})
    assert spent(built)["Skill points"] == 3 + 8
    assert built.problems == ["Skill points: 11 taken, and 9 allowed."]


def test_f2_five_points_buy_specialties_and_signature_assets_and_know_brings_a_free_specialty():
    specialties = [{"id": "a", "skill": "Know"}, {"id": "b", "skill": "Know"}, {"id": "c", "skill": "Fly"}]
    built = review(skills={"Know": 6}, specialties=specialties, signature_assets=[{"id": "a", "die": 8}])
    assert spent(built)["Finishing points"] == 4
    assert built.problems == ["A Specialty needs its Skill at d6 or better: Fly."]


def test_f2_two_triggers_are_unlocked():
    assert not review(distinctions=[distinction({}, {})]).problems
    assert review(distinctions=[distinction({}, {}), distinction({}, id="d2")]).problems


def test_f2_the_gm_can_edit_the_prices(job):
    job.send(GM, "switch.set", switch="other_step_price", value=1)
    assert spent(job.review(job.wren))["Skill points"] == 4


def test_f3_the_whole_crew_edits_the_ship(job):
    ship = job.create(GM, "ship")
    job.send(PLAYER, "sheet.edit", figure=ship, path="attributes.Hull", value=10, expected=8)
    job.send(OTHER, "sheet.edit", figure=ship, path="attributes.Engines", value=6, expected=8)
    assert job.sheet(ship).traits() == {"Engines": "d6", "Hull": "d10", "Systems": "d8"}


def test_f3_a_ship_has_one_class():
    ship = Ship(distinctions=[distinction(category="Class"), distinction(id="d2", category="Class")])
    assert "one Class" in ship.review(GAME.Switches()).problems[0]


def test_f4_a_major_gmc_is_free_of_budgets(job):
    assert not job.review(job.create(GM, "major", skills={"Fight": 12, "Shoot": 12, "Fly": 12})).problems


def test_f4_a_minor_gmc_or_an_extra_is_made_in_one_line(job):
    [minor] = job.do(GM, "gmc", name="Bouncer", die=8, traits="Mean streak d6; Cosh D10")[0].figures
    assert job.sheet(minor).traits() == {"Bouncer": "d8", "Mean streak": "d6", "Cosh": "d10"}
    [extra] = job.do(GM, "gmc", kind="extra", name="Mob")[0].figures
    assert job.sheet(extra).traits() == {"Mob": "d6"}
    with pytest.raises(Malformed, match="Cosh d7"):
        job.do(GM, "gmc", name="Bouncer", traits="Cosh d7")


def test_f4_a_hidden_sheet_does_not_reach_the_players(job):
    secret = distinction({"name": "Venom", "effect": "plot point"}, name="Poisoner")
    crane = job.create(GM, "major", name="Crane", distinctions=[secret])
    job.do(GM, "trigger", figure=crane, trigger="d1.t1")
    job.stakes([3, 3, 2], [f"{crane}:{key}" for key in ("attribute:Mental", "skill:Trick", "distinction:d1")])
    job.roll([5, 4])
    seen = json.dumps(job.seen_by(PLAYER))
    assert "Crane" in seen
    assert not [word for word in ("Venom", "Poisoner", "Trick", "Mental") if word in seen]


def test_f5_the_library_has_eighteen_crew_and_nine_ship_distinctions():
    library = SharedDistinction.ready_made().values()
    assert sum(len(shared.highlights) == 3 for shared in library) >= 18
    assert sum(shared.category in ("Class", "History", "Customization") for shared in library) >= 9
    names = {*Crew().traits(), *Ship().traits()}
    for trigger in (trigger for shared in library for trigger in shared.triggers):
        assert trigger.cost != "step back" or trigger.cost_on in names
        assert trigger.effect not in ("step up", "double") or trigger.effect_on in names


def test_five_crew_and_a_ship_come_ready_made_with_every_point_spent():
    sheets = [*Crew.ready_made().values(), *Ship.ready_made().values()]
    assert len(sheets) == 6
    for sheet in sheets:
        built = sheet.review(GAME.Switches())
        assert (built.problems, built.hints) == ([], [])


def test_f5_a_distinction_typed_in_once_is_reused_by_the_table(job):
    placed = job.send(
        PLAYER, "sheet.create", kind="distinction", sheet={"name": "Ours", "highlights": ["Fly"]}
    )
    item = job.sheet(placed[0].figures[0]).as_item()
    job.send(OTHER, "sheet.add_item", figure=job.otto, path="distinctions", item=item)
    assert job.sheet(job.otto).skill("Fly") == 6


def armed(job, **trigger):
    return job.crew(skills={"Fight": 6, "Shoot": 12}, distinctions=[distinction(trigger)])


def fire(job, figure, **values):
    return job.do(PLAYER, "trigger", figure=figure, trigger="d1.t1", values=values)


def test_f5_step_back_notice_to_step_up_fight_for_the_scene(job):
    kit = armed(job, cost="step back", cost_on="Notice", effect="step up", effect_on="Fight", lasts="scene")
    fire(job, kit)
    assert (job.sheet(kit).dice("Fight", 6), job.sheet(kit).dice("Notice", 4)) == ([8], [])
    with pytest.raises(Illegal, match="in effect already"):
        fire(job, kit)
    job.stakes([2, 2])
    job.roll([3, 2], figure=kit)
    assert sizes(job.verdict.actor) == [8, 8]
    assert job.sheet(kit).dice("Fight", 6) == [8]
    job.send(GM, "scene.end")
    assert job.sheet(kit).dice("Fight", 6) == [6]


def test_f5_a_trait_stepped_up_from_d12_adds_a_d6(job):
    kit = armed(job, effect="step up")
    fire(job, kit, effect_on="Shoot")
    assert job.sheet(kit).dice("Shoot", 12) == [12, 6]


def test_f5_a_plot_point_doubles_a_trait_for_one_roll(job):
    kit = armed(job, cost="plot point", effect="double", effect_on="fight")
    fire(job, kit)
    job.stakes([2, 2])
    job.roll([3, 2, 2], figure=kit)
    assert (sizes(job.verdict.actor), job.pp(kit), job.sheet(kit).play.shifts) == ([6, 6, 8], 0, [])
    with pytest.raises(Illegal, match="takes 1 Plot Point"):
        fire(job, kit)


def test_f5_a_trigger_takes_then_steps_up_a_complication_to_gain_a_plot_point(job):
    kit = armed(job, cost="complication", cost_on="In Debt", effect="plot point")
    fire(job, kit)
    fire(job, kit)
    assert (job.cards, job.pp(kit)) == ({"In Debt": 8}, 3)


def test_f5_triggers_ease_complications_create_assets_and_give_hero_dice(job):
    job.deal(die=8, owner=job.otto)
    fire(job, armed(job, effect="ease"))
    fire(job, armed(job, effect="asset", die=8), effect_on="Smoke")
    fire(job, kit := armed(job, effect="hero die", die=10))
    assert (job.cards, job.heroes(kit)) == ({"Limping": 6, "Smoke": 8}, [10])


def test_f5_a_reroll_is_offered_on_the_card(job):
    kit = armed(job, cost="plot point", effect="reroll")
    job.stakes([3, 3])
    job.roll([1, 1], PLAIN, kit)
    job.answer(PLAYER, "reroll-actor-d1.t1", [7], die="0")
    assert (job.verdict.outcome, job.pp(kit)) == ("success", 0)


def test_f5_a_words_only_trigger_is_announced(job):
    assert "You know a guy." in fire(job, armed(job, when="You know a guy."))[0].line


def test_f5_a_locked_trigger_or_anothers_cannot_be_fired(job):
    with pytest.raises(Illegal, match="no such trigger"):
        fire(job, armed(job, unlocked=False))
    with pytest.raises(Forbidden):
        job.do(OTHER, "trigger", figure=armed(job), trigger="d1.t1")


def test_f5_any_of_the_crew_fires_the_ships_triggers_and_pays(job):
    ship = job.create(GM, "ship", ready_made="freighter")
    job.do(OTHER, "trigger", figure=job.otto, trigger=f"{ship}:d1.t1")
    assert (job.pp(job.otto), job.sheet(ship).dice("Hull", 10)) == (0, [10, 10])
    job.stakes([2, 2])
    job.roll([3, 3, 2], [f"{ship}:attribute:Hull", "skill:Fly"], job.otto)
    assert (sizes(job.verdict.actor), job.sheet(ship).dice("Hull", 10)) == ([4, 10, 10], [10])
