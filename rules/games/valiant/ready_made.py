"""A hero of each level, each spending every point at the default prices, and three villains."""

from typing import Any

from rules.model import Json


def _power(name: str, die: int, type: str, description: str, **more: Any) -> Json:
    id = name.lower().replace(" ", "-")
    return {"id": id, "name": name, "die": die, "type": type, "description": description, **more}


def _weapon(name: str, die: int) -> Json:
    return {"id": name.lower().replace(" ", "-"), "name": name, "die": die}


def _numbers(level: str, physical: int, mental: int, social: int, luck: int, armor: int, health: int) -> Json:
    stats = {"physical": physical, "mental": mental, "social": social}
    return {"level": level, **stats, "luck": luck, "armor": armor, "health": health}


HEROES = {
    "support": {
        "name": "Tourniquet Tess",
        "title": "Night-shift paramedic",
        "affiliation": "Ambulance 12",
        **_numbers("Support", 6, 10, 8, luck=4, armor=14, health=12),
        "powers": [
            _power(
                "Trauma kit", 8, "discard-lowest", "A bag with no bottom", stat="Mental", reconstitution=True
            ),
            _power("Bedside manner", 6, "add", "Nobody argues with that voice", stat="Social", nature="mind"),
        ],
        "weapons": [_weapon("Oxygen bottle", 6)],
        "tags": "medic, sleepless, unimpressed",
        "cues": "Hold this and press hard.\nI have seen worse on a Tuesday.",
        "dispositions": "Treats the villain too.",
        "history": "She kept arriving before the heroes did, so they gave her a radio.",
        "personality": "Dry, quick, and kinder than she sounds.",
    },
    "enhanced": {
        "name": "Switchback",
        "title": "The last-mile courier",
        "affiliation": "Freelance",
        **_numbers("Enhanced", 10, 8, 8, luck=3, armor=14, health=12),
        "powers": [
            _power("Stored momentum", 8, "keep-both", "Saves up every skid for one punch", weapon=True),
            _power("Sidestep", 8, "discard-lowest", "Turns corners that are not there"),
            _power("Knows a shortcut", 4, "add", "Every alley, by heart", stat="Mental"),
        ],
        "weapons": [_weapon("Bike chain", 6)],
        "tags": "fast, broke, local",
        "cues": "Sign here.\nOn your left!",
        "dispositions": "Never opens the parcel. Always wants to.",
        "history": "A crate marked FRAGILE broke over his handlebars, and he has not fully stopped since.",
        "personality": "Cheerful, and incapable of queueing.",
    },
    "super": {
        "name": "Kilnheart",
        "title": "The woman in the furnace",
        "affiliation": "Foundry Row Tenants' Union",
        **_numbers("Super", 12, 6, 8, luck=5, armor=16, health=12),
        "powers": [
            _power("White heat", 10, "keep-both", "Opens the door in her chest", weapon=True),
            _power("Fired clay", 8, "add", "Skin like a roof tile", bonus=2),
            _power("Reglaze", 4, "replace", "Her cracks run molten and close", regeneration=2),
        ],
        "weapons": [_weapon("Furnace rake", 8)],
        "tags": "potter, stubborn, warm to the touch",
        "cues": "Mind, that's hot.\nEverything I make has been through worse than you.",
        "dispositions": "Stands in front.\nDistrusts landlords and rain.",
        "history": "She went back into a burning pottery for the cat, and came out three days later.",
        "personality": "Slow to anger and slower to cool.",
    },
    "icon": {
        "name": "Madam Semaphore",
        "title": "Voice of the harbour",
        "affiliation": "The Pilots' Guild",
        **_numbers("Icon", 6, 10, 12, luck=2, armor=18, health=14),
        "powers": [
            _power("All stop", 12, "keep-both", "An order felt in the bones", stat="Social", nature="mind"),
            _power("Signal flare", 10, "discard-lowest", "Light with an edge", stat="Mental", weapon=True),
            _power("Read the traffic", 8, "add", "Hears a blow before it is sent", stat="Mental", bonus=2),
            _power("Safe passage", 8, "discard-lowest", "Talks a body back to port", reconstitution=True),
        ],
        "weapons": [_weapon("Brass baton", 6)],
        "tags": "telepath, famous, punctual",
        "cues": "You are standing into danger.\nMessage received.",
        "dispositions": "Gives one warning.",
        "history": "On the night the lighthouse failed she brought forty ships home by thinking at them.",
        "personality": "Formal in public, a terrible gossip in private.",
    },
    "legend": {
        "name": "Old Perihelion",
        "title": "The comet who stayed",
        "affiliation": "None in this solar system",
        **_numbers("Legend", 12, 8, 8, luck=7, armor=20, health=16),
        "powers": [
            _power("Tail of fire", 12, "keep-both", "A million miles of it, folded small", weapon=True),
            _power("Deep ice", 10, "add", "Older than the oceans", bonus=3),
            _power("Slingshot", 10, "discard-lowest", "Borrows the pull of a planet", stat="Mental"),
            _power("Always returns", 6, "replace", "Gathers himself out of dust", regeneration=3),
        ],
        "tags": "cosmic, ancient, fond of soup",
        "cues": "I was an omen, once.\nThis too comes round again.",
        "dispositions": "Takes the long view, sometimes by centuries.",
        "history": "He passed the Earth nine hundred times before curiosity got the better of him.",
        "personality": "Gentle, vague and very hard to move.",
    },
}

VILLAINS = {
    "henchman": {
        "name": "Repo Drone",
        "title": "Comes in packs",
        "affiliation": "Final Notice Holdings",
        **_numbers("Support", 6, 4, 4, luck=1, armor=2, health=4),
        "weapons": [_weapon("Tow hook", 6)],
        "standing": {"force": "stat", "mind": "stat"},
        "tags": "machine, literal",
        "cues": "THIS ITEM IS NOW OURS.",
    },
    "bruiser": {
        "name": "Slagjaw",
        "title": "Eats bridges",
        "affiliation": "Whoever is buying lunch",
        **_numbers("Super", 12, 4, 6, luck=6, armor=14, health=10),
        "powers": [
            _power("Crucible bite", 10, "discard-lowest", "Teeth at melting point", weapon=True),
            _power("Scrap hide", 6, "add", "Wears what he ate", regeneration=1),
        ],
        "weapons": [_weapon("Girder", 8)],
        "standing": {"force": "scrap-hide", "mind": "stat"},
        "tags": "huge, hungry, easily flattered",
        "cues": "You going to finish that tram?",
    },
    "mastermind": {
        "name": "The Receiver",
        "title": "Everything is owed to her",
        "affiliation": "Final Notice Holdings",
        **_numbers("Icon", 6, 12, 10, luck=4, armor=16, health=12),
        "powers": [
            _power(
                "Call in the debt", 10, "keep-both", "Every regret, due now", stat="Social", nature="mind"
            ),
            _power("Small print", 10, "discard-lowest", "The blow was void all along", stat="Mental"),
            _power("Restructure", 8, "replace", "Moves the hurt off the books", reconstitution=True),
        ],
        "weapons": [_weapon("Letter opener", 4)],
        "tags": "mystic, patient, immaculate",
        "cues": "You did agree to the terms.",
    },
}

PORTRAITS = {
    "support": "Paramedic",
    "enhanced": "Bike courier",
    "super": "Furnace woman",
    "icon": "Harbour telepath",
    "legend": "Old comet",
    "henchman": "Repo drone",
    "bruiser": "Iron-jawed brute",
    "mastermind": "Immaculate mastermind",
}
