"""Rolling for the turn order."""

from rules.commands import GM, Command
from rules.errors import Illegal
from rules.events import Event
from rules.features.turns import mobs
from rules.features.turns.commands import NextTurn
from rules.figures import Figure
from rules.games.any_game.formulas import Reading
from rules.games.any_game.rolling import RolledTotal, reading_of, throw
from rules.games.any_game.sheets import Filled
from rules.games.any_game.switches import Table
from rules.notation import MAX_DICE
from rules.records import Turns

USUAL_DICE = "d20"


class TurnRoll(RolledTotal):
    name: str
    formula: str


class TurnsRolled(Event, name="any-game.turns_rolled"):
    """The turn order was rolled. `places` has the first first."""

    topic = "roll"
    template = "games/any-game/turns_rolled.html"

    places: list[TurnRoll]


class RollTurns(Command, name="any-game.roll_turns", who=GM):
    """Start taking turns, in the order that the sheets roll. Like foes roll once, and share a turn."""

    starts_play = True

    def run(self, table: Table) -> None:
        turns = table.one(Turns)
        if turns.order:
            raise Illegal("A turn order is running already.")
        groups: dict[tuple[str, str], list[Figure[Filled]]] = {}
        for figure in sorted(table.figures(Filled), key=lambda figure: not figure.in_party):
            groups.setdefault(mobs.likeness(figure), []).append(figure)
        if not groups:
            raise Illegal("There is nobody in the scene to take a turn.")
        readings = [
            (group, reading_of(group[0], "for turns", group[0].sheet.layout.initiative.strip() or USUAL_DICE))
            for group in groups.values()
        ]
        if sum(reading.formula.dice_count for _, reading in readings) > MAX_DICE:
            raise Illegal(f"A roll for turns may have at most {MAX_DICE:,} dice in all.")
        table.running.name_roll("The turn order")
        rolled = [(group, _place(table, group, reading)) for group, reading in readings]
        rolled.sort(key=lambda each: each[1].total, reverse=table.switches.first == "highest")
        places = [place for _, place in rolled]
        order = ", ".join(f"{place.name} {place.total}" for place in places)
        table.log(TurnsRolled(line=f"The turn order is rolled: {order}.", places=places))
        # Passing the turn on from the last place begins round 1, with the first who can act.
        turns.order = [figure.id for group, _ in rolled for figure in group]
        turns.current, turns.round = turns.order[-1], 0
        table.one(mobs.MobTurn).sharing = True
        NextTurn().run(table)


def _place(table: Table, group: list[Figure[Filled]], reading: Reading) -> TurnRoll:
    thrown = throw(table, reading, group[0].seat)
    return TurnRoll(name=mobs.called(group), formula=str(reading), terms=thrown.terms, total=thrown.total)
