"""What an action leaves behind: jinxes, Opportunities, Hero dice and high stakes (F12 to F17)."""

from functools import partial
from typing import TYPE_CHECKING, Any

from rules.choices import Ask, Choice, Option
from rules.dice import STEPS, stepped
from rules.figures import Figure
from rules.games.firefly import cards, points
from rules.games.firefly.sheets import Crew, Extra
from rules.games.firefly.sides import Side
from rules.games.firefly.table import Table
from rules.model import Json
from rules.words import plural

if TYPE_CHECKING:
    from rules.games.firefly.action import Action

WHOLE_CREW, ALL_IN_THE_ROLL = "crew", "all"


def _involved(table: Table, side: Side) -> list[Figure[Any]]:
    """Who rolled, then who helped, then the ship."""
    return [figure for id in (side.figure, *side.helpers, side.ship) if (figure := table.find(Figure, id))]


def _complications(table: Table, owners: list[str | None]) -> list[cards.Card]:
    return [card for card in cards.in_play(table, "complication") if card.owner in owners]


def _card_ask(table: Table, among: list[cards.Card]) -> Ask:
    only = among[0].id if len(among) == 1 else None
    return Ask("card", "Which one", "one", cards.options(table, among), default=only)


# Jinxes


def jinx_choices(table: Table, side: Side) -> list[Choice]:
    count, involved = side.ones_left, _involved(table, side)
    price = "The botch makes a Complication free." if side.botched else "A Complication earns them 1 PP."
    prompt = f"{side.name(table)} rolled {plural(count, 'jinx', 'jinxes')}. {price}"
    owners = [Option(figure.id, figure.name) for figure in involved]
    owners += [Option(ALL_IN_THE_ROLL, "Each who rolled or helped")] * bool(side.helpers)
    lasts = [Option(key, words[0].upper() + words[1:]) for key, words in cards.LASTS.items()]
    asks = [
        Ask("name", "Complication"),
        Ask("owner", "On", "one", [*owners, Option(WHOLE_CREW, "The whole crew")], default=side.figure),
        Ask("lasts", "Lasting", "one", lasts, default="episode"),
    ]
    label = f"New d{stepped(4, count)} Complication" + ", and Taken Out" * (count >= len(STEPS))
    found = [
        Choice(
            f"buy-{side.role}",
            label,
            None,
            partial(_buy, table, side),
            asks,
            prompt,
            waits=False,
            folded=True,
        )
    ]
    if existing := _complications(table, [None, *(figure.id for figure in involved)]):
        do, asks = partial(_worsen, table, side), [_card_ask(table, existing)]
        found.append(
            Choice(f"worsen-{side.role}", "Step one up", None, do, asks, prompt, waits=False, folded=True)
        )
    return found


def _pay_for_jinxes(table: Table, side: Side, owner: Figure[Any] | None) -> None:
    if not side.botched:
        points.earn(table, owner if points.is_crew(owner) else side.who(table), "the GM bought a jinx")


def _buy(table: Table, side: Side, values: Json) -> None:
    count, side.ones_used = side.ones_left, side.ones
    owners = [table.find(Figure, values["owner"])]
    if values["owner"] == ALL_IN_THE_ROLL:
        owners = [figure for figure in _involved(table, side) if points.is_crew(figure)]
    for owner in owners:
        _pay_for_jinxes(table, side, owner)
        id, cause = (
            owner.id if owner else None,
            "a botch" if side.botched else plural(count, "jinx", "jinxes"),
        )
        card = cards.add(table, "complication", values["name"], stepped(4, count), id, values["lasts"], cause)
        if count >= len(STEPS):
            cards.step(table, card, 1, victim=side.who(table))


def _worsen(table: Table, side: Side, values: Json) -> None:
    count, side.ones_used = side.ones_left, side.ones
    card = cards.find(table, values["card"])
    _pay_for_jinxes(table, side, table.find(Figure, card.owner))
    cards.step(table, card, count, plural(count, "jinx", "jinxes"), side.who(table))


# Opportunities


def opportunity_choices(table: Table, action: "Action", side: Side) -> list[Choice]:
    count, complications = side.ones_left, cards.in_play(table, "complication")
    prompt = f"The GM rolled {plural(count, 'Opportunity', 'Opportunities')}."
    ours = [card for card in complications if cards.is_crews(table, card)]
    prompt += " Only GMCs have Complications." * (not ours)
    # A foe's Complication may be eased, but never by default.
    options = cards.options(table, ours + [card for card in complications if card not in ours])
    which = Ask("card", "Which one", "one", options, default=ours[0].id if len(ours) == 1 else None)
    gone = "" if count else f"{action.opportunist or 'The GM'} has had that Opportunity already."
    none = "" if complications else "There is no Complication to step back."
    found = [
        Choice(
            f"opportunity-{crew.id}",
            f"{crew.name} steps a Complication back{f' {count} times' * (count > 1)} (1 PP)",
            crew.seat,
            partial(_seize, table, action, side, crew),
            [which, *points.asks(table, crew)],
            prompt,
            waits=False,
            barred=gone or none or points.lack(table, crew),
            folded=True,
        )
        for crew in table.figures(Crew)
    ]
    # This keeps the card open for a Plot Point or a Complication that comes later in the scene.
    if count and action.stage == "done":
        label = f"Let {'the Opportunity' if count == 1 else f'{count} Opportunities'} pass"
        found.append(Choice("pass", label, None, partial(_pass, side), waits=False))
    return found


