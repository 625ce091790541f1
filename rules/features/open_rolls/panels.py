"""The cards of open rolls, and whom the table waits for."""

from collections.abc import Sequence
from itertools import groupby
from typing import TypedDict

from rules import rolls
from rules.choices import Ask, Choice
from rules.engine.feature import Feature
from rules.model import Json
from rules.panels import Look, Panel
from rules.rolls import Roll, Wait
from rules.table import Table


class WaitingContext(TypedDict):
    mine: list[Wait]
    names: list[str]  # of the others who are waited for
    away: bool


class ShownChoice(TypedDict):
    """A choice as plain data, because a template would call its functions."""

    id: str
    label: str
    asks: Sequence[Ask]
    waits: bool
    folded: bool
    dock: str
    previews: bool
    seen: int


# Choices with one prompt. `for` names the seat that a GM would answer for.
Question = TypedDict("Question", {"prompt": str, "for": str, "waits": bool, "choices": list[ShownChoice]})


class RollCard(TypedDict):
    id: str
    title: str
    secret: bool
    template: str
    more: Json
    own: list[Question]
    for_others: list[Question]
    waits: bool
    waits_for_me: bool
    waiting_for: list[str]


class RollsContext(TypedDict):
    cards: list[RollCard]


def waiting(look: Look) -> WaitingContext:
    table, viewer = look.table, look.viewer
    waits = [wait for wait in rolls.waiting(table) if wait.audience.admits(viewer)]
    mine = [wait for wait in waits if (wait.seat == viewer.seat if wait.seat else viewer.is_gm)]
    names = dict.fromkeys(table.seat_name(wait.seat) for wait in waits if wait not in mine)
    away = any(seat.id == viewer.seat and seat.away for seat in table.seats())
    return {"mine": mine, "names": list(names), "away": away}


def waited_for(table: Table) -> list[str | None]:
    return [wait.seat for wait in rolls.waiting(table)] + [seat.id for seat in table.seats() if seat.away]


def choosing(table: Table) -> list[str | None]:
    """The seats whose open rolls differ from everybody else's."""
    open_rolls = table.all(Roll)
    choosers = [choice.seat for roll in open_rolls for choice in rolls.open_choices(table, roll)]
    return choosers + [seat for roll in open_rolls for seat in roll.audience.seats]


def open_rolls(look: Look) -> RollsContext:
    """What waits for the viewer, oldest first; then what waits for others; then offers, newest first."""
    cards = [_roll_card(look, roll) for roll in look.table.all(Roll) if roll.audience.admits(look.viewer)]
    # Somebody else's offer holds nothing up, and would only crowd the tray.
    cards = [card for card in cards if card["waits"] or card["own"] or card["for_others"]]
    waits = sorted((card for card in cards if card["waits"]), key=lambda card: not card["waits_for_me"])
    offers = [card for card in reversed(cards) if not card["waits"]]
    return {"cards": waits + offers}


def _roll_card(look: Look, roll: Roll) -> RollCard:
    table, viewer = look.table, look.viewer
    choices = rolls.open_choices(table, roll)
    usable = [c for c in choices if viewer.is_gm or (c.seat is not None and c.seat == viewer.seat)]
    questions = groupby(usable, lambda choice: (_answered_for(look, choice), choice.prompt))
    groups = [_group(roll, whose, list(group)) for (whose, _), group in questions]
    return {
        "id": roll.id,
        "title": roll.title,
        "secret": not roll.audience.public,
        "template": roll.template,
        "more": roll.card(look),
        "own": [group for group in groups if not group["for"]],
        "for_others": [group for group in groups if group["for"]],
        "waits": any(choice.waits for choice in choices),
        "waits_for_me": any(group["waits"] and not group["for"] for group in groups),
        "waiting_for": list(dict.fromkeys(table.seat_name(c.seat) for c in choices if c.waits)),
    }


def _answered_for(look: Look, choice: Choice) -> str:
    """The name of the seat whose choice it is, or "" if it falls to the viewer."""
    theirs = choice.seat not in (None, look.viewer.seat) and not rolls.is_away(look.table, choice.seat)
    return look.table.seat_name(choice.seat) if theirs else ""


def _group(roll: Roll, whose: str, choices: list[Choice]) -> Question:
    return {
        "prompt": choices[0].prompt,
        "for": whose,
        "waits": any(choice.waits for choice in choices),
        "choices": [_choice(roll, choice) for choice in choices],
    }


def _choice(roll: Roll, choice: Choice) -> ShownChoice:
    return {
        "id": choice.id,
        "label": choice.label,
        "asks": choice.asks,
        "waits": choice.waits,
        "folded": choice.folded,
        "dock": choice.dock,
        "previews": bool(choice.preview),
        "seen": roll.taken.get(choice.id, 0),
    }


FOLDER = "campaigns/panels"
FEATURE = Feature(
    panels=(
        Panel("waiting", f"{FOLDER}/waiting.html", waiting, "top", seats=waited_for, order=20),
        Panel("rolls", f"{FOLDER}/rolls.html", open_rolls, "tray", seats=choosing, order=20),
        Panel("earlier-offers", f"{FOLDER}/earlier_offers.html", lambda look: {}, "tray", order=21),
        Panel("latest", f"{FOLDER}/latest.html", lambda look: {}, "tray", order=25),
    )
)
