"""Putting a prepared scene on the stage, and taking it off as it stands."""

from typing import Annotated, Any

from pydantic import Field

from rules.commands import GM, Command
from rules.engine.feature import Feature
from rules.errors import Illegal, Stale
from rules.events import Event
from rules.features import scenes, turns
from rules.features.maps import visibility
from rules.features.maps.records import Map, ShownMap, Token
from rules.features.preparing import records
from rules.features.preparing.casting import numbered
from rules.features.preparing.commands import SceneChanged, SceneCommand, log_scene
from rules.features.preparing.records import MAX_CAST, CastMember, OnStage, Scene, Scenery
from rules.features.scenes.commands import EndsScene
from rules.figures import Figure
from rules.model import Id, Name
from rules.records import Clock
from rules.seats import GM_ONLY
from rules.table import MAX_FIGURES, Table
from rules.words import listed


class Narrated(Event, name="scene.narrated"):
    """A scene's words to read aloud were put in the log."""

    topic = "chat"
    template = "campaigns/events/narrated.html"

    text: str


def _moment(table: Table) -> tuple[int, int]:
    clock = table.one(Clock)
    return clock.night, clock.scene


def is_being_played(table: Table, scene: Scene) -> bool:
    stage = table.one(OnStage)
    return stage.scene == scene.id and stage.since == _moment(table) and table.one(Clock).scene_open


def _remember_setup(table: Table) -> None:
    """Before the game clears what lasts for a scene."""
    if (scene := records.on_stage(table)) and is_being_played(table, scene):
        scene.setup = table.game.Setup.of(table).dump()


def present_cast(table: Table) -> list[Figure[Any]]:
    """The GM's figures in the scene as it stands: in view, on its map, or in its prepared cast."""
    scene, map = records.on_stage(table), visibility.shown_map(table)
    own = {member.id for member in scene.cast} if scene else set()
    on_map = {token.figure for token in visibility.tokens_on(table, map)} if map else set()
    return [
        table.figure(entry.id)
        for entry in table.roster()
        if entry.in_play and not entry.seat
        if entry.id in own or (not entry.in_party and (entry.place == "table" or entry.id in on_map))
    ]


def _record_cast(table: Table, scene: Scene, figures: list[Figure[Any]]) -> None:
    waits = {member.id: member.waits for member, _ in scene.figures(table)}
    waits |= {figure.id: figure.place == "offstage" for figure in figures}
    scene.cast = [CastMember(id=id, waits=waiting) for id, waiting in waits.items()]
    scene.map = table.one(ShownMap).map or scene.map


def _clear_stage(table: Table, keep: list[str]) -> None:
    """The cast retires to its scene or, if that was improvised and not kept, offstage."""
    scene, stage, figures = records.on_stage(table), table.one(OnStage), present_cast(table)
    if scene:
        _record_cast(table, scene, figures)
    for figure in figures:
        if figure.id not in (*keep, *stage.staying):
            figure.place = "prepared" if scene else "offstage"
    stage.scene, stage.staying = None, []
    table.one(ShownMap).map = table.one(Scenery).backdrop = table.one(Scenery).music = None


def _clear_prepared_stage(table: Table) -> None:
    if records.on_stage(table):
        turns.stop(table)
        _clear_stage(table, [])


class PlayScene(SceneCommand, EndsScene, name="scene.play", who=GM):
    """End the open scene and begin a prepared one, as one step. The last cast retires, but for `keep`."""

    keep: Annotated[list[Id], Field(max_length=MAX_FIGURES)] = []

    def settles_rolls(self, table: Table) -> bool:
        return table.one(Clock).scene_open

    def run(self, table: Table) -> None:
        scene = records.find_scene(table, self.scene)
        if is_being_played(table, scene):
            raise Stale(f"“{scene.title}” is being played already.", "scene")
        turns.stop(table)
        scenes.end_scene(table)
        _clear_stage(table, self.keep)
        scenes.ensure_scene(table, scene.title)
        stage, scenery, map = table.one(OnStage), table.one(Scenery), table.find(Map, scene.map)
        stage.scene, stage.since = scene.id, _moment(table)
        scenery.backdrop, scenery.music = scene.backdrop, scene.music
        if map:
            table.one(ShownMap).map = map.id
            _bring_party(table, map, scene.entrance)
        _bring_cast(table, scene)
        table.game.Setup.model_validate(scene.setup).set_out(table)
        scene.played = True
        table.log(SceneChanged(line=f"{table.sender.name} plays “{scene.title}”.", scene=scene.id), GM_ONLY)


