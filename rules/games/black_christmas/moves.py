"""The commands that start a roll, and the GM's hand on one."""

from functools import partial
from typing import Annotated

from pydantic import Field

from rules import counters, rolls
from rules.commands import GM, PLAYERS, Command, Preview
from rules.errors import Forbidden, Illegal
from rules.features.turns import mobs
from rules.games.black_christmas import odds, plans, pools
from rules.games.black_christmas.action import Action, expose, mark_out
from rules.games.black_christmas.contest import Foregone
from rules.games.black_christmas.plans import Extra, Plan, Sides
from rules.games.black_christmas.pools import Traits
from rules.games.black_christmas.sheets import Being, Stance
from rules.games.black_christmas.table import Table
from rules.model import Id
from rules.records import Clock
from rules.seats import Audience
from rules.words import dice


class Move(Command, Plan):
    starts_play = True

    def run(self, table: Table) -> None:
        action = self.draft(table)
        actor = action.actor(table)
        if self._is_secret(table):
            table.running.keep_secret(Audience.of(table.sender.id, gm=True))
        if foregone := self.foregone(actor, action.target(table)):
            line = f"{self._announcement(action)} {foregone}"
            table.log(Foregone(line=line, title=action.title, why=foregone, stunt=self.told))
            return
        self._let_luck_lapse(table)
        if actor.figure.sheet.gadgets and table.one(Clock).night_open:
            actor.figure.sheet.play.in_the_field = True
        for side in filter(None, (actor, action.target(table))):
            table.running.use(*(maker for maker, _ in side.gadgets()))
        actor.note_gadgets_rolled()
        rolls.join(table, action)
        logged = table.running.next_seq
        actor.figure.sheet.play.award = 0
        mobs.note_attack(table, [self.actor])
        if self.told:
            table.log(self._announcement(action))
        rolls.begin(table, action)
        if table.running.next_seq == logged:
            table.log(f"{action.title}.")

    def _announcement(self, action: Action) -> str:
        if self.stunt:
            return f"{action.title}, with a stunt: “{self.stunt}”"
        return f"{action.title}, with a stunt told aloud." if self.aloud else f"{action.title}."

    def preview(self, table: Table) -> Preview:
        action = self.draft(table)
        target, sides = action.target(table), action.pools(table)
        hidden = bool(target and not target.figure.open_to(table.sender.viewer))
        if hidden:
            action.evades = False  # or the attacker's own MOV would give the target's away
            sides = action.pools(table)
        elif foregone := self.foregone(action.actor(table), target):
            return Preview([foregone])
        lines = [_line("", sides, hidden)]
        if isinstance(self, plans.AttackPlan):
            lines.append(_line("Damage: ", action.damage_pools(table), hidden))
        sizes = pools.size(sides[0]), pools.size(sides[1])
        if hidden or max(sizes) > odds.MAX_POOL:
            return Preview(lines)
        return Preview(lines, partial(odds.chance, *sizes, table.switches.botch))

    def draft(self, table: Table) -> Action:
        """The action that it would begin, if it may."""
        actor = table.mine(self.actor, Being)
        target = table.known(self.target, Being) if self.target else None
        self.stunt = self.stunt.strip()
        self._check_overrules(table)
        if "shelf" in (actor.place, target and target.place):
            raise Illegal("A sheet on the shelf is not in play. Drop a copy into the scene.")
        if "prepared" in (actor.place, target and target.place):
            raise Illegal("That figure is in a scene that is not being played. Bring it into this one first.")
        if target is actor:
            raise Illegal(f"{actor.name} cannot be on both sides.", "target")
        if actor.sheet.play.out:
            table.act_for(None, f"{actor.name} is out of action.")
            table.running.overrule()
        self._check_means(table, Traits(table, actor))
        stance = target.sheet.stance if target and isinstance(self, plans.AttackPlan) else Stance()
        action = Action.model_validate(
            {
                "id": table.new_id("r"),
                "title": self.deed(actor.name, target.name if target else None),
                "plan": self.dump(),
                "real_dice": table.throws_for(actor.seat),
                **stance.model_dump(exclude={"ask_me"}),
            }
        )
        if award := actor.sheet.play.award:
            action.take_award(actor, award)
            action.stage = "dodge"
        return action

    def _check_overrules(self, table: Table) -> None:
        if (self.extra or self.extra_against or self.secret) and not table.sender.is_gm:
            raise Forbidden("Only the GM may add dice, remove them or roll in secret.")
        table.running.overrule(bool(self.extra or self.extra_against))

    def _check_means(self, table: Table, actor: Traits) -> None:
        self.check(actor)
        if set(self.helps) - {knack.id for knack in actor.knacks() if knack.attribute != "MAK"}:
            raise Illegal(f"{actor.figure.name} has no such Hobby or Profession.", "helps")
        if wanted := self.fun + getattr(self, "fun_damage", 0):
            if "fun" not in actor.figure.sheet.counters:
                raise Illegal(f"{actor.figure.name} has no Fun bank.", "fun")
            if reason := counters.lack(table, actor.figure, "fun", wanted):
                raise Illegal(reason, "fun")

    def _is_secret(self, table: Table) -> bool:
        figures = [table.figure(id) for id in (self.actor, self.target) if id]
        return self.secret or any(figure.place != "table" for figure in figures)

    def _let_luck_lapse(self, table: Table) -> None:
        """Acting again is passing up the last failure's Luck roll."""
        for action in table.all(Action):
            if action.plan.actor == self.actor:
                action.failed = None