def _seize(table: Table, action: "Action", side: Side, crew: Figure[Crew], values: Json) -> None:
    count, side.ones_used, action.opportunist = side.ones_left, side.ones, crew.name
    points.pay(table, crew, values.get("pay"), "took an Opportunity")
    cards.step(table, cards.find(table, values["card"]), -count, f"{crew.name} took the Opportunity")


def _pass(side: Side, _: Json) -> None:
    side.ones_used = side.ones


# The verdict


def follow(table: Table, action: "Action", extraordinary: bool) -> None:
    """Apply all of the verdict that needs no answer."""
    winner, loser = action.winner, action.other(action.winner)
    if extraordinary and winner.player and (hero := winner.who(table)):
        points.gain_hero_die(table, hero, loser.highest, "an extraordinary success")
    if extraordinary and not winner.player:
        action.strippable = sorted({n for n in points.hero_sizes(loser.who(table)) if n <= loser.highest})
    if ailment := table.find(cards.Card, action.recovering):
        if winner.player:
            cards.discard(table, ailment, "recovered")
        else:
            cards.step(table, ailment, -1, "a failed recovery still helps")


def strip_choices(table: Table, action: "Action") -> list[Choice]:
    loser = action.other(action.winner).who(table)
    if loser is None:
        return []
    prompt = f"An extraordinary win. Take one of {loser.name}'s Hero dice?"
    return [
        Choice(
            f"strip-{n}", f"Take the d{n}", None, partial(_strip, table, action, loser, n), (), prompt, False
        )
        for n in action.strippable
        if n in points.hero_sizes(loser)
    ]


def _strip(table: Table, action: "Action", loser: Figure[Any], sides: int, _: Json) -> None:
    action.strippable = []
    points.drop_hero_die(loser, sides)
    table.log(f"{loser.name} loses a d{sides} Hero die (the GM's extraordinary success).")


# High stakes


def cannot_stay(table: Table, loser: Figure[Any]) -> str:
    if isinstance(loser.sheet, Extra):
        return "An Extra cannot stay in the fight."
    if loser.sheet.play.taken_out:
        return f"{loser.name} is Taken Out already, and cannot pay to stay."
    return points.lack(table, loser)


def stay_choices(table: Table, action: "Action") -> list[Choice]:
    side = action.other(action.winner)
    loser, seat = table.figure(side.figure), side.seat(table)
    prompt = f"{loser.name} lost at high stakes. Staying brings a Complication."
    if side.assumed:
        prompt = f"Your pool lost at high stakes, with {loser.name}'s die in it. Is {loser.name} the loser?"
    stay, asks = partial(_stay, table, action, loser), points.asks(table, loser)
    found = [
        Choice(
            "stay", "Stay in the fight (1 PP)", seat, stay, asks, prompt, barred=cannot_stay(table, loser)
        ),
        Choice("go-down", "Be Taken Out", seat, lambda _: go_down(table, action), (), prompt, default=True),
    ]
    return found + (_other_losers(table, action, side, prompt) if side.assumed else [])


def _other_losers(table: Table, action: "Action", side: Side, prompt: str) -> list[Choice]:
    """A GMC whose die only joined a Difficulty is not Taken Out until the GM says so."""

    def name(figure: Figure[Any] | None, _: Json) -> None:
        side.figure, side.assumed = figure.id if figure else None, False
        table.log(f"{action.title}: {f'the loser is {figure.name}' if figure else 'nobody is Taken Out'}.")

    ids = dict.fromkeys(die.key.partition(":")[0] for die in side.pool if die.group == "gmc")
    others = [figure for id in ids if id != side.figure and (figure := table.find(Figure, id))]
    found = [Choice(f"loser-{f.id}", f"{f.name} is", None, partial(name, f), prompt=prompt) for f in others]
    return [*found, Choice("no-loser", "Nobody is", None, partial(name, None), prompt=prompt)]


def go_down(table: Table, action: "Action") -> None:
    action.stage = "done"
    loser = action.other(action.winner).who(table)
    if loser and not loser.sheet.play.taken_out:
        cards.take_out(table, loser, "lost at high stakes")


def _stay(table: Table, action: "Action", loser: Figure[Any], values: Json) -> None:
    points.pay(table, loser, values.get("pay"), f"{loser.name} stays in the fight")
    action.stage = "harm"


def harm_choices(table: Table, action: "Action") -> list[Choice]:
    side, seat = action.other(action.winner), action.winner.seat(table)
    owners = [figure for figure in _involved(table, side) if figure.id not in side.helpers]
    sides = max(6, action.winner.highest)
    prompt = f"{side.name(table)} stays in the fight. What does it cost?"
    asks = [Ask("name", "Complication", default="Hurt")]
    if len(owners) > 1:
        asks.append(Ask("owner", "On", "one", [Option(f.id, f.name) for f in owners], default=side.figure))

    def inflict(values: Json) -> None:
        action.stage, owner = "done", values.get("owner", side.figure)
        cards.add(table, "complication", values["name"], sides, owner, "episode", "stayed in the fight")

    def aggravate(values: Json) -> None:
        action.stage = "done"
        cards.step(table, cards.find(table, values["card"]), 1, "stayed in the fight")

    found = [Choice("inflict", f"New d{sides} Complication", seat, inflict, asks, prompt, default=True)]
    if existing := _complications(table, [figure.id for figure in owners]):
        found.append(
            Choice("aggravate", "Step one up", seat, aggravate, [_card_ask(table, existing)], prompt)
        )
    return found
