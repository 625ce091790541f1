"""What a side may buy once it has rolled (F11)."""

from functools import partial

from rules.choices import Ask, Choice, Option
from rules.games.firefly import firing, points, throws
from rules.games.firefly.firing import Firing
from rules.games.firefly.sides import Side, announce
from rules.games.firefly.table import Table
from rules.games.firefly.throws import PoolDie
from rules.model import Json


def choices(table: Table, side: Side) -> list[Choice]:
    if side.doubtful_hero:
        return _hero_jinx_choices(table, side)
    who, seat = side.who(table), side.seat(table)
    asks, barred = points.asks(table, who), points.lack(table, who)

    def buy(id: str, label: str, do: partial[None]) -> Choice:
        return Choice(id, f"{label} (1 PP)", seat, do, asks, waits=False, barred=barred, folded=True)

    found = []
    if side.spare:
        found.append(buy(f"keep-{side.role}", f"Keep the {side.spare[0].face}", partial(_keep, table, side)))
    for sides in () if side.botched else dict.fromkeys(points.hero_sizes(who)):
        label = f"Roll a d{sides} Hero die"
        found.append(buy(f"hero-{side.role}-{sides}", label, partial(_roll_hero, table, side, sides)))
    return found + _reroll_choices(table, side)


def is_open(table: Table, side: Side) -> bool:
    return any(not choice.barred for choice in choices(table, side))


def could_matter(table: Table, actor: Side, defender: Side) -> bool:
    """Could anything that the actor can pay for change the verdict? If not, they are not asked."""
    verdict, who = throws.judge(actor, defender), actor.who(table)
    if actor.doubtful_hero:
        return True
    if verdict == throws.Verdict("success", extraordinary=True) and not actor.ones_left:
        return False
    if any(not choice.barred for choice in _reroll_choices(table, actor)):
        return True
    gains = sorted([die.face for die in actor.spare] + points.hero_sizes(who), reverse=True)
    margin, most = actor.total - defender.total, sum(gains[: points.funds(table, who)])
    return not actor.botched and throws.by_margin(margin + most) != throws.by_margin(margin)


def _keep(table: Table, side: Side, values: Json) -> None:
    points.pay(table, side.who(table), values.get("pay"), "kept another die")
    side.keep += 1
    announce(table, side, "keeps another die")


def _roll_hero(table: Table, side: Side, sides: int, values: Json) -> None:
    who = side.who(table)
    assert who
    points.pay(table, who, values.get("pay"), "rolled a Hero die")
    points.drop_hero_die(who, sides)
    [face] = table.roll([sides], side.seat(table), "as a Hero die")
    if face == 1:
        side.doubtful_hero = sides
        table.log(f"{who.name}'s d{sides} Hero die shows 1.")
    else:
        side.hero_dice.append(PoolDie(sides=sides, face=face, label="Hero die", group="hero"))
        announce(table, side, f"adds a d{sides} Hero die")


def _hero_jinx_choices(table: Table, side: Side) -> list[Choice]:
    prompt, seat = "The Hero die shows 1. Its Plot Point stays spent either way.", side.seat(table)
    back, stand = (partial(_settle_hero, table, side, taken_back) for taken_back in (True, False))
    return [
        Choice("take-back", "Take the die back", seat, back, prompt=prompt, default=True),
        Choice("let-stand", "Let it be a jinx", seat, stand, prompt=prompt),
    ]


def _settle_hero(table: Table, side: Side, taken_back: bool, _: Json) -> None:
    who, sides = side.who(table), side.doubtful_hero
    assert who
    side.doubtful_hero = 0
    if taken_back:
        points.gain_hero_die(table, who, sides, "taken back")
    else:
        side.hero_dice.append(PoolDie(sides=sides, face=1, label="Hero die", group="hero"))
        announce(table, side, "lets a Hero die stand as a jinx")


def _reroll_choices(table: Table, side: Side) -> list[Choice]:
    # A 1 that has been bought or taken stays as it fell.
    dice = {n: die for n, die in enumerate(side.dice) if not die.vetoed and (die.face > 1 or side.ones_left)}
    lowest = sorted(dice, key=lambda n: (dice[n].face, -dice[n].sides))
    options = [Option(str(n), f"{dice[n].label}, showing {dice[n].face}", dice[n].sides) for n in lowest]
    return [
        Choice(
            f"reroll-{side.role}-{fired.key}",
            f"Reroll with {fired.trigger.title}" + " (1 PP)" * (fired.trigger.cost == "plot point"),
            side.seat(table),
            partial(_reroll, table, side, fired),
            [Ask("die", "Die to reroll", "one", options, default=options[0].value), *fired.asks()],
            waits=False,
            barred=fired.barred(),
            folded=True,
        )
        for fired in firing.within_reach(table, side.who(table))
        if options and fired.trigger.effect == "reroll" and fired.key not in side.rerolled
        if fired.holder.id in (side.figure, side.ship)
    ]


def _reroll(table: Table, side: Side, fired: Firing, values: Json) -> None:
    fired.fire(values)
    side.rerolled.append(fired.key)
    die = side.dice[int(values["die"])]
    was, [die.face] = die.face, table.roll([die.sides], side.seat(table), "again")
    announce(table, side, f"rerolls a {was}")
