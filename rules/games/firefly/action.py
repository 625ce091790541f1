"""An action: one live card, from framing to fallout (F6 to F17)."""

from dataclasses import replace
from functools import partial
from typing import Literal

from rules.choices import Choice, own_throw
from rules.games.firefly import cards, effects, fallout, gathering, spending, throws, vetoes
from rules.games.firefly.effects import Effect
from rules.games.firefly.sides import Judged, Role, Side
from rules.games.firefly.table import Look, Table
from rules.model import Id, Json, Line
from rules.rolls import Roll

# pools: until both sides have rolled. spend: the actor may buy more. stay, harm: high stakes. done: offers.
Stage = Literal["pools", "spend", "stay", "harm", "done"]


class Action(Roll, name="firefly.action"):
    template = "games/firefly/action.html"

    actor: Side
    defender: Side
    stake: Line = ""
    high_stakes: bool = False
    recovering: Id | None = None  # a Complication
    starter: Id | None = None  # the seat that may call it off; None: the GM
    roll_later: bool = False  # the defender's pool lies on the table until the actor's is picked

    stage: Stage = "pools"
    stands: bool = False  # the defender has had the chance to spend
    won_by: Role = "defender"
    strippable: list[int] = []  # the sizes of Hero die that the GM may take one of
    opportunist: str = ""
    open_to_veto: bool = False  # from the verdict until the next action begins
    aftermath: list[Effect] = []  # of the verdict

    @property
    def judged(self) -> bool:
        return self.stage not in ("pools", "spend")

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.defender, self.actor

    @property
    def winner(self) -> Side:
        return getattr(self, self.won_by)

    def other(self, side: Side) -> Side:
        return self.defender if side.role == "actor" else self.actor

    def figures(self) -> list[str]:
        return [side.figure for side in self.sides if side.figure]

    def retitle(self, table: Table) -> None:
        ailment, against = table.find(cards.Card, self.recovering), self.defender.name(table)
        if ailment:
            self.title = f"Recovery: {self.actor.name(table)} against “{ailment.name}”"
            return
        if not self.defender.figure:
            against = against.replace("The", "the")
        self.title = f"{self.actor.name(table)} against {against}"

    def card(self, look: Look) -> Json:
        sides = [
            {
                "does": "sets the stakes" if side.role == "defender" else "acts",
                "shown": side.show(look.table),
                "ready": side.ready,
                "thrown": side.thrown,
                "limited": side.limited,
                "waiting": [{"label": d.label, "sides": d.sides} for d in (*side.pool, *side.lent.values())],
            }
            for side in (gathering.as_it_stands(look.table, self, side) for side in self.sides)
        ]
        return {
            "sides": sides,
            "stage": self.stage,
            "stake": self.stake,
            "high_stakes": self.high_stakes,
            "loser": self.other(self.winner).name(look.table),
            "stalled": [why for side in self.sides if (why := gathering.stalled(look.table, self, side))],
            "standing": throws.explain(self.actor, self.defender),
        }

    # Asking

    def choices(self, table: Table) -> list[Choice]:
        return self._questions(table) + self._offers(table)

    def _questions(self, table: Table) -> list[Choice]:
        if self.stage == "pools":
            return self._pool_questions(table)
        if self.stage == "spend":
            seat = self.actor.seat(table)
            accept = Choice("accept", "Accept the result", seat, lambda _: self._judge(table), default=True)
            buys = _recording(table, self.actor.spent, spending.choices(table, self.actor))
            return buys if self.actor.doubtful_hero else [*buys, accept]
        if self.stage == "stay":
            return _recording(table, self.aftermath, fallout.stay_choices(table, self))
        if self.stage == "harm":
            return _recording(table, self.aftermath, fallout.harm_choices(table, self))
        return []

    def _pool_questions(self, table: Table) -> list[Choice]:
        found, defender = [], self.defender
        for side in self.sides:
            found += [] if side.ready else gathering.pool_choices(table, self, side)
            if gathering.stalled(table, self, side):
                drop = partial(self._drop, table)
                found.append(Choice(f"give-up-{side.role}", "Give up the action", side.seat(table), drop))
        if defender.thrown:
            found += _recording(table, defender.spent, spending.choices(table, defender))
        if due := self.due(table):
            found.append(own_throw(due.seat(table), partial(self._pick_up_dice, due)))
        elif defender.thrown and self.actor.ready and not defender.doubtful_hero:
            label = f"Stand on {defender.total}"
            found.append(Choice("stand", label, defender.seat(table), self._stand, default=True))
        return found

    def _offers(self, table: Table) -> list[Choice]:
        found = []
        for side in sorted(self.sides, key=lambda side: not side.player):  # jinxes before Opportunities
            if side.player and not side.thrown:
                found += gathering.lending_choices(table, self, side)
            if side.player and side.ones_left:
                found += _recording(table, side.bargain, fallout.jinx_choices(table, side))
            if not side.player and side.ones:
                found += fallout.opportunity_choices(table, self, side)
            if side.player and (self.open_to_veto or not self.judged):
                found += vetoes.choices(table, self, side)
            if side.player and side.ready and not side.thrown:
                found.append(gathering.repick_choice(table, side))
        if self.stage == "pools":
            label = "Lower the stakes" if self.high_stakes else "Make it high stakes"
            found.append(Choice("high-stakes", label, None, partial(self._toggle, table), waits=False))
        if not self.defender.thrown:
            found.append(
                Choice("call-off", "Call it off", self.starter, partial(self._drop, table), waits=False)
            )
        return found + _recording(table, self.aftermath, fallout.strip_choices(table, self))

    # Answering

    def _pick_up_dice(self, side: Side) -> None:
        side.real_dice = False

    def _stand(self, _: Json) -> None:
        self.stands = True

    def _toggle(self, table: Table, _: Json) -> None:
        self.high_stakes = not self.high_stakes
        table.log(f"{self.title}: the stakes are {'high' if self.high_stakes else 'no longer high'}.")

    def _drop(self, table: Table, _: Json) -> None:
        table.remove(self)
        table.log(f"{self.title}: called off.")

    # Going on

    def due(self, table: Table) -> Side | None:
        """The side whose pool is picked, and whose turn it is to roll."""
        actor, defender = self.actor, self.defender
        if not defender.thrown:
            return defender if defender.ready and (actor.ready or not self.roll_later) else None
        if actor.thrown or not actor.ready or defender.doubtful_hero:
            return None
        return actor if self.stands or not spending.is_open(table, defender) else None

    def proceed(self, table: Table) -> None:
        while (side := self.due(table)) and (not side.real_dice or table.throws_now(side.seat(table))):
            gathering.throw(table, self, side)
        if self.stage == "pools" and self.actor.thrown:
            self.stage = "spend"
        if self.stage == "spend" and not spending.could_matter(table, self.actor, self.defender):
            self._judge(table)
        if self.stage == "stay":
            loser = self.other(self.winner).who(table)
            assumed = self.other(self.winner).assumed
            if loser is None or (fallout.cannot_stay(table, loser) and not assumed):
                with effects.recorded(table, self.aftermath):
                    fallout.go_down(table, self)

    def reopen(self, table: Table, stage: Stage) -> None:
        """Take back the verdict, if there is one, and all that followed from it."""
        self.stage, self.strippable, self.open_to_veto = stage, [], False
        effects.take_back(table, self.aftermath)

    def _judge(self, table: Table) -> None:
        verdict, actor, defender = throws.judge(self.actor, self.defender), self.actor, self.defender
        self.won_by = "actor" if verdict.outcome == "success" else "defender"
        self.stage = "stay" if self.high_stakes else "done"
        self.open_to_veto = True
        ailment = table.find(cards.Card, self.recovering)
        outcome = f"{'an extraordinary' if verdict.extraordinary else 'a'} {verdict.outcome}"
        judged = Judged(
            line=f"{self.title}: {outcome}, {actor.total} against {defender.total}.",
            big=verdict.extraordinary or verdict.outcome == "botch",
            stake=self.stake,
            high_stakes=self.high_stakes,
            actor=actor.show(table),
            defender=defender.show(table),
            arithmetic=throws.explain(actor, defender),
            outcome=verdict.outcome,
            extraordinary=verdict.extraordinary,
            recovery=ailment.name if ailment else "",
        )
        table.log(judged)
        with effects.recorded(table, self.aftermath):
            fallout.follow(table, self, verdict.extraordinary)


def _recording(table: Table, into: list[Effect], choices: list[Choice]) -> list[Choice]:
    def do(choice: Choice, values: Json) -> None:
        with effects.recorded(table, into):
            choice.do(values)

    return [replace(choice, do=partial(do, choice)) for choice in choices]
