"""An action from the first word to the last die: award, dodge, roll, damage, Luck (B8 to B20)."""

from functools import partial
from typing import Literal

from rules import counters
from rules.choices import Ask, Choice, Option, own_throw
from rules.figures import Figure
from rules.games.black_christmas import contest, fun, plans
from rules.games.black_christmas.contest import Side
from rules.games.black_christmas.plans import AnyPlan, AttackPlan, MakePlan, Sides
from rules.games.black_christmas.pools import Part, Traits, part
from rules.games.black_christmas.sheets import Being
from rules.games.black_christmas.table import Look, Table
from rules.model import Json
from rules.records import Turns
from rules.rolls import Roll
from rules.words import dice

# Each stage either asks somebody or passes straight on to the next.
Stage = Literal["award", "dodge", "throw", "press", "soak", "throw damage", "done"]
PROMPTS = {
    "dodge": "Here it comes. How do you dodge?",
    "press": "It hit. How hard?",
    "soak": "It hit. Now resist the damage.",
}


class Action(Roll, name="black-christmas.action"):
    template = "games/black-christmas/action.html"

    plan: AnyPlan
    stage: Stage = "award"
    real_dice: bool = False
    award: int = 0
    evades: bool = False
    fun_to_dodge: int = 0
    fun_to_soak: int = 0
    exposure_offered: bool = False
    # The two pools of a failed roll, while Luck could still win another try.
    failed: tuple[list[Part], list[Part]] | None = None
    hit: bool = False
    felled: bool = False  # its damage left a foe with no dice

    def figures(self) -> list[str]:
        return [id for id in (self.plan.actor, self.plan.target) if id]

    def card(self, look: Look) -> Json:
        return {"stunt": self.plan.told if self.stage != "done" else ""}

    def actor(self, table: Table) -> Traits:
        return Traits(table, table.figure(self.plan.actor, Being))

    def target(self, table: Table) -> Traits | None:
        return Traits(table, table.figure(self.plan.target, Being)) if self.plan.target else None

    # The pools

    def pools(self, table: Table) -> Sides:
        plan, actor, target = self.plan, self.actor(table), self.target(table)
        ours, theirs = plan.sides(actor, target, self.evades)
        ours += plans.helping(plan, actor, target) + actor.wounds()
        ours += part("GM", plan.extra + actor.figure.sheet.play.next_roll)
        ours += part("stunt", self.award, fun=True) + fun.affordable(actor.figure, plan.fun)
        theirs += part("GM", plan.extra_against)
        if target:
            theirs += plans.smiting(target, actor) + target.wounds()
            theirs += fun.affordable(target.figure, self.fun_to_dodge)
        return ours, theirs

    def damage_pools(self, table: Table) -> Sides:
        actor, target = self.actor(table), self.target(table)
        assert target and isinstance(self.plan, AttackPlan)
        ours = self.plan.damage(actor) + plans.smiting(actor, target, self.plan.against_demon)
        ours += actor.wounds() + fun.affordable(actor.figure, self.plan.fun_damage)
        theirs = plans.soaking(target) + plans.smiting(target, actor) + target.wounds()
        return ours, theirs + fun.affordable(target.figure, self.fun_to_soak)

    # Asking

    def choices(self, table: Table) -> list[Choice]:
        return self._questions(table) + self._offers(table)

    def _questions(self, table: Table) -> list[Choice]:
        actor, target = self.actor(table), self.target(table)
        if self.stage == "award":
            return self._awards(table) if self.plan.told else []
        if self.stage in ("throw", "throw damage") and self.real_dice:
            return [own_throw(actor.figure.seat, partial(self._go, table))]
        if self.stage == "dodge" and target:
            flight = (
                [evade_ask(self.evades)] if isinstance(self.plan, AttackPlan) and target.of("MOV") else []
            )
            return self._ask(table, target.figure, "Defend", self.fun_to_dodge, flight)
        if self.stage == "press" and isinstance(self.plan, AttackPlan):
            return self._ask(table, actor.figure, "Roll damage", self.plan.fun_damage, [])
        if self.stage == "soak" and target:
            return self._ask(table, target.figure, "Soak it", self.fun_to_soak, [])
        return []

    def _awards(self, table: Table) -> list[Choice]:
        prompt = "How many Fun dice is that worth?"
        return [
            Choice(
                f"award-{n}",
                dice(n) if n else "None",
                None,
                partial(self._award, table, n),
                prompt=prompt,
                default=not n,
            )
            for n in (1, 2, 3, 0)
        ]

    def _ask(
        self, table: Table, figure: Figure[Being], label: str, preset: int, asks: list[Ask]
    ) -> list[Choice]:
        """A question only for a seat that wants them, can see the roll, and has something to decide."""
        if most := fun.most(figure):
            asks = [*asks, Ask("fun", "Fun dice to spend", "number", default=min(preset, most), high=most)]
        if not (asks and figure.sheet.stance.ask_me and self.audience.public):
            return []
        decide = partial(self._decide, table)
        return [Choice(self.stage, label, figure.seat, decide, asks, PROMPTS[self.stage], default=True)]

    def _offers(self, table: Table) -> list[Choice]:
        actor, offers = self.actor(table), []
        if self.stage == "award" and self.plan.told:
            seat, plain, drop = (
                actor.figure.seat,
                partial(self._drop_stunt, table),
                partial(self._drop, table),
            )
            offers.append(Choice("no-stunt", "Roll without the stunt", seat, plain, waits=False))
            offers.append(Choice("withdraw", "Withdraw it", seat, drop, waits=False))
        if self.failed and plans.has_luck(actor) and not actor.figure.sheet.play.out:
            prompt = "A Luck roll could win another try."
            do = partial(self._try_luck, table)
            offers.append(Choice("luck", "Roll Luck", actor.figure.seat, do, prompt=prompt, waits=False))
        for n in (1, 2, 3) if self.exposure_offered and self.stage == "done" else ():
            prompt, do = "That was fun, and it is a Demon. Exposure?", partial(self._expose, table, n)
            offers.append(Choice(f"expose-{n}", dice(n), None, do, prompt=prompt, waits=False))
        target = self.target(table)
        if self.felled and target and target.figure.sheet.has_no_dice and not target.figure.sheet.play.out:
            prompt, out = f"{target.figure.name} has no dice left to attack with.", partial(self._fell, table)
            offers.append(Choice("out", "Out of action", None, out, prompt=prompt, waits=False))
        return offers

    # Answering

    def take_award(self, actor: Figure[Being], award: int) -> None:
        self.award = fun.earned(actor, award)
        self.exposure_offered = bool(award) and actor.sheet.is_a("Demon")

    def _fell(self, table: Table, _: Json) -> None:
        self.felled = False
        mark_out(table, table.figure(self.plan.target, Being), True)

    def _award(self, table: Table, award: int, _: Json) -> None:
        actor = self.actor(table).figure
        self.take_award(actor, award)
        halved = f", which a Demon halves to {self.award}" if self.award != award else ""
        table.log(f"{actor.name}'s stunt is worth {dice(award) if award else 'no dice'}{halved}.")
        self._go(table)

    def _drop_stunt(self, table: Table, _: Json) -> None:
        self.plan.stunt, self.plan.aloud = "", False
        table.log(f"{self.actor(table).figure.name} does without the stunt.")

    def _drop(self, table: Table, _: Json) -> None:
        self.stage = "done"
        table.log(f"{self.title}: withdrawn.")

    def _decide(self, table: Table, values: Json) -> None:
        if self.stage == "dodge":
            self.fun_to_dodge, self.evades = values.get("fun", 0), values.get("evade") == "yes"
        elif self.stage == "soak":
            self.fun_to_soak = values["fun"]
        elif isinstance(self.plan, AttackPlan):
            self.plan.fun_damage = values["fun"]
        self._go(table)

    def _expose(self, table: Table, count: int, _: Json) -> None:
        self.exposure_offered = False
        expose(table, self.actor(table), count)

    def _try_luck(self, table: Table, _: Json) -> None:
        assert self.failed
        actor, pools, self.failed = self.actor(table), self.failed, None
        luck = Side(actor.figure, actor.of("LUK") + actor.wounds())
        judged = contest.roll(
            table, luck, Side(None, plans.unresisted(table)), f"{actor.figure.name} trusts to Luck"
        )
        actor.figure.sheet.play.luck_used += 1
        if judged.successes:
            (self._roll_damage if self.hit else self._roll)(table, pools)

    # Going on

    def proceed(self, table: Table) -> None:
        while self.stage != "done" and (self._is_throwing(table) or not self._questions(table)):
            self._go(table)

    def _is_throwing(self, table: Table) -> bool:
        """The actor has real dice in hand now, so asking them to throw would be an empty step."""
        return self.stage in ("throw", "throw damage") and table.throws_now(self.actor(table).figure.seat)

    def _go(self, table: Table) -> None:
        passes: dict[Stage, Stage] = {
            "award": "dodge",
            "dodge": "throw",
            "press": "soak",
            "soak": "throw damage",
        }
        if self.stage in passes:
            self.stage = passes[self.stage]
        elif self.stage == "throw":
            self._first_roll(table)
        else:
            self._first_damage_roll(table)

    def _first_roll(self, table: Table) -> None:
        actor, target, pools = self.actor(table).figure, self.target(table), self.pools(table)
        actor.sheet.play.next_roll = 0
        fun.spend(table, actor, self.plan.fun, "spent on a roll")
        if target:
            fun.spend(table, target.figure, self.fun_to_dodge, "spent to defend")
        self._roll(table, pools, first=True)

    def _first_damage_roll(self, table: Table) -> None:
        target, pools = self.target(table), self.damage_pools(table)
        assert target and isinstance(self.plan, AttackPlan)
        fun.spend(table, self.actor(table).figure, self.plan.fun_damage, "spent on damage")
        fun.spend(table, target.figure, self.fun_to_soak, "spent to soak")
        self._roll_damage(table, pools)

    def _contest(self, table: Table, pools: Sides, purpose: str, stunt: str = "") -> int:
        target = self.target(table)
        ours, theirs = (
            Side(self.actor(table).figure, pools[0]),
            Side(target.figure if target else None, pools[1]),
        )
        successes = contest.roll(table, ours, theirs, self.title, purpose, stunt).successes
        self.failed, self.stage = None if successes else pools, "done"
        return successes

    def _roll(self, table: Table, pools: Sides, first: bool = False) -> None:
        actor, attack = self.actor(table).figure, isinstance(self.plan, AttackPlan)
        won = self._contest(table, pools, "to hit" * attack, self.plan.told * first)
        fun.bank(table, actor, self.award * first)
        if won and attack:
            self.hit, self.stage = True, "press"
        elif isinstance(self.plan, MakePlan):
            actor.sheet.play.made = {name: n for name, n in self.plan.shares.items() if n and won}
        else:
            use_up_made_dice(table, actor)

    def _roll_damage(self, table: Table, pools: Sides) -> None:
        damage, actor = self._contest(table, pools, "for damage"), self.actor(table).figure
        target = table.figure(self.plan.target, Being)
        counters.move(table, target, "damage", damage, f"hit by {actor.name}")
        for action in table.all(Action) if damage else ():
            if action.plan.target == target.id:
                action.felled = action is self and not target.in_party and target.sheet.has_no_dice
        use_up_made_dice(table, actor)


def evade_ask(evades: bool) -> Ask:
    options = [Option("no", "Stand"), Option("yes", "Evade with MOV")]
    return Ask("evade", "Footwork", "one", options, default="yes" if evades else "no")


def use_up_made_dice(table: Table, actor: Figure[Being]) -> None:
    """With no turn order to time them by, made dice last for one action."""
    if actor.sheet.play.made and not table.one(Turns).order:
        actor.sheet.play.made = {}


def mark_out(table: Table, figure: Figure[Being], out: bool) -> None:
    figure.sheet.play.out = out
    table.log(f"{figure.name} is {'out of' if out else 'back in'} action.", figure.audience)


def expose(table: Table, demon: Traits, count: int) -> None:
    figure = demon.figure
    soak = demon.of("PHY", "DEF") + demon.wounds() + fun.affordable(figure, figure.sheet.stance.fun_to_soak)
    fun.spend(table, figure, figure.sheet.stance.fun_to_soak, "spent to soak")
    nice = Side(None, part("Exposure", count), "Something nice")
    judged = contest.roll(table, nice, Side(figure, soak), f"{figure.name} suffers Exposure", "for damage")
    counters.move(table, figure, "damage", judged.successes, "Exposure")
