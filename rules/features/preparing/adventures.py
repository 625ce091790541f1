"""Gathering prepared scenes with all that they use, and adding such a set of records to a table."""

from collections.abc import Iterator
from typing import Any

from rules.commands import Command
from rules.errors import Illegal, Malformed
from rules.features import links
from rules.features.countdowns import MAX_COUNTDOWNS, Countdown
from rules.features.maps import commands as maps
from rules.features.maps import visibility
from rules.features.maps.records import Map, Mark, Token
from rules.features.pages.commands import MAX_PAGES, Page
from rules.features.preparing import records
from rules.features.preparing.commands import log_adventure
from rules.features.preparing.records import Adventure, Scene
from rules.features.random_tables.commands import MAX_TABLES, RandomTable
from rules.features.sheets.gm_notes import SheetNotes
from rules.figures import Figure
from rules.model import parse
from rules.panels import Look
from rules.records import Record
from rules.seats import ANY_GM
from rules.table import MAX_FIGURES, Table
from rules.words import folded

NO_SEAT = "gm"
# The records that an adventure holds, with the first letter of their ids.
KINDS: dict[type[Record], str] = {
    Adventure: "a", Scene: "n", Figure: "f", Map: "m", Mark: "d", Page: "p", Countdown: "k", RandomTable: "t",
    Token: "", SheetNotes: "",
}  # fmt: skip


def gather(table: Table, scenes: list[Scene]) -> list[Record]:
    """Copies of the scenes and all that they use or link to, without what play has put on them."""
    found: dict[tuple[str, str], Record] = {}
    waiting: list[Record] = list(scenes)
    for record in waiting:
        if found.setdefault((record.kind, record.id), record) is record:
            waiting += [each for each in _used_by(table, record) if (each.kind, each.id) not in found]
    figures = {id for kind, id in found if kind == Figure.kind}
    kept = [r for r in found.values() if not isinstance(r, Token) or r.figure in figures]
    ids = {record.id for record in kept}
    return [_unplayed(record.model_copy(deep=True), ids) for record in kept]


def _used_by(table: Table, record: Record) -> Iterator[Record]:
    used: list[Record | None] = []
    if isinstance(record, Scene):
        used += [table.find(Adventure, record.adventure), table.find(Map, record.map)]
        used += [figure for _, figure in record.figures(table)]
        used += [table.find(Page, id) for id in record.handouts]
    elif isinstance(record, Map):
        used += visibility.tokens_on(table, record)
        used += [mark for mark in visibility.marks_on(table, record) if mark.by_gm]
    elif isinstance(record, Figure):
        used.append(table.find(SheetNotes, record.id))
    if isinstance(record, Scene | Adventure):
        used += _linked_from(table, record.id, record.notes)
    elif isinstance(record, Page | SheetNotes):
        used += _linked_from(table, record.id, record.text)
    return (each for each in used if each and not _is_a_players(each))


def _linked_from(table: Table, id: str, text: str) -> list[Record | None]:
    targets = {folded(match[1]) for match in links.LINK.finditer(text)}
    known = links.by_name(Look(table, ANY_GM), records.neighbours(table, id)) if targets else {}
    ids = [named.id for name, named in known.items() if name in targets]
    return [table.find(kind, id) for id in sorted(ids) for kind in (Figure, Page, Countdown, RandomTable)]


def _is_a_players(record: Record) -> bool:
    if isinstance(record, Figure):
        return bool(record.seat) or (record.in_party and record.place != "prepared")
    return isinstance(record, Page) and record.book != "handouts"


def _unplayed(record: Record, ids: set[str]) -> Record:
    """Without what play or this table put on it, and with no reference to what is left behind."""
    if isinstance(record, Scene):
        record.played, record.map = False, record.map if record.map in ids else None
        record.cast = [member for member in record.cast if member.id in ids]
        record.handouts = [id for id in record.handouts if id in ids]
    elif isinstance(record, Figure):
        record.sheet, record.place, record.seat = record.sheet.fresh(), "prepared", None
        record.revealed, record.approved = False, []
    elif isinstance(record, Page):
        record.seat, record.shown_to = NO_SEAT, []
    elif isinstance(record, Mark):
        record.seat, record.by_gm = NO_SEAT, True
    elif isinstance(record, Countdown):
        record.filled, record.shown = 0, "not started"
    elif isinstance(record, Adventure):
        record.parts = []
    return record


def check(found: list[Record]) -> None:
    """Hold the records of a file to what preparing itself would have held them to."""
    keys = {(record.kind, record.id) for record in found}
    if len({record.id for record in found if KINDS[type(record)]}) < sum(bool(KINDS[type(r)]) for r in found):
        raise Malformed("Two of its records have the same id.")
    if not any(isinstance(record, Scene) for record in found):
        raise Malformed("It holds no scene.")
    for record in found:
        if missing := next((key for key in _needs(record) if key not in keys), None):
            raise Malformed(
                f"A {record.kind} in it needs the {missing[0]} {missing[1]!r}, which is not in it."
            )
        if isinstance(record, Scene):
            if (
                len({member.id for member in record.cast}) < len(record.cast)
                or len(record.cast) > records.MAX_CAST
            ):
                raise Malformed(f"“{record.title}” casts a figure twice, or more than {records.MAX_CAST}.")
        elif isinstance(record, Page) and record.book != "handouts":
            raise Malformed(f"“{record.title}” is not a handout.")
        elif isinstance(record, Map):
            _check_map(record, [mark for mark in found if isinstance(mark, Mark) and mark.map == record.id])


