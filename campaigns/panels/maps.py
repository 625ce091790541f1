"""The map on the stage, the GM's list of maps, and the figures that could be put on one."""

from typing import get_args

from django.conf import settings

from campaigns.pictures import encoding
from rules.commands import GM, PLAYERS
from rules.maps import sight
from rules.maps.records import Colour, Map, ShownMap
from rules.model import Json
from rules.panels import Look, Panel

FOLDER = "campaigns/panels"


def stage(look: Look) -> Json:
    """Only the frame and the tools: the browser fetches the map itself, and follows `map_patches`."""
    return {"shown": look.table.one(ShownMap).map, "colours": get_args(Colour)}


def maps(look: Look) -> Json:
    shown = look.table.one(ShownMap).map
    return {
        "maps": [
            {"id": map.id, "name": map.name, "picture": map.picture, "shown": map.id == shown}
            for map in look.table.all(Map)
        ],
        "most_mb": encoding.MAX_MB,
        "most_megapixels": encoding.MAX_MEGAPIXELS,
        "quota_mb": settings.UPLOAD_QUOTA_MB,
    }


def unplaced(look: Look) -> Json:
    """The figures that the viewer could put on `?map=`."""
    table, viewer = look.table, look.viewer
    map = sight.open_map(table, viewer, look.params.get("map", ""))
    placed = {token.figure for token in sight.tokens_on(table, map)}
    figures = [f for f in table.figures(place=None) if f.place != "shelf" and f.run_by(viewer)]
    return {
        "figures": [
            {"id": f.id, "name": f.name, "offstage": f.place == "offstage", "in_party": f.in_party}
            for f in figures
            if f.id not in placed
        ],
    }


PANELS = (
    Panel("map", f"{FOLDER}/map.html", stage, "stage", order=22, needs_scenes=True),
    Panel(
        "maps",
        f"{FOLDER}/maps.html",
        maps,
        "menu",
        ("map", "shown-map"),
        "Maps",
        GM,
        order=20,
        needs_scenes=True,
    ),
    Panel("unplaced", f"{FOLDER}/unplaced.html", unplaced, "dialog", who=PLAYERS, needs_scenes=True),
)
