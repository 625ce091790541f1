"""Figures' cards, in the party and in the scene."""

from typing import Any, TypedDict

from rules.engine.feature import Feature
from rules.features.counters import ShownCounter
from rules.features.sheets.commands import flags
from rules.figures import Figure
from rules.model import Json
from rules.panels import Look, Panel
from rules.records import Turns
from rules.sheet import Badge


class Card(TypedDict):
    id: str
    name: str
    portrait: str | None
    seat: str | None
    player: str
    foe: bool
    open: bool
    revealed: bool
    offstage: bool
    summary: str
    current: bool
    sits_out: bool
    flagged: bool
    badges: list[Badge]
    counters: list[ShownCounter]
    template: str
    more: Json


class PartyContext(TypedDict):
    cards: list[Card]
    alone: bool
    empty_handed: list[str]  # the players' seats that hold no sheet


class SceneContext(TypedDict):
    cards: list[Card]
    taking_turns: bool


def card(look: Look, figure: Figure[Any]) -> Card:
    """All that a figure's card may show this viewer; a hidden sheet gives its name and public counters."""
    table, sheet, is_open = look.table, figure.sheet, figure.open_to(look.viewer)
    return {
        "id": figure.id,
        "name": figure.name,
        "portrait": figure.portrait,
        "seat": figure.seat,
        "player": table.seat_name(figure.seat) if figure.seat else "",
        "foe": not figure.in_party,
        "open": is_open,
        "revealed": figure.revealed,
        "offstage": figure.place == "offstage",
        "summary": sheet.summary() if is_open else "",
        "current": table.one(Turns).current == figure.id,
        "sits_out": sheet.sits_out(),
        "flagged": is_open and bool(flags(table, figure)),
        "badges": [badge for badge in sheet.badges_under(table.switches) if is_open or not badge.secret],
        "counters": [
            {"of": counter, "value": sheet.counters[counter.key]}
            for counter in sheet.tracks
            if counter.listed and (is_open or not counter.secret)
        ],
        "template": sheet.card_template,
        "more": sheet.card(look, figure),
    }


def _cards(look: Look, in_party: bool) -> list[Card]:
    ids = [e.id for e in look.roster(place=None) if e.place != "shelf" and e.in_party == in_party]
    cards = [card(look, look.table.figure(id)) for id in ids]
    # A changed figure's card is sent by itself, so a wound need not draw them all again.
    look.table.reads -= {f"{Figure.kind}:{id}" for id in ids}
    return cards


def party(look: Look) -> PartyContext:
    cards = _cards(look, in_party=True)
    holders = {card["seat"] for card in cards}
    seats = look.table.seats()
    return {
        "cards": cards,
        "alone": len(seats) == 1,
        "empty_handed": [s.id for s in seats if s.role == "player" and s.id not in holders],
    }


def scene(look: Look) -> SceneContext:
    return {"cards": _cards(look, in_party=False), "taking_turns": bool(look.table.one(Turns).order)}


FEATURE = Feature(
    panels=(
        Panel("party", "campaigns/panels/party.html", party, "party", order=20),
        Panel("scene", "campaigns/panels/scene.html", scene, "stage", order=60),
    )
)
