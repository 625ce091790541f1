"""What the dock and the game's own pages show."""

from collections.abc import Mapping
from typing import Any

from rules.commands import GM, PLAYERS
from rules.features.sheets import panels as sheet_panels
from rules.features.turns.panels import turns_panel
from rules.figures import Figure
from rules.games.any_game import in_use, pool
from rules.games.any_game.designs import SheetDesign, differences
from rules.games.any_game.sheets import Button, Filled
from rules.games.any_game.switches import Look
from rules.model import Json
from rules.panels import Panel, how_to_play
from rules.words import clipped, folded

MOST_MOVES = 6
MORE = "-"  # the move that offers every roll; no button has this key


def _moves(buttons: list[Button]) -> dict[str, str]:
    """As many as fit the dock's line, with the design's own roll buttons first."""
    ranked = sorted(buttons, key=lambda button: not button.main)
    if len(ranked) <= MOST_MOVES:
        return {button.key: clipped(button.label, 10) for button in ranked}
    return {button.key: clipped(button.label, 10) for button in ranked[: MOST_MOVES - 1]} | {MORE: "More"}


def dock(look: Look) -> Json:
    bar = look.dock(Filled)
    if (figure := bar["figure"]) is None:
        return {}
    buttons, move = figure.sheet.buttons(), look.params.get("move")
    moves = _moves(buttons)
    tab = move if move in moves else MORE if move and MORE in moves else None
    keys = [button.key for button in buttons]
    return {
        **bar,
        **(look.targets(figure, Filled) if tab else {}),
        "moves": moves,
        "tab": tab,
        "buttons": buttons if tab == MORE else [],
        "picked": move if move in keys else next((key for key in keys if key not in moves), None),
    }


def _standing(look: Look, design: Figure[SheetDesign]) -> Json:
    """How the design on the shelf stands to the one that its sheets have."""
    table = look.table
    applied = in_use.layouts(table).get(design.id)
    return {
        "id": design.id,
        "name": design.name,
        "summary": design.sheet.summary(),
        "in_use": applied is not None,
        "is_applied": in_use.is_applied(table, design),
        "users": len(in_use.users(table, design)),
        "obstacle": in_use.obstacle(table, design),
        "changes": differences(applied, design.sheet.layout()) if applied else [],
    }


def _fitting(look: Look, shelves: list[sheet_panels.Shelf]) -> list[sheet_panels.Shelf]:
    """Once the table has a design, ready-made sheets of other designs are not offered."""
    names = {folded(layout.name) for layout in in_use.layouts(look.table).values()}

    def fits(offer: sheet_panels.Offer) -> bool:
        sheet = offer["sheet"]
        is_ours = isinstance(sheet, Filled) and not offer["kept"]
        return not (is_ours and names) or folded(sheet.summary()) in names

    for shelf in shelves:
        shelf["offers"] = list(filter(fits, shelf["offers"]))
    return [shelf for shelf in shelves if look.viewer.is_gm or shelf["kind"] != SheetDesign.kind]


def shelf(look: Look) -> Json:
    return {"shelves": _fitting(look, sheet_panels.shelf(look)["shelves"])}


def sheet(look: Look) -> Mapping[str, Any]:
    """The shared page, with what a form cannot know by itself: the designs that this table uses."""
    context = dict(sheet_panels.sheet(look))
    if "shelves" in context:
        return {"shelves": _fitting(look, context["shelves"])}
    figure = context["figure"]
    if isinstance(figure.sheet, SheetDesign):
        if look.viewer.is_gm:
            return context | {"standing": _standing(look, figure)}
        return context | {"editable": False}
    own = figure.sheet.layout
    layouts = in_use.layouts(look.table)
    return context | {
        "plays": context["editable"] and figure.in_play,
        "other_designs": [{"id": id, "name": each.name} for id, each in layouts.items() if each != own],
        "stray": own.dump() if own.fields and not in_use.called(look.table, own.name) else None,
    }


def designs(look: Look) -> Json:
    return {
        "designs": [_standing(look, design) for design in look.table.figures(SheetDesign, place="shelf")],
        "starters": SheetDesign.ready_made(),
        "pool": pool.SharedPool.of(look),
    }


def first_design(look: Look) -> Json:
    return {"is_wanted": not in_use.layouts(look.table)}


def bank(look: Look) -> Json:
    may_spend, may_add = pool.open_to_players(look.table)
    is_gm, plays = look.viewer.is_gm, look.viewer.role != "spectator"
    return {
        "pool": pool.SharedPool.of(look) if look.table.switches.pool != "none" else None,
        "may_spend": is_gm or (plays and may_spend),
        "may_add": is_gm or (plays and may_add),
    }


FOLDER = "games/any-game"
PANELS = (
    Panel("dock", f"{FOLDER}/dock.html", dock, "dock", who=PLAYERS),
    Panel("designs", f"{FOLDER}/designs.html", designs, "menu", title="Sheet designs", who=GM, order=5),
    Panel("first-design", f"{FOLDER}/first_design.html", first_design, "stage", order=5),
    how_to_play(FOLDER),
    # These take the place of the shared ones.
    Panel("sheet", "campaigns/panels/sheet.html", sheet, "dialog"),
    Panel(
        "shelf", "campaigns/panels/shelf.html", shelf, "menu", title="Sheets and shelf", who=PLAYERS, order=10
    ),
    Panel("bank", f"{FOLDER}/pool.html", bank, "party", order=60),
    Panel("turns", f"{FOLDER}/turns.html", turns_panel, "strip", order=10),
)
