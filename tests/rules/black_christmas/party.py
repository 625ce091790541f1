"""Quick ways to put Black Christmas figures at a test table."""

from tests.rules.cast import GM, PLAYER, Play

ATTACK = "black-christmas.attack"


def rated(**ratings):
    return {name: {"rating": rating, "description": "so it is"} for name, rating in ratings.items()}


class Night(Play):
    def __init__(self):
        super().__init__("black-christmas")

    def hero(self, seat=PLAYER, folk="Elf", fun=0, damage=0, ep=0, name="Pip", **fields):
        """Upper-case fields and ETech are ratings; the core starts at 1."""
        ratings = {key: fields.pop(key) for key in list(fields) if key[0].isupper()}
        counters = {"fun": fun, "damage": damage, "ep": ep}
        return self.create(
            seat, "character", name=name, folk=folk, counters=counters, attributes=rated(**ratings), **fields
        )

    def grinch(self, **fields):
        ratings = {key: fields.pop(key) for key in list(fields) if key[0].isupper()}
        return self.create(GM, "grinch", name="Gloop", attributes=rated(**ratings), **fields)

    def move(self, sender, move, /, dice=(), **fields):
        return self.send(sender, f"black-christmas.{move}", dice, **fields)

    def review(self, figure):
        return self.sheet(figure).review(self.table.switches)


def contests(events):
    return [event for event in events if event.type == "black-christmas.roll"]


def sizes(event):
    return len(event.action.dice), len(event.opposition.dice)