def _needs(record: Record) -> list[tuple[str, str]]:
    needs = record.parents()
    if isinstance(record, Scene):
        needs += [(Figure.kind, member.id) for member in record.cast] + [
            (Page.kind, id) for id in record.handouts
        ]
        needs += [(Map.kind, record.map)] if record.map else []
    return [(Figure.kind, record.id)] if isinstance(record, SheetNotes) else needs


def _check_map(map: Map, marks: list[Mark]) -> None:
    points = sum(len(shape.points) for shape in map.fog.shapes) + sum(len(mark.points) for mark in marks)
    if len(map.fog.shapes) > maps.MAX_SHAPES or len(marks) > maps.MAX_MARKS or points > 3 * maps.MAX_POINTS:
        raise Malformed(f"The map {map.name} has more fog or drawing than a map holds.")


class AddAdventure(Command):
    """Adds checked records under new ids. It has no name, because only an import may send it."""

    type = "adventure.add"

    title: str  # for the scenes that belong to no adventure
    contents: list[Any]
    uploads: dict[str, str]  # the key here of each of the file's pictures and pieces of music

    def run(self, table: Table) -> None:
        records.check_has_scenes(table)
        ids = {r.id: table.new_id(KINDS[type(r)]) for r in self.contents if KINDS[type(r)]}
        added = [table.add(self._renamed(table, record, ids)) for record in self.contents]
        scenes = [record for record in added if isinstance(record, Scene)]
        adventures = [record for record in added if isinstance(record, Adventure)]
        if not all(scene.adventure for scene in scenes):
            adventures.append(table.add(Adventure(id=table.new_id("a"), title=self.title)))
        for position, scene in enumerate(scenes, 1):
            scene.position, scene.adventure = position, scene.adventure or adventures[-1].id
        _check_room(table)
        for adventure in adventures:
            adventure.parts = [r.id for r in added if isinstance(r, Figure | Page | Countdown | RandomTable)]
            log_adventure(table, adventure, "adds")

    def _renamed(self, table: Table, original: Record, ids: dict[str, str]) -> Record:
        record = _unplayed(original.model_copy(deep=True), set(ids))

        def upload(key: str | None) -> str | None:
            return self.uploads.get(key or "")

        if isinstance(record, Token):
            record.map, record.figure = ids[record.map], ids[record.figure]
            record.id = Token.id_for(record.map, record.figure)
            return record
        record.id = ids[record.id]
        if isinstance(record, Scene):
            record.adventure, record.map = ids.get(record.adventure or ""), ids.get(record.map or "")
            record.backdrop, record.music = upload(record.backdrop), upload(record.music)
            record.handouts = [ids[id] for id in record.handouts]
            for member in record.cast:
                member.id = ids[member.id]
        elif isinstance(record, Figure):
            data, kind = record.sheet.dump(), type(record.sheet)
            record.sheet = parse(kind, _swapped(data, {id: ids.get(id) for id in kind.links(data)}))
            record.portrait = upload(record.portrait)
        elif isinstance(record, Map):
            record.picture = upload(record.picture)
        elif isinstance(record, Mark):
            record.map, record.seat = ids[record.map], table.sender.id
        elif isinstance(record, Page):
            record.pictures, record.seat = list(filter(None, map(upload, record.pictures))), table.sender.id
        return record


def _swapped(data: Any, ids: dict[str, str | None]) -> Any:
    """A sheet's JSON with the figures that it names replaced, so that it names none of this table's."""
    if isinstance(data, dict):
        return {key: value if key == "id" else _swapped(value, ids) for key, value in data.items()}
    if isinstance(data, list):
        return [_swapped(item, ids) for item in data]
    return ids.get(data, data) if isinstance(data, str) else data


def _check_room(table: Table) -> None:
    handouts = [page for page in table.all(Page) if page.book == "handouts"]
    for what, count, most in (
        ("adventures", len(table.all(Adventure)), records.MAX_ADVENTURES),
        ("prepared scenes", len(table.all(Scene)), records.MAX_SCENES),
        ("sheets", len(table.all(Figure)), MAX_FIGURES),
        ("maps", len(table.all(Map)), maps.MAX_MAPS),
        ("handouts", len(handouts), MAX_PAGES),
        ("clocks", len(table.all(Countdown)), MAX_COUNTDOWNS),
        ("random tables", len(table.all(RandomTable)), MAX_TABLES),
    ):
        if count > most:
            raise Illegal(f"With that adventure the table would have {count} {what}, and it holds {most}.")
