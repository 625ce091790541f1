"""Assets, Complications, and Scene and Location Traits: the cards in play (F12, F13, F19, F20)."""

from typing import Any, Literal

from rules.choices import Option
from rules.dice import STEPS, StepDie, stepped
from rules.errors import Illegal, Stale
from rules.events import Note
from rules.figures import Figure
from rules.games.firefly.table import Table
from rules.model import Id, Short
from rules.records import Record
from rules.seats import EVERYONE, Audience
from rules.words import clipped

MAX_CARDS = 200

Sort = Literal["asset", "complication", "scene", "location"]
Lasts = Literal["scene", "episode", "lasting"]

SORTS = {
    "asset": "Asset",
    "complication": "Complication",
    "scene": "Scene Trait",
    "location": "Location Trait",
}
LASTS = {"scene": "for the scene", "episode": "for the Episode", "lasting": "until it is removed"}


class Card(Record, kind="firefly.card"):
    sort: Sort
    name: Short
    die: StepDie = 6
    owner: Id | None = None  # None: the whole crew, or for a Trait the scene
    lasts: Lasts = "scene"

    def parents(self) -> list[tuple[str, str]]:
        return [(Figure.kind, self.owner)] if self.owner else []

    @property
    def title(self) -> str:
        return f"“{self.name}” d{self.die}"

    @property
    def is_trait(self) -> bool:
        return self.sort in ("scene", "location")


class Episode(Record, kind="firefly.episode"):
    """Which Episode and Act it is, or last was. An Episode may span several nights."""

    number: int = 0
    title: Short = ""
    open: bool = False
    acts_done: int = 0
    act_open: bool = False
    assets: dict[Id, Short] = {}  # those made during this Act, by card


def audience(table: Table, card: Card) -> Audience:
    owner = table.find(Figure, card.owner)
    return owner.audience if owner else EVERYONE


def owner_name(table: Table, card: Card) -> str:
    owner = table.find(Figure, card.owner)
    return owner.name if owner else "the scene" if card.is_trait else "the whole crew"


def is_crews(table: Table, card: Card) -> bool:
    owner = table.find(Figure, card.owner)
    return not card.is_trait and (owner is None or owner.in_party)


def in_play(table: Table, *sorts: Sort) -> list[Card]:
    """Those that everybody can see."""
    return [card for card in table.all(Card) if card.sort in sorts and audience(table, card).public]


def find(table: Table, id: str | None, *sorts: Sort) -> Card:
    card = table.find(Card, id)
    if card is None or not audience(table, card).admits(table.sender.viewer):
        raise Stale("That card is no longer in play.", "card")
    if sorts and card.sort not in sorts:
        raise Illegal(f"“{card.name}” is no {SORTS[sorts[0]]}.", "card")
    return card


def options(table: Table, cards: list[Card]) -> list[Option]:
    return [Option(card.id, f"{card.name} ({owner_name(table, card)})", card.die) for card in cards]


def add(
    table: Table, sort: Sort, name: str, die: Any, owner: str | None, lasts: Lasts, cause: str = ""
) -> Card:
    if len(table.all(Card)) >= MAX_CARDS:
        raise Illegal(f"{MAX_CARDS} cards are in play already. Discard some first.")
    card = table.add(Card(id=table.new_id("c"), sort=sort, name=clipped(name), die=die, lasts=lasts))
    card.owner = None if card.is_trait else owner
    if sort == "asset" and audience(table, card).public:
        table.one(Episode).assets[card.id] = card.name
    whose = "" if card.is_trait else f" for {owner_name(table, card)}"
    tell(table, card, f"New {SORTS[sort]}{whose}: {card.title}, {LASTS[lasts]}", cause)
    return card


def tell(table: Table, card: Card, what: str, cause: str = "") -> None:
    table.log(f"{what} ({cause})." if cause else f"{what}.", audience(table, card))


def discard(table: Table, card: Card, cause: str = "") -> None:
    table.remove(card)
    tell(table, card, f"{card.title} is gone", cause)


def step(table: Table, card: Card, steps: int, cause: str = "", victim: Figure[Any] | None = None) -> None:
    """A Complication is gone at d4. Past d12 it takes out its owner, or `victim` if it is the crew's."""
    index, before = STEPS.index(card.die) + steps, card.die
    if card.sort == "complication" and index <= 0:
        discard(table, card, cause)
        return
    card.die = stepped(card.die, steps)
    if card.die != before:
        tell(table, card, f"“{card.name}” steps {'up' if steps > 0 else 'back'} to d{card.die}", cause)
    victim = table.find(Figure, card.owner) or victim
    if card.sort == "complication" and index >= len(STEPS) and victim:
        take_out(table, victim, f"“{card.name}” went past d12")


def take_out(table: Table, figure: Figure[Any], cause: str) -> None:
    figure.sheet.play.taken_out = True
    table.log(Note(line=f"{figure.name} is Taken Out ({cause}).", big=True), figure.audience)
