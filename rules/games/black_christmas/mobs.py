"""Several foes attack one target with one command, and one card tells of it."""

from functools import partial
from typing import Annotated, Literal

from pydantic import Field

from rules import counters, rolls
from rules.choices import Ask, Choice, own_throw
from rules.commands import GM, Command, Preview
from rules.errors import Illegal
from rules.events import BehindTheScreen, Event
from rules.features.turns import mobs
from rules.figures import Figure
from rules.games.black_christmas import contest, fun, moves, pools
from rules.games.black_christmas.action import Action, evade_ask, use_up_made_dice
from rules.games.black_christmas.contest import Contested, Side
from rules.games.black_christmas.plans import AttackPlan, Extra, Sides
from rules.games.black_christmas.pools import Traits
from rules.games.black_christmas.sheets import Being, Stance
from rules.games.black_christmas.table import Table
from rules.model import Id, Json, Line, Model
from rules.rolls import Roll
from rules.seats import GM_ONLY
from rules.words import plural


class Blow(Model):
    """One attacker's roll to hit and, if it hit, for damage."""

    name: str
    result: str
    rolls: list[Contested]


class Swarmed(Event, name="black-christmas.mob"):
    """Several foes attacked one target, one after another."""

    topic = "roll"
    template = "games/black-christmas/mob.html"

    title: str
    result: str
    damage: int
    blows: list[Blow]


class Swarm(Roll, name="black-christmas.mob"):
    """It stays open only for a target who wants to be asked, or for the GM's real dice."""

    plans: list[AttackPlan]
    stance: Stance
    stage: Literal["dodge", "throw", "done"] = "dodge"
    real_dice: bool = False

    def figures(self) -> list[str]:
        return [self.plans[0].target, *(plan.actor for plan in self.plans)]

    def target(self, table: Table) -> Figure[Being]:
        return table.figure(self.plans[0].target, Being)

    def choices(self, table: Table) -> list[Choice]:
        if self.stage == "throw":
            return [own_throw(None, partial(self._strike, table))]
        target, stance, asks = self.target(table), self.stance, []
        if Traits(table, target).of("MOV"):
            asks.append(evade_ask(stance.evades))
        if most := fun.most(target):
            for name, label in (("fun_to_dodge", "Fun dice to dodge each"), ("fun_to_soak", "And to soak")):
                asks.append(Ask(name, label, "number", default=min(getattr(stance, name), most), high=most))
        if not (self.stage == "dodge" and stance.ask_me and asks):
            return []
        prompt = f"Here come {len(self.plans)} attacks. How do you meet them?"
        return [Choice("dodge", "Defend", target.seat, self._decide, asks, prompt, default=True)]

    def _decide(self, values: Json) -> None:
        self.stance = Stance(evades=values.pop("evade", "") == "yes", **values)
        self.stage = "throw"

    def proceed(self, table: Table) -> None:
        if self.stage == "dodge" and not self.choices(table):
            self.stage = "throw"
        if self.stage == "throw" and (not self.real_dice or table.throws_now(None)):
            self._strike(table)

    def _strike(self, table: Table) -> None:
        """Each blow meets the wounds and the Fun bank that the last one left. The counters move once."""
        target, behind = self.target(table), list[str]()
        before = dict(target.sheet.counters)
        blows = [self._blow(table, plan, behind) for plan in self.plans]
        after, target.sheet.counters = target.sheet.counters, before
        damage, hits = after["damage"] - before["damage"], sum(len(blow.rolls) > 1 for blow in blows)
        result = f"{plural(hits, 'hit')}, {damage or 'no'} damage" if hits else "all miss"
        big = damage >= 4
        line = f"{self.title}: {result}."
        table.log(Swarmed(line=line, big=big, title=self.title, result=result, damage=damage, blows=blows))
        if behind:
            table.log(BehindTheScreen(line=" ".join(dict.fromkeys(behind))), GM_ONLY)
        if spent := before.get("fun", 0) - after.get("fun", 0):
            counters.move(table, target, "fun", -spent, "spent to defend")
        attackers = [table.figure(plan.actor) for plan in self.plans]
        counters.move(table, target, "damage", damage, f"hit by {mobs.called(attackers)}")
        Traits(table, target).note_gadgets_rolled()
        self.stage = "done"

    def _blow(self, table: Table, plan: AttackPlan, behind: list[str]) -> Blow:
        actor, target = table.figure(plan.actor, Being), self.target(table)
        title = plan.deed(actor.name, target.name)
        action = Action(title=title, plan=plan, **self.stance.model_dump(exclude={"ask_me"}))
        table.running.name_roll(title)

        def roll(sides: Sides, purpose: str, fun_wanted: int) -> Contested:
            if spent := min(fun_wanted, fun.most(target)):
                target.sheet.counters["fun"] -= spent
            pair = Side(actor, sides[0]), Side(target, sides[1])
            for side, figure in zip(pair, (actor, target), strict=True):
                if side.hidden:
                    behind.append(f"{mobs.stem(figure.name)} rolled {pools.spelled(side.parts)}.")
            return contest.throw_both(table, *pair, title, purpose)

        rolled = [roll(action.pools(table), "to hit", self.stance.fun_to_dodge)]
        actor.sheet.play.next_roll = 0
        if rolled[0].successes:
            rolled.append(roll(action.damage_pools(table), "for damage", self.stance.fun_to_soak))
            target.sheet.counters["damage"] += rolled[1].successes
        use_up_made_dice(table, actor)
        return Blow(name=actor.name, result=rolled[-1].result, rolls=rolled)


