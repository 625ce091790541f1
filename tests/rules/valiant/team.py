"""Quick ways to put Valiant figures at a test table."""

from tests.rules.cast import GM, PLAYER, Play

# Action d8 and every stat d8. No die that they roll in combat can show their Luck.
PLAIN = {"level": "Super", "physical": 8, "mental": 8, "social": 8, "luck": 11}
UNASKED = {"force": "stat", "mind": "stat"}


def power(die=8, type="replace", **more):
    return {"id": "p", "name": "Zap", "die": die, "type": type, **more}


def hurt(armor=0, health=0, **more):
    return {"armor_damage": armor, "health_damage": health, **more}


def by(margin):
    """Faces with which one plain figure beats another by that much."""
    total = margin + 2
    return [total // 2, total - total // 2, 1, 1]


def of(events, type):
    return [event for event in events if event.type == f"valiant.{type}"]


def sides(throw):
    return [chain.sides for chain in throw.chains]


def lines(events):
    return " ".join(event.line for event in events)


class Comic(Play):
    def __init__(self):
        super().__init__("valiant")

    def hero(self, seat=PLAYER, name="Ace", **fields):
        return self.create(seat, "dossier", name=name, **PLAIN | fields)

    def villain(self, name="Vex", **fields):
        return self.create(GM, "villain", name=name, **PLAIN | {"standing": UNASKED, "armor": 30} | fields)

    def do(self, sender, move, /, dice=(), **fields):
        return self.send(sender, f"valiant.{move}", dice, **fields)

    def attack(self, actor, target, dice, **fields):
        sender = self.table.figure(actor).seat or GM
        return self.do(sender, "attack", dice, actor=actor, target=target, **fields)

    def crush(self, actor, target, choice=None, /, dice=(), **values):
        """Win by 10 for 4 damage, and pick that condition."""
        events = self.attack(actor, target, [*by(10), 1, 1])
        return self.answer(self.table.figure(actor).seat or GM, choice, dice, **values) if choice else events

    def switch(self, switch, value):
        self.send(GM, "switch.set", switch=switch, value=value)

    def next_turn(self):
        return self.send(GM, "turns.next")

    def pips(self, figure):
        return self.sheet(figure).left("armor"), self.sheet(figure).left("health")

    def conditions(self, figure):
        return [condition.label for condition in self.sheet(figure).play.conditions]

    def review(self, figure):
        return self.sheet(figure).review(self.table.switches)
