"""What the party, the scene, a sheet and the shelf show of figures."""

from typing import Any

from rules import counters
from rules.commands import PLAYERS
from rules.controls.figures import flags
from rules.figures import Figure
from rules.model import Json
from rules.panels import Look, Panel
from rules.records import Turns
from rules.sheet import Sheet
from rules.words import short_name
from sheets.copies import has_text
from sheets.forms import SheetForm


def card(look: Look, figure: Figure[Any]) -> Json:
    """All that a figure's card may show this viewer; a hidden sheet gives its name and public counters."""
    table, sheet, is_open = look.table, figure.sheet, figure.open_to(look.viewer)
    return {
        "id": figure.id,
        "name": figure.name,
        "portrait": figure.portrait,
        "seat": figure.seat,
        "player": table.seat_name(figure.seat) if figure.seat else "",
        "foe": not figure.in_party,
        "open": is_open,
        "revealed": figure.revealed,
        "offstage": figure.place == "offstage",
        "summary": sheet.summary() if is_open else "",
        "current": table.one(Turns).current == figure.id,
        "sits_out": sheet.sits_out(),
        "flagged": is_open and bool(flags(table, figure)),
        "badges": [badge for badge in sheet.badges_under(table.switches) if is_open or not badge.secret],
        "counters": [
            {"of": counter, "value": sheet.counters[counter.key]}
            for counter in sheet.tracks
            if counter.listed and (is_open or not counter.secret)
        ],
        "template": sheet.card_template,
        "more": sheet.card(look, figure),
    }


def _cards(look: Look, in_party: bool) -> list[Json]:
    figures = [f for f in look.table.figures(place=None) if f.place != "shelf" and f.in_party == in_party]
    return [card(look, figure) for figure in figures if figure.known_to(look.viewer)]


def party(look: Look) -> Json:
    cards = _cards(look, in_party=True)
    holders = {card["seat"] for card in cards}
    seats = look.table.seats()
    return {
        "cards": cards,
        "alone": len(seats) == 1,
        "empty_handed": [s.id for s in seats if s.role == "player" and s.id not in holders],
    }


def scene(look: Look) -> Json:
    return {"cards": _cards(look, in_party=False), "taking_turns": bool(look.table.one(Turns).order)}


def bank(look: Look) -> Json:
    table = look.table
    return {"counters": [{"of": c, "value": counters.value(table, None, c.key)} for c in table.game.tracks]}


def purses(look: Look) -> Json:
    table = look.table
    party = [(figure, figure.sheet.tracks) for figure in table.figures() if figure.in_party]
    rows = [
        {
            "name": short_name(holder.name) if holder else "",
            "seat": holder and holder.seat,
            "of": counter,
            "value": counters.value(table, holder, counter.key),
            "dice": holder.sheet.purse_dice() if holder else [],
        }
        for holder, tracks in (*party, (None, table.game.tracks))
        for counter in tracks
        if counter.purse
    ]
    return {"purses": rows if any(row["name"] for row in rows) else []}


def sheet(look: Look) -> Json:
    """The sheet named by `?figure=`, or else the viewer's own, or else the way to get one."""
    table, viewer = look.table, look.viewer
    own = [figure for figure in table.figures() if figure.seat == viewer.seat]
    if "figure" not in look.params and not own:
        shelves = [each for each in shelf(look)["shelves"] if viewer.is_gm or each["keeper"] == "player"]
        return {"shelves": shelves, "watch": "figure.link"}
    figure = look.opened() if "figure" in look.params else own[0]
    form = SheetForm(
        table.game, figure.sheet, table.switches, figure.run_by(viewer), viewer.is_gm, figure.approved
    )
    return {
        **form.context(),
        "watch": f"figure:{figure.id} figure.link house-rules seat",
        "figure": figure,
        "card": card(look, figure),
        "has_text": has_text(table.game, figure.sheet),
        "at_table": figure.sheet.at_table(look, figure),
        "others": [other for other in own if other is not figure],
        "seats": [seat for seat in table.seats() if seat.role != "spectator"],
    }


def shelf(look: Look) -> Json:
    """Each kind of sheet that the viewer may add (or just `?kind=`): blank, ready-made or off the shelf."""
    kinds = look.table.game.sheets_for(look.viewer)
    asked = [kind for kind in kinds if kind.kind == look.params.get("kind")]
    return {"shelves": [_shelf_of(look, kind) for kind in asked or kinds]}


def _shelf_of(look: Look, kind: type[Sheet]) -> Json:
    kept = [
        f for f in look.table.figures(place="shelf") if f.sheet_kind == kind.kind and f.open_to(look.viewer)
    ]
    offers: list[Json] = [
        {"from": {"copy_of": f.id}, "sheet": f.sheet, "name": f.name, "kept": f.id} for f in kept
    ]
    offers += [
        {"from": {"ready_made": key}, "sheet": s, "name": s.name} for key, s in kind.ready_made().items()
    ]
    players = {f.name: look.table.seat_name(f.seat) for f in look.figures(kind) if f.in_party and f.seat}
    offers = [offer | {"player": players.get(offer["name"])} for offer in offers]
    return {"kind": kind.kind, "label": kind.label, "keeper": kind.keeper, "offers": offers}


FOLDER = "campaigns/panels"
CARDS = ("figure.link", "turns", "house-rules")  # a card whose sheet has changed is sent by itself
PURSES = ("figure.party", "bank")
PANELS = (
    Panel("purses", f"{FOLDER}/purses.html", purses, "top", PURSES, order=15, needs_scenes=True),
    Panel("party", f"{FOLDER}/party.html", party, "party", (*CARDS, "seat"), order=20),
    Panel("bank", f"{FOLDER}/bank.html", bank, "party", ("bank",), order=60),
    Panel("scene", f"{FOLDER}/scene.html", scene, "stage", CARDS, order=60),
    Panel("sheet", f"{FOLDER}/sheet.html", sheet, "dialog"),
    Panel("shelf", f"{FOLDER}/shelf.html", shelf, "menu", ("figure",), "Sheets and shelf", PLAYERS, order=10),
)
