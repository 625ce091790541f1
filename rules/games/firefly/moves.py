"""The commands that frame an action, roll a pool and fire a trigger."""

from typing import Annotated, Any

from pydantic import Field

from rules import rolls
from rules.choices import read_values
from rules.commands import GM, PLAYERS, Command, Preview
from rules.errors import Illegal, Stale
from rules.figures import Figure
from rules.games.firefly import cards, firing, gathering, points
from rules.games.firefly.action import Action
from rules.games.firefly.sheets import Crew, Participant, Person, Ship
from rules.games.firefly.sides import Role, Side
from rules.games.firefly.table import Table
from rules.model import Id, Json, Line

ANY_CREW, THE_GM, NEW = "crew", "gm", "new"

Keys = Annotated[list[Line], Field(max_length=40)]


def _side(table: Table, role: Role, who: str) -> Side:
    if who in (ANY_CREW, THE_GM):
        return Side(role=role, player=who == ANY_CREW)
    figure = table.known(who, Participant)
    if isinstance(figure.sheet, Ship):
        raise Illegal("A ship needs somebody at the controls. Pick the crew member who flies her.", role)
    if figure.place != "table":
        raise Illegal(f"{figure.name} is not in the scene.", role)
    return Side(role=role, player=points.is_crew(figure), figure=figure.id)


def _draft(table: Table, actor: str, defender: str, recover: str | None, **framing: Any) -> Action:
    """An action that has not begun, so that a preview can work on it too."""
    acting, defending = _side(table, "actor", actor), _side(table, "defender", defender)
    if actor == defender:
        raise Illegal("An action needs two different sides.", "defender")
    if not (acting.player or defending.player):
        raise Illegal("One of the sides must be crew.", "defender")
    if recover:
        cards.find(table, recover, "complication")
        if defending.player:
            raise Illegal("In a recovery the crew acts and the GM sets the stakes.", "recover")
    action = Action(title="", actor=acting, defender=defending, recovering=recover or None, **framing)
    action.retitle(table)
    return action


def _begin(table: Table, action: Action, side: Side, figure: Figure[Any] | None, values: Json | None) -> None:
    for earlier in table.all(Action):
        earlier.open_to_veto = False
    action.id = table.new_id("r")
    rolls.join(table, action)
    if action.stake or action.high_stakes or action.recovering or not values:
        stakes = " (high stakes)" * action.high_stakes
        table.log(f"{action.title}{stakes}{f': {action.stake}' if action.stake else '.'}")
    if values:
        gathering.commit(table, action, side, figure, values)
    rolls.begin(table, action)


def awaiting(table: Table, figure: Figure[Any] | None) -> list[tuple[Action, Side]]:
    """The actions that want a pool from this crew member (None: from the GM), those that name them first."""
    found = [
        (action, side)
        for action in table.all(Action)
        for side in action.sides
        if not side.ready and any(one is figure for one in gathering.candidates(table, action, side))
    ]
    return sorted(found, key=lambda pair: pair[1].player and not pair[1].figure)


class Frame(Command, name="firefly.frame", who=GM):
    """Frame an action. A side is a figure's id, `crew` (whoever rolls first) or `gm`.

    With `pool`, the GM's pool is picked at once. `recover` names a Complication, for a recovery roll.
    """

    starts_play = True

    actor: Id = ANY_CREW
    defender: Id = THE_GM
    stake: Line = ""
    high_stakes: bool = False
    recover: Id | None = None
    roll_later: bool = False
    pool: Keys = []

    def _action(self, table: Table) -> tuple[Action, Side]:
        framing = {
            "stake": self.stake.strip(),
            "high_stakes": self.high_stakes,
            "roll_later": self.roll_later,
        }
        action = _draft(table, self.actor, self.defender, self.recover, **framing)
        side = action.actor if action.defender.player else action.defender
        if side.player and self.pool:
            raise Illegal("The GM rolls no dice when crew oppose crew.", "pool")
        return action, side

    def run(self, table: Table) -> None:
        _begin(table, *self._action(table), None, {"pool": self.pool} if self.pool else None)

    def preview(self, table: Table) -> Preview:
        action, side = self._action(table)
        return gathering.preview(table, action, side, None, {"pool": self.pool}) if self.pool else Preview()


class RollPool(Command, name="firefly.roll", who=PLAYERS):
    """Roll a crew member's pool or, with no `figure`, the GM's.

    It answers `action`, or else the first action that waits for it. If none does, or `action` is `new`,
    the crew member starts one `against` the GM or a figure, and the pool is rolled once the stakes are set.
    """

    starts_play = True

    figure: Id | None = None
    pool: Keys = []
    action: Id | None = None
    pay: Id | None = None  # for a Limited Action: an Act to call back
    against: Id = THE_GM
    stake: Line = ""
    recover: Id | None = None
    high_stakes: bool | None = None  # the GM's to say

    def _find(self, table: Table) -> tuple[Action, Side, Figure[Any] | None]:
        if self.figure is None:
            table.act_for(None, "Only the GM rolls the GM's pool.")
        figure = table.mine(self.figure, Crew) if self.figure else None
        fresh = self.action == NEW or (self.action is None and (self.recover or self.against != THE_GM))
        for action, side in () if fresh else awaiting(table, figure):
            if self.action in (None, action.id):
                return action, side, figure
        if figure is None or self.action not in (None, NEW):
            raise Stale("No action waits for that pool: somebody rolled or settled it first.", "action")
        framing = {"stake": self.stake.strip(), "starter": figure.seat}
        action = _draft(table, figure.id, self.against, self.recover, **framing)
        return action, action.actor, figure

    def run(self, table: Table) -> None:
        action, side, figure = self._find(table)
        values: Json = {"pool": self.pool} | (
            {"pay": self.pay} if self.pay and points.ways(table, figure) else {}
        )
        gathering.filled(table, action, side, figure, self.pool)  # its refusals name the cause
        if self.high_stakes is not None:
            table.act_for(None, "Only the GM says whether the stakes are high.")
            action.high_stakes = self.high_stakes
        if table.find(Action, action.id):
            rolls.answer(table, action, gathering.pool_choice_id(figure), values)
        else:
            table.running.reopen_as({"type": self.type, **self.dump(), "action": NEW})
            _begin(table, action, side, figure, values)

    def preview(self, table: Table) -> Preview:
        return gathering.preview(table, *self._find(table), {"pool": self.pool})


class Fire(Command, name="firefly.trigger", who=PLAYERS):
    """Fire a trigger: "DISTINCTION OR ASSET ID.TRIGGER ID", after "SHIP ID:" for one of the ship's.

    `values` holds what the trigger leaves open: `cost_on`, `effect_on` and `pay`.
    """

    starts_play = True

    figure: Id
    trigger: Line
    values: Json = {}

    def run(self, table: Table) -> None:
        figure = table.mine(self.figure, Person)
        fired = next((f for f in firing.within_reach(table, figure) if f.key == self.trigger), None)
        if fired is None or figure.place != "table":
            raise Illegal(f"{figure.name} has no such trigger unlocked, or is not in the scene.", "trigger")
        if fired.trigger.effect == "reroll":
            raise Illegal("A reroll is offered on the action's card, once the dice are down.", "trigger")
        if reason := fired.barred():
            raise Illegal(reason, "trigger")
        fired.fire(read_values(fired.asks(), self.values))
