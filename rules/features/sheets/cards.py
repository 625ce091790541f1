"""Figures' cards, in the party and in the scene."""

from typing import Any, TypedDict

from rules.engine.feature import Feature
from rules.features.counters import ShownCounter
from rules.features.pictures.portraits import Face, face
from rules.features.sheets.commands import flags
from rules.features.turns import mobs
from rules.figures import Figure
from rules.model import Json
from rules.panels import Look, Panel
from rules.sheet import Badge
from rules.words import short_name


class Card(Face):
    id: str
    name: str
    short_name: str  # for where there is little room
    byline: str  # what it is, and who plays it
    states: list[str]  # for the styles: foe, current, offstage, out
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
    adjustable: list[ShownCounter]  # what a GM changes by hand in play: damage, and points to spend
    purse_dice: list[int]
    template: str
    more: Json


class PartyContext(TypedDict):
    cards: list[Card]
    alone: bool
    empty_handed: list[str]  # the players' seats that hold no sheet


class Hero(Face):
    """One of the party, as a portrait in the scene. Its card is on the rail."""

    id: str
    name: str
    short_name: str
    seat: str | None
    current: bool


class SceneContext(TypedDict):
    cards: list[Card]
    heroes: list[Hero]


def _is_up(look: Look, id: str) -> bool:
    """Whoever gets or loses the turn has their card sent by itself, so no list of cards watches the turn."""
    with look.table.unwatched():
        return id in mobs.whose_turn(look.table)


def card(look: Look, figure: Figure[Any], is_up: bool | None = None) -> Card:
    """All that a figure's card may show this viewer; a hidden sheet gives its name and public counters."""
    table, sheet, is_open = look.table, figure.sheet, figure.open_to(look.viewer)
    player = table.seat_name(figure.seat) if figure.seat else ""
    summary = sheet.summary() if is_open else ""
    states = {
        "foe": not figure.in_party,
        "current": figure.id in mobs.whose_turn(table) if is_up is None else is_up,
        "offstage": figure.place == "offstage",
        "out": sheet.sits_out(),
    }
    badges = sheet.badges_under(table.switches) + table.game.token_badges(table, figure)
    counters: list[ShownCounter] = [
        {"of": counter, "value": sheet.counters[counter.key]}
        for counter in sheet.tracks
        if is_open or not counter.secret
    ]
    return {
        "id": figure.id,
        "name": figure.name,
        "short_name": short_name(figure.name) if figure.in_party else figure.name,
        "byline": " · ".join(filter(None, (summary, player))),
        "states": [state for state, holds in states.items() if holds],
        **face(table, figure),
        "seat": figure.seat,
        "player": player,
        "foe": not figure.in_party,
        "open": is_open,
        "revealed": figure.revealed,
        "offstage": figure.place == "offstage",
        "summary": summary,
        "current": states["current"],
        "sits_out": sheet.sits_out(),
        "flagged": is_open and bool(flags(table, figure)),
        "badges": [badge for badge in badges if is_open or not badge.secret],
        "counters": [shown for shown in counters if shown["of"].listed],
        "adjustable": [shown for shown in counters if shown["of"].damage or shown["of"].purse],
        "purse_dice": sheet.purse_dice() if is_open else [],
        "template": sheet.card_template,
        "more": sheet.card(look, figure),
    }


def _cards(look: Look, in_party: bool) -> list[Card]:
    ids = [e.id for e in look.roster(place=None) if e.in_play and e.in_party == in_party]
    cards = [card(look, look.table.figure(id), _is_up(look, id)) for id in ids]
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
    heroes: list[Hero] = [
        {
            "id": entry.id,
            "name": entry.name,
            "short_name": short_name(entry.name),
            **face(look.table, entry),
            "seat": entry.seat,
            "current": _is_up(look, entry.id),
        }
        for entry in look.roster()
        if entry.in_party and entry.sheet_type.takes_turns
    ]
    return {"cards": _cards(look, in_party=False), "heroes": heroes}


FEATURE = Feature(
    panels=(
        Panel("party", "campaigns/panels/party.html", party, "party", order=20),
        Panel("scene", "campaigns/panels/scene.html", scene, "stage", order=60),
    )
)
