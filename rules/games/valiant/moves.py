"""The commands for challenges, attacks and resisted actions, and the hand on pips and conditions."""

from functools import partial
from typing import Annotated

from pydantic import Field

from rules.commands import GM, PLAYERS, Command, Preview
from rules.errors import Illegal, Malformed
from rules.features import turns
from rules.features.turns import mobs
from rules.figures import Figure
from rules.games.valiant import combat, conditions, contest, deeds, odds, pips
from rules.games.valiant.contest import Declared, Means
from rules.games.valiant.deeds import Modifier, Move
from rules.games.valiant.pools import Pool
from rules.games.valiant.powers import Power
from rules.games.valiant.sheets import MAX_PIPS, Character, Weapon
from rules.games.valiant.table import Table
from rules.games.valiant.terms import TRACKS, ConditionName, Nature, Stat, Track
from rules.model import Id, Line, Short
from rules.records import Turns
from rules.seats import GM_ONLY


class Attempt(Move):
    starts_play = True

    stat: Annotated[Stat | None, Field(description="Default: the power's own, or Physical.")] = None
    power: Id | None = None
    modifier: Modifier = 0

    def rolled_power(self, actor: Figure[Character]) -> Power | None:
        return deeds.power_of(actor, self.power)

    def means(self, actor: Figure[Character], challenge: bool = False) -> Means:
        power = self.rolled_power(actor)
        return Means(self.stat or (power.stat if power else "Physical"), power, self.modifier, challenge)


def _notes(table: Table, actor: Figure[Character]) -> list[str]:
    up = turns.current(table)
    notes = ["Debilitated: each die is a step down."] * actor.sheet.has("Debilitated")
    return notes + ([f"It is {up.name}'s turn."] if up and actor.id not in mobs.whose_turn(table) else [])


class RollChallenge(Attempt, name="valiant.challenge", who=PLAYERS):
    """Roll the d12 and a stat or power against the d20."""

    about: Short = ""
    secret: Annotated[bool, Field(description="Only the Lead Narrator sees it.")] = False

    def run(self, table: Table) -> None:
        actor = self.acting(table)
        means = self.means(actor, challenge=True)
        if self.secret:
            self.narrator_only(table, "roll in secret")
            table.running.keep_secret(GM_ONLY)
        used = means.power.label if means.power else means.stat
        title = f"{actor.name} tests {used}" if actor.sheet_audience.public else f"{actor.name} is tested"
        title += f" ({self.about.strip()})" * bool(self.about.strip())
        deed = deeds.Challenge(id=table.new_id("r"), title=title, actor=actor.id)
        deeds.prepare(table, deed)
        deeds.new_narration(table, actor)
        judged = contest.challenge(table, actor, contest.pool(table, actor.sheet, means), title)
        deed.pushed = judged.outcome == "push"
        deeds.begin(table, deed)

    def preview(self, table: Table) -> Preview:
        actor = self.acting(table)
        pool = contest.pool(table, actor.sheet, self.means(actor, challenge=True))
        return Preview(
            [f"{pool.spelled()} against the d20", *_notes(table, actor)], partial(odds.chance, pool)
        )


class Opposed(Attempt):
    needs_scene = True

    target: Id
    nature: Annotated[Nature | None, Field(description="Default: the power's own, or force.")] = None

    def title(self, actor: Figure[Character], target: Figure[Character]) -> str:
        raise NotImplementedError

    def damage_die(self, table: Table, actor: Figure[Character]) -> int | None:
        return None

    def nature_of(self, means: Means) -> Nature:
        return self.nature or (means.power.nature if means.power else "force")

    def sides(self, table: Table) -> tuple[Figure[Character], Figure[Character], Pool]:
        actor, target = self.acting(table), deeds.in_play(table.known(self.target, Character))
        if target is actor:
            raise Illegal(f"{actor.name} cannot be on both sides.", "target")
        self.unless_stunned(table, actor)
        self.unless(table, target.sheet.knocked_out, f"{target.name} is Knocked Out already.")
        return actor, target, contest.pool(table, actor.sheet, self.means(actor))

    def run(self, table: Table) -> None:
        actor, target, pool = self.sides(table)
        title = self.title(actor, target)
        table.running.name_roll(title)
        attack = combat.Attack(
            id=table.new_id("r"),
            title=title,
            actor=actor.id,
            target=target.id,
            nature=self.nature_of(self.means(actor)),
            damage_die=self.damage_die(table, actor),
            throw=contest.throw(table, actor, pool),
            declared_in=table.one(Turns).count,
        )
        deeds.prepare(table, attack)
        deeds.new_narration(table, actor)
        actor.sheet.play.attacked |= attack.damage_die is not None and deeds.counts_turns(table)
        mobs.note_attack(table, [actor.id])
        if not attack.unasked_defence(table):
            line = f"{attack.title}: {attack.throw.arithmetic()}."
            table.log(Declared(line=line, title=attack.title, actor=attack.throw))
        table.tell_keepers(actor, pool.spelled())
        deeds.begin(table, attack)

    def preview(self, table: Table) -> Preview:
        actor, target, pool = self.sides(table)
        nature, sides = self.nature_of(self.means(actor)), self.damage_die(table, actor)
        more = ([f"Damage d{actor.sheet.die(sides)}."] if sides else []) + _notes(table, actor)
        if not target.open_to(table.sender.viewer):
            return Preview([f"{pool.spelled()} against a hidden dossier", *more])
        standing = combat.standing_defence(target.sheet, nature)
        theirs = contest.pool(table, target.sheet, standing or combat.plain_defence(nature))
        unless = ", unless they pick a power" * bool(target.sheet.powers and not standing)
        line = f"{pool.spelled()} against {theirs.spelled()}{unless}"
        return Preview([line, *more], partial(odds.chance, pool, theirs))


