import random

import pytest

from rules.errors import Forbidden, Illegal, Stale, TooLarge
from rules.games.any_game.designs import SheetDesign
from rules.games.any_game.layouts import KINDS, Layout
from rules.games.any_game.refitting import refitted
from rules.games.any_game.sheets import CustomCharacter, CustomFoe
from rules.panels import Look
from tests.rules.any_game.designing import Designing, field
from tests.rules.cast import GM, OTHER, PLAYER, Play


@pytest.fixture
def play():
    play = Designing(
        field("number", "Nerve", start=1),
        field("text", "Motto"),
        field("track", "Health", size=10, empties=True),
        field("list", "Gear"),
        field("roll", "Dare", notation="2d6 + @Nerve"),
        initiative="d6 + @nerve",
    )
    play.fill("nerve.number", 3)
    play.fill("motto.text", "Never twice")
    play.move("health", change=-4)
    knife = {"name": "Knife", "notation": "d4 + @Nerve"}
    play.send(PLAYER, "sheet.add_item", figure=play.hero, path="entries.gear.items", item=knife)
    return play


def test_our_designs_break_no_rule_and_every_button_of_our_sheets_rolls():
    for design in SheetDesign.ready_made().values():
        assert design.review(None).problems == []
    play, dice = Play("any-game"), random.Random(1)
    dice.roll = lambda sides: dice.randint(1, sides)
    for kind in (CustomCharacter, CustomFoe):
        for key, sheet in kind.ready_made().items():
            figure = play.create(GM, kind.kind, ready_made=key)
            assert sheet.buttons() and not sheet.form(None)["kept"]
            for button in sheet.buttons():
                play.send(GM, "any-game.roll", dice, actor=figure, button=button.key)


def test_a_change_reaches_no_sheet_until_it_is_applied_and_then_only_once(play):
    play.add_field("die", "Luck", die=8)
    latecomer = play.create(OTHER, "character")
    assert "Luck" not in play.sheet(play.hero).traits() | play.sheet(latecomer).traits()
    assert play.apply()[0].line == "Gale applies the design “Ours” to 2 sheets."
    assert play.sheet(play.hero).traits() == {"Nerve": 3, "Luck": "d8"}
    with pytest.raises(Stale):
        play.apply()


def test_a_renamed_field_keeps_its_value_and_every_roll_follows_it(play):
    for half_typed in ("", "Motto", "Gr", "Grit and guts"):
        play.redesign("fields.nerve.name", half_typed)
    play.redesign("name", "Ours, revised")
    play.apply()
    sheet = play.sheet(play.hero)
    assert [button.notation for button in sheet.buttons()] == ["d4 + @Grit and guts", "2d6 + @Grit and guts"]
    assert (sheet.layout.initiative, sheet.layout.name) == ("d6 + @Grit and guts", "Ours, revised")
    assert play.roll("dare", 1, 2).total == 6


def test_rolls_follow_two_fields_that_swap_names_and_reading_a_design_again_changes_nothing(play):
    play.add_field("number", "Luck", notation="d6 + @Luck - @Nerve")
    luck = play.sheet(play.design).fields[-1].id
    for id, name in [("nerve", "Luck"), (luck, "Nerve")]:
        play.redesign(f"fields.{id}.name", name)
        stored = play.snapshot()["figure", play.design]["sheet"]
        assert SheetDesign.model_validate(stored).dump() == stored
    assert play.sheet(play.design).fields[-1].notation == "d6 + @Nerve - @Luck"


def test_a_field_that_is_taken_off_is_kept_and_comes_back_with_its_name(play):
    for id in ("motto", "health", "gear"):
        play.drop_field(id)
    play.apply()
    assert play.kept() == {
        "Motto": ["Never twice"],
        "Health": ["count 4", "size 10"],
        "Gear": ["Knife, d4 + @Nerve"],
    }
    play.add_field("notes", "motto")
    play.add_field("track", "Health", size=3, empties=True)
    play.apply()
    sheet = play.sheet(play.hero)
    assert ([str(gauge) for gauge in sheet.gauges().values()], list(play.kept())) == (["6/10"], ["Gear"])
    assert [entry.text for entry in sheet.entries if entry.name == "motto"] == ["Never twice"]


