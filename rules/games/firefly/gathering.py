"""An action's pools: picking, lending and rolling them (F7 to F9, F16, F17)."""

from functools import partial
from typing import TYPE_CHECKING, Any

from rules.choices import Ask, Choice, Option
from rules.commands import Preview
from rules.errors import Illegal
from rules.figures import Figure
from rules.games.firefly import cards, effects, odds, points, pools
from rules.games.firefly.pools import Pick
from rules.games.firefly.sheets import Crew, Extra, Minor, Participant
from rules.games.firefly.sides import Side, announce
from rules.games.firefly.table import Table
from rules.games.firefly.throws import PoolDie
from rules.games.firefly.traits import SKILLS, written
from rules.model import Json
from rules.rolls import is_away
from rules.words import folded, listed

if TYPE_CHECKING:
    from rules.games.firefly.action import Action

TYPICAL = [8, 8]  # what the odds are shown against until the other side has a pool
MAX_HELPERS = 8


def pool_choice_id(figure: Figure[Any] | None) -> str:
    return f"pool-{figure.id if figure else 'gm'}"


def offered(table: Table, action: "Action", side: Side, figure: Figure[Any] | None) -> list[Pick]:
    other = action.other(side)
    if figure:
        picks = pools.for_crew(table, figure, other.who(table))
    else:
        picks = pools.for_gm(table, [other.figure, *other.helpers, *other.lent] if other.figure else None)
    taken = [f"card:{action.recovering}"] + ["scale"] * other.has_scale
    return [pick for pick in picks if pick.key not in taken]


def filled(table: Table, action: "Action", side: Side, figure: Figure[Any] | None, keys: list[str]) -> Side:
    """The side as it would be with that pool. `figure` is the crew member who picks it."""
    if "scale" in keys and action.other(side).has_scale:
        raise Illegal("Only one side can have Scale.", "pool")
    picks = pools.chosen(offered(table, action, side, figure), keys)
    lent = {helper: die for helper, die in side.lent.items() if not figure or helper != figure.id}
    unpicked = _ailment_die(table, action, side)
    pools.check(picks, side.player, len(lent) + len(unpicked))
    who, ship = figure or side.who(table) or pools.lead(picks), pools.ship_flown(picks)
    limited = _is_limited(who, ship)
    if reason := _cannot_act(table, who, ship):
        raise Illegal(reason, "pool")
    changed = {
        "figure": who.id if who else None,
        "assumed": bool(who and not side.figure and isinstance(who.sheet, Minor | Extra)),
        "ship": ship.id if ship else None,
        "dice": [die for pick in picks for die in pick.pool_dice()] + unpicked,
        "keep": 1 if limited else 3 if "scale" in keys else 2,
        "hindrances": [pick.key for pick in picks if pick.hinders],
    }
    return side.model_copy(update=changed | {"lent": lent, "limited": limited, "ready": True})


def _ailment_die(table: Table, action: "Action", side: Side) -> list[PoolDie]:
    ailment = None if side.player else table.find(cards.Card, action.recovering)
    return [PoolDie(sides=ailment.die, label=ailment.name, group="recovery")] if ailment else []


def as_it_stands(table: Table, action: "Action", side: Side) -> Side:
    """A side that waits to roll, with its dice as they are rated now: triggers and cards change meanwhile."""
    if side.thrown:
        return side
    changed: Json = {"lent": _lent_now(table, side)}
    if side.ready:
        who = side.who(table)
        picks = pools.as_rated_now(table, who if side.player else None)
        keys = [key for key in dict.fromkeys(die.key for die in side.pool) if key in picks]
        limited = _is_limited(who, table.find(Figure, side.ship))
        changed |= {
            "dice": [die for key in keys for die in picks[key].pool_dice()]
            + _ailment_die(table, action, side)
            + [die for die in side.dice if die.vetoed],
            "limited": limited,
            "keep": 1 if limited else 3 if "scale" in keys else 2,
            "hindrances": [key for key in side.hindrances if key in keys],
        }
    return side.model_copy(update=changed)


def _lent_now(table: Table, side: Side) -> dict[str, PoolDie]:
    lent = {}
    for id, die in side.lent.items():
        helper = table.find(Figure, id)
        if helper is None or helper.sheet.play.taken_out:
            continue
        if sides := _lendable(helper).get(die.skill) if die.skill else die.sides:
            lent[id] = die.model_copy(update={"sides": sides})
    return lent


