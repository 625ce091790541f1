"""Several villains attack one target with one command. It defends once, and one card tells of it."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules.choices import Choice
from rules.commands import GM, Command, Preview
from rules.events import BehindTheScreen, Event
from rules.features.turns import mobs
from rules.games.valiant import combat, contest, damage, deeds, moves, pips
from rules.games.valiant.contest import Contested, Means
from rules.games.valiant.damage import Amount
from rules.games.valiant.deeds import Modifier
from rules.games.valiant.pools import Throw
from rules.games.valiant.sheets import Character
from rules.games.valiant.table import Look, Table
from rules.games.valiant.terms import Nature, Stat
from rules.model import Id, Json, Model
from rules.records import Turns
from rules.seats import GM_ONLY
from rules.words import listed, plural


class Strike(Model):
    """One attacker's dice, and the target's against them."""

    actor: Id
    throw: Throw
    damage_die: int
    defence: Throw | None = None
    dealt: int = 0


class Exchange(Model):
    """How one attack of several went."""

    name: str
    result: str
    roll: Contested
    damage: Amount | None


class Mobbed(Event, name="valiant.mob"):
    """Several villains attacked one target, one after another until it fell."""

    topic = "roll"
    template = "games/valiant/mob.html"

    title: str
    result: str
    amount: int
    exchanges: list[Exchange]


class Mobbing(combat.Attack, name="valiant.mob"):
    """After the blows it is the attack of each villain who won by 10, in turn, for its condition."""

    strikes: list[Strike]
    victim: Id
    means: Means | None = None
    struck: bool = False
    owed: list[Strike] = []  # a condition each

    def figures(self) -> list[str]:
        return list(dict.fromkeys([*super().figures(), self.victim, *(s.actor for s in self.strikes)]))

    def card(self, look: Look) -> Json:
        totals = "" if self.struck else listed(str(strike.throw.total) for strike in self.strikes)
        return super().card(look) | {"totals": totals}

    def questions(self, table: Table) -> list[Choice]:
        found = super().questions(table)
        if self.stage != "defend" or self.struck:
            return found
        prompt = f"How does {self.other(table).name} defend? Each way shows its chance against the best."
        return [replace(choice, prompt=prompt) if choice.prompt else choice for choice in found]

    def proceed(self, table: Table) -> None:
        super().proceed(table)
        if self.stage == "done" and self.owed:
            strike = self.owed.pop(0)
            self.actor, self.target, self.ricochet, self.stage = strike.actor, self.victim, False, "condition"
            self.throw, self.damage_die, self.dealt = strike.throw, strike.damage_die, strike.dealt
            self.title = f"{self.doer(table).name} attacks {self.other(table).name}"

    def _defend(self, table: Table, means: Means) -> None:
        if self.struck:
            super()._defend(table, means)
            return
        target = self.other(table)
        for strike in self.strikes:
            strike.defence = contest.throw(table, target, contest.pool(table, target.sheet, means))
        table.tell_keepers(target, contest.pool(table, target.sheet, means).spelled())
        self.means, self.stage = means, "damage"

    def _deal(self, table: Table) -> None:
        """Each blow meets the target as the last one left it, Staggered perhaps. The pips move once."""
        if self.struck:
            super()._deal(table)
            return
        target, exchanges = self.other(table), []
        before = dict(target.sheet.counters)
        for strike in self.strikes:
            exchanges.append(self._exchange(table, strike))
            for track, left in pips.after_damage(target.sheet, strike.dealt).items():
                target.sheet.counters[f"{track}_damage"] = getattr(target.sheet, track) - left
            if target.sheet.knocked_out:
                break
        target.sheet.counters = before
        amount, hits = sum(s.dealt for s in self.strikes), sum(bool(e.damage) for e in exchanges)
        result = f"{plural(hits, 'hit')}, {amount} damage" if hits else "no hits"
        line, big = f"{self.title}: {result}.", any(exchange.roll.big for exchange in exchanges)
        table.log(
            Mobbed(line=line, big=big, title=self.title, result=result, amount=amount, exchanges=exchanges)
        )
        if amount:
            pips.hurt(
                table, target, amount, f"hit by {mobs.called([table.figure(s.actor) for s in self.strikes])}"
            )
        self.struck, self.stage = True, "done"

    def _exchange(self, table: Table, strike: Strike) -> Exchange:
        assert strike.defence and self.means
        actor, target = table.figure(strike.actor, Character), self.other(table)
        contest.show_modifiers(target, strike.defence, contest.pool(table, target.sheet, self.means))
        title = f"{actor.name} attacks {target.name}"
        table.running.name_roll(title)
        judged = contest.compare(table, actor, title, strike.throw, strike.defence, attack=True, tiers=True)
        if judged.outcome != "success":
            return Exchange(name=actor.name, result=judged.result, roll=judged, damage=None)
        dealt = damage.roll(table, actor, target, strike.damage_die, judged.tier)
        strike.dealt = dealt.amount
        if judged.tier == "plus-10":
            self.owed.append(strike)
        return Exchange(
            name=actor.name, result=f"{judged.result}, {dealt.amount} damage", roll=judged, damage=dealt
        )


class MobAssault(Command, name="valiant.mob_attack", who=GM):
    """Several villains attack one target, in that order, as `valiant.attack` does. One is a plain attack."""

    starts_play = True

    actors: mobs.Attackers
    target: Id
    weapon: Annotated[Id | None, Field(description="One that each of them has.")] = None
    power: Id | None = None
    guide: Id | None = None
    stat: Stat | None = None
    nature: Nature | None = None
    modifier: Modifier = 0
    overrule: bool = False

    def _attacks(self, table: Table) -> list[moves.Attack]:
        fields = self.model_dump(exclude={"actors"})
        return [moves.Attack(actor=f.id, **fields) for f in mobs.attackers(table, self.actors, Character)]

    def run(self, table: Table) -> None:
        attacks = self._attacks(table)
        if len(attacks) == 1:
            attacks[0].run(table)
            return
        sides = [attack.sides(table) for attack in attacks]
        strikes, behind, (first, target, _) = [], [], sides[0]
        for attack, (actor, _, pool) in zip(attacks, sides, strict=True):
            table.running.name_roll(attack.title(actor, target))
            throw = contest.throw(table, actor, pool)
            strikes.append(Strike(actor=actor.id, throw=throw, damage_die=attack.damage_die(table, actor)))
            deeds.new_narration(table, actor)
            actor.sheet.play.attacked |= deeds.counts_turns(table)
            if not actor.sheet_audience.public:
                behind.append(f"{mobs.stem(actor.name)} rolled {pool.spelled()}.")
        mobbing = Mobbing(
            id=table.new_id("r"),
            title=f"{mobs.called([actor for actor, _, _ in sides])} attack {target.name}",
            actor=first.id,
            target=target.id,
            victim=target.id,
            strikes=strikes,
            throw=max((strike.throw for strike in strikes), key=lambda throw: throw.total),
            nature=attacks[0].nature_of(attacks[0].means(first)),
            damage_die=strikes[0].damage_die,
            declared_in=table.one(Turns).count,
        )
        deeds.prepare(table, mobbing)
        mobs.note_attack(table, self.actors)
        if mobbing.real_dice or not mobbing.unasked_defence(table):
            table.log(f"{mobbing.title}: {listed(str(strike.throw.total) for strike in strikes)}.")
        if behind:
            table.log(BehindTheScreen(line=" ".join(dict.fromkeys(behind))), GM_ONLY)
        deeds.begin(table, mobbing)

    def preview(self, table: Table) -> Preview:
        attacks = self._attacks(table)
        preview, *others = (attack.preview(table) for attack in attacks)  # any of them may be refused
        if others:
            preview.lines[0] = f"{len(attacks)} attacks, the first with {preview.lines[0]}"
        return preview
