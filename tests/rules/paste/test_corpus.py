"""Sheets as people write them. Each case gives a text, and what must be read from it."""

# ruff: noqa: E501
import json
from pathlib import Path

import pytest

from rules.engine.registry import find_game
from rules.features.paste.read_sheet import PastedText, read_sheet

EXAMPLES = Path(__file__).parents[1] / "examples" / "pasted-sheets.jsonl"


def read(slug, text):
    return read_sheet(find_game(slug), PastedText(text=text))


def rated(answer, wanted):
    return {name: answer.traits[name] for name in wanted}


def rows(items, *fields):
    return [tuple(item[field] for field in fields) for item in items]


@pytest.mark.parametrize("example", [json.loads(line) for line in EXAMPLES.read_text().splitlines()])
def test_the_examples(example):
    answer, expect = read(example["slug"], example["text"]), example["expect"]
    assert (answer.kind, rated(answer, expect["traits"])) == (expect["kind"], expect["traits"])
    if "legal" in expect:
        assert (not answer.problems) == expect["legal"]
    if "flagged" in expect:
        assert expect["flagged"] in " ".join(answer.problems + answer.unread)


CREW = {"Physical": "d6", "Mental": "d10", "Social": "d8", "Fight": "d8", "Labor": "d6", "Fly": "d12"}
CREW_TEXTS = [
    "d6 Physical\nd10 Mental\nd8 Social\nd8 Fight\nd6 Labour\nd12 Fly",
    "d6 Physical d10 Mental d8 Social\nd8 Fight, d6 Labor; D12 FLY",
    "6 Physical, 10 Mental, 8 Social\n8 Fight 6 Labor 12 Fly",
    "physical 6 mental 10 social 8\nfight 8 labor 6 fly 12",
    "PHYSICAL=D6;MENTAL=D10;SOCIAL=D8\rFIGHT=D8;LABOR=D6;FLY=D12",
    "Physical - d6\u2028Mental – d10\u2028Social — d8\nFight-d8 / Labor-6 / Fly -> d12",
    "Physical.......d6\nMental . . . . . d10\nSocial……d8\nFight···d8\nLabor----d6\nFly_d12",
    "\ufeffＰｈｙｓｉｃａｌ：ｄ６\nMental\xa0d10\nSocial\u2003d8\u200b\nFight\u3000d8，Labor d6，Fly d12",
    "Physical (d6) Mental (d10) Social (d8)\n(d8) Fight\n[d6] Labor\n{d12} Fly",
    "[Physical d6] [Mental d10] [Social d8]\n(Fight d8) (Labor d6) (Fly <d12>)",
    "Physical 1d6, Mental 1d10 and Social 1d8.\nFightd8 Labor d 6 Fly at d12",
    "Phys d6 • Ment d10 • Soc d8\n• Fight d8\n◦ Labor d6\n➤ Fly d12",
    "1. Physical d6\n2. Mental d10\n3) Social d8\n4 Fight d8\n(5) Labor d6\n#6 Fly d12",
    "**Physical:** d6\n__Mental__: *d10*\n`Social` **d8**\n> - ***Fight*** d8\n+ _Labor_ d6\n### Fly d12",
    "'''Physical''' {{d6}} [[Mental]] {{die|10}} [[Traits|Social]] :d8:\n# Fight d8\n:Labor d6\n;Fly: d12",
    "Physical [[File:D6.png|20px]] Mental [img]http://x.example/d10.gif[/img] Social ![](/dice/d8.svg)\n"
    "Fight <img src='a/d8_small.png'> Labor d6 Fly d12",
    "[center][size=4][b]Attributes[/b][/size][/center]\n[b]Physical:[/b] [color=#f00]d6[/color] "
    "[B]Mental[/B] d10 [i]Social[/i] d8\n[spoiler=Skills][list][*]Fight d8[*]Labor d6[*]Fly d12[/list][/spoiler]",
    "[table][tr][td]Physical[/td][td]Mental[/td][td]Social[/td][/tr][tr][td]d6[/td][td]d10[/td][td]d8[/td][/tr]"
    "[/table]\n[table]\n[tr]\n[td]Fight[/td]\n[td]d8[/td]\n[/tr]\n[tr][td]Labor[/td][td]d6[/td][/tr][/table]Fly d12",
    "<p><b>Physical:</b>&nbsp;d6<br>Mental&#58; d10<br/>Social <span class='die'>d8</span></p>"
    "<ul><li>Fight d8</li><li>Labor d6</li><li>Fly d12</li></ul>",
    "<table>\n<tr>\n  <th>Physical</th>\n  <th>Mental</th>\n  <th>Social</th>\n</tr>\n<tr>\n  <td>d6</td>\n"
    "  <td>d10</td>\n  <td>d8</td>\n</tr>\n</table>\nFight d8 Labor d6 Fly d12",
    "| Physical | Mental | Social |\n|:--:|:--:|:--:|\n| d6 | d10 | d8 |\n\n"
    "| Skill | Die | Skill | Die |\n|---|---|---|---|\n| Fight | d8 | Labor | d6 |\n| Fly | d12 | | |",
    "| Die | Trait |\n|-|-|\n| d6 | Physical |\n| d10 | Mental |\n| d8 | Social |\n| d8 | Fight |\n| d6 | Labor |\n"
    "| d12 | Fly |",
    '{| class="wikitable"\n! Physical !! Mental !! Social\n|-\n| d6 || d10 || d8\n|}\n'
    '{|\n|-\n| style="width:5em" | Fight\n| d8\n|-\n| Labor\n| d6\n|-\n|Fly||d12\n|}',
    "||~ Physical ||~ Mental ||~ Social ||\n|| d6 || d10 || d8 ||\n^ Fight ^ Labor ^ Fly ^\n| d8 | d6 | d12 |",
    "{{Crew\n| physical = d6\n| mental = d10\n| social = d8\n| fight = 8 | labor = 6 | fly = 12\n}}",
    "┌──────────┬─────┐\n│ Physical │ d6  │\n│ Mental   │ d10 │\n│ Social   │ d8  │\n└──────────┴─────┘\n"
    "+-------+----+\n| Fight | d8 |\n| Labor | d6 |\n| Fly   | d12|\n+-------+----+",
    "ATTRIBUTES        SKILLS\nPhysical d6       Fight d8\nMental   d10      Labor d6\nSocial   d8       Fly   d12",
    "Physical\nd6\nMental\n\nd10\nSocial:\n  d8\nFight\n8\nLabor\n6\nFly\n12",
    "d6\nPhysical\nd10\nMental\nd8\nSocial\nd8\nFight\nd6\nLabor\nd12\nFly",
    "Physical\nMental\nSocial\nd6\nd10\nd8\nFight Labor Fly\nd8 d6 d12",
    "Physical/Mental/Social: d6/d10/d8\nSkills: d12: Fly; d8: Fight; d6: Labor, Move\nAll other skills d4",
    "Attributes: Physical d6, Mental d10, Social d8\nSkills (9 points)\nd12 - Fly\nFight, Fix: d8\nd6: Labor and Move",
    'Trait,Die\n"Physical","d6"\nMental,d10\nSocial;d8\nFight\td8\n"Labor"\t"6"\nFly,12,,',
    "Physical,Mental,Social,Fight,Labor,Fly\nd6,d10,d8,d8,d6,d12",
    '{"attributes": {"Physical": "d6", "Mental": "d10", "Social": "d8"},\n"Fight": 8,\n"Labor": 6, "Fly": 12}',
    "attributes:\n  physical: d6\n  mental: d10\n  social: d8\nskills:\n  fight: d8\n  labour: d6\n  fly: d12",
    "```csv\nsep=,\nSpecialty,Die,Skill,Colour\n,d6,Physical,\n,d10,Mental,\n,d8,Social,\n,8,Fight,\n,6,Labor,\n,12,Fly,\n```",
    "\x1b[32mPhysical\x1b[0m d6\n𝐌𝐞𝐧𝐭𝐚𝐥 d10\nSocial\u200d d8\nFight d8 Labor d6 Fly d12",
    "💪 Physical 🎲 d6\n🧠 Mental d10\n💬 Social d8\nFight* d8\nLabor ~~d4~~ d6\nFly (x3) d12",
    "Physical d6 Mental d10 Social d8\nCraft d4 Drive d4 Fight d8 Fix d4 Fly d12 Labor d6 Move d4",
]