def commit(table: Table, action: "Action", side: Side, figure: Figure[Any] | None, values: Json) -> None:
    side = filled(table, action, side, figure, values["pool"])
    side.pay, side.real_dice = values.get("pay"), table.running.typed is not None and table.switches.real_dice
    setattr(action, side.role, side)
    action.retitle(table)
    picks = pools.chosen(offered(table, action, side, figure), values["pool"])
    sources = [pick.source or table.find(cards.Card, pick.key.removeprefix("card:")) for pick in picks]
    table.running.use(*filter(None, sources))
    action.stands |= side.role == "actor" and action.defender.thrown
    if action.due(table) is not side:
        dice = ", ".join(f"{die.label} d{die.sides}" for die in side.dice)
        table.log(f"{side.name(table)} is ready to roll: {dice or 'no dice'}.")


def preview(table: Table, action: "Action", side: Side, figure: Figure[Any] | None, values: Json) -> Preview:
    other = as_it_stands(table, action, action.other(side))
    side = as_it_stands(table, action, filled(table, action, side, figure, values["pool"]))
    lines = [f"{written(side.coming)}, keeping {side.keep}"]
    lines += [f"Gains {len(side.hindrances)} PP"] * bool(side.hindrances)
    lines += ["Limited Action: costs 1 PP"] * side.limited
    if side.assumed:
        lines.append(f"Rolls as {side.name(table)}")
    sizes, keep = (other.coming, other.keep) if other.ready else (TYPICAL, 2)
    if other.thrown:
        lines.append(f"To beat: {other.total}")
    elif other.ready:
        lines.append(f"Against {written(sizes)}")
    else:
        lines.append(f"If the other side rolls {written(sizes)}")

    def chance() -> float:
        ours = odds.totals(side.coming, side.keep)
        theirs = {other.total: 1.0} if other.thrown else odds.totals(sizes, keep)
        return odds.beats(ours, theirs) if side.role == "actor" else 1 - odds.beats(theirs, ours)

    return Preview(lines, chance)


def throw(table: Table, action: "Action", picked: Side) -> None:
    side = as_it_stands(table, action, picked)
    setattr(action, side.role, side)
    still = {die.key for die in (*side.pool, *side.lent.values())}
    gone = [die for die in (*picked.pool, *picked.lent.values()) if die.key not in still]
    if gone:
        table.log(f"No longer in {side.name(table)}'s pool: {listed(dict.fromkeys(d.label for d in gone))}.")
    if side.limited and points.lack(table, side.who(table)):
        send_back(table, side, "there is no Plot Point left for a Limited Action")
        return
    with effects.recorded(table, side.spent):
        _roll(table, side)


def _roll(table: Table, side: Side) -> None:
    who = side.who(table)
    if side.limited:
        ways = [option.value for option in points.ways(table, who)] or [points.POINT]
        points.pay(table, who, side.pay if side.pay in ways else ways[0], "a Limited Action")
    for helper, die in side.lent.items():
        _use_up_lent_steps(table.figure(helper, Crew), die.skill)
    side.dice, side.helpers, side.lent = side.pool + list(side.lent.values()), list(side.lent), {}
    what = "sets the stakes" if side.role == "defender" else "rolls to raise the stakes"
    faces = table.roll(side.sizes, side.seat(table), f"for {side.name(table)}")
    for die, face in zip(side.dice, faces, strict=True):
        die.face = face
    side.thrown = True
    announce(table, side, what)
    for _ in side.hindrances:
        points.earn(table, who, "a Distinction rolled as a d4")
    sources = {die.key.partition(":")[0] for die in side.dice} | {side.figure}
    for bearer in (figure for figure in table.figures(Participant) if figure.id in sources):
        bearer.sheet.play.shifts = [shift for shift in bearer.sheet.play.shifts if shift.lasts != "roll"]


def _use_up_lent_steps(helper: Figure[Crew], skill: str) -> None:
    """The one-roll triggers that stepped the lent Skill end. A doubled one is lent as one die, and stays."""
    play = helper.sheet.play
    used = [
        s.trigger for s in play.shifts if s.lasts == "roll" and s.steps and folded(s.trait) == folded(skill)
    ]
    play.shifts = [shift for shift in play.shifts if shift.trigger not in used]


def send_back(table: Table, side: Side, why: str) -> None:
    side.ready, side.dice, side.hindrances = False, [], []
    if side.assumed:
        side.figure, side.assumed = None, False
    table.log(f"{side.name(table)} must pick a pool again: {why}.")


def repick_choice(table: Table, side: Side) -> Choice:
    """So that an Asset which was made while the pool waited can join it."""

    def take_back(_: Json) -> None:
        send_back(table, side, "it was taken back")

    return Choice(f"repick-{side.role}", "Change the pool", side.seat(table), take_back, waits=False)