class MobAttack(Command, name="black-christmas.mob_attack", who=GM):
    """Several of the GM's foes attack one target, in that order. With one, it is a plain attack."""

    starts_play = True

    actors: mobs.Attackers
    target: Id
    ranged: bool = False
    weapon: Annotated[Id | None, Field(description="Gear that each of them has.")] = None
    chase: Annotated[bool, Field(description="Add MOV if the target evades.")] = True
    helps: Annotated[list[Line], Field(max_length=30, description="Hobbies and Professions that apply.")] = []
    extra: Annotated[Extra, Field(description="Dice added to or taken from each attacker.")] = 0
    extra_against: Annotated[Extra, Field(description="The same for the target.")] = 0
    secret: Annotated[bool, Field(description="Roll behind the screen.")] = False

    def _attacks(self, table: Table) -> list[moves.Attack]:
        attackers = mobs.attackers(table, self.actors, Being)
        fields = self.model_dump(exclude={"actors"})
        if out := [figure.name for figure in attackers if figure.sheet.play.out and attackers[1:]]:
            raise Illegal(f"{out[0]} is out of action.", "actors")
        return [moves.Attack(actor=figure.id, **fields) for figure in attackers]

    def run(self, table: Table) -> None:
        attacks = self._attacks(table)
        if len(attacks) == 1:
            attacks[0].run(table)
            return
        plans = [plan for attack in attacks if isinstance(plan := attack.draft(table).plan, AttackPlan)]
        target = table.figure(self.target, Being)
        secret = self.secret or target.place != "table"
        if secret:
            table.running.keep_secret(GM_ONLY)
        swarm = Swarm(
            id=table.new_id("r"),
            title=f"{mobs.called([table.figure(id) for id in self.actors])} attack {target.name}",
            plans=plans,
            stance=target.sheet.stance.model_copy(
                update={"ask_me": target.sheet.stance.ask_me and not secret}
            ),
            real_dice=table.throws_for(None),
        )
        mobs.note_attack(table, self.actors)
        table.running.use(*(maker for maker, _ in Traits(table, target).gadgets()))
        logged = table.running.next_seq
        rolls.begin(table, swarm)
        if table.running.next_seq == logged:
            table.log(f"{swarm.title}.")

    def preview(self, table: Table) -> Preview:
        attacks = self._attacks(table)
        preview, *others = (attack.preview(table) for attack in attacks)  # any of them may be refused
        if others:
            preview.lines[0] = f"{len(attacks)} attacks, the first with {preview.lines[0]}"
        return preview