@pytest.mark.parametrize("text", CREW_TEXTS)
def test_a_crew_member_in_any_layout(text):
    answer = read("firefly", text)
    assert (answer.kind, rated(answer, CREW)) == ("crew", CREW)
    assert (answer.unread, answer.sheet["specialties"], answer.sheet["name"]) == ([], [], "")


ELF = {"PHY": 1, "DEX": 3, "MEN": 2, "ETech": 3, "LUK": 1, "MOV": 0, "OFF": 0}
ELF_TEXTS = [
    "Elf\nPHY: 1, DEX: 3, MEN: 2, ETech: 3, LUK: 1",
    "Race: elf\nphy1 dex3 men2 etech3 luk1",
    "An Elf\n1 PHY, 3 DEX, 2 MEN\n3 E-Tech\n1 Luck",
    "Type = Elf\nPhysical (PHY): 1\nDEX (Dexterity) 3\nMEN - Mental 2\nETech/Elf Tech 3\nLuck (1)",
    "ELF\nPHY/DEX/MEN 1/3/2\nElfTech +3\nLuck: one",
    "Elf\nPHY ●○○○\nDEX ●●●○\nMEN ●●○○\nElf-Tech 3\nLUK 1",
    "| Kind | PHY | DEX | MEN | ETech | LUK |\n|-|-|-|-|-|-|\n| Elf | 1 | 3 | 2 | 3 | 1 |",
    "Elf\n| Attribute | PHY | DEX | MEN | ETech | LUK |\n| Rating | 1 | 3 | 2 | 3 | 1 |",
    "Elf\nPHY DEX MEN\n 1   3   2\nCore: LUK 1\nPowers: ETech 3\nTotal: 10 points",
    "Elf\nphy 1 all elbows dex 3 quick men 2 sharp\nelf tech 3 toys\nluck 1 finds coins",
    "Elf\nPHY 1 - weaker than 3 men\nDEX 3 - can move 10 feet in a blink, will 2 be enough?\nMEN 2\nETech 3\nLUK 1",
    "Elf\nPHY 1\nDEX 3\nMEN 2\nETech 3 (jetpack MOV 3, ray gun OFF 3)\nLUK 1",
    "Elf\nPHY 1\nDEX 3\nMEN 2\nETech 3: jetpack (MOV 3), ray gun (OFF 3)\nLUK 1",
    "Elf\nPHY 1\nDEX 3\nMEN 2\nETech 3 - MOV 3, OFF 3\nLUK 1",
    "Elf\nPHY 1\nDEX 3\nMEN 2\nETech 3\n  MOV 3 jetpack\n  OFF 3 ray gun\nLUK 1",
    "Elf\n* PHY 1\n* DEX 3\n* MEN 2\n* ETech 3\n** Jetpack: MOV 3\n** Ray gun - OFF 3\n* LUK 1",
    "Elf\nPHY 1\nDEX 3\nMEN 2\nETech 3\nJetpack (MOV 3)\nRay gun (+3 OFF)\nLUK 1",
    "Elf\nPHY 1\nDEX 3\nMEN 2\nETech 3\nGadgets:\nMOV 3 jetpack\nOFF 3 ray gun\nLUK 1",
    "Elf\nGadgets: jetpack MOV 3, ray gun OFF 3\nPHY 1 DEX 3 MEN 2 ETech 3 LUK 1",
    "Elf\nPHY 1 DEX 3 MEN 2 ETech 3 LUK 1\n\nToys\n| Gadget | Attribute | Dice |\n| Jetpack | MOV | 3 |\n| Gun | OFF | 3 |",
]


