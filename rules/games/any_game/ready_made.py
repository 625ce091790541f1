"""Three designs, with a character and a foe for each."""

from typing import Any

from rules.model import Json

PORTRAITS = {
    "wayfarer": "Hooded ranger",
    "locksmith": "Woman in a flat cap",
    "reporter": "Man in round glasses",
    "gargoyle": "Gargoyle",
    "watchdog": "Clockwork hound",
    "lodger": "Ghost",
}


def _id(name: str) -> str:
    return name.lower().replace(" ", "-")


def _field(kind: str, name: str, **more: Any) -> Json:
    return {"id": _id(name), "kind": kind, "name": name, **more}


def _design(name: str, sections: list[tuple[str, str, list[Json]]], **more: Any) -> Json:
    """Each section is its name, whose sheets it is on, and its fields."""
    return {
        "name": name,
        "sections": [{"id": _id(title), "name": title, "on": on} for title, on, _ in sections],
        "fields": [field | {"section": _id(title)} for title, _, fields in sections for field in fields],
        **more,
    }


def _outcomes(*steps: tuple[int, str, str]) -> list[Json]:
    return [
        {"id": f"from-{least}", "least": least, "name": name, "tone": tone} for least, name, tone in steps
    ]


def _sheet(name: str, design: Json, **values: Any) -> Json:
    """Each value is by its field's id. A list's are a name, a note and dice each."""
    kinds = {field["id"]: field["kind"] for field in design["fields"]}
    slots = {"number": "number", "die": "die", "track": "size", "list": "items"}
    entries = []
    for key, value in values.items():
        id = key.replace("_", "-")
        if kinds[id] == "list":
            value = [{"id": _id(n), "name": n, "note": note, "notation": dice} for n, note, dice in value]
        entries.append({"id": id, slots.get(kinds[id], "text"): value})
    return {"name": name, "layout": design, "entries": entries}


def _ratings(dice: str, names: str, **more: Any) -> list[Json]:
    return [_field("number", name, notation=dice.format(name), **more) for name in names.split()]


D20 = _design(
    "D20 and modifiers",
    [
        ("Who", "both", [_field("text", "Calling", hint="Ranger, hedge wizard, disgraced knight")]),
        ("Modifiers", "both", _ratings("d20 + @{}", "Brawn Grace Wits Heart")),
        (
            "In a fight",
            "both",
            [
                _field("track", "Health", size=14, empties=True, knocks_out=True, shown="token"),
                _field("number", "Guard", start=10, hint="An attack must reach this"),
                _field("number", "Training", start=2, hint="Adds to attacks"),
                _field("roll", "Strike", notation="d20 + @Brawn + @Training"),
                _field("roll", "Shoot", notation="d20 + @Grace + @Training"),
                _field("tick", "Dazed", shown="public"),
                _field("list", "Weapons", hint="Give each its damage, such as d8 + @Brawn"),
            ],
        ),
        (
            "Carried",
            "character",
            [_field("counter", "Coins", start=10), _field("list", "Gear"), _field("notes", "Story")],
        ),
    ],
    initiative="d20 + @Grace",
)

POOL = _design(
    "Pool of successes",
    [
        ("Who", "both", [_field("text", "Trade", hint="What the crew calls you for")]),
        (
            "Pools",
            "both",
            _ratings("(@{} + @Bonus)d6>=5", "Force Finesse Insight Sway", start=2),
        ),
        (
            "Trouble",
            "both",
            [
                _field("track", "Strain", size=6, knocks_out=True, shown="public"),
                _field("tick", "Spotted", shown="public"),
            ],
        ),
        (
            "Edges",
            "character",
            [
                _field("counter", "Favours", start=2, shown="token", hint="Spend one for two bonus dice"),
                _field(
                    "die", "Luck", notation="@Luck", judged=False, hint="Roll it when only chance decides"
                ),
                _field("list", "Knacks", hint="Each is worth a bonus die"),
                _field("notes", "Debts"),
            ],
        ),
    ],
    outcomes=_outcomes((0, "Failure", "bad"), (1, "Success", "good"), (3, "Triumph", "good")),
    initiative="d6 + @Finesse",
)

TWO_DICE = _design(
    "2d6, three outcomes",
    [
        ("Who", "both", [_field("text", "Known as", hint="What the town says about you")]),
        ("Approaches", "both", _ratings("2d6 + @{}", "Nerve Charm Cunning Lore")),
        (
            "Wear and tear",
            "both",
            [
                _field("track", "Harm", size=5, knocks_out=True, shown="public"),
                _field("tick", "Shaken", shown="public"),
            ],
        ),
        (
            "Your story",
            "character",
            [
                _field("counter", "Lessons", hint="Take one on each miss"),
                _field("list", "Moves", hint="Give one dice, such as 2d6 + @Lore"),
                _field("notes", "Ties"),
            ],
        ),
    ],
    outcomes=_outcomes((6, "Miss", "bad"), (7, "Yes, at a cost", "mixed"), (10, "Yes", "good")),
    initiative="2d6 + @Nerve",
)

DESIGNS = {"d20": D20, "pool": POOL, "2d6": TWO_DICE}

CHARACTERS = {
    "wayfarer": _sheet(
        "Isolde Fenn",
        D20,
        calling="A ranger who maps roads that no longer exist",
        brawn=1,
        grace=3,
        wits=2,
        heart=-1,
        guard=14,
        weapons=[("Longbow", "Far", "d8 + @Grace"), ("Hatchet", "Close", "d6 + @Brawn")],
        gear=[("Rope", "Fifteen metres", ""), ("Half a map", "The wrong half", "")],
    ),
    "locksmith": _sheet(
        "Odile Marsh",
        POOL,
        trade="A locksmith who has never owned a key",
        force=2,
        finesse=5,
        insight=4,
        sway=3,
        luck=8,
        knacks=[("Safes", "Anything with a dial", ""), ("Rooftops", "Even in the rain", "")],
    ),
    "reporter": _sheet(
        "Tobias Quill",
        TWO_DICE,
        known_as="The reporter who asks one more question",
        nerve=1,
        charm=0,
        cunning=2,
        lore=-1,
        moves=[("Press card", "Talk your way past a door", "2d6 + @Cunning")],
    ),
}

FOES = {
    "gargoyle": _sheet(
        "Gargoyle",
        D20,
        calling="Keeps the bridge, and takes its toll in teeth",
        brawn=3,
        wits=-1,
        health=18,
        guard=13,
        weapons=[("Claws", "Close", "d6 + @Brawn")],
    ),
    "watchdog": _sheet(
        "Clockwork Hound", POOL, trade="Wound up at dusk, and runs until dawn", force=4, insight=3, strain=3
    ),
    "lodger": _sheet(
        "The Lodger", TWO_DICE, known_as="Has paid no rent since the funeral", nerve=2, lore=2, harm=4
    ),
}
