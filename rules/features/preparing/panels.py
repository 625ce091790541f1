"""The GM's pages for prepared scenes, and the backdrop and music that everyone gets."""

from typing import Any, TypedDict

from rules.commands import GM
from rules.engine.feature import Feature
from rules.features.links import LinkedText, linked
from rules.features.maps import visibility
from rules.features.maps.records import Map
from rules.features.pages.commands import MAX_TEXT, Page
from rules.features.preparing import playing, records
from rules.features.preparing.records import Adventure, OnStage, Scene, Scenery
from rules.features.sheets.form import Shape
from rules.features.sheets.gm_notes import SheetNotes
from rules.features.sheets.panels import Shelf, shelf
from rules.figures import Figure, RosterEntry
from rules.game import ShippedAdventure
from rules.model import Json
from rules.panels import Look, Panel
from rules.records import Clock


class SceneryContext(TypedDict):
    backdrop: str | None
    music: str | None


def scenery(look: Look) -> SceneryContext:
    shown = look.table.one(Scenery)
    return {"backdrop": shown.backdrop, "music": shown.music}


class OfferContext(TypedDict):
    shipped: list[ShippedAdventure]


def offer(look: Look) -> OfferContext:
    """A new campaign offers its game's adventures."""
    table = look.table
    is_new = look.viewer.is_gm and table.game.adventures and not table.one(Clock).night
    if not is_new or table.all(Scene):
        return {"shipped": []}
    if table.all(Map) or any(not entry.in_party for entry in table.roster()):
        return {"shipped": []}
    return {"shipped": list(table.game.adventures)}


class ListedScene(TypedDict):
    id: str
    title: str
    backdrop: str | None
    map: str | None
    state: str  # "playing", "played" or nothing
    earlier: str | None  # the scene that it would go before, to move up


class Group(TypedDict):
    id: str | None
    title: str
    has_notes: bool
    scenes: list[ListedScene]


class ListContext(TypedDict):
    groups: list[Group]
    can_keep: bool
    shipped: list[ShippedAdventure]


def _state(look: Look, scene: Scene) -> str:
    if playing.is_being_played(look.table, scene):
        return "playing"
    return "played" if scene.played else ""


def scene_list(look: Look) -> ListContext:
    table, groups = look.table, list[Group]()
    ordered, pictured = records.scenes_in_order(table), {map.id for map in table.all(Map) if map.picture}
    for adventure in (*table.all(Adventure), None):
        id = adventure.id if adventure else None
        own = [scene for scene in ordered if scene.adventure == id]
        scenes: list[ListedScene] = [
            {
                "id": scene.id,
                "title": scene.title,
                "backdrop": scene.backdrop,
                "map": scene.map if scene.map in pictured else None,
                "state": _state(look, scene),
                "earlier": own[index - 1].id if index else None,
            }
            for index, scene in enumerate(own)
        ]
        if adventure:
            groups.append(
                {"id": id, "title": adventure.title, "has_notes": bool(adventure.notes), "scenes": scenes}
            )
        elif scenes:
            groups.append(
                {
                    "id": None,
                    "title": "Other scenes" if groups else "Scenes",
                    "has_notes": False,
                    "scenes": scenes,
                }
            )
    can_keep = table.one(Clock).scene_open and records.on_stage(table) is None
    return {"groups": groups, "can_keep": can_keep, "shipped": list(table.game.adventures)}


class Member(TypedDict):
    id: str
    name: str
    waits: bool
    offstage: bool
    stays: bool


class Choice(TypedDict):
    id: str
    name: str
    chosen: bool


class SceneContext(TypedDict):
    scene: Scene
    on_stage: bool
    playing: bool
    notes: LinkedText
    setup: list[str]
    cast: list[Member]
    handouts: list[Page]
    map: str | None
    unplaced: dict[str, tuple[int, int]]  # where those of the cast with no token would be put
    following: Scene | None
    maps: list[Choice]
    all_handouts: list[Choice]
    adventures: list[Choice]


