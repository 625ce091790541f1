"""What sheets are made of: triggers, Distinctions, Signature Assets, Acts, and the state of play."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rules.dice import StepDie
from rules.games.firefly.traits import Skill
from rules.model import Id, Item, Line, Model, Short

Cost = Literal["nothing", "plot point", "complication", "step back"]
Effect = Literal["words", "step up", "double", "plot point", "ease", "asset", "reroll", "hero die"]
Duration = Literal["roll", "scene", "episode"]
Category = Literal["Role", "Personality", "Background", "Class", "History", "Customization"]

CREW_CATEGORIES = ("Role", "Personality", "Background")
SHIP_CATEGORIES = ("Class", "History", "Customization")
DURATIONS = {"roll": "for one roll", "scene": "for the scene", "episode": "for the Episode"}
COSTS = {
    "nothing": "Nothing",
    "plot point": "1 Plot Point",
    "complication": "Take or step up a Complication",
    "step back": "Step back a trait",
}
EFFECTS = {
    "words": "Words only",
    "step up": "Step up a trait",
    "double": "Double a trait",
    "plot point": "Gain 1 Plot Point",
    "ease": "Step back a Complication",
    "asset": "Create an Asset",
    "reroll": "Reroll a die",
    "hero die": "Gain a Hero die",
}

Highlights = Annotated[list[Skill], AfterValidator(lambda s: list(dict.fromkeys(s))), Field(max_length=3)]
Count = Annotated[int, Field(ge=0, le=999)]


class Trigger(Item):
    """A condition in words, a cost, an effect and a duration. A blank name of a trait is chosen on firing."""

    name: Short = ""
    when: Line = ""
    cost: Cost = "nothing"
    cost_on: Short = ""  # the trait that steps back, or the Complication that is taken
    effect: Effect = "words"
    effect_on: Short = ""  # the trait that gains, or the Asset that is made
    die: StepDie = 6  # of that Asset, or of the Hero die
    lasts: Duration = "roll"
    unlocked: bool = False  # a Signature Asset's triggers always are

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed trigger"

    @property
    def shifts(self) -> bool:
        return self.cost == "step back" or self.effect in ("step up", "double")

    @property
    def mechanics(self) -> str:
        """Its cost and effect as a sentence, or "" if it is words only."""
        trait = self.effect_on or "a trait"
        cost = {
            "plot point": "spend 1 Plot Point",
            "complication": f"take or step up {f'“{self.cost_on}”' if self.cost_on else 'a Complication'}",
            "step back": f"step back {self.cost_on or 'a trait'}",
        }.get(self.cost)
        effect = {
            "step up": f"step up {trait}",
            "double": f"double {trait}",
            "plot point": "gain 1 Plot Point",
            "ease": "step back a Complication",
            "asset": f"create {f'“{self.effect_on}”' if self.effect_on else 'an Asset'} at d{self.die}",
            "reroll": "reroll a die",
            "hero die": f"gain a d{self.die} Hero die",
        }.get(self.effect)
        words = " to ".join(filter(None, [cost, effect]))
        if self.shifts or (self.effect == "asset" and self.lasts != "roll"):
            words += f" {DURATIONS[self.lasts]}"
        return f"{words[0].upper()}{words[1:]}." if words else ""


Triggers = Annotated[list[Trigger], Field(max_length=2)]


class Distinction(Item):
    """Its first trigger, a d4 for a Plot Point, is the same for all and is not stored."""

    name: Short = ""
    category: Category = "Role"
    description: Line = ""
    highlights: Highlights = []
    triggers: Triggers = []

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed Distinction"


class SignatureAsset(Item):
    name: Short = ""
    die: Annotated[StepDie, Field(ge=6, le=8)] = 6
    description: Line = ""
    triggers: Triggers = []

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed Signature Asset"

    @property
    def room(self) -> int:
        """How many triggers it holds."""
        return 1 if self.die == 6 else 2


class Specialty(Item):
    skill: Skill = "Know"
    name: Short = ""


class NamedDie(Item):
    name: Short = ""
    die: StepDie = 6


class Act(Item):
    name: Line = ""
    assets: list[Short] = []  # those that were in play during it, for training
    spent: bool = False


class Trained(Model):
    """What Acts have paid for. The creation budgets leave it out."""

    highlights: list[Skill] | None = None  # as they were before a Distinction was swapped
    skills: dict[Skill, Count] = {}
    specialties: Count = 0
    assets: Count = 0
    raised_assets: Count = 0
    asset_triggers: Count = 0
    triggers: Count = 0
    attributes: bool = False


class HeroDie(Item):
    die: StepDie = 6


class Shift(Item):
    """A trait that a trigger has stepped or doubled."""

    trait: Short
    steps: Annotated[int, Field(ge=-1, le=1)] = 0  # 0: doubled
    lasts: Duration = "roll"
    trigger: Line = ""

    @property
    def words(self) -> str:
        return f"{self.trait} {('doubled', 'stepped up', 'stepped back')[self.steps]} {DURATIONS[self.lasts]}"


class Play(Model):
    taken_out: bool = False
    hero_dice: list[HeroDie] = []
    shifts: list[Shift] = []
    called_back: dict[Id, bool] = {}  # by Act
