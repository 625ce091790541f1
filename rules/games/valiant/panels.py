"""What the dock and the game's own pages show."""

from rules import counters
from rules.commands import PLAYERS
from rules.dice import STEPS
from rules.features.turns import mobs
from rules.figures import Figure
from rules.games.valiant import advances, terms
from rules.games.valiant.sheets import EVENT_POINTS, Character, Dossier
from rules.games.valiant.table import Look
from rules.model import Json
from rules.panels import Panel, how_to_play
from rules.records import Clock

MOVES = {
    "attack": "Attack",
    "challenge": "Challenge",
    "heal": "Heal",
    "twist": "Twist",
    "resisted": "Resisted",
    "defend": "Defence",
}
WAYS = {
    "revive": ("Revive", "Armor, once a turn"),
    "restore": ("Restoration", "A pip for a Plot Point"),
    "recuperate": ("Recuperation", "Between scenes"),
    "reconstitute": ("Reconstitution", "With your power"),
}


def _arms(look: Look, sheet: Character) -> list[Json]:
    """What it can attack with, the hardest hitting first."""
    switches = look.table.switches
    arms = [(p.label, None, p) for p in sheet.powers], [(w.label, w, None) for w in sheet.weapons]
    rows: list[Json] = [
        {
            "label": label,
            "fields": {"weapon": weapon and weapon.id, "power": power and power.id},
            "die": sheet.die(sheet.damage_die(switches, weapon, power)),
            "heals": bool(power and (power.reconstitution or power.regeneration)),
        }
        for label, weapon, power in [*arms[0], *arms[1], ("Bare hands", None, None)]
    ]
    return sorted(rows, key=lambda row: (-row["die"], row["heals"]))


def _patients(look: Look, figure: Figure[Character]) -> Json:
    """Names and conditions, which everyone may see, and the lost pips of open dossiers."""
    everyone = [
        {
            "id": other.id,
            "name": other.name,
            "foe": other.in_party != figure.in_party,
            "out": other.sheet.knocked_out,
            "lost": sum(map(other.sheet.lost, terms.TRACKS)) if other.open_to(look.viewer) else 0,
            "conditions": [c for c in other.sheet.play.conditions if c.name != "Defensive"],
        }
        for other in look.figures(Character)
    ]
    patients = sorted(everyone, key=lambda o: (o["id"] != figure.id, o["foe"]))
    return {
        "patients": patients,
        "neediest": max(patients, key=lambda o: (not o["foe"], o["out"], o["lost"]), default={}).get("id"),
    }


def dock(look: Look) -> Json:
    bar = look.dock(Character)
    figure = bar["figure"]
    if figure is None:
        return {}
    sheet, clock, move = figure.sheet, look.table.one(Clock), look.params.get("move")
    healers = [power for power in sheet.powers if power.reconstitution]
    ways = {way: label for way, label in WAYS.items() if healers or way != "reconstitute"}
    if move == "heal" or (move in WAYS and move not in ways):
        move = "restore" if sheet.knocked_out else "revive" if clock.scene_open else "recuperate"
    return {
        **(look.targets(figure, Character) | _patients(look, figure) if move else {}),
        **bar,
        "moves": MOVES,
        "ways": ways,
        "move": move if move in MOVES or move in ways else None,
        "mob": mobs.on_offer(look, figure, lambda foe: not foe.sheet.has("Stunned"))
        if move == "attack"
        else [],
        "tab": "heal" if move in ways else move,
        "trait": look.params.get("trait", "Physical"),
        "stats": {stat: sheet.die(sheet.stat(stat)) for stat in terms.STATS},
        "powers": [{"power": power, "die": sheet.die(power.die)} for power in sheet.powers],
        "arms": _arms(look, sheet),
        "healers": healers,
        "dice": STEPS,
        "natures": terms.NATURES,
        "standing": sheet.defences(),
        "tracks": sheet.pips(),
        "narrator_points": counters.value(look.table, None, "pp"),
        "scene_open": clock.scene_open,
    }


def _shop(look: Look, hero: Figure[Dossier]) -> Json:
    sheet, prices = hero.sheet, look.table.switches
    return {
        "figure": hero,
        "points": {"of": EVENT_POINTS, "value": sheet.counters["ep"]},
        "offers": advances.on_offer(sheet, prices),
        "new_power": advances.new_power_price(sheet, prices),
    }


def shops(look: Look) -> Json:
    return {"shops": [_shop(look, hero) for hero in look.playable(Dossier)]}


def interlude(look: Look) -> Json:
    return {"clock": look.table.one(Clock)}


FOLDER = "games/valiant"
PANELS = (
    Panel("dock", f"{FOLDER}/dock.html", dock, "dock", who=PLAYERS),
    Panel("advances", f"{FOLDER}/advances.html", shops, "menu", title="Advances", who=PLAYERS),
    Panel("interlude", f"{FOLDER}/interlude.html", interlude, "stage", order=5),
    how_to_play(FOLDER),
)
