"""A table with a design in use, and the ways in which a GM and a player change things at it."""

from rules import paths
from tests.rules.cast import GM, PLAYER, Play


def field(kind, name, **more):
    return {"id": name.lower().replace(" ", "-"), "kind": kind, "name": name, **more}


class Designing(Play):
    """`design` has these fields, and `hero` is the player's copy of it."""

    def __init__(self, *fields, **more):
        super().__init__("any-game")
        self.design = self.create(GM, "design", name="Ours", fields=list(fields), **more)
        self.hero = self.send(PLAYER, "sheet.create", kind="character", sheet={"name": "Wren"})[0].figures[0]

    def edit(self, sender, figure, path, value):
        expected = paths.get(self.sheet(figure).dump(), path.split("."))
        return self.send(sender, "sheet.edit", figure=figure, path=path, value=value, expected=expected)

    def fill(self, path, value):
        return self.edit(PLAYER, self.hero, f"entries.{path}", value)

    def redesign(self, path, value):
        return self.edit(GM, self.design, path, value)

    def add_field(self, kind, name, **more):
        item = {"kind": kind, "name": name, **more}
        self.send(GM, "sheet.add_item", figure=self.design, path="fields", item=item)

    def drop_field(self, id):
        self.send(GM, "sheet.remove_item", figure=self.design, path=f"fields.{id}")

    def apply(self):
        return self.send(GM, "any-game.apply", design=self.design)

    def roll(self, button, *dice, **fields):
        events = self.send(PLAYER, "any-game.roll", dice, actor=self.hero, button=button, **fields)
        return next(event for event in events if event.type == "any-game.rolled")

    def move(self, counter, **fields):
        return self.send(PLAYER, "any-game.move", figure=self.hero, counter=counter, **fields)

    def kept(self):
        return {each["entry"].name: each["held"] for each in self.sheet(self.hero).form(None)["kept"]}
