"""An attack from the attacker's dice to the last condition (V6, V9 to V12)."""

from functools import partial
from typing import Literal

from rules.choices import Ask, Choice, Option
from rules.commands import Preview
from rules.figures import Figure
from rules.games.valiant import conditions, contest, damage, odds
from rules.games.valiant.contest import Means
from rules.games.valiant.deeds import MAX_MODIFIER, Deed
from rules.games.valiant.pools import Throw, Tier
from rules.games.valiant.sheets import Character
from rules.games.valiant.table import Look, Table
from rules.games.valiant.terms import NATURES, RESISTED_BY, STATS, ConditionName, Nature
from rules.model import Id, Json
from rules.records import Turns
from rules.words import percent

Stage = Literal["defend", "damage", "condition", "ruling", "done"]

MANEUVERS = {"self": "Move myself", "up": "Knock up", "back": "Knock back", "down": "Knock down"}


def standing_defence(sheet: Character, nature: Nature) -> Means | None:
    """None if it wants to be asked, or if the power that it named is gone."""
    chosen = getattr(sheet.standing, nature)
    power = sheet.power(chosen)
    return Means(RESISTED_BY[nature], power, defending=True) if power or chosen == "stat" else None


def plain_defence(nature: Nature) -> Means:
    return Means(RESISTED_BY[nature], defending=True)


def _defence_label(sheet: Character, means: Means) -> str:
    if power := means.power:
        return (
            f"{power.label} +{power.bonus}"
            if power.type == "add"
            else f"{power.label} d{sheet.die(power.die)}"
        )
    return f"{means.stat} d{sheet.die(sheet.stat(means.stat))}"


