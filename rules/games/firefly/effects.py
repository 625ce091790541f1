"""What a step of an action did to points, dice and cards, kept so that the GM's veto can take it back."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

from rules.dice import STEPS
from rules.figures import Figure
from rules.games.firefly import cards, points
from rules.games.firefly.parts import HeroDie, Shift
from rules.games.firefly.sheets import Participant
from rules.games.firefly.table import Table
from rules.model import Model

What = Literal["points", "callback", "hero die", "shift", "taken out", "card"]
Key = tuple[What, str, str]  # and the ids of the figure and of the item

CAUSE = "the GM's veto"


class Effect(Model):
    what: What
    figure: str  # empty for the bank, and for a card
    item: str
    before: Any  # None: it was not there
    after: Any


def _state(table: Table) -> dict[Key, Any]:
    state: dict[Key, Any] = {("points", "", ""): points.held(table, None)}
    for figure in table.figures(Participant):
        play = figure.sheet.play
        if points.is_crew(figure):
            state["points", figure.id, ""] = points.held(table, figure)
        state["taken out", figure.id, ""] = play.taken_out
        state |= {("callback", figure.id, act): used for act, used in play.called_back.items()}
        state |= {("hero die", figure.id, hero.id): hero.dump() for hero in play.hero_dice}
        state |= {("shift", figure.id, shift.id): shift.dump() for shift in play.shifts}
    return state | {
        ("card", "", card.id): card.dump() for card in cards.in_play(table, "asset", "complication")
    }


@contextmanager
def recorded(table: Table, effects: list[Effect]) -> Iterator[None]:
    """Add what happens in here to `effects`."""
    before = _state(table)
    yield
    after = _state(table)
    for key in before | after:
        if before.get(key) != after.get(key):
            what, figure, item = key
            effects.append(
                Effect(what=what, figure=figure, item=item, before=before.get(key), after=after.get(key))
            )


def take_back(table: Table, effects: list[Effect]) -> None:
    """Reverse them as far as they still fit, and empty the list. Points stop at zero, as in a void."""
    while effects:
        effect = effects.pop()
        figure = table.find(Figure, effect.figure)
        if effect.what == "card":
            _restore_card(table, effect)
        elif effect.what == "points" and (figure or not effect.figure):
            points.earn(table, figure, CAUSE, effect.before - effect.after)
        elif figure:
            _restore_play(table, figure, effect)


def _restore_card(table: Table, effect: Effect) -> None:
    card = table.find(cards.Card, effect.item)
    if effect.after is None:
        card = cards.Card.model_validate(effect.before)
        if card.owner is None or table.find(Figure, card.owner):
            cards.tell(table, table.add(card), f"{card.title} is back", CAUSE)
    elif card and effect.before is None:
        cards.discard(table, card, CAUSE)
    elif card:
        cards.step(table, card, STEPS.index(effect.before["die"]) - STEPS.index(effect.after["die"]), CAUSE)


def _restore_play(table: Table, figure: Figure[Any], effect: Effect) -> None:
    play = figure.sheet.play
    if effect.what == "callback":
        play.called_back.pop(effect.item, None)
        table.log(f"{figure.name} has the callback again ({CAUSE}).", figure.audience)
    elif effect.what == "taken out" and play.taken_out:
        play.taken_out = False
        table.log(f"{figure.name} is no longer Taken Out ({CAUSE}).", figure.audience)
    elif effect.what == "shift":
        play.shifts = [shift for shift in play.shifts if shift.id != effect.item]
        if effect.before:
            play.shifts.append(Shift.model_validate(effect.before))
    elif effect.what == "hero die" and effect.before:
        play.hero_dice.append(HeroDie.model_validate(effect.before))
        table.log(f"{figure.name} has the d{effect.before['die']} Hero die again ({CAUSE}).", figure.audience)
    elif effect.what == "hero die" and any(hero.id == effect.item for hero in play.hero_dice):
        play.hero_dice = [hero for hero in play.hero_dice if hero.id != effect.item]
        table.log(f"{figure.name} loses a d{effect.after['die']} Hero die ({CAUSE}).", figure.audience)