def scene_page(look: Look) -> SceneContext:
    """The scene named by `?scene=`, or else the one on the stage."""
    table = look.table
    scene = records.find_scene(table, look.params.get("scene") or table.one(OnStage).scene)
    on_stage, map = scene is records.on_stage(table), table.find(Map, scene.map)
    roster = {entry.id: entry for entry in table.roster()}
    waits = {member.id: member.waits for member in scene.cast if member.id in roster}
    if on_stage:
        waits = {figure.id: False for figure in playing.present_cast(table)}
    placed = {token.figure for token in visibility.tokens_on(table, map)} if map else set(waits)
    missing = [id for id in waits if id not in placed]
    places = playing.arrival_places(map, _middle(map), len(missing)) if map and missing else []
    siblings = [other for other in records.scenes_in_order(table) if other.adventure == scene.adventure]
    handouts = [page for page in table.all(Page) if page.book == "handouts"]
    staying = table.one(OnStage).staying
    return {
        "scene": scene,
        "on_stage": on_stage,
        "playing": playing.is_being_played(table, scene),
        "notes": linked(look, scene.notes, records.neighbours(table, scene.id)),
        "setup": table.game.Setup.model_validate(scene.setup).shown(),
        "cast": [
            {
                "id": id,
                "name": roster[id].name,
                "waits": waiting,
                "offstage": roster[id].place == "offstage",
                "stays": id in staying,
            }
            for id, waiting in waits.items()
        ],
        "handouts": [page for page in handouts if page.id in scene.handouts],
        "map": map.id if map else None,
        "unplaced": dict(zip(missing, places, strict=True)),
        "following": next(iter(siblings[siblings.index(scene) + 1 :]), None),
        "maps": [{"id": m.id, "name": m.name, "chosen": m is map} for m in table.all(Map)],
        "all_handouts": [{"id": p.id, "name": p.title, "chosen": p.id in scene.handouts} for p in handouts],
        "adventures": [
            {"id": a.id, "name": a.title, "chosen": a.id == scene.adventure} for a in table.all(Adventure)
        ],
    }


def _middle(map: Map) -> tuple[int, int]:
    """Of the cell nearest the map's middle."""
    grid = map.grid
    x, y = (
        round(start + round((side / 2 - start) / grid.size) * grid.size)
        for start, side in ((grid.x, map.width), (grid.y, map.height))
    )
    return x, y


class SetupField(TypedDict):
    name: str
    title: str
    description: str
    value: Any
    is_number: bool
    limits: Json


class EditorContext(TypedDict):
    scene: Scene | None
    adventure: str | None
    setup: list[SetupField]
    most: int


def scene_editor(look: Look) -> EditorContext:
    """The words of `?scene=`, or of a new scene in `?adventure=`."""
    table = look.table
    scene = records.find_scene(table, look.params["scene"]) if "scene" in look.params else None
    values, fields = table.game.Setup.model_validate(scene.setup if scene else {}).dump(), list[SetupField]()
    for name, field in table.game.Setup.model_fields.items():
        shape = Shape.of(field.annotation, field.metadata)
        fields.append(
            {
                "name": name,
                "title": field.title or name,
                "description": field.description or "",
                "value": values[name],
                "is_number": shape.type is int,
                "limits": shape.limits,
            }
        )
    return {
        "scene": scene,
        "adventure": look.params.get("adventure") or None,
        "setup": fields,
        "most": MAX_TEXT,
    }


class CastingContext(TypedDict):
    scene: Scene
    shelves: list[Shelf]
    others: list[RosterEntry]  # the figures of other scenes, who could come back in this one


