"""What keeps play moving: the clock, the turn order, open rolls and whom the table waits for."""

from itertools import groupby

from rules import rolls
from rules.choices import Choice
from rules.figures import Figure
from rules.model import Json
from rules.panels import Look, Panel
from rules.records import Clock, Turns
from rules.rolls import Roll
from rules.table import Table


def clock(look: Look) -> Json:
    return {"clock": look.table.one(Clock), "real_dice": look.table.switches.real_dice}


def nights(look: Look) -> Json:
    clock = look.table.one(Clock)
    return {"clock": clock, "nights": range(clock.night, 0, -1)}


def seats(look: Look) -> Json:
    return {"seats": look.table.seats()}


def turns(look: Look) -> Json:
    turns = look.table.one(Turns)
    figures = [figure for id in turns.order if (figure := look.table.find(Figure, id))]
    order = [{"id": f.id, "name": f.name, "seat": f.seat, "current": f.id == turns.current} for f in figures]
    return {"order": order, "round": turns.round, "current": next((f for f in order if f["current"]), None)}


def waiting(look: Look) -> Json:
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


def open_rolls(look: Look) -> Json:
    cards = [_roll_card(look, roll) for roll in look.table.all(Roll) if roll.audience.admits(look.viewer)]
    # Somebody else's offer holds nothing up, and would only push the scene down.
    cards = [card for card in cards if card["waits"] or card["own"] or card["for_others"]]
    return {"cards": sorted(cards, key=lambda card: card["waits"])[::-1]}


def _roll_card(look: Look, roll: Roll) -> Json:
    table, viewer = look.table, look.viewer
    choices = rolls.open_choices(table, roll)
    usable = [c for c in choices if viewer.is_gm or (c.seat is not None and c.seat == viewer.seat)]
    questions = groupby(usable, lambda choice: (_answered_for(look, choice), choice.prompt))
    groups = [_group(whose, list(group)) for (whose, _), group in questions]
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


def _group(whose: str, choices: list[Choice]) -> Json:
    return {
        "prompt": choices[0].prompt,
        "for": whose,
        "waits": any(choice.waits for choice in choices),
        "choices": [_choice(choice) for choice in choices],
    }


def _choice(choice: Choice) -> Json:
    """Plain data, because a template would call a choice's functions."""
    shown = {name: getattr(choice, name) for name in ("id", "label", "asks", "waits", "folded", "dock")}
    return shown | {"previews": bool(choice.preview)}


FOLDER = "campaigns/panels"
PANELS = (
    Panel("clock", f"{FOLDER}/clock.html", clock, "top", ("clock", "house-rules"), order=10),
    Panel("waiting", f"{FOLDER}/waiting.html", waiting, "top", ("*",), seats=waited_for, order=20),
    Panel("seats", f"{FOLDER}/seats.html", seats, "party", ("seat",), order=80),
    Panel("turns", f"{FOLDER}/turns.html", turns, "stage", ("turns", "figure.link"), order=10),
    Panel("rolls", f"{FOLDER}/rolls.html", open_rolls, "stage", ("*",), seats=choosing, order=20),
    Panel("earlier-offers", f"{FOLDER}/earlier_offers.html", lambda look: {}, "stage", order=21),
    Panel("latest", f"{FOLDER}/latest.html", lambda look: {}, "stage", order=25),
    Panel("nights", f"{FOLDER}/nights.html", nights, "menu", ("clock",), "Scenes and recaps", order=70),
)