def in_view_at_start(table: Table, scene: Scene) -> list[Figure[Any]]:
    """Those of the cast that neither wait in the wings nor stand out of sight on the map."""
    figures = [figure for member, figure in scene.figures(table) if not member.waits]
    if (map := table.find(Map, scene.map)) is None:
        return figures
    tokens = visibility.tokens_of(table, map, [figure.id for figure in figures])
    unseen = {
        state.figure.id for state in visibility.token_states(table, map, tokens) if not state.in_the_open
    }
    return [figure for figure in figures if figure.id not in unseen]


def _bring_cast(table: Table, scene: Scene) -> None:
    in_view = {figure.id for figure in in_view_at_start(table, scene)}
    arriving = [figure for _, figure in scene.figures(table) if figure.place != "table"]
    taken = {figure.sheet.name for figure in table.figures()}
    for figure in arriving:
        figure.place = "table" if figure.id in in_view else "offstage"
        if figure.sheet.name and figure.sheet.name in taken:  # by one that was kept from the last scene
            figure.sheet.name = numbered(figure.sheet.name, taken | {other.sheet.name for other in arriving})
        if not scene.played:
            table.game.figure_placed(table, figure)
    if seen := [figure.name for figure in arriving if figure.place == "table"]:
        table.log(f"In the scene: {listed(seen)}.")


def arrival_places(map: Map, middle: tuple[int, int], count: int) -> list[tuple[int, int]]:
    """A block of cells around that place."""
    step, across = round(map.grid.size), min(count, 3)
    cells = [(number % across - across // 2, number // across) for number in range(count)]
    return [map.nearest(middle[0] + column * step, middle[1] - row * step) for column, row in cells]


def _bring_party(table: Table, map: Map, entrance: tuple[int, int] | None) -> None:
    party = [figure for figure in table.figures() if figure.in_party and figure.sheet.takes_turns]
    missing = [figure for figure in party if not visibility.tokens_of(table, map, [figure.id])]
    if entrance and missing:
        for figure, at in zip(missing, arrival_places(map, entrance, len(missing)), strict=True):
            table.add(Token(id=Token.id_for(map.id, figure.id), map=map.id, figure=figure.id, at=at))


class PlayFirstScene(Command):
    """For a demo's table, which has just been given its game's adventure."""

    type = "scene.play_first"

    def run(self, table: Table) -> None:
        PlayScene(scene=records.scenes_in_order(table)[0].id).run(table)


class KeepScene(Command, name="scene.keep", who=GM):
    """Keep the improvised scene as a prepared one, with its cast and map, to go back to or to export."""

    title: Name | None = None
    adventure: Id | None = None

    def run(self, table: Table) -> None:
        if kept := records.on_stage(table):
            raise Stale(f"This scene is kept already, as “{kept.title}”.")
        clock, figures = table.one(Clock), present_cast(table)
        if len(figures) > MAX_CAST:
            raise Illegal(f"A scene's cast has at most {MAX_CAST} figures.")
        title = self.title or clock.scene_title.strip() or f"Scene {clock.scene or 1}"
        scene, stage = records.add_scene(table, title, self.adventure), table.one(OnStage)
        _record_cast(table, scene, figures)
        scene.backdrop, scene.music = table.one(Scenery).backdrop, table.one(Scenery).music
        scene.setup, scene.played = table.game.Setup.of(table).dump(), True
        stage.scene, stage.since = scene.id, _moment(table)
        log_scene(table, scene, "keeps this scene as {}")


class KeepFigure(Command, name="scene.stay", who=GM):
    """Say whether one of the present cast `stays` on when the next scene is played."""

    figure: Id
    stays: bool = True

    def run(self, table: Table) -> None:
        figure, stage = table.figure(self.figure), table.one(OnStage)
        if not figure.in_play:
            raise Illegal(f"{figure.name} is not in the scene.", "figure")
        others = [id for id in stage.staying if id != figure.id]
        stage.staying = [*others, figure.id] if self.stays else others
        does = "stays for the next scene" if self.stays else "leaves with the scene"
        table.log(SceneChanged(line=f"{figure.name} {does}.", scene=stage.scene or ""), GM_ONLY)


class ReadAloud(SceneCommand, name="scene.read", who=GM):
    """Put the words to read aloud in the log, for everyone. The scene must be on the stage."""

    def run(self, table: Table) -> None:
        scene = records.find_scene(table, self.scene)
        if scene is not records.on_stage(table):
            raise Illegal(f"“{scene.title}” is not on the stage. Play it first.", "scene")
        if not (text := scene.read_aloud.strip()):
            raise Illegal("This scene has no words to read aloud.", "scene")
        table.log(Narrated(line=" ".join(text.split()), text=text))


FEATURE = Feature(scene_ending=_remember_setup, scene_changing=_clear_prepared_stage)
