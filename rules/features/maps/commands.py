"""Making, showing and fogging maps, and drawing on them."""

from typing import Annotated

from pydantic import Field

from rules.commands import GM, PLAYERS, Command
from rules.errors import Illegal, Malformed, Unknown
from rules.events import Notice
from rules.features.maps import grids, visibility
from rules.features.maps.fog import Fog, Shape, Stroke
from rules.features.maps.offstage import MapChanged, foes_follow_tokens, log_map_change
from rules.features.maps.records import Colour, Grid, Map, Mark, ShownMap, Token
from rules.features.pictures import own_picture
from rules.model import Id, Name, Short
from rules.seats import GM_ONLY
from rules.table import Table
from rules.words import plural

MAX_MAPS = 100
MAX_SHAPES = 500
MAX_MARKS = 300
MAX_POINTS = 20_000  # in one map's fog, and again in its marks
BLANK_SIZE = 1260, 840  # 18 by 12 cells, so that tokens can be read with the whole map in view


Cells = Annotated[int, Field(ge=1, le=500)]


class MapMade(MapChanged, name="map.made"):
    """A new map, which only GMs know of."""

    map: str


class CreateMap(Command, name="map.create", who=GM):
    """Make a private map from a `picture` that you uploaded, or a blank one."""

    name: Name = "Map"
    picture: Id | None = None
    grid: Grid | None = None

    def run(self, table: Table) -> None:
        if not table.game.has_scenes:
            raise Illegal(f"{table.game.name} is not played on maps.")
        if len(table.all(Map)) >= MAX_MAPS:
            raise Illegal(f"A table holds at most {MAX_MAPS} maps. Remove some first.")
        picture = own_picture(table, self.picture) if self.picture else None
        width, height = (picture.width, picture.height) if picture else BLANK_SIZE
        size = max(8, round(max(width, height) / 24))
        grid = Grid(size=size, x=size / 2, y=size / 2) if picture else Grid(form="square")
        id = table.new_id("m")
        table.add(
            Map(
                id=id,
                name=self.name,
                picture=self.picture,
                width=width,
                height=height,
                scale=picture.scale if picture else 1,
                grid=self.grid or grid,
            )
        )
        table.log(MapMade(line=f"{table.sender.name} makes the map {self.name}.", map=id), GM_ONLY)


class ShowMap(Command, name="map.show", who=GM):
    """Show this map to the table in place of any other, or with no `map` put it away. The scene goes on."""

    map: Id | None = None

    def run(self, table: Table) -> None:
        if self.map:
            visibility.open_map(table, table.sender.viewer, self.map)
        if table.one(ShownMap).map == self.map:
            raise Illegal("That map is on the table already." if self.map else "No map is on the table.")
        with foes_follow_tokens(table):
            table.one(ShownMap).map = self.map
            table.log(
                Notice(line=f"{table.sender.name} {'shows a map' if self.map else 'puts the map away'}.")
            )


class MapCommand(Command):
    map: Id

    def opened(self, table: Table) -> Map:
        return visibility.open_map(table, table.sender.viewer, self.map)


class RenameMap(MapCommand, name="map.rename", who=GM):
    """Rename a map. Players never see its name."""

    name: Name

    def run(self, table: Table) -> None:
        map = self.opened(table)
        log_map_change(table, f"renames the map {map.name} to {self.name}")
        map.name = self.name


class SetGrid(MapCommand, name="map.grid", who=GM):
    """Change those fields of a map's grid that `grid` gives. One of the other three lines it up."""

    grid: Grid = Grid()
    columns: Cells | None = None
    rows: Cells | None = None
    original_size: (
        Annotated[
            float,
            Field(gt=0, le=100_000, title="Pixels a cell", description="In the picture as it was uploaded."),
        ]
        | None
    ) = None

    def run(self, table: Table) -> None:
        map = self.opened(table)
        map.grid = map.grid.model_copy(update=self.grid.model_dump(exclude_unset=True))
        if self.columns or self.rows:
            map.grid = grids.from_corner(map.grid, grids.cell_size(map, self.columns, self.rows))
        elif self.original_size:
            map.grid = grids.from_corner(map.grid, self.original_size * map.scale)
        log_map_change(table, f"sets the grid of {map.name}")


class RemoveMap(MapCommand, name="map.remove", who=GM):
    """Remove a map with its tokens and marks. Undo brings them back."""

    def run(self, table: Table) -> None:
        map = self.opened(table)
        if table.one(ShownMap).map == map.id:
            table.one(ShownMap).map = None
        for record in (
            map,
            *visibility.marks_on(table, map),
            *(t for t in table.all(Token) if t.map == map.id),
        ):
            table.remove(record)
        log_map_change(table, f"removes the map {map.name}")


class PaintFog(MapCommand, name="fog.paint", who=GM):
    """Cover or uncover a part of a map."""

    shape: Shape

    def run(self, table: Table) -> None:
        map = self.opened(table)
        shapes = [*(shape for shape in map.fog.shapes if not self.shape.buries(shape)), self.shape]
        if len(shapes) > MAX_SHAPES or sum(len(shape.points) for shape in shapes) > MAX_POINTS:
            raise Illegal("This fog has too many strokes. A rectangle over some of them replaces them.")
        with foes_follow_tokens(table):
            map.fog = Fog(everywhere=map.fog.everywhere, shapes=shapes)
            log_map_change(table, f"{'covers' if self.shape.covers else 'uncovers'} a part of {map.name}")


class FillFog(MapCommand, name="fog.fill", who=GM):
    """Cover all of a map, or uncover it."""

    covers: bool = True

    def run(self, table: Table) -> None:
        map = self.opened(table)
        with foes_follow_tokens(table):
            map.fog = Fog(everywhere=self.covers)
            log_map_change(table, f"{'covers' if self.covers else 'uncovers'} all of {map.name}")


class AddMark(MapCommand, name="mark.add", who=PLAYERS):
    """Draw a line through `points`, or put a label with `text` at one point."""

    points: Stroke
    text: Short = ""
    colour: Colour = "red"

    def run(self, table: Table) -> None:
        map, sender, text = self.opened(table), table.sender, self.text.strip()
        if text and len(self.points) > 1:
            raise Malformed("A label stands at one point.", "points")
        marks = visibility.marks_on(table, map)
        if len(marks) >= MAX_MARKS or sum(len(mark.points) for mark in marks) > MAX_POINTS:
            raise Illegal("This map has no room for more drawing. Erase some first.")
        points = [map.nearest(*point) for point in self.points]
        by = {"seat": sender.id, "by_gm": sender.is_gm}
        table.add(Mark(id=table.new_id("d"), map=map.id, colour=self.colour, points=points, text=text, **by))
        log_map_change(table, f"writes “{text}” on the map" if text else "draws on the map")


class EraseMarks(MapCommand, name="mark.erase", who=PLAYERS):
    """Erase these marks, or with no `marks` all that you may: a player their own, a GM anybody's."""

    marks: Annotated[list[Id], Field(max_length=MAX_MARKS)] | None = None

    def run(self, table: Table) -> None:
        sender = table.sender
        own = [
            m for m in visibility.marks_on(table, self.opened(table)) if sender.is_gm or m.seat == sender.id
        ]
        erased = [mark for mark in own if self.marks is None or mark.id in self.marks]
        if not erased:
            raise Unknown("There is nothing of yours to erase there.", "marks")
        for mark in erased:
            table.remove(mark)
        log_map_change(table, f"erases {plural(len(erased), 'mark')}")
