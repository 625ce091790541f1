"""A sheet's page, and the shelf of sheets that can be added."""

from collections.abc import Mapping
from typing import Any, TypedDict

from rules.commands import PLAYERS
from rules.engine.feature import Feature
from rules.features.pictures import portraits
from rules.features.pictures.portraits import Face
from rules.features.sheets.cards import Card, card
from rules.features.sheets.form import SheetForm
from rules.figures import Figure, RosterEntry
from rules.model import Json
from rules.panels import Look, Panel
from rules.seats import Seat
from rules.sheet import Sheet

# A sheet to start from. `from` has the fields of `sheet.create`; `kept` is its figure, if it is on the shelf.
Offer = TypedDict(
    "Offer", {"from": Json, "sheet": Sheet, "name": str, "kept": str, "player": str, "face": Face}
)


class Shelf(TypedDict):
    kind: str
    label: str
    keeper: str
    offers: list[Offer]


class ShelfContext(TypedDict):
    shelves: list[Shelf]


class SheetContext(TypedDict):
    figure: Figure[Any]
    card: Card
    has_text: bool
    at_table: Json
    others: list[RosterEntry]  # the viewer's other sheets
    seats: list[Seat]
    gallery: list[portraits.Drawn]


def sheet(look: Look) -> Mapping[str, Any]:
    """The sheet named by `?figure=`, or else the viewer's own, or else the way to get one."""
    table, viewer = look.table, look.viewer
    own = [entry for entry in look.roster() if entry.seat == viewer.seat]
    if "figure" not in look.params and not own:
        shelves = [each for each in shelf(look)["shelves"] if viewer.is_gm or each["keeper"] == "player"]
        return ShelfContext(shelves=shelves)
    figure = look.opened() if "figure" in look.params else table.figure(own[0].id)
    form = SheetForm(
        table.game, figure.sheet, table.switches, figure.run_by(viewer), viewer.is_gm, figure.approved
    )
    context: SheetContext = {
        "figure": figure,
        "card": card(look, figure),
        "has_text": table.game.writes_text(figure.sheet),
        "at_table": figure.sheet.at_table(look, figure),
        "others": [other for other in own if other.id != figure.id],
        "seats": [seat for seat in table.seats() if seat.role != "spectator"],
        "gallery": portraits.gallery(table.game),
    }
    return {**form.context(), **context}


def shelf(look: Look) -> ShelfContext:
    """Each kind of sheet that the viewer may add (or just `?kind=`): blank, ready-made or off the shelf."""
    kinds = look.table.game.sheets_for(look.viewer)
    asked = [kind for kind in kinds if kind.kind == look.params.get("kind")]
    return {"shelves": [_shelf_of(look, kind) for kind in asked or kinds]}


def _shelf_of(look: Look, kind: type[Sheet]) -> Shelf:
    table = look.table
    players = {e.name: table.seat_name(e.seat) for e in look.roster(kind) if e.in_party and e.seat}

    def offer(source: Json, sheet: Sheet, name: str, face: Face, kept: str = "") -> Offer:
        player = players.get(name, "")
        return {"from": source, "sheet": sheet, "name": name, "kept": kept, "player": player, "face": face}

    kept = [e for e in look.roster(kind, "shelf") if e.sheet_type is kind and e.open_to(look.viewer)]
    offers = [
        offer({"copy_of": e.id}, table.figure(e.id).sheet, e.name, portraits.face(table, e), e.id)
        for e in kept
    ]
    for key, sheet in kind.ready_made().items():
        face: Face = {"portrait": None, "portrait_file": portraits.file_of(table.game, key), "colour": None}
        offers.append(offer({"ready_made": key}, sheet, sheet.name, face))
    return {"kind": kind.kind, "label": kind.label, "keeper": kind.keeper, "offers": offers}


FEATURE = Feature(
    panels=(
        Panel("sheet", "campaigns/panels/sheet.html", sheet, "dialog"),
        Panel(
            "shelf",
            "campaigns/panels/shelf.html",
            shelf,
            "menu",
            title="Sheets and shelf",
            who=PLAYERS,
            order=10,
        ),
    )
)
