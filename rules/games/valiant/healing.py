"""Restoration, Revive, Recuperation and Reconstitution (V15 to V18)."""

from functools import partial
from typing import Annotated, Literal

from pydantic import Field

from rules.choices import Ask, Choice, Option, own_throw
from rules.commands import PLAYERS, Preview
from rules.dice import STEPS, Die, StepDie
from rules.errors import Illegal
from rules.figures import Figure
from rules.games.valiant import conditions, contest, deeds, odds, pips, plot_points, pools
from rules.games.valiant.contest import Means
from rules.games.valiant.damage import Amount
from rules.games.valiant.deeds import Deed, Modifier, Move
from rules.games.valiant.sheets import Character, Power
from rules.games.valiant.table import Look, Table
from rules.games.valiant.terms import TRACKS, Track
from rules.model import Id, Json, Line
from rules.records import Clock
from rules.repeats import NamesState

Stage = Literal["ruling", "challenge", "amount", "done"]


class Healing(Deed, name="valiant.healing"):
    """The Lead Narrator's ruling on a narration, a challenge and the amount: whichever the way needs."""

    template = "games/valiant/healing.html"

    way: Literal["Revive", "Recuperation", "Reconstitution"]
    stage: Stage = "amount"
    narration: str = ""
    die: int
    power: Power | None = None  # what a Recuperation's challenge is rolled with
    modifier: int = 0  # to the challenge, or to a Revive's amount
    wounds: bool = False

    def card(self, look: Look) -> Json:
        return {"narration": self.narration if self.stage == "ruling" else ""}

    def questions(self, table: Table) -> list[Choice]:
        if self.stage == "ruling":
            rulings = self._bonuses(table) if self.way == "Revive" else self._treatments(table)
            withdraw = partial(self._withdraw, table)
            return [*rulings, Choice("withdraw", "Withdraw it", self.doer(table).seat, withdraw, waits=False)]
        if self.stage == "done":
            return []
        return [own_throw(self.doer(table).seat, partial(self.go, table))]

    def _withdraw(self, table: Table, _: Json) -> None:
        if self.way == "Revive":
            self.doer(table).sheet.play.revived = False
        else:
            self.other(table).sheet.play.recuperated = False
        self.stage = "done"
        table.log(f"{self.title}: withdrawn.")

    def _bonuses(self, table: Table) -> list[Choice]:
        prompt, grant = "What is that narration worth?", partial(self._grant, table)
        asks = [Ask("bonus", "Modifier", "number", low=-deeds.MAX_MODIFIER, high=deeds.MAX_MODIFIER)]
        quick = [
            Choice(f"grant-{n}", f"+{n}", None, partial(grant, n), prompt=prompt, default=not n)
            for n in range(4)
        ]
        return [
            *quick,
            Choice("grant", "Another modifier", None, partial(grant, 0), asks, prompt, folded=True),
        ]

    def _grant(self, table: Table, bonus: int, values: Json) -> None:
        self.modifier, self.stage = values.get("bonus", bonus), "amount"
        table.log(f"The Lead Narrator grants {self.modifier:+} to {self.doer(table).name}'s Revive.")

    def _treatments(self, table: Table) -> list[Choice]:
        dice = [
            Option("0", "The healer's own", self.die),
            *(Option(str(sides), f"d{sides}", sides) for sides in STEPS),
        ]
        heals = [Option("armor", "Armor only"), Option("wounds", "Wounds too")]
        asks = [Ask("die", "Healing die", "one", dice, "0"), Ask("heals", "It heals", "one", heals, "armor")]
        prompt = "What can that treatment do?"
        return [Choice("allow", "Allow it", None, partial(self._allow, table), asks, prompt, default=True)]

    def _allow(self, table: Table, values: Json) -> None:
        named, self.wounds = int(values["die"]), values["heals"] == "wounds"
        self.die, self.stage = named or self.die, "challenge"
        heals = "wounds and Armor" if self.wounds else "Armor only"
        table.log(f"The Lead Narrator rules that it heals {heals}{f', with a d{named}' * bool(named)}.")

    def proceed(self, table: Table) -> None:
        while self.stage in ("challenge", "amount") and not self.real_dice:
            self.go(table)

    def go(self, table: Table) -> None:
        if self.stage == "challenge":
            healer = self.doer(table)
            pool = contest.pool(table, healer.sheet, Means("Mental", self.power, self.modifier))
            outcome = contest.challenge(table, healer, pool, self.title).outcome
            self.stage, self.pushed = "amount" if outcome == "success" else "done", outcome == "push"
        else:
            self._heal(table)
            self.stage = "done"

    def _heal(self, table: Table) -> None:
        healer, patient = self.doer(table), self.other(table)
        sides, bonus = healer.sheet.die(self.die), self.modifier * (self.way == "Revive")
        [face] = table.roll([sides], healer.seat, "to heal")
        amount = max(0, face + bonus)
        gains = pips.share(patient.sheet, amount, pips.HEALTH_FIRST if self.wounds else pips.ARMOR_ONLY)
        regained = pips.spelled(gains) if patient.sheet_audience.public else f"up to {amount}"
        title = f"{self.way}: {patient.name} regains {regained}"
        arithmetic = f"{face} {pools.signed(bonus)} = {amount}" * bool(bonus)
        event = Amount(
            line=f"{title} ({healer.name} rolled {arithmetic or face}).",
            title=title,
            figure=patient.id,
            heals=True,
            dice=[Die(sides=sides, face=face)],
            amount=amount,
            arithmetic=arithmetic,
        )
        table.log(event)
        pips.heal(table, patient, gains, self.way)


