"""What is stored of prepared scenes. Only `Scenery` is public."""

from typing import Annotated

from pydantic import Field

from rules.errors import Illegal, Unknown
from rules.features.maps.fog import Point
from rules.features.maps.records import GmRecord
from rules.features.pages.commands import Text
from rules.figures import Figure
from rules.model import Id, Item, Json, Name
from rules.records import Record
from rules.table import Table

MAX_ADVENTURES = 50
MAX_SCENES = 200
MAX_CAST = 100
MAX_HANDOUTS = 30

Handouts = Annotated[list[Id], Field(max_length=MAX_HANDOUTS)]


class Adventure(GmRecord, kind="adventure"):
    revision_field = "revision"

    title: Name
    notes: Text = ""
    parts: list[Id] = []  # all that came with its file. Its links prefer those to others of the same name
    revision: int = 1


class CastMember(Item):
    """Its id is its figure's. One figure can be in several scenes."""

    waits: bool = False  # in the wings, when the scene begins


class Scene(GmRecord, kind="scene"):
    revision_field = "revision"

    title: Name
    adventure: Id | None = None
    position: int = 0  # within its adventure
    read_aloud: Text = ""
    notes: Text = ""
    setup: Json = {}  # the game's `Setup`
    backdrop: Id | None = None
    music: Id | None = None
    map: Id | None = None
    entrance: Point | None = None  # where those of the party who have no token on the map arrive
    cast: list[CastMember] = []
    handouts: Handouts = []
    played: bool = False
    revision: int = 1  # of its words

    def picture_keys(self) -> list[str]:
        return [key for key in (self.backdrop, self.music) if key]

    def parents(self) -> list[tuple[str, str]]:
        return [(Adventure.kind, self.adventure)] if self.adventure else []

    def figures(self, table: Table) -> list[tuple[CastMember, Figure]]:
        """Those of the cast whose sheets have not been removed."""
        return [(member, figure) for member in self.cast if (figure := table.find(Figure, member.id))]


class OnStage(GmRecord, kind="on-stage"):
    scene: Id | None = None  # None while the scene is improvised
    since: tuple[int, int] = (0, 0)  # the night and the scene's number, when it was played
    staying: list[Id] = []  # the figures that go on into the next scene


class Scenery(Record, kind="scenery"):
    """What everyone sees and hears of the scene on the stage."""

    backdrop: Id | None = None
    music: Id | None = None

    def picture_keys(self) -> list[str]:
        return [key for key in (self.backdrop, self.music) if key]


def scenes_in_order(table: Table) -> list[Scene]:
    """By adventure, with the scenes of none last."""
    ranks = {adventure.id: rank for rank, adventure in enumerate(table.all(Adventure))}
    return sorted(table.all(Scene), key=lambda s: (ranks.get(s.adventure or "", len(ranks)), s.position))


def on_stage(table: Table) -> Scene | None:
    return table.find(Scene, table.one(OnStage).scene)


def find_scene(table: Table, id: str | None) -> Scene:
    if scene := table.find(Scene, id):
        return scene
    raise Unknown("There is no such prepared scene at this table.", "scene")


def find_adventure(table: Table, id: str | None) -> Adventure:
    if adventure := table.find(Adventure, id):
        return adventure
    raise Unknown("There is no such adventure at this table.", "adventure")


def check_has_scenes(table: Table) -> None:
    if not table.game.has_scenes:
        raise Illegal(f"{table.game.name} is not played in scenes.")


def add_scene(table: Table, title: str, adventure: str | None) -> Scene:
    check_has_scenes(table)
    scenes = table.all(Scene)
    if len(scenes) >= MAX_SCENES:
        raise Illegal(f"A table holds at most {MAX_SCENES} prepared scenes. Remove some first.")
    if adventure:
        find_adventure(table, adventure)
    last = max((scene.position for scene in scenes), default=0)
    return table.add(Scene(id=table.new_id("n"), title=title, adventure=adventure, position=last + 1))


def neighbours(table: Table, id: str) -> list[str]:
    """What a link in this scene, adventure or part of one most likely means, the likeliest first."""
    scene = table.find(Scene, id)
    home = (scene.adventure if scene else None) or id
    adventures = [each for each in table.all(Adventure) if each.id == home or id in each.parts]
    siblings = [s for s in table.all(Scene) if any(s.adventure == each.id for each in adventures)]
    scenes = [scene, *siblings] if scene else siblings
    own = [part for s in scenes for part in (s.id, *(member.id for member in s.cast), *s.handouts)]
    return own + [part for each in adventures for part in each.parts]
