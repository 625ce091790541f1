"""Whom a table waits for, kept in the campaign's row so that a list of tables need open none of them."""

import logging
from collections.abc import Iterable
from typing import TypedDict

from campaigns.models import Campaign
from campaigns.store import open_table
from rules import rolls
from rules.engine.store import Outcome
from rules.figures import Figure
from rules.records import Turns
from rules.rolls import Wait
from rules.seats import Audience, Viewer
from rules.table import ROSTER, Table

logger = logging.getLogger(__name__)


class KeptWait(TypedDict):
    seat: str | None  # None: the GM
    what: str
    audience: str
    since: int  # the event with which it began, or 0 if nobody need be told of it


class Waits(TypedDict):
    waits: list[KeptWait]
    reads: list[str]  # the kinds of record that they were worked out from


def after(campaign: Campaign, table: Table, outcome: Outcome) -> Waits | None:
    """`Campaign.waits` once this command is saved. It is worked out again only if it may have changed."""
    before: Waits | None = campaign.waits
    changed = {kind for kind, _ in outcome.saved}
    if not changed or (before and changed.isdisjoint(before["reads"])):
        return before
    now, last = _work_out(table), outcome.events[-1]
    began = {_identity(wait): wait["since"] for wait in before["waits"]} if before else {}
    sender = table.sender.viewer
    for wait in now["waits"]:
        # Whoever has just acted knows that the next step is theirs too.
        wait["since"] = began.get(_identity(wait), 0 if is_for(wait, sender) else last.seq)
    return now


def fill_in(campaigns: Iterable[Campaign]) -> list[Campaign]:
    """Work out the waits of those that have none kept, as after an upgrade. Returns them, unsaved."""
    missing = [campaign for campaign in campaigns if campaign.waits is None and not campaign.problem]
    for campaign in missing:
        campaign.waits = _work_out(open_table(campaign))
    return missing


def of(campaign: Campaign) -> list[KeptWait]:
    return campaign.waits["waits"] if campaign.waits and not campaign.problem else []


def is_for(wait: KeptWait, viewer: Viewer) -> bool:
    mine = wait["seat"] == viewer.seat if wait["seat"] else viewer.is_gm
    return mine and Audience.read(wait["audience"]).admits(viewer)


def _identity(wait: KeptWait) -> tuple[str | None, str, str]:
    return wait["seat"], wait["what"], wait["audience"]


def _work_out(table: Table) -> Waits:
    outer, table.reads = table.reads, set()
    try:
        found = rolls.waiting(table) or _turn(table)
    except Exception:
        # A fault in a game's `waiting` must not refuse every command at its table.
        logger.exception("Could not tell whom a table of %s waits for", table.game.name)
        found = []
    read, table.reads = table.reads, outer
    kinds = {Figure.kind if name == ROSTER else name.partition(":")[0] for name in read}
    return {
        "waits": [KeptWait(seat=w.seat, what=w.what, audience=str(w.audience), since=0) for w in found],
        "reads": sorted(kinds),
    }


def _turn(table: Table) -> list[Wait]:
    """While no roll waits for an answer, the table waits for whoever has the turn."""
    figure = table.find(Figure, table.one(Turns).current)
    if figure is None:
        return []
    seat = None if rolls.is_away(table, figure.seat) else figure.seat
    return [Wait(seat, f"{figure.name}'s turn", figure.audience)]