def test_a_change_of_kind_carries_a_number_over_and_keeps_anything_else(play):
    play.redesign("fields.nerve.kind", "counter")
    play.redesign("fields.motto.kind", "tick")
    play.apply()
    assert (play.counter(play.hero, "nerve"), play.kept()) == (3, {"Motto": ["Never twice"]})
    play.redesign("fields.nerve.kind", "number")
    play.apply()
    assert play.sheet(play.hero).traits() == {"Nerve": 3}


def held(sheet):
    texts = [entry.text for entry in sheet.entries] + [str(i) for e in sheet.entries for i in e.items]
    numbers = [n for e in sheet.entries for n in (e.number, e.size, e.count)] + [*sheet.counters.values()]
    return {*texts, *numbers}


@pytest.mark.parametrize("seed", range(20))
def test_no_run_of_redesigns_loses_what_was_typed(seed):
    chance, sheet, typed = random.Random(seed), CustomCharacter(), set()
    for step in range(12):
        ids, names = chance.sample("abcdef", 4), chance.sample("UVWXYZ", 4)
        fields = [field(chance.choice(list(KINDS)), n, id=id) for id, n in zip(ids, names, strict=True)]
        sheet = refitted(sheet, Layout(fields=fields), revision=chance.random() < 0.5)
        assert typed <= held(sheet)
        for n, (id, entry) in enumerate(sheet.by_field().items()):
            kind, value = {f.id: f.kind for f in sheet.fields}.get(id), 100 + 10 * step + n
            if kind == "text" and not entry.text:
                entry.text = value = str(value)
            elif kind == "number" and not entry.number:
                entry.number = value
            elif id in sheet.counters and not sheet.counters[id]:
                sheet.counters[id] = value
            else:
                continue
            typed.add(value)
    assert typed


def test_undo_takes_an_applied_design_back_whole(play):
    play.drop_field("health")
    before = play.snapshot()
    play.apply()
    play.send(GM, "undo")
    assert play.snapshot() == before


def test_a_sheet_with_no_room_stops_the_whole_change_and_is_named():
    play = Designing(*(field("notes", f"Page {n}") for n in range(17)))
    for n in range(17):
        play.fill(f"page-{n}.text", "x" * 5000)
    for n in range(20):
        play.add_field("number", f"Skill {n}", hint="h" * 200)
    before = play.snapshot()
    with pytest.raises(TooLarge, match="Wren has no room"):
        play.apply()
    assert play.snapshot() == before


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("fields.dare.notation", "2d6 + @Nerves", "Dare: A character has no field called “Nerves”."),
        ("fields.dare.notation", "2d6 + @Motto", "Motto is not a number or a die"),
        ("fields.dare.notation", "2d6@Nerve", "Put a sign, such as \\+, before @Nerve"),
        ("fields.dare.notation", "", "Dare: It has no dice yet."),
        ("initiative", "@Nerve", "The turn order: It comes to 1. A roll needs at least one die"),
        ("fields.motto.name", "nerve", "Two fields are called"),
        ("fields.motto.name", " ", "A field has no name yet."),
    ],
)
def test_a_design_with_a_fault_is_saved_but_not_applied(play, path, value, cause):
    play.redesign(path, value)
    with pytest.raises(Illegal, match=cause):
        play.apply()


def test_a_roll_that_needs_higher_numbers_than_a_new_sheet_has_is_no_fault():
    design = SheetDesign(fields=[field("number", "Pool", notation="(@Pool - 1)d6kh2")])
    assert design.review(None).problems == []


