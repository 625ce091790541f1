"""What the dock, the cards in play, the Episode bar and the training page show."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from rules.commands import GM, PLAYERS
from rules.dice import STEPS
from rules.features.scenes.commands import still_open
from rules.figures import Figure, RosterEntry
from rules.games.firefly import cards, firing, gathering, moves, points, pools
from rules.games.firefly.action import Action
from rules.games.firefly.cards import Card, Episode
from rules.games.firefly.pools import Pick
from rules.games.firefly.sheets import Crew, Major, Participant, Ship
from rules.games.firefly.sides import Side
from rules.games.firefly.table import Look, Table
from rules.games.firefly.training import School
from rules.model import Json
from rules.panels import Panel, how_to_play
from rules.rolls import is_away


def _named(figures: Iterable[Figure[Any] | RosterEntry]) -> list[Json]:
    return [{"id": figure.id, "name": figure.name} for figure in figures]


def _grouped(picks: list[Pick], source: Figure[Any] | None) -> dict[str, list[Pick]]:
    groups = defaultdict(list)
    for pick in picks:
        if pick.source is source:
            groups[pick.group.replace(" ", "_")].append(pick)
    groups["skill"].sort(key=lambda pick: pick.dice in ([4], []))  # the trained ones first
    return dict(groups)


def _triggers(table: Table, figure: Figure[Any]) -> list[Json]:
    return [
        {
            "figure": figure.id,
            "key": fired.key,
            "trigger": fired.trigger,
            "holder": fired.holder.name,
            "barred": (barred := fired.barred()),
            "asks": [] if barred else fired.asks(),
        }
        for fired in firing.within_reach(table, figure)
    ]


def _answering(look: Look, figure: Figure[Any] | None) -> tuple[Json, tuple[Action, Side] | None]:
    """The action that the dock's pool is for: the one that `?move=` names, or the first that waits."""
    waiting, asked = moves.awaiting(look.table, figure), look.params.get("move")
    named = [pair for pair in waiting if pair[0].id == asked]
    current = None if asked == moves.NEW else next(iter(named or waiting), None)
    context: Json = {"waiting": [{"id": action.id, "title": action.title} for action, _ in waiting]}
    context["unfolded"] = bool(named) or asked == moves.NEW
    if current:
        action, side = current
        other = action.other(side)
        context["action"] = {
            "id": action.id,
            "title": action.title,
            "stake": action.stake,
            "high_stakes": action.high_stakes,
            "defends": side.role == "defender",
            "recovery": bool(action.recovering),
            "to_beat": other.total if other.thrown else None,
            "lent": list(side.lent.values()),
        }
    return context, current


def _ailments(table: Table) -> list[Any]:
    return cards.options(table, [c for c in cards.in_play(table, "complication") if cards.is_crews(table, c)])


def _crew_dock(look: Look, figure: Figure[Crew]) -> Json:
    table = look.table
    context, current = _answering(look, figure)
    picks = gathering.offered(table, *current, figure) if current else pools.for_crew(table, figure, None)
    rivals = [other for other in look.figures(Participant) if other is not figure]
    return context | {
        "figure": figure,
        "own": _grouped(picks, figure),
        "ships": [{"name": ship.name, "picks": _grouped(picks, ship)} for ship in table.figures(Ship)],
        "loose": _grouped(picks, None),
        "triggers": _triggers(table, figure),
        "limited": any(one.sheet.play.taken_out for one in (figure, *table.figures(Ship))),
        "can_pay": not points.lack(table, figure),
        "pay": points.asks(table, figure),
        "owners": _named([other for other in rivals if other.in_party]),
        "keepable": [card for card in cards.in_play(table, "asset") if card.lasts == "scene"],
        "rivals": _named([other for other in rivals if not isinstance(other.sheet, Ship)]),
        "ailments": _ailments(table),
    }


