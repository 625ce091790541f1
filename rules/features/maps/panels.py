"""The map on the stage, the GM's list of maps, and the figures that could be put on one."""

from typing import TypedDict, get_args

from rules.commands import GM, PLAYERS
from rules.engine.feature import Feature
from rules.features.maps import visibility
from rules.features.maps.records import Colour, Map, ShownMap
from rules.panels import Look, Panel


class StageContext(TypedDict):
    shown: str | None
    colours: tuple[str, ...]


class ListedMap(TypedDict):
    id: str
    name: str
    picture: str | None
    shown: bool


class MapsContext(TypedDict):
    maps: list[ListedMap]


class UnplacedFigure(TypedDict):
    id: str
    name: str
    offstage: bool
    in_party: bool


class UnplacedContext(TypedDict):
    figures: list[UnplacedFigure]


def stage(look: Look) -> StageContext:
    """Only the frame and the tools: the browser fetches the map itself, and follows `patches`."""
    return {"shown": look.table.one(ShownMap).map, "colours": get_args(Colour)}


def maps(look: Look) -> MapsContext:
    shown = look.table.one(ShownMap).map
    return {
        "maps": [
            {"id": map.id, "name": map.name, "picture": map.picture, "shown": map.id == shown}
            for map in look.table.all(Map)
        ]
    }


def unplaced(look: Look) -> UnplacedContext:
    """The figures that the viewer could put on `?map=`."""
    table, viewer = look.table, look.viewer
    map = visibility.open_map(table, viewer, look.params.get("map", ""))
    placed = {token.figure for token in visibility.tokens_on(table, map)}
    figures = [f for f in look.roster(place=None) if f.in_play and f.run_by(viewer)]
    return {
        "figures": [
            {"id": f.id, "name": f.name, "offstage": f.place == "offstage", "in_party": f.in_party}
            for f in figures
            if f.id not in placed
        ],
    }


FOLDER = "campaigns/panels"
FEATURE = Feature(
    panels=(
        Panel("map", f"{FOLDER}/map.html", stage, "map", order=22, needs_scenes=True, live=False),
        Panel("maps", f"{FOLDER}/maps.html", maps, "menu", title="Maps", who=GM, order=20, needs_scenes=True),
        Panel(
            "unplaced",
            f"{FOLDER}/unplaced.html",
            unplaced,
            "dialog",
            who=PLAYERS,
            needs_scenes=True,
            live=False,
        ),
    )
)
