"""A character of each kind, and the bestiary (B28), whose numbers are the game's own."""

from typing import Any

from rules.model import Json


def _sheet(name: str, concept: str, more: Json | None = None, **rated: tuple[int, str]) -> Json:
    attributes = {key: {"rating": rating, "description": words} for key, (rating, words) in rated.items()}
    return {"name": name, "concept": concept, "attributes": attributes, **(more or {})}


def _items(prefix: str, fields: str, *rows: tuple[Any, ...]) -> list[Json]:
    return [
        {"id": f"{prefix}{n}", **dict(zip(fields.split(), row, strict=True))} for n, row in enumerate(rows)
    ]


def _knacks(*rows: tuple[str, str, int]) -> Json:
    return {"knacks": _items("k", "attribute name rating", *rows)}


CHARACTERS = {
    "elf": _sheet(
        "Juniper Sprocket",
        "Head of the department that tests toys until they explode",
        {
            "folk": "Elf",
            "gadgets": _items(
                "g",
                "name attribute dice",
                ("Peppermint repeater", "OFF", 3),
                ("Wind-up skates", "MOV", 2),
                ("Fruitcake breastplate", "DEF", 1),
            ),
        },
        PHY=(1, "Weighs as much as a full stocking"),
        DEX=(3, "Wraps a bicycle in nine seconds"),
        MEN=(2, "Has read every instruction leaflet"),
        LUK=(1, "Always gets the coin in the pudding"),
        ETech=(3, "Pockets full of prototypes"),
    ),
    "human": _sheet(
        "Dot Kowalczyk",
        "Night guard at the mall, eleven days from retirement",
        {
            "folk": "Human",
            **_knacks(("PRO", "Security guard", 2)),
            "gear": _items(
                "e", "name use dice", ("Snow shovel", "hand to hand", 2), ("Flashlight", "sense", 1)
            ),
        },
        PHY=(2, "Thirty years of walking the rounds"),
        DEX=(2, "Catches toddlers and shoplifters"),
        MEN=(2, "Knows every service corridor"),
    ),
    "angel": _sheet(
        "Oriel",
        "Sent to announce good tidings, and finding none",
        {"folk": "Angel"},
        PHY=(2, "Carved from winter daylight"),
        DEX=(3, "Never wastes a movement"),
        MEN=(2, "Remembers the first snowfall"),
        CHA=(1, "Opens with “be not afraid”"),
        WIL=(1, "Does not do small talk"),
        MOV=(2, "Wings the width of a nave"),
        OFF=(3, "A trumpet that cracks stone"),
        DEF=(2, "A halo too bright to aim at"),
    ),
    "demon": _sheet(
        "Clinker",
        "Delivers the coal, and resents the competition",
        {"folk": "Demon", **_knacks(("MAK", "Soot", 3))},
        PHY=(3, "Hauls sacks up from very far down"),
        DEX=(3, "Goat-footed on any roof"),
        MEN=(2, "Reads the small print"),
        OFF=(2, "A chain of red-hot sleigh bells"),
        DEF=(1, "Hide like a burnt roast"),
        HIDE=(2, "One more shadow in the chimney"),
    ),
    "mythic": _sheet(
        "Old Mother Rime",
        "The one who draws ferns on the windows",
        {"folk": "Mythic", **_knacks(("MAK", "Ice", 3))},
        PHY=(2, "Hard as a January pond"),
        DEX=(2, "Has never once slipped"),
        MEN=(2, "Older than the calendar"),
        SEN=(1, "Feels every warm breath for a mile"),
    ),
}

BESTIARY = {
    "shambler": _sheet(
        "Shambler",
        "Slime and feelers. Weak alone, and never alone",
        PHY=(2, "A heap of cold jelly"),
        DEX=(2, "Oozes faster than it looks"),
        MEN=(1, "Heads for the noise"),
        OFF=(2, "Whipping feelers"),
        DEF=(2, "Nothing solid to hit"),
    ),
    "manta": _sheet(
        "Flying Manta",
        "What the gates send once the heroes have taken to the air",
        PHY=(1, "Thin as wrapping paper"),
        DEX=(3, "Turns on a wingtip"),
        MEN=(1, "Dives at whatever shines"),
        OFF=(2, "A fringe of suckered arms"),
        DEF=(1, "Rubbery"),
        MOV=(3, "Flying"),
    ),
    "creepie": _sheet(
        "Creepie",
        "Waits on the ceiling for the best scream",
        _knacks(("HOB", "Climbing", 1)),
        PHY=(2, "All knees and knuckles"),
        DEX=(3, "Pounces"),
        MEN=(2, "Has a sense of timing"),
        OFF=(1, "Needle claws"),
        HIDE=(3, "Right behind you"),
    ),
    "tree": _sheet(
        "Tree Monster",
        "Moves into a Christmas tree and gets up",
        _knacks(("MAK", "Christmas trees", 6)),
        PHY=(1, "Dry by the 24th"),
        DEX=(1, "Still in its stand"),
        MEN=(2, "Patient"),
    ),
    "hanukkah": _sheet(
        "Hanukkah Monster",
        "Nine arms, and a flame in each",
        _knacks(("MAK", "Fire", 3)),
        PHY=(4, "Solid brass"),
        DEX=(3, "Always has a hand free"),
        MEN=(1, "Burns first"),
    ),
}

PORTRAITS = {
    "elf": "Elf tinkerer",
    "human": "Night guard",
    "angel": "Angel",
    "demon": "Coal demon",
    "mythic": "Frost crone",
    "shambler": "Heap of slime",
    "manta": "Flying manta",
    "creepie": "Ceiling creeper",
    "tree": "Tree monster",
    "hanukkah": "Nine-armed brass monster",
}