def _begin(table: Table, healing: Healing) -> None:
    """A player's narration goes to the Lead Narrator first. Otherwise the dice are rolled at once."""
    deeds.prepare(table, healing)
    if healing.narration:
        table.log(f"{healing.title}: “{healing.narration}”")
    if healing.narration and not table.sender.is_gm:
        healing.stage = "ruling"
    else:
        healing.go(table)
    deeds.begin(table, healing)


def _check_hurt(table: Table, patient: Figure[Character], tracks: tuple[Track, ...]) -> None:
    if patient.open_to(table.sender.viewer) and not any(map(patient.sheet.lost, tracks)):
        raise Illegal(f"{patient.name} has lost no {' or '.join(TRACKS[track] for track in tracks)}.")


class Restore(NamesState, name="valiant.restore", who=PLAYERS):
    """Restoration: spend a Plot Point on one pip. A villain's is paid by the Lead Narrator.

    `seen` is how many pips that track has left.
    """

    figure: Id
    track: Track

    def state(self, table: Table) -> int:
        return table.mine(self.figure, Character).sheet.left(self.track)

    def run(self, table: Table) -> None:
        figure = deeds.in_play(table.mine(self.figure, Character))
        _check_hurt(table, figure, (self.track,))
        plot_points.spend(table, figure, "Restoration")
        pips.heal(table, figure, {self.track: 1}, "Restoration")


class Revive(Move, name="valiant.revive", who=PLAYERS):
    """Once a narration, roll the Action die for Armor. A `narration` asks the Lead Narrator for more."""

    starts_play = needs_scene = True

    narration: Line = ""
    modifier: Annotated[Modifier, Field(description="The Lead Narrator's alone.")] = 0

    def _reviving(self, table: Table) -> Figure[Character]:
        actor = self.acting(table)
        if self.modifier:
            self.narrator_only(table, "grant a modifier to a Revive")
        self.unless_stunned(table, actor)
        self.unless(table, actor.sheet.play.revived, f"{actor.name} has had a Revive this narration.")
        _check_hurt(table, actor, pips.ARMOR_ONLY)
        return actor

    def run(self, table: Table) -> None:
        actor = self._reviving(table)
        actor.sheet.play.revived = True
        healing = Healing(
            id=table.new_id("r"),
            title=f"{actor.name} tries a Revive",
            actor=actor.id,
            way="Revive",
            narration=self.narration.strip(),
            die=actor.sheet.action,
            modifier=self.modifier,
        )
        _begin(table, healing)

    def preview(self, table: Table) -> Preview:
        sheet = self._reviving(table).sheet
        bonus = f" {pools.signed(self.modifier)}" * bool(self.modifier)
        return Preview([f"Action d{sheet.die(sheet.action)}{bonus} restores Armor."])


