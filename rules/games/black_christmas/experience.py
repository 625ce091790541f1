"""The end of a game: earning and spending EP (B26, B27)."""

from typing import Literal

from rules import counters
from rules.commands import GM, PLAYERS, Command
from rules.errors import Illegal, Malformed, Stale
from rules.events import Notice
from rules.games.black_christmas.attributes import ABOUT, NAMED, STANDARD
from rules.games.black_christmas.sheets import MAX_RATING, Character, Knack, Rated
from rules.games.black_christmas.switches import Switches
from rules.games.black_christmas.table import Table
from rules.model import Id, Short
from rules.repeats import NamesState

REASONS = {
    "showed-up": "Showed up",
    "mission": "Mission done",
    "danger": "Dangerous foe",
    "scenes": "Great scenes",
}
FUN_FOR_AN_EP = 3


def price(new_rating: int) -> int:
    return 3 if new_rating == 1 else new_rating * (2 if new_rating >= 5 else 1)


def closed(sheet: Character, switches: Switches, attribute: str, rating: int) -> str:
    """Why EP cannot raise it from that rating, or "" if they can."""
    if rating >= (1 if attribute == "HOB" else MAX_RATING):
        return f"{ABOUT[attribute][0]} goes no higher than {rating}."
    others = [name for name in STANDARD[1:] if sheet.rating(name)]
    if sheet.is_a("Angel") and attribute in STANDARD[1:] and others and not rating:
        return "An Angel has CHA and one other standard attribute."
    if sheet.is_open(attribute) or (sheet.is_a("Human") and switches.humans_buy_powers):
        return ""
    return f"{attribute} is not open to this {sheet.folk}."


class TimeForExperience(Notice, name="black-christmas.experience"):
    """The game is over, and the GM may tick what each character has earned."""

    template = "games/black-christmas/time_for_experience.html"


class Tick(Command, name="black-christmas.tick", who=GM):
    """Tick one of this game's four reasons for 1 EP, or untick it."""

    figure: Id
    reason: Literal["showed-up", "mission", "danger", "scenes"]
    ticked: bool = True

    def run(self, table: Table) -> None:
        figure = table.figure(self.figure, Character)
        play, reason = figure.sheet.play, REASONS[self.reason].lower()
        if (self.reason in play.ticks) == self.ticked:
            raise Stale(f"“{REASONS[self.reason]}” is {'' if self.ticked else 'un'}ticked already.")
        play.ticks = sorted({*play.ticks} ^ {self.reason})
        counters.move(
            table, figure, "ep", 1 if self.ticked else -1, reason if self.ticked else f"not {reason}"
        )


class Trade(NamesState, name="black-christmas.trade", who=PLAYERS):
    """Trade 3 banked Fun dice for 1 EP.

    `seen` is how many Fun dice are banked.
    """

    figure: Id

    def state(self, table: Table) -> int:
        return table.mine(self.figure, Character).sheet.counters["fun"]

    def run(self, table: Table) -> None:
        figure = table.mine(self.figure, Character)
        counters.move(table, figure, "fun", -FUN_FOR_AN_EP, "traded for EP")
        counters.move(table, figure, "ep", 1, "traded Fun dice")


class Buy(NamesState, name="black-christmas.buy", who=PLAYERS):
    """Spend EP on a point of `trait`: an attribute, a knack's id, or HOB, PRO or MAK with a new `name`.

    `seen` is the trait's rating or, for a new one, how many HOB, PRO and MAK the sheet has.
    """

    figure: Id
    trait: Id
    name: Short = ""

    def state(self, table: Table) -> int:
        sheet = table.mine(self.figure, Character).sheet
        return len(sheet.knacks) if self.trait in NAMED else self._trait(table, sheet)[2].rating

    def run(self, table: Table) -> None:
        figure = table.mine(self.figure, Character)
        sheet = figure.sheet
        key, attribute, trait = self._trait(table, sheet)
        if reason := closed(sheet, table.switches, attribute, trait.rating):
            raise Illegal(reason, "trait")
        trait.rating += 1
        sheet.bought[key] = sheet.bought.get(key, 0) + 1
        label = f"{attribute} {trait.name}" if isinstance(trait, Knack) else attribute
        counters.move(table, figure, "ep", -price(trait.rating), f"{label} to {trait.rating}")

    def _trait(self, table: Table, sheet: Character) -> tuple[str, str, Rated | Knack]:
        if self.trait in sheet.attributes:
            return self.trait, self.trait, sheet.rated(self.trait)
        if self.trait not in NAMED:
            knack = next((knack for knack in sheet.knacks if knack.id == self.trait), None)
        elif not self.name.strip():
            raise Malformed(f"Give the new {ABOUT[self.trait][0]} a name.", "name")
        elif len(sheet.knacks) >= 30:
            raise Illegal("The sheet has no room for another.")
        else:
            new = {"id": table.new_id(), "attribute": self.trait, "name": self.name.strip(), "rating": 0}
            sheet.knacks.append(knack := Knack.model_validate(new))
        if knack is None:
            raise Malformed("The sheet has no such trait.", "trait")
        return knack.id, knack.attribute, knack