def _gm_dock(look: Look) -> Json:
    table = look.table
    context, current = _answering(look, None)
    picks = gathering.offered(table, *current, None) if current else pools.for_gm(table, None)
    majors = table.figures(Major)
    return context | {
        "loose": _grouped(picks, None),
        "gmcs": [pick for pick in picks if pick.group == "gmc"],
        "majors": [{"id": major.id, "name": major.name, "picks": _grouped(picks, major)} for major in majors],
        "triggers": [trigger for major in majors for trigger in _triggers(table, major)],
        "foes": _named([figure for figure in table.figures() if not figure.in_party]),
        "ailments": _ailments(table),
    }


def dock(look: Look) -> Json:
    """A crew member's pool builder or, for a GM who has not picked one to play, the GM's."""
    crew = look.playable(Crew)
    plays_crew = look.params.get("figure") in [figure.id for figure in crew]
    as_gm = look.viewer.is_gm and (not plays_crew or look.params.get("move") == "frame")
    figure = None if as_gm else look.chosen(Crew)
    shown = _gm_dock(look) if as_gm else _crew_dock(look, figure) if figure else {}
    return shown | {"as_gm": as_gm, "crew": _named(crew), "move": look.params.get("move", "")}


def _shown_card(table: Table, card: Card) -> Json:
    lasts = {"episode": "Episode", "lasting": "lasting"}.get(card.lasts, "")
    about = (cards.SORTS[card.sort], "" if card.is_trait else cards.owner_name(table, card), lasts)
    return {
        "card": card,
        "about": " · ".join(filter(None, about)),
        "ails": card.sort == "complication" and cards.is_crews(table, card),
    }


def in_play(look: Look) -> Json:
    """The cards lie in the order that they were dealt, so that a new one moves none of the others."""
    table = look.table
    loose: list[Json] = []
    on_owners: dict[str, list[Json]] = {}
    for card in table.all(Card):
        if cards.audience(table, card).admits(look.viewer):
            pile = (
                on_owners.setdefault(card.owner, []) if card.owner and card.sort == "complication" else loose
            )
            pile.append(_shown_card(table, card))
    return {
        "cards": loose,
        "on_owners": on_owners,
        "sorts": cards.SORTS,
        "lasts": cards.LASTS,
        "steps": STEPS,
        "owners": _named(look.roster(Participant)),
    }


def episode(look: Look) -> Json:
    return {"episode": look.table.one(Episode), "grounded": not look.roster(Ship)}


def story(look: Look) -> Json:
    crew = [{"id": f.id, "name": f.name, "here": not is_away(look.table, f.seat)} for f in look.roster(Crew)]
    return {**episode(look), "crew": crew, "still_open": still_open(look)}


def _guide(look: Look, figure: Figure[Crew]) -> Json:
    sheet, school = figure.sheet, School(look.table, figure.sheet)
    lessons = [
        {
            "kind": one.kind,
            "price": one.price,
            "label": one.label,
            "asks": one.asks,
            "barred": school.barred(one),
        }
        for one in school.lessons()
    ]
    return {"figure": figure, "unspent": sheet.unspent_acts(), "fresh": sheet.callbacks(), "lessons": lessons}


def training(look: Look) -> Json:
    figure = look.chosen(Crew)
    return {"crew": _named(look.playable(Crew)), **(_guide(look, figure) if figure else {})}


FOLDER = "games/firefly"
PANELS = (
    Panel("dock", f"{FOLDER}/dock.html", dock, "dock", who=PLAYERS),
    Panel("in-play", f"{FOLDER}/in_play.html", in_play, "stage", order=40),
    Panel("episode", f"{FOLDER}/episode.html", episode, "stage", order=5),
    Panel("story", f"{FOLDER}/story.html", story, "menu", title="Episodes and Acts", who=GM),
    Panel("training", f"{FOLDER}/training.html", training, "menu", title="Acts and training", who=PLAYERS),
    how_to_play(FOLDER),
)