@pytest.mark.parametrize("text", ELF_TEXTS)
def test_an_elf_in_any_layout(text):
    answer = read("black-christmas", text)
    assert (answer.kind, answer.sheet["folk"], rated(answer, ELF)) == ("character", "Elf", ELF)
    assert (answer.unread, answer.problems, answer.remarks) == ([], [], [])
    gadgets = [("MOV", 3), ("OFF", 3)] if "MOV" in text else []
    assert rows(answer.sheet["gadgets"], "attribute", "dice") == gadgets


HERO = {
    "Physical": "d6",
    "Mental": "d10",
    "Social": "d8",
    "Action": "d10",
    "Luck": 4,
    "Armor": 12,
    "Health": 9,
}
HERO_TEXTS = [
    "Level: Icon\nMight d6 Intellect d10 Charisma d8 Action d10 Luck 4\nArmour 12 Health 9",
    "Icon\nMIGHT\tINTELLECT\tCHARISMA\tACTION\tLUCK\nD6\tD10\tD8\tD10\t4\nArmor: 12 pips\nHealth: 7/9",
    "Level Icon\nd6 Might, d10 Intellect, d8 Charisma, d10 Action, 4 Luck, 12 Armor, 9 Health",
    "Level: Super | Action Die: d10 | Luck Number: 4\nPhysical (Might) d6\nMental/Intellect d10\nSocial d8\n"
    "Armor OOOOO OOOOO OO\nHealth □□□□□ □□□□",
    "Character Level: Icon   Title: --\nPhysical 6, Mental 10, Social 8, Luck 4, Armor 12, HP 9",
    "Level: Icon\nPowers\nArmor d8\nLuck d6 (Replace)\nMental Blast d12\nMight d12 (Keep Both)\n\n"
    "Might d6\nIntellect d10\nCharisma d8\nLuck 4\nArmor 12\nHealth 9",
    "Level: Icon\nHistory: He was born under Luck 7 and has Might d12 in his dreams.\nAction 3 was his first comic.\n"
    "Stats\nMight d6\nIntellect d10\nCharisma d8\nLuck 4\nArmor 12\nHealth 9",
]


