"""Mobs: like foes, which share a place in the turn order and can attack together."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Annotated, Any, TypedDict, TypeVar

from pydantic import AfterValidator, Field

from rules.errors import Illegal
from rules.figures import Figure, RosterEntry
from rules.model import Id
from rules.panels import AnyLook
from rules.records import ONLY, Record, Turns
from rules.sheet import Sheet
from rules.table import AnyTable
from rules.words import listed

MAX_ATTACKERS = 20

S = TypeVar("S", bound=Sheet)
Member = TypeVar("Member", bound=Figure[Any] | RosterEntry)

Attackers = Annotated[
    list[Id],
    Field(min_length=1, max_length=MAX_ATTACKERS),
    AfterValidator(lambda ids: list(dict.fromkeys(ids))),
]


class MobTurn(Record, kind="mob-turn"):
    sharing: bool = False  # like foes that stand together in the running order share their turn
    up: list[Id] = []  # the mob whose turn it is
    attacked: list[Id] = []  # those of them who have attacked in it


def stem(name: str) -> str:
    """A name without the number that tells copies apart."""
    return re.sub(r" \d+$", "", name)


def likeness(figure: Figure[Any] | RosterEntry) -> tuple[str, str]:
    """The same for the GM's foes of one kind and name, and for nobody else."""
    if figure.in_party or figure.seat:
        return "", figure.id
    return figure.sheet_type.kind, stem(figure.name)


def places(table: AnyTable, order: Sequence[Member]) -> list[list[Member]]:
    """The turn order's places, each of one figure or one mob."""
    if not table.one(MobTurn).sharing:
        return [[figure] for figure in order]
    return [list(mob) for _, mob in groupby(order, likeness)]


def called(figures: Sequence[Figure[Any] | RosterEntry]) -> str:
    """Such as "Gloop ×3 and Old Mother Rime"."""
    mobs: dict[tuple[str, str], list[str]] = {}
    for figure in figures:
        mobs.setdefault(likeness(figure), []).append(figure.name)
    return listed(f"{stem(names[0])} ×{len(names)}" if names[1:] else names[0] for names in mobs.values())


def whose_turn(table: AnyTable) -> list[str]:
    """The ids of the figure or the mob whose turn it is."""
    current = table.one(Turns).current
    return table.one(MobTurn).up or ([current] if current else [])


def turn_changed_for(table: AnyTable) -> list[str]:
    """The ids of those who have got or lost the turn by this command."""
    turns, mob = (table.records.was(kind.kind, ONLY) for kind in (Turns, MobTurn))
    current = turns.current if isinstance(turns, Turns) else None
    before = (mob.up if isinstance(mob, MobTurn) else []) or ([current] if current else [])
    return sorted({*before} ^ {*whose_turn(table)})


def attackers(table: AnyTable, ids: list[str], kind: type[S]) -> list[Figure[S]]:
    figures = [table.mine(id, kind) for id in ids]
    for figure in figures:
        if figure.in_party or figure.seat:
            raise Illegal(f"{figure.name} is not one of the {table.game.gm_title}'s foes.", "actors")
        if figure.place != "table":
            raise Illegal(f"{figure.name} is not in the scene.", "actors")
    return figures


def note_attack(table: AnyTable, ids: Sequence[str]) -> None:
    turn = table.one(MobTurn)
    turn.attacked = [id for id in turn.up if id in ids or id in turn.attacked]


class Attacker(TypedDict):
    id: str
    name: str
    number: str
    ticked: bool


def on_offer(look: AnyLook, figure: Figure[S], able: Callable[[Figure[S]], bool]) -> list[Attacker]:
    """For `campaigns/parts/mob.html`: the figure and those like it, or nobody if it stands alone.

    In the mob's turn, those who can attack and have not are ticked. One that was picked by hand is alone.
    """
    ids = [entry.id for entry in look.roster() if likeness(entry) == likeness(figure)]
    mob = [one for id in ids if not (one := look.table.figure(id, figure.sheet_type)).sheet.sits_out()]
    if len(mob) < 2 or figure not in mob:
        return []
    turn = look.table.one(MobTurn)
    due = [one.id for one in mob if one.id in turn.up and one.id not in turn.attacked and able(one)]
    ticked = due[:MAX_ATTACKERS] if due and not look.params.get("figure") else [figure.id]
    return [
        {
            "id": one.id,
            "name": one.name,
            "number": one.name.removeprefix(stem(one.name)).strip() or "1",
            "ticked": one.id in ticked,
        }
        for one in mob
    ]