class Attack(Opposed, name="valiant.attack", who=PLAYERS):
    """Attack with a weapon, a power or bare hands. With both, the power rolls and the weapon deals damage."""

    weapon: Id | None = None
    guide: Annotated[Id | None, Field(description="The power that rolls, if there is a `weapon`.")] = None

    def rolled_power(self, actor: Figure[Character]) -> Power | None:
        return deeds.power_of(actor, self.guide if self.weapon and self.guide else self.power)

    def _weapon(self, actor: Figure[Character]) -> Weapon | None:
        weapon = next((weapon for weapon in actor.sheet.weapons if weapon.id == self.weapon), None)
        if self.weapon and weapon is None:
            raise Illegal(f"{actor.name} has no such weapon.", "weapon")
        return weapon

    def title(self, actor: Figure[Character], target: Figure[Character]) -> str:
        used = self._weapon(actor) or actor.sheet.power(self.power)
        named = f" with {used.label}" if used and actor.sheet_audience.public else ""
        return f"{actor.name} attacks {target.name}{named}"

    def damage_die(self, table: Table, actor: Figure[Character]) -> int:
        return actor.sheet.damage_die(table.switches, self._weapon(actor), actor.sheet.power(self.power))

    def nature_of(self, means: Means) -> Nature:
        return self.nature or ("force" if self.weapon else super().nature_of(means))

    def sides(self, table: Table) -> tuple[Figure[Character], Figure[Character], Pool]:
        actor, target, pool = super().sides(table)
        healed = actor.sheet.play.reconstituted and deeds.counts_turns(table)
        self.unless(table, healed, f"{actor.name} has healed this turn, and cannot attack as well.")
        return actor, target, pool


class Resisted(Opposed, name="valiant.resisted", who=PLAYERS):
    """Try something that the target resists. It rolls like an attack, and deals no damage."""

    about: Short = ""

    def title(self, actor: Figure[Character], target: Figure[Character]) -> str:
        about = self.about.strip()
        return f"{actor.name} against {target.name}" + f" ({about})" * bool(about)


class MarkPips(Command, name="valiant.pips", who=PLAYERS):
    """Mark by hand how many pips of Armor or Health are left."""

    figure: Id
    track: Track
    left: Annotated[int, Field(ge=0, le=MAX_PIPS)]

    def run(self, table: Table) -> None:
        figure = table.mine(self.figure, Character)
        if self.left > (most := getattr(figure.sheet, self.track)):
            raise Illegal(f"{figure.name} has only {most} {TRACKS[self.track]} pips.", "left")
        table.running.overrule(table.sender.is_gm)
        pips.set_left(table, figure, {self.track: self.left}, f"marked by {table.sender.name}")


class Impose(Command, name="valiant.impose", who=GM):
    """Give a character a condition. Maneuver and Situational need a `note` that says what it is."""

    figure: Id
    condition: ConditionName
    note: Line = ""

    def run(self, table: Table) -> None:
        described = self.condition in ("Maneuver", "Situational")
        if described and not self.note.strip():
            raise Malformed(f"Say what the {self.condition} condition is.", "note")
        table.running.overrule()
        figure = table.figure(self.figure, Character)
        conditions.apply(table, figure, self.condition, self.note.strip() * described)


class Lift(Command, name="valiant.lift", who=GM):
    """End a condition early."""

    figure: Id
    condition: Id

    def run(self, table: Table) -> None:
        figure = table.figure(self.figure, Character)
        table.running.overrule()
        lifted = conditions.find(figure, self.condition)
        conditions.end(table, figure, lambda c: c is lifted, "the Lead Narrator ends it")