@pytest.mark.parametrize("text", HERO_TEXTS)
def test_a_dossier_in_any_layout(text):
    answer = read("valiant", text)
    assert (answer.kind, answer.traits, answer.unread, answer.sheet["name"]) == ("dossier", HERO, [], "")


@pytest.mark.parametrize(
    "prose",
    [
        "She had to fight 8 men to get here.",
        "Fly 10 hours a day and you would be tired too",
        "When cornered, Fight d12 is what she wishes she had",
        "12 know her name",
        "I thought about Shoot d10 but changed my mind",
        "Fight Club Champion d8",
        "Move over, d12 coming through!",
    ],
)
def test_a_sentence_is_not_a_rating(prose):
    answer = read("firefly", f"Name: Wren\nPhysical d8 Mental d8 Social d8\n\n{prose}")
    assert set(answer.traits.values()) == {"d8", "d4"} and answer.traits["Fight"] == "d4"
    assert answer.unread == [prose]


@pytest.mark.parametrize(
    "prose",
    [
        "3 men tried to stop him",
        "Make sure you bring 2 dice",
        "Move 3 presents a second and you can have his job.",
        "He will 1 day be off 2 the Pole",
        "His brother has PHY 4 and DEX 4",
    ],
)
def test_a_sentence_is_not_an_attribute(prose):
    answer = read("black-christmas", f"Name: Pip\nElf\n{prose}\nPHY 2\nDEX 2\nMEN 2")
    assert {name: n for name, n in answer.traits.items() if n} == {"PHY": 2, "DEX": 2, "MEN": 2}
    assert prose in answer.unread and not answer.problems


