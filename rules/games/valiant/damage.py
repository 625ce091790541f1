"""What a hit deals (V10, V11)."""

from rules.dice import Die
from rules.events import Event
from rules.figures import Figure
from rules.games.valiant import pips
from rules.games.valiant.pools import Tier
from rules.games.valiant.sheets import Character
from rules.games.valiant.switches import Switches
from rules.games.valiant.table import Table


class Amount(Event, name="valiant.amount"):
    """Damage or healing was rolled."""

    topic = "roll"
    template = "games/valiant/amount.html"

    title: str
    figure: str  # who takes it
    heals: bool = False
    dice: list[Die]
    amount: int
    arithmetic: str


def extra_dice(switches: Switches, tier: Tier | None) -> list[int]:
    if tier == "plus-10":
        return [4, 6] if switches.plus_10_d6 == "joins the d4" else [6]
    return [4] if tier == "plus-5" else []


def _sum(switches: Switches, tier: Tier | None, faces: list[int]) -> tuple[int, str]:
    plain = " + ".join(map(str, faces))
    if tier != "plus-10":
        return sum(faces), plain
    if switches.doubling == "everything":
        return 2 * sum(faces), f"({plain}) × 2"
    return faces[0] + sum(faces), plain.replace(" + ", " × 2 + ", 1)


def deal(
    table: Table, attacker: Figure[Character], target: Figure[Character], sides: int, tier: Tier | None
) -> int:
    rolled = roll(table, attacker, target, sides, tier)
    table.log(rolled)
    pips.hurt(table, target, rolled.amount, f"hit by {attacker.name}")
    return rolled.amount


def roll(
    table: Table, attacker: Figure[Character], target: Figure[Character], sides: int, tier: Tier | None
) -> Amount:
    sizes = [attacker.sheet.die(size) for size in (sides, *extra_dice(table.switches, tier))]
    faces = table.roll(sizes, attacker.seat, "for damage")
    amount, terms = _sum(table.switches, tier, faces)
    title, arithmetic = f"{target.name} takes {amount} damage", f"{terms} = {amount}" * (len(faces) > 1)
    return Amount(
        line=f"{title}{f': {arithmetic}' * bool(arithmetic)}.",
        title=title,
        figure=target.id,
        dice=[Die(sides=size, face=face) for size, face in zip(sizes, faces, strict=True)],
        amount=amount,
        arithmetic=arithmetic,
    )