def _line(prefix: str, sides: Sides, hidden: bool) -> str:
    ours, theirs = (
        f"{dice(pools.size(side))} ({pools.spelled(side)})" if side else "no dice" for side in sides
    )
    return f"{prefix}{ours} against {'a hidden sheet' if hidden else theirs}"


class RollTraits(plans.TraitPlan, Move, name="black-christmas.roll", who=PLAYERS):
    """Roll one attribute or two, against a target's or a difficulty."""


class Attack(plans.AttackPlan, Move, name="black-christmas.attack", who=PLAYERS):
    """Roll to hit, and go on to damage."""


class Hide(plans.HidePlan, Move, name="black-christmas.hide", who=PLAYERS):
    """Hide from the target's SEN, or half its MEN."""


class Spot(plans.SpotPlan, Move, name="black-christmas.spot", who=PLAYERS):
    """Look for a target that hides."""


class Illusion(plans.IllusionPlan, Move, name="black-christmas.illusion", who=PLAYERS):
    """Cast an illusion against SEN or WIL."""


class Race(plans.RacePlan, Move, name="black-christmas.race", who=PLAYERS):
    """Race with MOV, or half DEX."""


class Make(plans.MakePlan, Move, name="black-christmas.make", who=PLAYERS):
    """Turn up to half a Make into dice of other attributes, for this turn."""


class Expose(Command, name="black-christmas.expose", who=GM):
    """Expose a Demon to something nice, cute or holy."""

    starts_play = True

    figure: Id
    strength: Annotated[int, Field(ge=1, le=3, description="How many dice.")]

    def run(self, table: Table) -> None:
        demon = table.figure(self.figure, Being)
        if not demon.sheet.is_a("Demon"):
            raise Illegal(f"{demon.name} is no Demon, and rather likes nice things.", "figure")
        table.running.join_roll(table.new_id("r"))
        table.running.keep_secret(demon.audience)
        expose(table, Traits(table, demon), self.strength)


class AwardStunt(Command, name="black-christmas.award", who=GM):
    """Award Fun dice for a stunt before its roll, which then waits for nobody. With 0, take them back.

    If a stunt of that figure waits for its award, this answers it.
    """

    figure: Id
    count: Annotated[int, Field(ge=0, le=3, title="Fun dice")]

    def run(self, table: Table) -> None:
        figure = table.figure(self.figure, Being)
        for action in table.all(Action):
            if action.plan.actor == figure.id and action.stage == "award":
                rolls.answer(table, action, f"award-{self.count}", {})
                return
        if figure.sheet.play.award != self.count:
            figure.sheet.play.award = self.count
            worth = dice(self.count) if self.count else "no dice"
            table.log(f"{figure.name}'s stunt is worth {worth}, for the next roll.", figure.audience)


class Nudge(Command, name="black-christmas.nudge", who=GM):
    """Add dice to a figure's next roll, or remove them. It reaches a roll that waits for its award, too."""

    figure: Id
    by: Extra

    def run(self, table: Table) -> None:
        figure = table.figure(self.figure, Being)
        table.running.overrule()
        figure.sheet.play.next_roll = self.by
        change = f"{dice(abs(self.by))} {'more' if self.by > 0 else 'less'}" if self.by else "no change"
        table.log(f"{figure.name}'s next roll: {change}.", figure.audience)


class MarkOut(Command, name="black-christmas.out", who=GM):
    """Mark a figure out of action, or back in."""

    figure: Id
    out: bool = True

    def run(self, table: Table) -> None:
        mark_out(table, table.figure(self.figure, Being), self.out)