@pytest.mark.parametrize(
    ("slug", "text", "named"),
    [
        ("firefly", "Fight d20", "Fight d20"),
        ("firefly", "Fight 2d8", "2d8"),
        ("firefly", "Fight 7", "Fight 7"),
        ("firefly", "Fight d6/d8", "d6/d8"),
        ("firefly", "Fight d6 -> d8", "d6 -> d8"),
        ("firefly", "Fight d8\nfight d10", "Fight is given twice"),
        ("firefly", "Labor d8, Labour d8", "Labor is given twice"),
        ("firefly", "Fight d8, Juggling d10, Fly d6", "Juggling d10"),
        ("firefly", "Fight d8\nShot d8", "Shot d8"),
        ("firefly", "Fight d8\nFly: high", "Fly: high"),
        ("firefly", "Mental d8 Social d8 Hull d10", "Hull d10"),
        ("firefly", "Fight d8\nAssets: Big gun d12", "Big gun"),
        ("black-christmas", "PHY -1", "PHY -1"),
        ("black-christmas", "PHY 2.5", "2.5"),
        ("black-christmas", "PHY 99", "99"),
        ("black-christmas", "PHY d8", "PHY d8"),
        ("black-christmas", "PHY 2\nPhysical 3", "PHY is given twice"),
        ("black-christmas", "PHY 2, STR 3, DEX 2", "STR 3"),
        ("black-christmas", "STR 3\nPHY 2", "STR 3"),
        ("black-christmas", "PHY 2\nDEX ?", "DEX ?"),
        ("valiant", "Luck 13", "Luck 13"),
        ("valiant", "Luck d6", "Luck d6"),
        ("valiant", "Might d8\nPhysical d10", "Physical is given twice"),
        ("valiant", "Level: Legend\nAction d6", "Action d6"),
        ("valiant", "Level: Sidekick\nAction d6", "Sidekick"),
        ("valiant", "Luck 3\nWeapons: Cannon d12", "Cannon"),
        ("valiant", "Luck 3\nPowers: Flight d7", "Flight"),
        ("valiant", "Dear diary", "No ratings"),
    ],
)
def test_nothing_is_guessed_silently(slug, text, named):
    answer = read(slug, text)
    assert named in " ".join(answer.problems + answer.unread)


@pytest.mark.parametrize(
    "text",
    [
        "Hobby (Rock climbing) 1",
        "HOB 1 Rock climbing",
        "HOB 1 (Rock climbing)",
        "Hobby: Rock climbing 1",
        "Hobby - Rock climbing (1)",
        "HOB Rock climbing: 1",
        "Hobby: Rock climbing",
        "Hobbies\n- Rock climbing",
        "| HOB | Rock climbing | 1 |",
    ],
)
def test_a_hobby_has_a_name(text):
    answer = read("black-christmas", f"Human\nPHY 2\n{text}\nDEX 2")
    assert rows(answer.sheet["knacks"], "attribute", "name", "rating") == [("HOB", "Rock climbing", 1)]
    assert (answer.traits["DEX"], answer.unread) == (2, [])


@pytest.mark.parametrize(
    ("top", "name", "kind"),
    [
        ("Pepper the Elf", "Pepper the Elf", "Elf"),
        ("Here's my character for Friday:\n\n**Pepper Quill** (elf)", "Pepper Quill", "Elf"),
        ("Black Christmas character sheet\n== Angel Martinez, Human ==", "Angel Martinez", "Human"),
        ("Name: Clinker   Kind: Demon   Player: Sam", "Clinker", "Demon"),
        ("Name: Oriel (Angel)", "Oriel", "Angel"),
        ("Name\nTim\nHuman child", "Tim", "Human child"),
        ("Dot - Human, hunts Grinches", "Dot", "Human"),
        ("Grinch: Gutter Lurker", "Gutter Lurker", "Grinch"),
        ("Tree Monsters:", "Tree Monsters", "Grinch"),
        ("Creepie\nOFF 1\nHID 3", "Creepie", "Grinch"),
    ],
)
def test_the_name_and_kind_come_from_the_top(top, name, kind):
    answer = read("black-christmas", f"{top}\nPHY 2\nDEX 2\nMEN 2")
    sheet = answer.sheet
    assert (sheet["name"], sheet.get("folk", "Grinch") + " child" * sheet.get("child", 0)) == (name, kind)


