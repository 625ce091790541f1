"""What the dock, the workbench and the experience page show."""

from rules.commands import PLAYERS
from rules.features.turns import mobs
from rules.figures import Figure
from rules.games.black_christmas import experience, fun, workbench
from rules.games.black_christmas.attributes import ABOUT, ATTRIBUTES, NAMED
from rules.games.black_christmas.lineup import half
from rules.games.black_christmas.pools import Traits, size
from rules.games.black_christmas.sheets import Being, Character
from rules.games.black_christmas.table import Look
from rules.model import Json
from rules.panels import Panel, how_to_play

MOVES = {
    "attack": "Attack",
    "roll": "Traits",
    "hide": "Hide",
    "spot": "Spot",
    "race": "Race",
    "illusion": "Illusion",
    "make": "Make",
    "defend": "Defence",
}
OFTEN_MADE = ("OFF", "DEF", "PHY", "MOV")


def dock(look: Look) -> Json:
    bar = look.dock(Being)
    figure = bar["figure"]
    if figure is None:
        return {}
    traits = Traits(look.table, figure)
    makes = [knack for knack in traits.knacks() if knack.attribute == "MAK" and knack.rating]
    lacks = {"illusion": not traits.of("ILL"), "make": not makes}
    moves = {move: label for move, label in MOVES.items() if not lacks.get(move)}
    move = move if (move := look.params.get("move")) in moves else None
    return {
        **bar,
        **(look.targets(figure, Being) if move else {}),
        "moves": moves,
        "move": move,
        "mob": mobs.on_offer(look, figure, lambda foe: not foe.sheet.has_no_dice) if move == "attack" else [],
        "attributes": {name: size(traits.of(name)) for name in ATTRIBUTES},
        "weapons": [gear for gear in figure.sheet.gear if gear.use in ("hand to hand", "ranged")],
        "helps": [knack for knack in traits.knacks() if knack.bonus],
        "makes": [{"knack": knack, "most": half(knack.rating)} for knack in makes],
        "fun": list(range(fun.most(figure) + 1)) if fun.most(figure) else [],
        "is_angel": figure.sheet.is_a("Angel"),
        "often_made": OFTEN_MADE,
        "seldom_made": [name for name in ATTRIBUTES if name not in (*OFTEN_MADE, "ETech")],
    }


def bench(look: Look) -> Json:
    names = {figure.id: figure.name for figure in look.roster(Being)}
    benches = []
    for figure in look.playable(Being):
        sheet = figure.sheet
        borrowed = [(m, g) for m, g in Traits(look.table, figure).gadgets() if m is not figure]
        if sheet.gadgets or sheet.rating("ETech") or borrowed:
            held = sum(gadget.dice for gadget in sheet.gadgets)
            benches.append(
                {
                    "figure": figure,
                    "gadgets": [
                        {"gadget": g, "holder": g.holder if g.holder in names else figure.id}
                        for g in sheet.gadgets
                    ],
                    "borrowed": [
                        {"gadget": g, "maker": m.id, "maker_name": m.name, "holder": figure.id}
                        for m, g in borrowed
                    ],
                    "held": held,
                    "spare": sheet.gadget_dice - held,
                    "movable": half(held),
                    "cannot_tinker": workbench.cannot_tinker(sheet),
                }
            )
    return {"benches": benches, "friends": names}


def _shop(look: Look, figure: Figure[Character]) -> Json:
    sheet, switches = figure.sheet, look.table.switches
    traits = [(name, name, name, sheet.rating(name)) for name in ATTRIBUTES]
    traits += [(k.id, k.attribute, f"{k.attribute} {k.name}", k.rating) for k in sheet.knacks]
    return {
        "raises": [
            {"trait": key, "label": label, "to": rating + 1, "price": experience.price(rating + 1)}
            for key, attribute, label, rating in traits
            if not experience.closed(sheet, switches, attribute, rating)
        ],
        "new": {name: ABOUT[name][0] for name in NAMED if not experience.closed(sheet, switches, name, 0)},
    }


def end_of_game(look: Look) -> Json:
    party = [
        {"figure": figure, "shop": _shop(look, figure) if figure.run_by(look.viewer) else None}
        for figure in look.figures(Character)
    ]
    return {"party": party, "reasons": experience.REASONS}


FOLDER = "games/black-christmas"
PANELS = (
    Panel("dock", f"{FOLDER}/dock.html", dock, "dock", who=PLAYERS),
    Panel("workbench", f"{FOLDER}/workbench.html", bench, "menu", title="ElfTech workbench", who=PLAYERS),
    Panel("experience", f"{FOLDER}/experience.html", end_of_game, "menu", title="Experience"),
    how_to_play(FOLDER),
)
