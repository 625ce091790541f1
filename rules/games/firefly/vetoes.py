"""The GM's veto of a player's die: before it is rolled, after, or on the verdict (F6)."""

from functools import partial
from typing import TYPE_CHECKING

from rules.choices import Ask, Choice, Option
from rules.games.firefly import effects, gathering, points, pools, throws
from rules.games.firefly.sides import Side, announce
from rules.games.firefly.table import Table
from rules.games.firefly.throws import PoolDie
from rules.model import Json

if TYPE_CHECKING:
    from rules.games.firefly.action import Action


def choices(table: Table, action: "Action", side: Side) -> list[Choice]:
    # A defender cannot pick again once the total to beat them with is known.
    answered = side.role == "defender" and action.actor.thrown
    dice = side.pool + list(side.lent.values())
    open_to_veto = {die.key: die for die in dice if not (answered and die.group in pools.NEEDED)}
    if not open_to_veto:
        return []
    ask = Ask("die", "Die", "one", [Option(key, die.label, die.sides) for key, die in open_to_veto.items()])
    label = f"Veto a die of {side.name(table)}'s" if side.figure else "Veto a die"
    veto = partial(_veto, table, action, side)
    return [Choice(f"veto-{side.role}", label, None, veto, [ask], waits=False, folded=True)]


def _veto(table: Table, action: "Action", side: Side, values: Json) -> None:
    struck = [die for die in side.pool + list(side.lent.values()) if die.key == values["die"]]
    if struck[0].group in pools.NEEDED:
        _refuse_pool(table, action, side, struck[0])
        return
    verdict, helpers = _verdict(action), set(side.helpers)
    _strike(table, side, struck)
    paid_a_lost_helper = any(effect.figure in helpers - set(side.helpers) for effect in side.bargain)
    if paid_a_lost_helper or any(die.face == 1 for die in struck):
        effects.take_back(table, side.bargain)
        side.ones_used = 0
    if not action.judged:
        return
    if _verdict(action) == verdict:
        table.log(f"{action.title}: the verdict stands. {throws.explain(action.actor, action.defender)}")
    else:
        action.reopen(table, "spend")


def _verdict(action: "Action") -> tuple[throws.Verdict, int]:
    """The verdict, and the size of the Hero die or Complication that follows from it."""
    verdict = throws.judge(action.actor, action.defender)
    sizing = [action.other(action.winner)] if verdict.extraordinary else []
    if action.high_stakes:
        sizing.append(action.winner)
    return verdict, sum(side.highest for side in sizing)


def _strike(table: Table, side: Side, struck: list[PoolDie]) -> None:
    key = struck[0].key
    for die in struck:
        die.vetoed = True
    side.lent = {helper: die for helper, die in side.lent.items() if not die.vetoed}
    side.helpers = [helper for helper in side.helpers if key != f"lent:{helper}"]
    if key == "scale" and not side.limited:
        side.keep -= 1
    if side.thrown:
        announce(table, side, f"loses {struck[0].label} to the GM's veto")
    else:
        table.log(f"The GM vetoes {struck[0].label}.")
    if key in side.hindrances:
        side.hindrances.remove(key)
        if side.thrown:
            with effects.recorded(table, side.spent):
                points.earn(table, side.who(table), "the d4 was vetoed", -1)


def _refuse_pool(table: Table, action: "Action", side: Side, die: PoolDie) -> None:
    """Without its Attribute or Skill it is no pool. All that came of it is taken back; the stakes stand."""
    gathering.send_back(table, side, f"the GM vetoes {die.label}")
    if side.thrown:
        action.reopen(table, "pools")
        effects.take_back(table, side.bargain)
        effects.take_back(table, side.spent)
        setattr(action, side.role, Side(role=side.role, figure=side.figure))
        if side.role == "defender":
            action.stands = False