def casting(look: Look) -> CastingContext:
    scene = records.find_scene(look.table, look.params.get("scene"))
    cast = {member.id for member in scene.cast}
    foes = [e for e in look.roster(place=None) if not (e.in_party or e.seat) and e.place != "shelf"]
    return {
        "scene": scene,
        "shelves": [each for each in shelf(look)["shelves"] if each["keeper"] == "gm"],
        "others": [entry for entry in foes if entry.id not in cast],
    }


class PreviewToken(TypedDict):
    name: str
    x: int
    y: int
    radius: int


class PreviewContext(TypedDict):
    scene: Scene
    cast: list[Figure[Any]]
    setup: list[str]
    map: Map | None
    tokens: list[PreviewToken]


def preview(look: Look) -> PreviewContext:
    """What the players will see when the scene begins."""
    table = look.table
    scene = records.find_scene(table, look.params.get("scene"))
    cast, map = playing.in_view_at_start(table, scene), table.find(Map, scene.map)
    tokens: list[PreviewToken] = []
    if map:
        shown = {figure.id for figure in (*cast, *(f for f in table.figures() if f.in_party))}
        for state in visibility.token_states(table, map, visibility.tokens_on(table, map)):
            if state.figure.id in shown and state.in_the_open:
                (x, y), radius = state.token.at, round(state.token.size * map.grid.size / 2)
                tokens.append({"name": state.figure.name, "x": x, "y": y, "radius": radius})
    setup = table.game.Setup.model_validate(scene.setup).shown()
    return {"scene": scene, "cast": cast, "setup": setup, "map": map, "tokens": tokens}


class AdventureContext(TypedDict):
    adventure: Adventure | None
    notes: LinkedText | None
    first: Scene | None
    most: int


def adventure_page(look: Look) -> AdventureContext:
    """`?adventure=`, to read or to edit; the editor also begins a new one."""
    table = look.table
    if "adventure" not in look.params:
        return {"adventure": None, "notes": None, "first": None, "most": MAX_TEXT}
    adventure = records.find_adventure(table, look.params["adventure"])
    own = [scene for scene in records.scenes_in_order(table) if scene.adventure == adventure.id]
    notes = linked(look, adventure.notes, records.neighbours(table, adventure.id))
    return {"adventure": adventure, "notes": notes, "first": next(iter(own), None), "most": MAX_TEXT}


class NotesContext(TypedDict):
    figure: str
    name: str
    text: str
    revision: int
    notes: LinkedText
    most: int


def sheet_notes(look: Look) -> NotesContext:
    figure = look.opened()
    notes = look.table.find(SheetNotes, figure.id) or SheetNotes()
    return {
        "figure": figure.id,
        "name": figure.name,
        "text": notes.text,
        "revision": notes.revision,
        "notes": linked(look, notes.text, records.neighbours(look.table, figure.id)),
        "most": MAX_TEXT,
    }


def _dialog(name: str, context: Any, live: bool = True) -> Panel:
    template = f"campaigns/preparing/{name.replace('-', '_')}.html"
    return Panel(name, template, context, "dialog", who=GM, needs_scenes=True, live=live)


FOLDER = "campaigns/preparing"
FEATURE = Feature(
    panels=(
        Panel("scenery", f"{FOLDER}/scenery.html", scenery, "map", order=5, needs_scenes=True),
        Panel("adventure-offer", f"{FOLDER}/offer.html", offer, "tray", order=5, who=GM, needs_scenes=True),
        Panel(
            "scenes",
            f"{FOLDER}/scenes.html",
            scene_list,
            "menu",
            title="Prepared scenes",
            who=GM,
            order=5,
            needs_scenes=True,
        ),
        Panel("sheet-notes", f"{FOLDER}/sheet_notes.html", sheet_notes, "dialog", who=GM, live=False),
        _dialog("prepared", scene_page),
        _dialog("scene-editor", scene_editor, live=False),
        _dialog("casting", casting),
        _dialog("scene-preview", preview),
        _dialog("adventure", adventure_page),
        _dialog("adventure-editor", adventure_page, live=False),
    )
)