def test_only_a_gm_adds_changes_or_removes_a_design(play):
    before = play.snapshot()
    for type, fields in [
        ("sheet.create", {"kind": "design"}),
        ("sheet.remove", {"figure": play.design}),
        ("sheet.remove_item", {"figure": play.design, "path": "fields.dare"}),
        ("sheet.remove_item", {"figure": play.hero, "path": "layout.fields.dare"}),
    ]:
        with pytest.raises(Forbidden):
            play.send(PLAYER, type, **fields)
    assert play.snapshot() == before


def test_sheets_outlive_their_design_and_belong_to_it_again_once_it_is_restored(play):
    play.send(GM, "sheet.remove", figure=play.design)
    assert play.roll("dare", 1, 1).total == 5
    with pytest.raises(Forbidden):
        play.send(PLAYER, "sheet.restore", figure=play.design)
    play.send(GM, "sheet.restore", figure=play.design)
    play.redesign("fields.nerve.name", "Grit")
    play.apply()
    assert play.sheet(play.hero).traits() == {"Grit": 3}


def test_a_sheet_from_elsewhere_takes_the_design_of_its_name_by_its_fields_names(play):
    theirs = Designing(field("number", "Luck", id="nerve"), field("number", "Nerve", id="motto"))
    theirs.fill("nerve.number", 7)
    theirs.fill("motto.number", 2)
    play.hero = play.create(PLAYER, "character", **theirs.sheet(theirs.hero).dump())
    assert (play.sheet(play.hero).traits(), play.kept()) == ({"Nerve": 2}, {"Luck": ["7"]})


def test_a_sheet_of_another_design_keeps_it_until_it_is_moved(play):
    play.hero = play.create(PLAYER, "character", ready_made="reporter")
    assert play.sheet(play.hero).traits()["Cunning"] == 2
    play.send(PLAYER, "any-game.refit", figure=play.hero, design=play.design)
    assert (play.sheet(play.hero).traits(), play.kept()["Cunning"]) == ({"Nerve": 1}, ["2"])


def test_sheets_made_before_there_was_a_design_get_the_first_one():
    play = Play("any-game")
    early = play.create(PLAYER, "character", name="Early")
    play.create(GM, "design", ready_made="2d6")
    [scene] = play.send(GM, "scene.prepare", title="Later")
    [cast] = play.send(GM, "scene.cast", scene=scene.scene, kind="foe")
    assert "Nerve" in play.sheet(early).traits() and "Nerve" in play.sheet(cast.figures[0]).traits()
    assert "lessons" in play.sheet(early).counters and "lessons" not in play.sheet(cast.figures[0]).counters


def test_a_second_design_of_one_name_takes_no_sheets(play):
    twin = play.create(GM, "design", name="ours", fields=[field("text", "Other")])
    with pytest.raises(Illegal, match="a name of its own"):
        play.send(GM, "any-game.apply", design=twin)
    assert play.sheet(play.hero).traits() == {"Nerve": 3}


def test_a_field_moves_past_its_neighbour_in_its_own_section():
    fields = [field("text", name, section=section) for name, section in zip("ABCD", "xyxy", strict=True)]
    play = Designing(*fields, sections=[{"id": "x"}, {"id": "y"}])
    up, down = play.sheet(play.design).form(None)["groups"][0]["rows"][1]["moves"]
    assert down["edit"] is None
    play.redesign(up["edit"]["path"], up["edit"]["value"])
    assert [each.name for each in play.sheet(play.design).fields_of("character")] == list("CABD")


def test_players_are_offered_only_ready_made_sheets_of_a_design_in_use():
    play = Play("any-game")
    [panel] = [panel for panel in play.game.panels if panel.name == "shelf"]

    def offered():
        shelves = panel.context(Look(play.table, play.table.seat(PLAYER).viewer))["shelves"]
        return [offer["name"] for shelf in shelves for offer in shelf["offers"]]

    assert len(offered()) == 3
    play.create(GM, "design", ready_made="pool")
    assert offered() == ["Odile Marsh"]