def candidates(table: Table, action: "Action", side: Side) -> list[Figure[Any] | None]:
    """Who may pick this side's pool; None stands for the GM."""
    if not side.player or side.figure:
        return [side.who(table) if side.player else None]
    return [crew for crew in table.figures(Crew) if crew.id != action.other(side).figure]


def _cannot_act(table: Table, figure: Figure[Any] | None, ship: Figure[Any] | None = None) -> str:
    reason = points.lack(table, figure) if _is_limited(figure, ship) else ""
    return reason and f"Taken Out, so this is a Limited Action. {reason}"


def stalled(table: Table, action: "Action", side: Side) -> str:
    """Why nobody can pick this side's pool, or ""."""
    able = [figure or side.who(table) for figure in candidates(table, action, side)]
    reasons = [_cannot_act(table, figure) for figure in able]
    if side.ready or not all(reasons):
        return ""
    if not reasons:
        return "None of the crew is in the scene to roll."
    return f"{side.name(table)} cannot roll. {reasons[0]}"


def _is_limited(*parts: Figure[Any] | None) -> bool:
    return any(part and part.sheet.play.taken_out for part in parts)


def pool_choices(table: Table, action: "Action", side: Side) -> list[Choice]:
    choices = []
    is_next = side.role == "defender" or action.defender.ready
    able = candidates(table, action, side)
    # When any of the crew may roll, the table does not wait for those whom the GM would have to play.
    present = [f for f in able if f and f.seat and not is_away(table, f.seat) and not _cannot_act(table, f)]
    for figure in able:
        options = [Option(pick.key, pick.label) for pick in offered(table, action, side, figure)]
        choice = Choice(
            pool_choice_id(figure),
            f"Pick dice for {figure.name}" if figure else "Pick your dice",
            figure.seat if figure else None,
            partial(commit, table, action, side, figure),
            [Ask("pool", "Pool", "many", options), *points.asks(table, figure)],
            waits=is_next and (figure in present or not present),
            barred=_cannot_act(table, figure) if figure else "",
            dock=f"figure={figure.id if figure else ''}&move={action.id}",
            preview=partial(preview, table, action, side, figure),
        )
        choices.append(choice)
    return choices


def lending_choices(table: Table, action: "Action", side: Side) -> list[Choice]:
    choices, busy = [], (action.actor.figure, action.defender.figure)
    crew = table.figures(Crew)
    for helper in crew if len(crew) > 1 else ():
        id = f"{side.role}-{helper.id}"
        if helper.id in side.lent:
            do = partial(_unlend, table, side, helper)
            choices.append(
                Choice(f"withdraw-{id}", f"Take {helper.name}'s die back", helper.seat, do, waits=False)
            )
            if side.figure:
                label = f"Do without {helper.name}'s help"
                choices.append(Choice(f"decline-{id}", label, side.seat(table), do, waits=False))
        elif helper.id not in busy and helper.id not in action.other(side).lent:
            ask = table.once(("lendable", helper.id), partial(_which_skill, helper))
            barred = f"{helper.name} is Taken Out." * helper.sheet.play.taken_out
            barred = barred or "That is help enough." * (len(side.lent) >= MAX_HELPERS)
            to = f" to {side.name(table)}" if side.figure else ""
            do = partial(_lend, table, side, helper)
            label = f"Lend {helper.name}'s die{to}"
            choices.append(
                Choice(f"lend-{id}", label, helper.seat, do, [ask], waits=False, barred=barred, folded=True)
            )
    return choices


def _which_skill(helper: Figure[Crew]) -> Ask:
    ranked = sorted(_lendable(helper).items(), key=lambda skill: -skill[1])
    return Ask("skill", "Skill", "one", [Option(name, name, sides) for name, sides in ranked])


def _lendable(helper: Figure[Crew]) -> dict[str, int]:
    return {s: dice[0] for s in SKILLS if (dice := helper.sheet.dice(s, helper.sheet.skill(s)))}


def _lend(table: Table, side: Side, helper: Figure[Crew], values: Json) -> None:
    skill = values["skill"]
    label, sides = f"{helper.name}'s {skill}", _lendable(helper)[skill]
    side.lent[helper.id] = PoolDie(
        sides=sides, label=label, key=f"lent:{helper.id}", group="lent", skill=skill
    )
    table.running.use(helper)
    table.log(f"{helper.name} lends {skill} d{sides}, and shares the fallout of any jinx.")


def _unlend(table: Table, side: Side, helper: Figure[Crew], _: Json) -> None:
    table.log(f"{side.lent.pop(helper.id).label} leaves the pool.")
