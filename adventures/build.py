"""Makes each game's `adventure.zip` from the sources beside this file, by preparing it at a table in memory.

Run it with `make adventures`. It needs `rsvg-convert`, from librsvg. docs/preparing.md describes the sources.
"""

import hashlib
import os
import subprocess
import tomllib
from pathlib import Path
from typing import Any

from rules import engine
from rules.dice import RandomDice
from rules.engine.registry import find_game
from rules.engine.store import MemoryStore
from rules.features.maps import grids
from rules.features.maps.records import Grid
from rules.features.pictures import Picture
from rules.features.preparing import adventures, records
from rules.features.seats import SitDown
from rules.model import Json
from rules.records import Record
from rules.seats import Seat
from rules.table import Table

HERE = Path(__file__).parent
CELL = 70
GM = Seat(id="s1", name="GM", role="gm")


class Source:
    def __init__(self, folder: Path) -> None:
        self.folder, self.game, self.store = folder, find_game(folder.name), MemoryStore()
        self.written = tomllib.loads((folder / "adventure.toml").read_text())
        self.pictures: dict[str, Path] = {}
        self.ids: dict[tuple[str, str], str] = {}
        self.store.save(engine.run(self.table, GM, engine.Request(SitDown()), RandomDice()))
        self._prepare()

    @property
    def table(self) -> Table:
        return Table(self.game, self.store)

    @property
    def target(self) -> Path:
        return HERE.parent / "rules/games" / self.game.slug.replace("-", "_") / "adventure.zip"

    def records(self) -> list[Record]:
        return adventures.gather(table := self.table, records.scenes_in_order(table))

    def _send(self, type: str, **fields: Any) -> Any:
        outcome = engine.run(
            self.table, GM, engine.read(self.game, GM, {"type": type, **fields}), RandomDice()
        )
        self.store.save(outcome)
        return outcome.events[0].event

    def _picture(self, name: str, width: int = 1, height: int = 1) -> str:
        """Its key is its drawing's digest, so a file that is out of date shows without drawing."""
        key = hashlib.sha256((self.folder / name).read_bytes()).hexdigest()[:24]
        self.pictures[key] = self.folder / name
        picture = Picture(id=key, seat=GM.id, width=width, height=height)
        self.store.records.setdefault(Picture.kind, {})[key] = picture.dump()
        return key

    def _prepare(self) -> None:
        written = self.written
        adventure = self._send(
            "adventure.write", title=written["title"], notes=written.get("notes", "")
        ).adventure
        for map in written.get("maps", []):
            self._map(map)
        for page in written.get("handouts", []):
            pictures = [self._picture(name) for name in page.get("pictures", [])]
            made = self._send("page.create", book="handouts", **page | {"pictures": pictures})
            self.ids["handout", page["title"]] = made.page
        for listed in written.get("tables", []):
            self._send("random_table.save", name=listed["name"], text=listed["rows"])
        for clock in written.get("clocks", []):
            self._send("countdown.create", shown="not started", **clock)
        for scene in written["scenes"]:
            self._scene(scene, adventure)

    def _map(self, map: Json) -> None:
        picture = self._picture(map["picture"], map["columns"] * CELL, map["rows"] * CELL)
        grid = grids.from_corner(Grid(), CELL).dump()
        id = self.ids["map", map["name"]] = self._send(
            "map.create", name=map["name"], picture=picture, grid=grid
        ).map
        for left, top, right, bottom in map.get("fog", []):
            corners = [[left * CELL, top * CELL], [(right + 1) * CELL, (bottom + 1) * CELL]]
            self._send("fog.paint", map=id, shape={"covers": True, "form": "rectangle", "points": corners})

    def _scene(self, scene: Json, adventure: str) -> None:
        words = {key: scene[key] for key in ("title", "read_aloud", "notes", "setup") if key in scene}
        id = self._send("scene.prepare", adventure=adventure, **words).scene
        map = self.ids["map", scene["map"]] if "map" in scene else None
        self._send(
            "scene.furnish",
            scene=id,
            backdrop=self._picture(scene["backdrop"]) if "backdrop" in scene else None,
            map=map,
            entrance=_middle(scene["entrance"]) if "entrance" in scene else None,
            handouts=[self.ids["handout", title] for title in scene.get("handouts", [])],
        )
        for member in scene.get("cast", []):
            figures = self._send(
                "scene.cast", scene=id, waits=member.get("waits", False), **self._who(member)
            ).figures
            for figure in figures:
                self.ids["figure", self.table.figure(figure).name] = figure
                if "notes" in member:
                    self._send("sheet.note", figure=figure, text=member["notes"])
            if "portrait" in member:
                self._send("sheet.portrait", figures=figures, picture=self._picture(member["portrait"]))
            elif "ready_made" in member:
                self._send("sheet.portrait", figures=figures, drawn_portrait=member["ready_made"])
            if "at" in member:
                places = {figure: _middle(cell) for figure, cell in zip(figures, member["at"], strict=True)}
                self._send("token.place", map=map, places=places)

    def _who(self, member: Json) -> Json:
        if "again" in member:
            return {"figure": self.ids["figure", member["again"]]}
        kind = self.game.sheet_type(member["kind"])
        sheet = kind.ready_made()[member["ready_made"]].dump() if "ready_made" in member else {}
        sheet |= member.get("sheet", {}) | ({"name": member["name"]} if "name" in member else {})
        return {"kind": kind.kind, "sheet": sheet, "count": member.get("count", 1)}


def _middle(cell: list[int]) -> list[int]:
    return [number * CELL + CELL // 2 for number in cell]


def sources() -> list[Source]:
    return [Source(file.parent) for file in sorted(HERE.glob("*/adventure.toml"))]


def main() -> None:
    import django

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tabletop.settings")
    django.setup()
    from campaigns.adventures import files
    from rules.features.pictures import encoding

    for source in sources():
        uploads = {
            key: encoding.reencode(
                subprocess.run(["rsvg-convert", drawing], check=True, capture_output=True).stdout
            )
            for key, drawing in source.pictures.items()
        }
        with source.target.open("wb") as file:
            files.write(files.Contents(source.written["title"], source.game, source.records(), uploads), file)
        print(f"{source.target.relative_to(HERE.parent)}: {source.target.stat().st_size // 1024} KB")


if __name__ == "__main__":
    main()
