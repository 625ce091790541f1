"""A Firefly test table, in its first scene, with Wren (the player's) and Otto (the other player's)."""

from rules.games.firefly.cards import Card
from rules.records import Bank
from rules.rolls import Roll, open_choices
from tests.rules.cast import GM, OTHER, PLAYER, Play

PLAIN = ["attribute:Physical", "skill:Fight"]  # a d8 and a d6
BOLD = [*PLAIN, "distinction:d1"]  # and a d8
EASY = ["difficulty:6", "die:6"]
VETO = ["veto-actor"]  # all that a finished action leaves open


def distinction(*triggers, id="d1", highlights=(), **fields):
    numbered = [{"id": f"t{n}", "name": "Knack", "unlocked": True, **t} for n, t in enumerate(triggers, 1)]
    return {"id": id, "name": "Stubborn", "highlights": list(highlights), "triggers": numbered, **fields}


class Job(Play):
    def __init__(self):
        super().__init__("firefly")
        self.wren, self.otto = self.crew(PLAYER, name="Wren"), self.crew(OTHER, name="Otto")
        self.send(GM, "scene.start")

    def crew(self, seat=PLAYER, **sheet):
        defaults = {"name": "Kit", "skills": {"Fight": 6, "Fix": 10}, "distinctions": [distinction()]}
        return self.create(seat, "crew", **defaults | sheet)

    def do(self, sender, move, /, dice=(), **fields):
        return self.send(sender, f"firefly.{move}", dice, **fields)

    def pool(self, sender, move, faces, picks, **fields):
        return self.do(sender, move, faces, pool=picks, **fields)

    def stakes(self, faces, picks=EASY, **fields):
        return self.pool(GM, "frame", faces, picks, **fields)

    def roll(self, faces, picks=PLAIN, figure=None, **fields):
        figure = figure or self.wren
        return self.pool(self.table.figure(figure).seat or GM, "roll", faces, picks, figure=figure, **fields)

    def give(self, figure, pp):
        self.send(GM, "counter.set", figure=figure, counter="pp", value=pp)

    def pp(self, figure=None):
        return self.counter(figure or self.wren, "pp")

    def deal(self, sort="complication", name="Limping", **fields):
        self.do(GM, "deal", sort=sort, name=name, **fields)
        return self.table.all(Card)[-1].id

    def heroes(self, figure=None):
        return [hero.die for hero in self.sheet(figure or self.wren).play.hero_dice]

    def review(self, figure):
        return self.sheet(figure).review(self.table.switches)

    @property
    def bank(self):
        return self.table.one(Bank).counters.get("bank", 0)

    @property
    def left_open(self):
        """Every choice that is open, on any roll."""
        table = self.table
        return [choice.id for roll in table.all(Roll) for choice in open_choices(table, roll)]

    @property
    def cards(self):
        return {card.name: card.die for card in self.table.all(Card)}

    @property
    def verdicts(self):
        return [logged.event for logged in self.store.log if logged.event.type == "firefly.judged"]

    @property
    def verdict(self):
        return self.verdicts[-1]


def sizes(side):
    return sorted(die.sides for die in side.dice)
