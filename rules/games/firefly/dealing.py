"""The commands that deal and change cards, bring on GMCs, and let the GM overrule (F4, F19, F20)."""

import re
from typing import Annotated, Literal

from pydantic import Field

from rules.commands import GM, PLAYERS, Command
from rules.dice import StepDie, stepped
from rules.errors import Illegal, Malformed, Stale
from rules.features.sheets.commands import CreateSheet
from rules.games.firefly import cards, points
from rules.games.firefly.cards import Lasts, Sort
from rules.games.firefly.sheets import Crew, Participant
from rules.games.firefly.table import Table
from rules.model import Id, Json, Line, Name
from rules.repeats import NamesState
from rules.words import clipped


def _check_owner(table: Table, sort: Sort, owner: str | None) -> None:
    if owner and not table.known(owner, Participant).in_party and sort == "asset":
        raise Illegal("GMCs cannot use Assets. Make it a Scene Trait.", "owner")


class CreateAsset(Command, name="firefly.asset", who=PLAYERS):
    """`figure` pays 1 Plot Point for a d6 Asset. With no `owner` it is the whole crew's."""

    starts_play = True

    figure: Id
    name: Name
    owner: Id | None = None
    pay: Id | None = None  # an Act to call back

    def run(self, table: Table) -> None:
        figure = table.mine(self.figure, Crew)
        _check_owner(table, "asset", self.owner)
        points.pay(table, figure, self.pay, f"created “{self.name}”")
        cards.add(table, "asset", self.name, 6, self.owner, "scene")


class KeepAsset(Command, name="firefly.keep_asset", who=PLAYERS):
    """`figure` pays 1 Plot Point to keep an Asset for the Episode."""

    figure: Id
    card: Id
    pay: Id | None = None

    def run(self, table: Table) -> None:
        figure, card = table.mine(self.figure, Crew), cards.find(table, self.card, "asset")
        if card.lasts != "scene":
            raise Stale(f"{card.title} already lasts beyond this scene.", "card")
        points.pay(table, figure, self.pay, f"kept “{card.name}”")
        card.lasts = "episode"
        cards.tell(table, card, f"{card.title} now lasts for the Episode")


class Deal(Command, name="firefly.deal", who=GM):
    """Put an Asset, a Complication, or a Scene or Location Trait in play, free and at any size."""

    starts_play = True

    sort: Sort
    name: Name
    die: StepDie = 6
    owner: Id | None = None
    lasts: Lasts | None = None  # default: the Episode for a Complication, else the scene

    def run(self, table: Table) -> None:
        _check_owner(table, self.sort, self.owner)
        if self.sort == "complication" and self.die == 4:
            raise Illegal("A Complication is at least a d6: at d4 it is gone.", "die")
        lasts = self.lasts or ("episode" if self.sort == "complication" else "scene")
        cards.add(table, self.sort, self.name, self.die, self.owner, lasts)


class StepCard(NamesState, name="firefly.step_card", who=GM):
    """Step a card up (1) or back (-1).

    `seen` is the card's die.
    """

    card: Id
    steps: Annotated[int, Field(ge=-1, le=1)]

    def state(self, table: Table) -> int:
        return cards.find(table, self.card).die

    def run(self, table: Table) -> None:
        card = cards.find(table, self.card)
        table.running.overrule()
        if stepped(card.die, self.steps) == card.die and not (card.sort == "complication" and card.owner):
            raise Illegal(f"{card.title} can step no further.", "steps")
        cards.step(table, card, self.steps)


class ChangeCard(Command, name="firefly.change_card", who=GM):
    """Rename a card, or change how long it lasts."""

    card: Id
    name: Name | None = None
    lasts: Lasts | None = None

    def run(self, table: Table) -> None:
        card = cards.find(table, self.card)
        table.running.overrule()
        was, card.name, card.lasts = card.title, self.name or card.name, self.lasts or card.lasts
        cards.tell(table, card, f"{was} is now {card.title}, {cards.LASTS[card.lasts]}")


class Discard(Command, name="firefly.discard", who=GM):
    """Take a card out of play."""

    card: Id

    def run(self, table: Table) -> None:
        table.running.overrule()
        cards.discard(table, cards.find(table, self.card))


class SetHeroDie(Command, name="firefly.hero_die", who=GM):
    """Give a crew member a Hero die, or take one away."""

    figure: Id
    die: StepDie
    remove: bool = False

    def run(self, table: Table) -> None:
        figure = table.figure(self.figure, Crew)
        table.running.overrule()
        if self.remove:
            points.drop_hero_die(figure, self.die)
            table.log(f"{figure.name} loses a d{self.die} Hero die.", figure.audience)
        else:
            points.gain_hero_die(table, figure, self.die, "from the GM")


class TakeOut(Command, name="firefly.take_out", who=GM):
    """Take a figure out of the scene's action, or bring it back."""

    figure: Id
    out: bool = True

    def run(self, table: Table) -> None:
        figure = table.figure(self.figure, Participant)
        table.running.overrule()
        if self.out:
            cards.take_out(table, figure, "the GM's call")
        else:
            figure.sheet.play.taken_out = False
            table.log(f"{figure.name} is back in the action.", figure.audience)


class BringOn(Command, name="firefly.gmc", who=GM):
    """Make a Minor GMC or an Extra on the spot. A Minor GMC's `traits` read "Shotgun d8, Mean d6"."""

    kind: Literal["minor", "extra"] = "minor"
    name: Name
    die: StepDie = 6
    traits: Line = ""

    def run(self, table: Table) -> None:
        more = [_named_die(text.strip()) for text in re.split("[,;]", self.traits) if text.strip()]
        if self.kind == "extra" and more:
            raise Illegal("An Extra is one die. Make it a Minor GMC to give it more.", "traits")
        dice = [{"id": f"a{n}", **die} for n, die in enumerate([{"name": self.name, "die": self.die}, *more])]
        rated: Json = {"die": self.die} if self.kind == "extra" else {"named_dice": dice}
        CreateSheet(kind=self.kind, sheet={"name": self.name, **rated}).run(table)


def _named_die(text: str) -> Json:
    match = re.fullmatch(r"(.*\S)\s+d(4|6|8|10|12)", text, re.IGNORECASE)
    if match is None:
        raise Malformed(f"Write “{clipped(text, 30)}” as a name and a die, such as Shotgun d8.", "traits")
    return {"name": clipped(match[1]), "die": int(match[2])}