class Attack(Deed, name="valiant.attack"):
    """The attacker has rolled already. With no `damage_die` it is a resisted action."""

    template = "games/valiant/attack.html"

    stage: Stage = "defend"
    throw: Throw
    nature: Nature
    damage_die: int | None
    tier: Tier | None = None
    ricochet: bool = False  # `target` is the second one
    situation: str = ""
    dealt: int = 0
    # A condition's time runs from the turn of the attack, however late it is picked.
    declared_in: int | None = None  # `Turns.count`
    turns_begun: list[Id] = []  # the figures whose turns have begun since then
    turns_ended: list[Id] = []  # and ended

    def card(self, look: Look) -> Json:
        target = self.other(look.table)
        return {
            "stage": self.stage,
            "target": target.name,
            "state": target.sheet.state(look.table.switches),
            "dealt": self.dealt,
            "total": self.throw.total,
            "nature": NATURES[self.nature],
            "situation": self.situation,
        }

    def questions(self, table: Table) -> list[Choice]:
        if self.stage == "defend":
            return self._defences(table)
        if self.stage == "damage":
            seat = self.doer(table).seat
            return [Choice("damage", "Roll damage", seat, lambda _: self._deal(table), default=True)]
        if self.stage == "condition":
            return self._conditions(table, self.doer(table).seat, "You won by 10 or more. Pick a condition.")
        return self._rulings(table) if self.stage == "ruling" else []

    def proceed(self, table: Table) -> None:
        if self.stage == "defend" and (means := self.unasked_defence(table)):
            self._defend(table, means)
        if self.stage == "damage" and not self.real_dice:
            self._deal(table)

    # The defence

    def unasked_defence(self, table: Table) -> Means | None:
        sheet = self.other(table).sheet
        return plain_defence(self.nature) if sheet.knocked_out else standing_defence(sheet, self.nature)

    def _defences(self, table: Table) -> list[Choice]:
        target, usual = self.other(table), RESISTED_BY[self.nature]
        sheet, attack = target.sheet, self.damage_die is not None
        prompt = f"How does {target.name} {'defend' if attack else 'resist'}? Each way shows its chance."
        stats = [usual] + [stat for stat in STATS if stat != usual and not attack]
        ways: dict[str, Means] = {stat: Means(stat, defending=True) for stat in stats}
        ways |= {f"power-{power.id}": Means(usual, power, defending=True) for power in sheet.powers}
        chances = {
            key: odds.holds(contest.pool(table, sheet, means), self.throw.total)
            for key, means in ways.items()
        }
        choices = [
            Choice(
                f"defend-{key}",
                f"{_defence_label(sheet, ways[key])} · {percent(chances[key])}",
                target.seat,
                partial(self._pick, table, ways[key]),
                prompt=prompt,
                default=key == usual,
            )
            for key in sorted(ways, key=lambda key: -chances[key])
        ]
        return [*choices, self._overruled_defence(table, sheet)]

    def _overruled_defence(self, table: Table, sheet: Character) -> Choice:
        powers = [Option("-", "None"), *(Option(power.id, power.label) for power in sheet.powers)]
        asks = [
            Ask("stat", "Stat", "one", [Option(stat, stat) for stat in STATS], RESISTED_BY[self.nature]),
            *[Ask("power", "Power", "one", powers, "-")] * bool(sheet.powers),
            Ask("modifier", "Modifier", "number", default=0, low=-MAX_MODIFIER, high=MAX_MODIFIER),
        ]

        def means(values: Json) -> Means:
            return Means(values["stat"], sheet.power(values.get("power")), values["modifier"], defending=True)

        def overrule(values: Json) -> None:
            table.running.overrule()
            self._defend(table, means(values))

        def preview(values: Json) -> Preview:
            return Preview([contest.pool(table, sheet, means(values)).spelled()])

        return Choice(
            "defend-otherwise",
            "Defend another way",
            None,
            overrule,
            asks,
            waits=False,
            preview=preview,
            folded=True,
        )

    def _pick(self, table: Table, means: Means, _: Json) -> None:
        self._defend(table, means)

    def _defend(self, table: Table, means: Means) -> None:
        target, attack = self.other(table), self.damage_die is not None
        pool = contest.pool(table, target.sheet, means)
        theirs, tiers = contest.throw(table, target, pool), attack and not self.ricochet
        judged = contest.compare(table, self.doer(table), self.title, self.throw, theirs, attack, tiers)
        table.log(judged)
        table.tell_keepers(target, pool.spelled())
        self.tier, self.pushed = judged.tier, judged.outcome == "push"
        self.stage = "damage" if attack and judged.outcome == "success" else "done"

    def _deal(self, table: Table) -> None:
        assert self.damage_die
        self.dealt = damage.deal(table, self.doer(table), self.other(table), self.damage_die, self.tier)
        self.stage = "condition" if self.tier == "plus-10" else "done"

    # The condition

    def _conditions(self, table: Table, seat: str | None, prompt: str) -> list[Choice]:
        """The attacker's list, or the Lead Narrator's when replacing a Situational one."""
        target, picking = self.other(table), self.stage == "condition"
        out = f"{target.name} is Knocked Out already." * target.sheet.knocked_out
        others = [Option(figure.id, figure.name) for figure in self._bystanders(table)]
        moves = [Option(key, label) for key, label in MANEUVERS.items()]
        offer = partial(Choice, seat=seat, prompt=prompt, folded=True)
        choices = [
            offer("stunned", "Stunned", do=partial(self._impose, table, "Stunned"), barred=out),
            offer("debilitate", "Debilitate", do=partial(self._impose, table, "Debilitated"), barred=out),
            offer("defensive", "Defensive", do=partial(self._impose, table, "Defensive"), default=picking),
            offer(
                "maneuver",
                "Maneuver",
                do=partial(self._maneuver, table),
                asks=[Ask("how", "The maneuver", "one", moves)],
            ),
            offer(
                "ricochet",
                "Ricochet",
                do=partial(self._ricochet, table),
                asks=[Ask("target", "Second target", "one", others)],
                barred="" if others else "There is nobody else to hit.",
            ),
        ]
        do = partial(self._describe, table) if picking else partial(self._situate, table)
        return [*choices, offer("situational", "Situational", do=do, asks=[Ask("text", "What it does")])]

    def _rulings(self, table: Table) -> list[Choice]:
        do = partial(self._situate, table)
        approve = Choice("approve", "Approve it", None, do, prompt="Does that fit the power?", default=True)
        back = Choice("withdraw", "Withdraw it", self.doer(table).seat, self._pick_again, waits=False)
        return [approve, *self._conditions(table, None, "Or replace it with:"), back]

    def _pick_again(self, _: Json) -> None:
        self.situation, self.stage = "", "condition"

    def _bystanders(self, table: Table) -> list[Figure[Character]]:
        figures = [
            f
            for f in table.figures(Character)
            if f.id not in (self.actor, self.target) and not f.sheet.knocked_out
        ]
        return sorted(figures, key=lambda figure: figure.in_party == self.doer(table).in_party)

    def _impose(self, table: Table, name: ConditionName, _: Json) -> None:
        self._apply(table, name)
        self.stage = "done"

    def _apply(self, table: Table, name: ConditionName, note: str = "") -> None:
        figure = self.doer(table) if name == "Defensive" else self.other(table)
        if figure.id in (self.turns_begun if name == "Defensive" else self.turns_ended):
            table.log(f"{figure.name}: {note or name}, which has run out already: their turn has come since.")
        else:
            conditions.apply(table, figure, name, note, self.declared_in)

    def _maneuver(self, table: Table, values: Json) -> None:
        actor, target, how = self.doer(table), self.other(table), values["how"]
        if how == "self":
            table.log(f"{actor.name} maneuvers to a new position.")
        elif target.sheet.knocked_out:
            table.log(f"{actor.name} knocks {target.name} {how}.")
        else:
            self._apply(table, "Maneuver", f"Knocked {how}")
        self.stage = "done"

    def _ricochet(self, table: Table, values: Json) -> None:
        self.target, self.ricochet, self.stage = values["target"], True, "defend"
        self.title = f"{self.doer(table).name}'s attack ricochets at {self.other(table).name}"
        table.log(f"{self.title}.")

    def _describe(self, table: Table, values: Json) -> None:
        self.situation, self.stage = values["text"], "ruling"
        table.log(f"{self.doer(table).name} asks for a Situational condition: “{self.situation}”")

    def _situate(self, table: Table, values: Json) -> None:
        conditions.apply(table, self.other(table), "Situational", values.get("text", self.situation))
        self.stage = "done"


def _could_bring_a_condition(table: Table, figure: Figure[Character]) -> list[Attack]:
    attacks = [attack for attack in table.all(Attack) if figure.id in attack.figures()]
    return [attack for attack in attacks if attack.stage != "done" and attack.declared_in is not None]


def turn_started(table: Table, figure: Figure[Character]) -> None:
    for attack in _could_bring_a_condition(table, figure):
        attack.turns_begun = sorted({*attack.turns_begun, figure.id})


def turn_ended(table: Table, figure: Figure[Character]) -> None:
    for attack in _could_bring_a_condition(table, figure):
        if attack.declared_in != table.one(Turns).count:
            attack.turns_ended = sorted({*attack.turns_ended, figure.id})