@pytest.mark.parametrize(
    "text",
    [
        "Shambler (Grinch): PHY 2, DEX 3, OFF 2",
        "Shambler PHY 2 DEX 3 OFF 2",
        "Shambler (PHY 2, DEX 3, OFF 2)",
    ],
)
def test_a_stat_block_on_one_line(text):
    answer = read("black-christmas", text)
    assert (answer.kind, answer.sheet["name"], answer.traits["DEX"]) == ("grinch", "Shambler", 3)


def test_a_whole_forum_post():
    answer = read(
        "firefly",
        """Hi all, here's my mechanic.

[size=5][b]Wren "Sparks" Halloway[/b][/size], ship's mechanic
[b]Attributes[/b]: Mental d10, Physical d6, Social d8

[u]Distinctions[/u]
Role: Grease Monkey d8
You were born under an engine.
Highlighted Skills: Fix, Operate, Labour
[x] Gain 1 Plot Point when you roll a d4 instead of a d8.
[x] Good Enough: Spend 1 PP to create a d8 Asset when you Fix something.
[ ] Overtime: Step back Social to step up Fix.

Stubborn d8 (Focus, Fight, Fix)
d8 Fly Boy's Daughter

[u]Skills[/u]
Fix d12 (engines, locks)
Know d6
  - Salvage law
Fight d6, Focus d6, Labour d6, Operate d8
Specialties: Operate (cranes), Knives (Fight)

[u]Signature Assets[/u]
Lucky wrench (d8) - it was her mother's
Background: Raised on a tug.
She can Move 6 crates at once.

Plot Points: 1
""",
    )
    sheet = answer.sheet
    assert (sheet["name"], sheet["concept"]) == ('Wren "Sparks" Halloway', "ship's mechanic")
    assert rows(sheet["distinctions"], "name", "category", "highlights", "description") == [
        ("Grease Monkey", "Role", ["Fix", "Operate", "Labor"], "You were born under an engine."),
        ("Stubborn", "Personality", ["Focus", "Fight", "Fix"], ""),
        ("Fly Boy's Daughter", "Background", [], ""),
    ]
    triggers = sheet["distinctions"][0]["triggers"]
    assert rows(triggers, "name", "unlocked") == [("Good Enough", True), ("Overtime", False)]
    assert rows(sheet["specialties"], "skill", "name") == [
        ("Fix", "engines"),
        ("Fix", "locks"),
        ("Know", "Salvage law"),
        ("Operate", "cranes"),
        ("Fight", "Knives"),
    ]
    assets = rows(sheet["signature_assets"], "name", "die", "description")
    assert assets == [("Lucky wrench", 8, "it was her mother's")]
    assert sheet["notes"] == "Background: Raised on a tug.\nShe can Move 6 crates at once."
    assert rated(answer, ["Fly", "Move"]) == {"Fly": "d4", "Move": "d4"}
    assert answer.unread == ["Hi all, here's my mechanic.", "Plot Points: 1"]


def test_a_label_among_ratings_takes_none_of_them():
    answer = read(
        "firefly", "Fight d8, Specialty: knives, Fly d10\n- Fix d8\n- Specialty: locks\n- Know d6 (law)"
    )
    assert rated(answer, ["Fly", "Know"]) == {"Fly": "d10", "Know": "d6"}
    assert sorted(rows(answer.sheet["specialties"], "skill", "name")) == [
        ("Fight", "knives"),
        ("Fix", "locks"),
        ("Know", "law"),
    ]


def test_a_list_ends_at_a_heading_that_is_not_known():
    answer = read(
        "valiant",
        "Luck 4\nPowers\nFlight d8\nPlot Points: 3\nWeapon Damage Range\nAxe d6\n\nFRIENDS\nThe Mayor",
    )
    assert rows(answer.sheet["powers"] + answer.sheet["weapons"], "name") == [("Flight",), ("Axe",)]
    assert answer.unread == ["Plot Points: 3", "FRIENDS", "The Mayor"]


