"""From a dossier to a pool, from a pool to faces, and the cards that tell of them."""

from dataclasses import dataclass

from rules.events import Event
from rules.figures import Figure
from rules.games.valiant import pools
from rules.games.valiant.pools import Chain, Outcome, Pool, Throw, Tier
from rules.games.valiant.sheets import Character, Power
from rules.games.valiant.table import Table
from rules.games.valiant.terms import DEFENSIVE_BONUS, Stat


class Declared(Event, name="valiant.declared"):
    """An attacker rolled, and the defence is still to come."""

    topic = "roll"
    template = "games/valiant/declared.html"

    title: str
    actor: Throw


class Contested(Event, name="valiant.roll"):
    """A roll was judged, against a defender or the d20."""

    topic = "roll"
    template = "games/valiant/contest.html"

    title: str
    actor: Throw
    against: Throw
    totals: tuple[int, int]
    outcome: Outcome
    margin: int
    tier: Tier | None
    result: str
    arithmetic: str


@dataclass(frozen=True)
class Means:
    """What a character brings to a roll."""

    stat: Stat
    power: Power | None = None
    modifier: int = 0
    challenge: bool = False  # the d12 is the base die, not Action
    defending: bool = False


def pool(table: Table, sheet: Character, means: Means) -> Pool:
    power, switches = means.power, table.switches
    stat_rolls, power_rolls = pools.rolled_parts(power.type if power else None)
    dice = [("Base", pools.CHALLENGE_BASE) if means.challenge else ("Action", sheet.action)]
    dice += [(means.stat, sheet.stat(means.stat))] if stat_rolls else []
    dice += [(power.label, power.die)] if power and power_rolls else []
    modifiers = [
        (power.label, power.bonus) if power and not power_rolls else ("", 0),
        ("modifier", means.modifier),
        ("Defensive", DEFENSIVE_BONUS * (means.defending and sheet.has("Defensive"))),
        ("Staggered", -switches.staggered_penalty * bool(sheet.state(switches))),
    ]
    return Pool(
        sheet.luck,
        tuple((label, sheet.die(sides)) for label, sides in dice),
        discards=power is not None and power.type == "discard-lowest",
        modifiers=tuple((label, amount) for label, amount in modifiers if amount),
    )


def throw(table: Table, figure: Figure[Character], pool: Pool) -> Throw:
    """Roll every die, then every die that shows Luck, until none does."""
    faces: list[list[int]] = [[] for _ in pool.dice]
    due, why = list(range(len(pool.dice))), f"for {figure.name}"
    while due:
        for index, face in zip(
            due, table.roll([pool.dice[i][1] for i in due], figure.seat, why), strict=True
        ):
            faces[index].append(face)
        due, why = [index for index in due if faces[index][-1] == pool.luck], "again, for Luck"
    thrown = pools.read(figure.name, pool, faces)
    if not figure.sheet_audience.public:
        # The dice lie in plain sight, but what they stand for is on the hidden dossier.
        for chain in thrown.chains[1:]:
            chain.label = ""
    show_modifiers(figure, thrown, pool)
    return thrown


def show_modifiers(figure: Figure[Character], thrown: Throw, pool: Pool) -> None:
    """Give a throw the pool's modifiers: by name, or for a hidden dossier as one sum."""
    summed = [("modifier", pool.modifier)] if pool.modifier else []
    thrown.modifiers = list(pool.modifiers) if figure.sheet_audience.public else summed


def challenge(table: Table, figure: Figure[Character], pool: Pool, title: str) -> Contested:
    ours, faces = throw(table, figure, pool), table.roll([pools.CHALLENGE_DIE], None, "for the challenge")
    d20 = Throw(name="Challenge", chains=[Chain(label="", sides=pools.CHALLENGE_DIE, faces=faces)])
    judged = compare(table, figure, title, ours, d20)
    table.log(judged)
    table.tell_keepers(figure, pool.spelled())
    return judged


def compare(
    table: Table,
    actor: Figure[Character],
    title: str,
    ours: Throw,
    theirs: Throw,
    attack: bool = False,
    tiers: bool = False,
) -> Contested:
    margin = ours.total - theirs.total
    outcome, tier = pools.outcome(margin), pools.tier(margin) if tiers else None
    words = {"success": "Hit", "failure": "Miss"} if attack else {"success": "Success", "failure": "Failure"}
    result = f"{words[outcome]} by {abs(margin)}" if margin else "Push"
    arithmetic = f"{ours.arithmetic()} against {theirs.arithmetic()}."
    if not margin:
        arithmetic += f" Nobody wins: {table.seat_name(actor.seat)} tells how."
    return Contested(
        line=f"{title}: {result.lower()}. {arithmetic}",
        big=tier == "plus-10" or any(len(chain.faces) > 2 for chain in ours.chains + theirs.chains),
        title=title,
        actor=ours,
        against=theirs,
        totals=(ours.total, theirs.total),
        outcome=outcome,
        margin=margin,
        tier=tier,
        result=result,
        arithmetic=arithmetic,
    )
