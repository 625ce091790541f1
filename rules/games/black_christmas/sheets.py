"""Characters and Grinches."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from rules.figures import Figure
from rules.games.black_christmas import attributes as attrs
from rules.games.black_christmas import building, ready_made
from rules.games.black_christmas.attributes import Attribute, Folk
from rules.games.black_christmas.parts import MAX_RATING, Gadget, Knack, Rated, Rating
from rules.games.black_christmas.switches import Switches
from rules.games.black_christmas.table import Look
from rules.model import Id, Item, Json, Line, Model, Prose, Short
from rules.sheet import Badge, Counter, Review, Sheet

MAX_FUN = 4

FunDice = Annotated[int, Field(ge=0, le=MAX_FUN)]
GearUse = Literal["hand to hand", "ranged", "armour", "sense"]

DAMAGE = Counter("damage", "damage", icon="burst", damage=True)
FUN = Counter("fun", "Fun dice", one="Fun die", icon="star", purse=True)
EP = Counter("ep", "EP", icon="medal")

GEAR: dict[str, tuple[GearUse, int]] = {
    "Tiny blade": ("hand to hand", 1),
    "Small weapon": ("hand to hand", 2),
    "Big weapon": ("hand to hand", 3),
    "Pistol": ("ranged", 2),
    "Rifle or shotgun": ("ranged", 3),
    "Military rifle or SMG": ("ranged", 4),
    "Kevlar": ("armour", 2),
    "Flashlight": ("sense", 1),
    "Night goggles": ("sense", 3),
}


class Gear(Item):
    name: Short = ""
    use: GearUse = "hand to hand"
    dice: Rating = 1
    in_use: bool = True


class Stance(Model):
    """How it defends, set beforehand so that nobody has to be asked."""

    evades: bool = False
    fun_to_dodge: Annotated[FunDice, Field(title="Fun dice to dodge")] = 0
    fun_to_soak: Annotated[FunDice, Field(title="Fun dice to soak")] = 0
    ask_me: bool = False


class Play(Model):
    out: bool = False
    luck_used: Annotated[int, Field(ge=0, le=999, title="Luck used")] = 0
    made: dict[Attribute, Rating] = {}
    next_roll: Annotated[int, Field(ge=-MAX_RATING, le=MAX_RATING)] = 0  # dice that the GM adds or removes
    award: Annotated[int, Field(ge=0, le=3)] = 0  # for a stunt, handed out before its roll
    lost_dice: Annotated[int, Field(ge=0, le=999, title="Gadget dice lost")] = (
        0  # gadget dice lost to tinkering
    )
    in_the_field: bool = False  # has rolled tonight, so moving gadget dice is tinkering
    fixed_dice: dict[Id, int] | None = None  # by gadget, what it held at its last roll or tinkering
    ticks: list[Short] = []  # what has earned EP this game


class Being(Sheet):
    table_template = "games/black-christmas/at_table.html"

    attributes: dict[Attribute, Rated] = {}
    knacks: Annotated[list[Knack], Field(max_length=30)] = []
    gadgets: Annotated[list[Gadget], Field(max_length=30)] = []
    gear: Annotated[list[Gear], Field(max_length=30)] = []
    exotic_move: bool = False
    stance: Stance = Stance()
    concept: Line = ""
    notes: Prose = ""
    play: Play = Play()

    @model_validator(mode="after")
    def _fill_attributes(self) -> Self:
        given = self.attributes
        names: Any = attrs.ATTRIBUTES
        self.attributes = {name: given.get(name) or Rated(rating=int(name in attrs.CORE)) for name in names}
        return self

    @classmethod
    def links(cls, data: Json) -> list[str]:
        """Those who were handed its gadgets."""
        return [gadget["holder"] for gadget in data["gadgets"] if gadget["holder"]]

    def pitch(self) -> str:
        return self.concept

    def rated(self, attribute: Any) -> Rated:
        return self.attributes[attribute]

    def rating(self, attribute: str) -> int:
        return self.rated(attribute).rating

    @property
    def wound_penalty(self) -> int:
        return self.counters["damage"] // max(1, self.rating("PHY"))

    @property
    def has_no_dice(self) -> bool:
        """Have its wounds taken every die that it could roll to hit with?"""
        own = [
            gadget.dice for gadget in self.gadgets if gadget.attribute in ("DEX", "OFF") and not gadget.holder
        ]
        return self.wound_penalty >= max(1, self.rating("DEX") + self.rating("OFF") + sum(own))

    @property
    def gadget_dice(self) -> int:
        """How many there are to share out."""
        return max(0, 2 * self.rating("ETech") - self.play.lost_dice)

    def fix_gadget_dice(self) -> None:
        self.play.fixed_dice = {gadget.id: gadget.dice for gadget in self.gadgets}

    def is_a(self, folk: Folk) -> bool:
        return False

    def sits_out(self) -> bool:
        return self.play.out

    def traits(self) -> dict[str, int | str]:
        ratings: dict[str, int] = {name: self.rating(name) for name in attrs.ATTRIBUTES}
        for name in attrs.NAMED:
            ratings[name] = max((k.rating for k in self.knacks if k.attribute == name), default=0)
        return dict(ratings)

    def badges(self) -> list[Badge]:
        play, penalty = self.play, self.wound_penalty
        made = ", ".join(f"{name} +{dice}" for name, dice in play.made.items())
        badges = [
            (play.out, Badge("Out of action", "bad")),
            # With the damage in plain sight, the penalty would give PHY away.
            (penalty, Badge(f"Wounded −{penalty}", "bad", secret=True)),
            (self.has_no_dice and not play.out, Badge("No dice left", "bad", secret=True)),
            (play.award, Badge(f"Stunt +{play.award}", "good")),
            (play.luck_used, Badge(f"LUK −{play.luck_used}", secret=True)),
            (made, Badge(f"Made {made}", "good", secret=True)),
            (self.stance.evades, Badge("Evading", secret=True)),
            (play.next_roll, Badge(f"Next roll {play.next_roll:+}")),
        ]
        return [badge for shown, badge in badges if shown]

    def is_open(self, attribute: str) -> bool:
        return True

    def form(self, switches: Switches) -> Json:
        def row(name: str) -> Json:
            long, about = attrs.ABOUT[name]
            rating = self.rating(name) if name in attrs.ATTRIBUTES else 0
            return {"key": name, "long": long, "about": about, "open": self.is_open(name), "rating": rating}

        groups = {"Core": attrs.CORE, "Standard": attrs.STANDARD, "Powers": attrs.POWERS}
        return {
            "groups": {title: [row(name) for name in names] for title, names in groups.items()},
            "closed_powers": [
                name for name in attrs.POWERS if not self.is_open(name) and not self.rating(name)
            ],
            "named": [row(name) for name in attrs.NAMED],
            "gear": [{"name": name, "use": use, "dice": dice} for name, (use, dice) in GEAR.items()],
        }


class Character(Being):
    kind = "character"
    label = "character"
    starters = ready_made.CHARACTERS
    tracks = (FUN, DAMAGE, EP)
    gm_fields = ("counters", "play", "bought")

    folk: Folk = "Elf"
    child: bool = False
    # Points that EP paid for, by attribute or knack id. The creation budget leaves them out.
    bought: dict[Id, Rating] = {}

    def is_a(self, folk: Folk) -> bool:
        return self.folk == folk

    def is_open(self, attribute: str) -> bool:
        return attribute in attrs.CORE + attrs.STANDARD or attribute in attrs.BUILDS[self.folk].powers

    def summary(self) -> str:
        return f"{self.folk} child" if self.child else self.folk

    def card(self, look: Look, figure: Figure[Any]) -> Json:
        return {"awards": [1, 2, 3, 0] if self.play.award else [1, 2, 3]}

    def review(self, switches: Switches) -> Review:
        return building.review(self, switches)

    def form(self, switches: Switches) -> Json:
        folks = [folk for folk in attrs.BUILDS if folk != "Mythic" or switches.mythics or self.is_a("Mythic")]
        names = {knack.id: knack.name for knack in self.knacks} | {name: name for name in attrs.ATTRIBUTES}
        bought = [f"{names[key]} +{points}" for key, points in self.bought.items() if key in names]
        return super().form(switches) | {"folks": folks, "build": attrs.BUILDS[self.folk], "bought": bought}


class Grinch(Being):
    kind = "grinch"
    label = "Grinch"
    starters = ready_made.BESTIARY
    keeper = "gm"
    tracks = (DAMAGE,)

    def summary(self) -> str:
        rated = [f"{name} {rating}" for name, rating in self.traits().items() if rating]
        return " · ".join(rated)