class Treatment(Move):
    target: Annotated[Id | None, Field(description="Default: the healer.")] = None

    def patient(self, table: Table) -> Figure[Character]:
        return deeds.in_play(table.known(self.target or self.actor, Character))

    def healing(self, table: Table, way: str, **fields: object) -> Healing:
        healer, patient = table.figure(self.actor), self.patient(table)
        title = f"{healer.name} tries {way}" + f" on {patient.name}" * (patient.id != healer.id)
        names = {
            "id": table.new_id("r"),
            "title": title,
            "actor": healer.id,
            "target": patient.id,
            "way": way,
        }
        return Healing.model_validate(names | fields)


class Recuperate(Treatment, name="valiant.recuperate", who=PLAYERS):
    """Treat somebody between scenes. A `narration` asks the Lead Narrator for outside help or for wounds."""

    power: Id | None = None
    modifier: Modifier = 0
    narration: Line = ""
    die: Annotated[StepDie | None, Field(description="Outside help: the Lead Narrator's alone.")] = None
    wounds: Annotated[bool, Field(description="The Lead Narrator's alone.")] = False

    def _planned(self, table: Table) -> Healing:
        healer, patient = self.acting(table), self.patient(table)
        power, narration = deeds.power_of(healer, self.power), self.narration.strip()
        if self.die or self.wounds:
            self.narrator_only(table, "name a healing die or allow wounds")
        self.unless(
            table,
            table.one(Clock).scene_open,
            "Recuperation comes between scenes, so this one must be ended first.",
        )
        treated = f"{patient.name} has been treated since the last scene."
        self.unless(table, patient.sheet.play.recuperated, treated)
        may_mend = self.wounds or (narration and not table.sender.is_gm)
        _check_hurt(table, patient, pips.HEALTH_FIRST if may_mend else pips.ARMOR_ONLY)
        die = self.die or (power.die if power else healer.sheet.action)
        given = {"narration": narration, "modifier": self.modifier, "wounds": self.wounds}
        return self.healing(table, "Recuperation", stage="challenge", die=die, power=power, **given)

    def run(self, table: Table) -> None:
        healing = self._planned(table)
        healing.other(table).sheet.play.recuperated = True
        _begin(table, healing)

    def preview(self, table: Table) -> Preview:
        healing = self._planned(table)
        sheet = healing.doer(table).sheet
        pool = contest.pool(table, sheet, Means("Mental", healing.power, self.modifier))
        heals = f"Success heals d{sheet.die(healing.die)} {'Health, then Armor' if self.wounds else 'Armor'}."
        return Preview([f"{pool.spelled()} against the d20", heals], partial(odds.chance, pool))


class Reconstitute(Treatment, name="valiant.reconstitute", who=PLAYERS):
    """Instead of attacking, heal with a Reconstitution power, or `cure` the condition with that id."""

    starts_play = True

    power: Id
    cure: Id | None = None

    def _die(self, table: Table) -> int:
        healer, patient = self.acting(table), self.patient(table)
        power = deeds.power_of(healer, self.power)
        assert power
        self.unless(table, not power.reconstitution, f"{power.label} is not a Reconstitution power.")
        self.unless_stunned(table, healer)
        attacked = healer.sheet.play.attacked and deeds.counts_turns(table)
        self.unless(table, attacked, f"{healer.name} has attacked this turn, and cannot heal as well.")
        healed = healer.sheet.play.reconstituted and deeds.counts_turns(table)
        self.unless(table, healed, f"{healer.name} has used Reconstitution this turn already.")
        if not self.cure:
            _check_hurt(table, patient, pips.HEALTH_FIRST)
        return min(power.die, healer.sheet.action)

    def run(self, table: Table) -> None:
        die, healer, patient = self._die(table), table.figure(self.actor, Character), self.patient(table)
        deeds.new_narration(table, healer)
        healer.sheet.play.reconstituted = deeds.counts_turns(table)
        if self.cure:
            cured = conditions.find(patient, self.cure)
            conditions.end(table, patient, lambda c: c is cured, f"cured by {healer.name}")
        else:
            _begin(table, self.healing(table, "Reconstitution", die=die, wounds=True))

    def preview(self, table: Table) -> Preview:
        sides = table.mine(self.actor, Character).sheet.die(self._die(table))
        if self.cure:
            return Preview([f"Cures {conditions.find(self.patient(table), self.cure).label}, with no roll."])
        return Preview([f"A d{sides} heals Health, then Armor."])
