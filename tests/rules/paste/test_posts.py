"""Sheets as people post them on wikis and forums."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.registry import find_game, games
from rules.errors import Malformed
from rules.features.paste.corrections import Corrections
from rules.features.paste.read_sheet import PastedText, read_sheet
from rules.features.paste.reading import read
from rules.features.sheets.sheet_file import SheetFile
from rules.model import check_storable

EXAMPLES = Path(__file__).parents[1] / "examples" / "posted-sheets.jsonl"
POSTS = [json.loads(line) for line in EXAMPLES.read_text().splitlines()]
READERS = [slug for slug, game in games().items() if game.vocabulary]
RATINGS = "Physical d8 Mental d8 Social d8"
STOCK = "Gain 1 Plot Point when you roll a d4 instead of a d8."


def answer(text, slug="firefly"):
    return read_sheet(find_game(slug), PastedText(text=text))


def names(items):
    return [item["name"] for item in items]


@pytest.mark.parametrize("post", POSTS, ids=lambda post: post["expect"]["name"])
def test_the_examples(post):
    got, expect = answer(post["text"], post["slug"]), post["expect"]
    lists = {"distinctions": "distinctions", "assets": "signature_assets", "specialties": "specialties"}
    assert expect == {
        "kind": got.kind,
        "name": got.sheet["name"],
        "traits": {name: got.traits[name] for name in expect["traits"]},
        **{name: names(got.sheet.get(field, [])) for name, field in lists.items() if name in expect},
    }


@pytest.mark.parametrize(
    "top",
    [
        "Wren's Character Sheet",
        "Long Haul:Wren",
        "Long Haul/Crew/Wren",
        "Long Haul: Wren\nFrom Some Wiki\nJump to: navigation, search",
        "Wren - Verse Wiki\nContents [hide]\n1 Attributes\n2 Signature Assets",
        "== Wren :: Pilot [edit | edit source] ==",
        "Sky Fan\nSenior Member\nJoin Date: Jan 2011\nLocation: Ohio\nPosts: 455\n\nWren",
        "Re: Post your crew\nby tinsel » Tue Dec 03, 2019 4:12 pm\nWren",
        "Sky Fan — Today at 9:14 PM\nWren",
        "sky_fan\nWren",
        '[quote="Mal;123"]Name: Example\nPhysical d6 Fight d12[/quote]\nWren',
        "> Example\n> Physical d12\n\nWren",
    ],
)
def test_the_name_is_told_from_what_surrounds_it_and_is_said_to_be_a_guess(top):
    got = answer(f"{top}\n{RATINGS}")
    assert (got.sheet["name"], got.traits["Physical"], got.traits["Fight"]) == ("Wren", "d8", "d4")
    assert any("name is a guess" in remark for remark in got.remarks)


def test_a_sheet_that_is_itself_set_in_a_quotation_is_read():
    got = answer(f"[quote]Name: Wren\n{RATINGS}[/quote]\nSkills\n> Fly d10")
    assert (got.sheet["name"], got.traits["Fly"], got.unread, got.remarks) == ("Wren", "d10", [], [])


@pytest.mark.parametrize(
    "heading", ["Distinctions (d8)", "DISTINCTIONS (3)", "Crew Distinctions[edit]", "Wren's Distinctions"]
)
def test_a_heading_may_be_dressed_up(heading):
    got = answer(f"{RATINGS}\n{heading}\nGambler\nPeople Skills\tis what she calls it")
    assert names(got.sheet["distinctions"]) == ["Gambler", "People Skills"]


def test_a_headings_die_rates_the_names_under_it():
    got = answer("Trained Skills (d6): Craft, Fly\nOther Skills d8\nFix, Know")
    assert [got.traits[skill] for skill in ("Craft", "Fly", "Fix", "Know")] == ["d6", "d6", "d8", "d8"]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_specialties_may_be_bulleted_under_their_skill(gap):
    got = answer(
        gap.join([RATINGS, "* Fix d12", "** Engines d6", "** Jury Rigging", "* Shoot d6", "** Rifles"])
    )
    specialties = [(each["skill"], each["name"]) for each in got.sheet["specialties"]]
    assert (specialties, got.unread) == (
        [("Fix", "Engines"), ("Fix", "Jury Rigging"), ("Shoot", "Rifles")],
        [],
    )


@pytest.mark.parametrize("heading", ["Distinctions\n", ""])
@pytest.mark.parametrize(
    "form",
    [
        "{} d8: {STOCK}",
        "{} 8\nWhat it means.\n- d4 for 1 PP",
        "{}. D8\n{STOCK}",
        '{} "Never tell me the odds" (d8)\n[Highlighted Skills: Fix/Fly/Know]',
        "{} - You know how it goes.\n* {STOCK}",
        "{} d8\n\nIt has always been so with you.\n\n* {STOCK}\n",
    ],
)
def test_distinctions_in_any_form_are_those_that_the_remarks_announce(heading, form):
    wanted = ["Born to Roll", "Dines with the judge", "Vain"]
    got = answer(f"{RATINGS}\n{heading}" + "\n".join(form.format(name, STOCK=STOCK) for name in wanted))
    assert (names(got.sheet["distinctions"]), got.unread) == (wanted, [])
    announced = [
        name for name in wanted for remark in got.remarks if remark.startswith(f"{name} is under no")
    ]
    assert announced == ([] if heading else wanted)


@pytest.mark.parametrize(
    ("unlocked", "locked"),
    [
        ("X Quick: {}", "O Slow: {}"),
        ("☑ Quick - {}", "☐ Slow - {}"),
        ("* Quick (unlocked): {}", "* Slow (locked): {}"),
        ("* Quick. {} ✔", "* Slow. {}"),
        ("* **Quick**: {}", "* Slow: {}\n\nThose in bold are unlocked."),
    ],
)
def test_ticks_say_which_triggers_are_unlocked(unlocked, locked):
    triggers = "\n".join(each.format("Spend 1 PP to win.") for each in (unlocked, locked))
    [held] = answer(f"{RATINGS}\nDistinctions\nGambler d8\n{triggers}").sheet["distinctions"]
    assert [(each["name"], each["unlocked"]) for each in held["triggers"]] == [
        ("Quick", True),
        ("Slow", False),
    ]


def test_a_class_that_is_named_twice_is_one_distinction():
    got = answer("Class: Heron\nHull d8 Engines d8\nDistinctions\nHeron-Class Mail Boat d8\nWon at Cards d8")
    assert names(got.sheet["distinctions"]) == ["Heron-Class Mail Boat", "Won at Cards"]


def test_each_gadget_on_a_line_keeps_its_name():
    got = answer("Elf\nETech 3 (jetpack MOV 3, ray gun OFF 3)", "black-christmas")
    assert names(got.sheet["gadgets"]) == ["jetpack", "ray gun"]


# Nothing vanishes

SHAPES = [
    *[
        "@",
        "@ @ d8",
        "@ 8",
        "@: @",
        "- @ d6",
        "  * @ (@)",
        "**@**",
        "@ :: @",
        "@:@",
        "> @",
        "<@>",
        "~~@~~",
        "",
    ],
    *["Name: @", "Notes: @", "Kind: @", "Level: @", "Class: @", "Background: @ d8", "Player: @", "Posts: 3"],
    *["Distinctions", "@ Distinctions", "Assets", "Specialties", "Gadgets", "Gear", "Powers", "Weapons"],
    *["Fight d8", "Fight (@) d8 @", "Fight d7 @", "Hull d8 @", "PHY 2 @", "ETech 3 @ MOV 2 @", "Luck 3 @"],
    *[f"@ d8 @ {STOCK} @", f"- @: {STOCK}", "X @: Spend 1 PP to @.", "Highlighted Skills: Fix, @"],
    *["@ (MOV 3) @", "@ knife 2 @", "| Skill | Die | @ |", "@ character sheet", "Other @ d4", "@ " * 40],
]


def made_up_word(number):
    return "Zq" + "".join("bcfghjklmn"[int(digit)] for digit in str(number)) + "y"


def all_that_is_said(reading):
    return json.dumps([reading.sheet.dump(), reading.unread, reading.remarks, reading.problems])


@pytest.mark.parametrize("slug", READERS)
@settings(max_examples=150)
@given(shapes=st.lists(st.sampled_from(SHAPES), max_size=12), places=st.data())
def test_every_word_is_on_the_sheet_or_unread_or_in_a_remark(slug, shapes, places):
    numbers = iter(range(10_000))
    text = re.sub("@", lambda _: made_up_word(next(numbers)), "\n".join(shapes))
    words, typed = find_game(slug).vocabulary, set(re.findall(r"Zq\w+", text))
    reading = read(words, text)
    assert typed <= set(re.findall(r"Zq\w+", all_that_is_said(reading)))

    keys = st.sampled_from([place.key for place in words.places])
    placed = [{"line": line, "place": places.draw(keys)} for line in reading.unread[:4]]
    corrected = read(words, text, None, Corrections(placed=placed))
    check_storable(corrected.sheet.dump())
    assert typed <= set(re.findall(r"Zq\w+", all_that_is_said(corrected)))


def test_what_a_game_forgets_to_report_is_unread_all_the_same():
    words = find_game("firefly").vocabulary
    forgetful = replace(words, build=lambda found, kind: (words.kinds[0], {}), places=())
    assert read(forgetful, "Fight d8\nAssets\nLucky wrench d6").unread == ["Lucky wrench d6"]


def test_a_long_list_of_unread_lines_is_given_whole():
    lines = [f"{made_up_word(number)}?" for number in range(300)] + ["Why " * 400 + "not?"]
    assert answer("\n".join([RATINGS, *lines])).unread == lines


# Correcting the preview


def test_a_placed_line_goes_under_the_nearest_owner_above_it_unless_another_is_picked():
    words = find_game("firefly").vocabulary
    text = "Fix d8\nLocks\nKnow d8\nHerbs\nTrick d8\nPlayer: Sam\nGambler (Trick) d8\nNever folds\nGone"
    placed = [
        {"line": "Locks", "place": "specialty"},
        {"line": "Herbs", "place": "specialty", "under": "Treat"},
        {"line": "Gambler (Trick) d8", "place": "distinction"},
        {"line": "Never folds", "place": "trigger"},
        {"line": "Player: Sam", "place": "note"},
        {"line": "No longer in the text", "place": "note"},
    ]
    reading = read(words, text, None, Corrections(name="Mae", placed=placed))
    sheet, [held] = reading.sheet, reading.sheet.distinctions
    assert [(each.skill, each.name) for each in sheet.specialties] == [("Fix", "Locks"), ("Treat", "Herbs")]
    assert (held.name, held.highlights, held.triggers[0].when) == ("Gambler", ["Trick"], "Never folds")
    assert (sheet.name, sheet.notes, reading.unread) == ("Mae", "Player: Sam", ["Gone"])


# Our own files


@pytest.mark.parametrize(
    ("form", "unread"),
    [
        ("\ufeff%s", []),
        ("```json\n%s\n```", []),
        ("```%s```", []),
        ("Here she is:\n[code]%s[/code]\nEnjoy :-}", ["Here she is:", "Enjoy :-}"]),
    ],
)
def test_an_exported_file_is_opened_and_not_read_as_prose(form, unread):
    game = find_game("firefly")
    sheet = next(iter(game.vocabulary.kinds[0].ready_made().values()))
    file = json.dumps(SheetFile.of(game, sheet).dump(), indent=2).replace('"version": 1', '"version": 1.0')
    got = answer(form % file)
    assert (got.sheet, got.unread) == (sheet.dump(), unread)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"ruleset": "valiant", "kind": "dossier"}', "sheet file of Valiant"),
        ('```\n{"format": "tabletop-sheet", "ruleset": "fire', "not JSON"),
        ('{"version": 1.5, "ruleset": "firefly", "kind": "crew"}', "format 1.5"),
    ],
)
def test_a_file_that_cannot_be_opened_is_refused_with_its_cause(text, cause):
    with pytest.raises(Malformed, match=cause):
        answer(text)
