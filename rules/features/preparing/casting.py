"""A prepared scene's cast."""

import re
from itertools import count
from typing import Annotated, Any

from pydantic import Field

from rules.commands import GM
from rules.errors import Illegal, Malformed, Stale
from rules.features.preparing import records
from rules.features.preparing.commands import SceneChanged, SceneCommand, log_scene
from rules.features.preparing.records import MAX_CAST, CastMember, Scene
from rules.features.sheets.commands import CreateSheet
from rules.figures import Figure
from rules.model import Id, Json, Short
from rules.seats import GM_ONLY
from rules.table import Table
from rules.words import clipped, listed


class SceneCast(SceneChanged, name="scene.cast"):
    """Figures joined a prepared scene's cast."""

    figures: list[str]


class CastScene(SceneCommand, name="scene.cast", who=GM):
    """Add figures to a prepared scene: new ones, by the fields of `sheet.create`, or a known `figure`."""

    kind: Short | None = None
    ready_made: Short | None = None
    copy_of: Id | None = None
    sheet: Json | None = None
    count: Annotated[int, Field(ge=1, le=20)] = 1
    figure: Id | None = None
    waits: Annotated[bool, Field(description="It waits in the wings when the scene begins.")] = False

    def run(self, table: Table) -> None:
        scene = records.find_scene(table, self.scene)
        if (self.kind is None) == (self.figure is None):
            raise Malformed("Give either a kind of sheet or a figure.", "kind")
        figures = self._new(table, scene, self.kind) if self.kind is not None else [self._known(table, scene)]
        scene.cast = [member for member, _ in scene.figures(table)]
        scene.cast += [CastMember(id=figure.id, waits=self.waits) for figure in figures]
        if len(scene.cast) > MAX_CAST:
            raise Illegal(f"A scene's cast has at most {MAX_CAST} figures.")
        names = clipped(listed(figure.name for figure in figures), 200)
        line = f"{table.sender.name} casts {names} in “{scene.title}”."
        table.log(SceneCast(line=line, scene=scene.id, figures=[figure.id for figure in figures]), GM_ONLY)

    def _known(self, table: Table, scene: Scene) -> Figure[Any]:
        figure = table.figure(self.figure)
        if figure.place == "shelf" or figure.seat or (figure.in_party and figure.in_play):
            raise Illegal(
                f"{figure.name} is one of the party, or on the shelf. Cast a copy instead.", "figure"
            )
        if any(member.id == figure.id for member in scene.cast):
            raise Stale(f"{figure.name} is in that cast already.", "figure")
        return figure

    def _new(self, table: Table, scene: Scene, kind_name: str) -> list[Figure[Any]]:
        kind = table.game.sheet_type(kind_name)
        if kind.keeper == "shelf":
            raise Illegal(f"A {kind.label} is never put in play by itself.", "kind")
        made = CreateSheet(kind=kind.kind, ready_made=self.ready_made, copy_of=self.copy_of, sheet=self.sheet)
        sheet, figures = made.source(table, kind), []
        taken = {figure.sheet.name for _, figure in scene.figures(table)}
        for _ in range(self.count):
            copy = sheet.model_copy(deep=True)
            if copy.name and (self.count > 1 or copy.name in taken):
                copy.name = numbered(copy.name, taken)
            taken.add(copy.name)
            figures.append(
                table.place(copy, None, "offstage" if scene is records.on_stage(table) else "prepared")
            )
            figures[-1].portrait, figures[-1].drawn_portrait = made.portrait(table)
        return figures


def numbered(name: str, taken: set[str]) -> str:
    stem = re.sub(r" \d+$", "", name)[:55]
    return next(f"{stem} {n}" for n in count(2 if stem in taken else 1) if f"{stem} {n}" not in taken)


class CastCommand(SceneCommand):
    figure: Id

    def member(self, table: Table) -> tuple[Scene, CastMember, Figure[Any]]:
        scene = records.find_scene(table, self.scene)
        for member, figure in scene.figures(table):
            if figure.id == self.figure:
                return scene, member, figure
        raise Stale("That figure is not in the scene's cast.", "figure")


class SetWaiting(CastCommand, name="scene.wings", who=GM):
    """Say whether one of a prepared scene's cast `waits` in the wings when it begins."""

    waits: bool = True

    def run(self, table: Table) -> None:
        scene, member, figure = self.member(table)
        member.waits = self.waits
        log_scene(
            table,
            scene,
            f"changes {{}}: {figure.name} {'waits in the wings' if self.waits else 'is in view'}",
        )


class Uncast(CastCommand, name="scene.uncast", who=GM):
    """Take a figure out of a prepared scene. Its sheet goes too, unless it is in play or in another scene."""

    def run(self, table: Table) -> None:
        scene, member, figure = self.member(table)
        scene.cast.remove(member)
        needed = any(other.id == figure.id for each in table.all(Scene) for other in each.cast)
        if figure.place == "prepared" and not needed:
            table.remove(figure)
        log_scene(table, scene, f"changes {{}}: {figure.name} leaves its cast")
