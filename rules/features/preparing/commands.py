"""Preparing: writing, furnishing, ordering and removing scenes and adventures. Only GMs hear of any of it."""

from typing import Annotated

from pydantic import Field

from rules.commands import GM, Command
from rules.errors import Illegal, Stale, Unknown
from rules.events import Event
from rules.features.maps import visibility
from rules.features.maps.fog import Point
from rules.features.pages.commands import NewText, Page
from rules.features.pictures import own_picture
from rules.features.preparing import records
from rules.features.preparing.records import Adventure, Handouts, Scene, Scenery
from rules.model import Id, Json, Name, parse
from rules.seats import GM_ONLY
from rules.table import Table


class SceneChanged(Event, name="scene.prepared"):
    """Work on a prepared scene, for GMs alone."""

    topic = "map"

    scene: str


class AdventureChanged(Event, name="adventure.changed"):
    """Work on an adventure, for GMs alone."""

    topic = "map"

    adventure: str


def log_scene(table: Table, scene: Scene, does: str) -> None:
    """`does` has a {} where the scene's title goes."""
    line = f"{table.sender.name} {does.replace('{}', f'“{scene.title}”', 1)}."
    table.log(SceneChanged(line=line, scene=scene.id), GM_ONLY)


def log_adventure(table: Table, adventure: Adventure, does: str) -> None:
    line = f"{table.sender.name} {does} the adventure “{adventure.title}”."
    table.log(AdventureChanged(line=line, adventure=adventure.id), GM_ONLY)


def check_revision(record: Scene | Adventure, revision: int) -> None:
    if record.revision != revision:
        raise Stale(
            "That was changed while you wrote. Your words are kept: open it again to save them.", "revision"
        )
    record.revision += 1


class SceneWords(Command):
    title: Name
    read_aloud: Annotated[NewText, Field(title="Words to read aloud")] = ""
    notes: NewText = ""
    setup: Annotated[Json, Field(description="What the game adds, such as its traits or difficulty.")] = {}

    def fill(self, table: Table, scene: Scene) -> None:
        scene.title, scene.read_aloud, scene.notes = self.title, self.read_aloud, self.notes
        scene.setup = parse(table.game.Setup, self.setup).dump()


class PrepareScene(SceneWords, name="scene.prepare", who=GM):
    """Prepare a scene, last in its `adventure` or in none. It starts nothing, and players are not told."""

    adventure: Id | None = None

    def run(self, table: Table) -> None:
        scene = records.add_scene(table, self.title, self.adventure)
        self.fill(table, scene)
        log_scene(table, scene, "prepares the scene {}")


class SceneCommand(Command):
    scene: Id


class WriteScene(SceneCommand, SceneWords, name="scene.write", who=GM):
    """Replace a prepared scene's words, if it is still at the `revision` that you read."""

    revision: int

    def run(self, table: Table) -> None:
        scene = records.find_scene(table, self.scene)
        check_revision(scene, self.revision)
        self.fill(table, scene)
        log_scene(table, scene, "rewrites {}")


class FurnishScene(SceneCommand, name="scene.furnish", who=GM):
    """Set those of these fields that are given; null takes one away. Uploads must be your own."""

    backdrop: Id | None = None
    music: Id | None = None
    map: Id | None = None
    entrance: Annotated[Point | None, Field(description="Where the party's tokens arrive on the map.")] = None
    handouts: Handouts = []

    def run(self, table: Table) -> None:
        scene = records.find_scene(table, self.scene)
        self._check(table)
        if "map" in self.model_fields_set and self.map != scene.map:
            scene.entrance = None
        for field in self.model_fields_set - {"scene"}:
            setattr(scene, field, getattr(self, field))
        scene.handouts = list(dict.fromkeys(scene.handouts))
        if scene is records.on_stage(table):
            scenery = table.one(Scenery)
            scenery.backdrop, scenery.music = scene.backdrop, scene.music
        log_scene(table, scene, "furnishes {}")

    def _check(self, table: Table) -> None:
        if self.backdrop:
            own_picture(table, self.backdrop, "backdrop")
        if self.music:
            own_picture(table, self.music, "music", music=True)
        if self.map:
            visibility.open_map(table, table.sender.viewer, self.map)
        for page in (table.find(Page, id) for id in self.handouts):
            if page is None or page.book != "handouts":
                raise Unknown("There is no such handout at this table.", "handouts")


class MoveScene(SceneCommand, name="scene.move", who=GM):
    """Put a prepared scene `before` another, in that one's adventure; or else last in `adventure`."""

    before: Id | None = None
    adventure: Id | None = None

    def run(self, table: Table) -> None:
        scene = records.find_scene(table, self.scene)
        others = [other for other in records.scenes_in_order(table) if other is not scene]
        if self.before == scene.id:
            raise Illegal("A scene cannot come before itself.", "before")
        following = records.find_scene(table, self.before) if self.before else None
        adventure = records.find_adventure(table, self.adventure).id if self.adventure else None
        scene.adventure = following.adventure if following else adventure
        group = [other for other in others if other.adventure == scene.adventure]
        group.insert(group.index(following) if following else len(group), scene)
        for position, each in enumerate(group, 1):
            each.position = position
        log_scene(table, scene, "moves {}")


def remove_scenes(table: Table, scenes: list[Scene]) -> None:
    """With those of their casts that are neither in play nor in another scene."""
    if any(scene is records.on_stage(table) for scene in scenes):
        table.one(records.OnStage).scene = None
    for scene in scenes:
        table.remove(scene)
    needed = {member.id for other in table.all(Scene) for member in other.cast}
    for _, figure in [each for scene in scenes for each in scene.figures(table)]:
        if figure.place == "prepared" and figure.id not in needed:
            table.remove(figure)


class RemoveScene(SceneCommand, name="scene.remove", who=GM):
    """Remove a prepared scene and its cast. Its map and handouts stay. Undo brings it back."""

    def run(self, table: Table) -> None:
        scene = records.find_scene(table, self.scene)
        remove_scenes(table, [scene])
        log_scene(table, scene, "removes the scene {}")


class WriteAdventure(Command, name="adventure.write", who=GM):
    """Begin an adventure, which groups scenes. With `adventure` and its `revision`, replace its words."""

    adventure: Id | None = None
    revision: int = 0
    title: Name
    notes: NewText = ""

    def run(self, table: Table) -> None:
        records.check_has_scenes(table)
        if self.adventure:
            adventure = records.find_adventure(table, self.adventure)
            check_revision(adventure, self.revision)
        elif len(table.all(Adventure)) >= records.MAX_ADVENTURES:
            raise Illegal(f"A table holds at most {records.MAX_ADVENTURES} adventures. Remove some first.")
        else:
            adventure = table.add(Adventure(id=table.new_id("a"), title=self.title))
        adventure.title, adventure.notes = self.title, self.notes
        log_adventure(table, adventure, "rewrites" if self.adventure else "begins")


class RemoveAdventure(Command, name="adventure.remove", who=GM):
    """Remove an adventure with its scenes and their casts. Maps and handouts stay. Undo brings it back."""

    adventure: Id

    def run(self, table: Table) -> None:
        adventure = records.find_adventure(table, self.adventure)
        remove_scenes(table, [scene for scene in table.all(Scene) if scene.adventure == adventure.id])
        table.remove(adventure)
        log_adventure(table, adventure, "removes")