def test_a_dossier_that_lost_its_line_ends():
    answer = read(
        "valiant", "Name: Moth; Level: Icon; Tags: shy; Might d4; Intellect d12; Luck 9; Powers: Dust d8"
    )
    assert (answer.sheet["name"], answer.sheet["tags"], answer.unread) == ("Moth", "shy", [])
    assert rated(answer, ["Physical", "Luck"]) == {"Physical": "d4", "Luck": 9}


def test_a_description_keeps_its_symbols_and_numbers():
    words = "keeps 16 ℃, 34 µm, 83 m², № 63 👨‍🔬…"
    answer = read("firefly", f"Fix d8\nAssets\n- Cold box d8: {words}")
    assert rows(answer.sheet["signature_assets"], "name", "description") == [("Cold box", words)]


def test_descriptions_may_each_have_a_line():
    answer = read(
        "black-christmas", "Human\nPHY 2\nBig\nDEX 2\nSteady hands\nMEN 2 (Mental)\nLuck -\n6/8 points"
    )
    described = [answer.sheet["attributes"][name]["description"] for name in ("PHY", "DEX", "MEN")]
    assert (described, answer.unread, answer.problems) == (["Big", "Steady hands", ""], ["Luck -"], [])


def test_a_stray_line_is_no_asset():
    answer = read("firefly", "Hull d8\nAssets: Crane d8\nCrew: Bob, Mae\nPlot Points 1")
    assert rows(answer.sheet["signature_assets"], "name", "triggers") == [("Crane", [])]
    assert answer.unread == ["Crew: Bob, Mae", "Plot Points 1"]


def test_lists_side_by_side():
    answer = read(
        "firefly",
        "| Attributes | Distinctions | Signature Assets |\n|---|---|---|\n| Engines d6 | Barge Class d8 | Crane d8 |\n"
        "| Hull d10 | Won at Cards d8 | Shuttle d6 |\n| Systems d8 | | |",
    )
    assert (answer.kind, answer.traits) == ("ship", {"Engines": "d6", "Hull": "d10", "Systems": "d8"})
    distinctions = rows(answer.sheet["distinctions"], "name", "category")
    assert distinctions == [("Barge Class", "Class"), ("Won at Cards", "History")]
    assert rows(answer.sheet["signature_assets"], "name", "die") == [("Crane", 8), ("Shuttle", 6)]


def test_a_written_rating_outranks_a_highlight():
    answer = read("firefly", "Fight d4\nDistinctions\nBrawler d8\nHighlighted skills: Fight, Move")
    assert rated(answer, ["Fight", "Move"]) == {"Fight": "d4", "Move": "d6"}
    assert "Fight d4 is too low" in answer.problems[0]


def test_powers_and_weapons():
    answer = read(
        "valiant",
        """Lanternfish (Super)
Tags: diver * stubborn
Might d6, Intellect d10, Charisma d8, Luck 4
POWERS
- Deep glow (d10, Keep Both, weapon): lights up the trench
- Pressure skin: D8 Discard Lowest
    Nothing dents it.
- d6 Sonar - hears everything (Add +2)
- Regeneration 2
| Power | Die | Type |
| Lure | d4 | Replace |
Weapons: Harpoon d8, Knife (d4)
Cues:
"Going down."
"Mind the bends."
""",
    )
    sheet = answer.sheet
    assert rows(sheet["powers"], "name", "die", "type", "bonus", "weapon", "regeneration", "description") == [
        ("Deep glow", 10, "keep-both", 1, True, 0, "lights up the trench"),
        ("Pressure skin", 8, "discard-lowest", 1, False, 0, "Nothing dents it."),
        ("Sonar", 6, "add", 2, False, 0, "hears everything"),
        ("Regeneration 2", 6, "replace", 1, False, 2, ""),
        ("Lure", 4, "replace", 1, False, 0, ""),
    ]
    assert rows(sheet["weapons"], "name", "die") == [("Harpoon", 8), ("Knife", 4)]
    assert (sheet["name"], sheet["tags"]) == ("Lanternfish", "diver, stubborn")
    assert (sheet["cues"], answer.unread) == ('"Going down."\n"Mind the bends."', [])
