"""The crew, the ship, GMCs, and Distinctions that are kept for reuse (F1 to F5)."""

from collections import Counter as Multiset
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from rules.dice import StepDie, stepped
from rules.figures import Figure
from rules.games.firefly import building, forms, library, ready_made
from rules.games.firefly.parts import (
    CREW_CATEGORIES,
    SHIP_CATEGORIES,
    Act,
    Category,
    Distinction,
    Highlights,
    NamedDie,
    Play,
    SignatureAsset,
    Specialty,
    Trained,
    Trigger,
    Triggers,
)
from rules.games.firefly.switches import Switches
from rules.games.firefly.table import Look
from rules.games.firefly.traits import (
    ATTRIBUTES,
    SHIP_ATTRIBUTES,
    SKILLS,
    Attribute,
    ShipAttribute,
    Skill,
    shifted,
)
from rules.model import Json, Line, Prose
from rules.sheet import Badge, Counter, Review, Sheet
from rules.words import folded

PLOT_POINTS = Counter("pp", "Plot Points", one="Plot Point", icon="star", purse=True)


class Participant(Sheet):
    """Whatever can take part in an action."""

    table_template = "games/firefly/at_table.html"

    concept: Line = ""
    notes: Prose = ""
    play: Play = Play()

    def pitch(self) -> str:
        return self.concept

    def ratings(self) -> dict[str, int]:
        return {}

    def traits(self) -> dict[str, int | str]:
        return {name: f"d{sides}" for name, sides in self.ratings().items()}

    def dice(self, trait: str, sides: int) -> list[int]:
        """What a trait of that rating gives now, after triggers."""
        shifts = [shift.steps for shift in self.play.shifts if folded(shift.trait) == folded(trait)]
        dice = shifted(sides, sum(shifts))
        return dice + dice[:1] * shifts.count(0)

    def sits_out(self) -> bool:
        return self.play.taken_out

    def badges(self) -> list[Badge]:
        out = [Badge("Taken Out", "bad")] * self.play.taken_out
        return out + [Badge(s.words, "bad" if s.steps < 0 else "good", secret=True) for s in self.play.shifts]


class Distinguished(Participant):
    """A sheet with Distinctions and Signature Assets, and so with triggers."""

    categories: ClassVar[tuple[str, ...]] = CREW_CATEGORIES

    distinctions: Annotated[list[Distinction], Field(max_length=6, title="Distinctions")] = []
    signature_assets: Annotated[list[SignatureAsset], Field(max_length=20, title="Signature Assets")] = []

    def triggers(self) -> dict[str, Trigger]:
        """Those that can be fired, by "ID OF WHAT HOLDS IT.ID"."""
        unlocked = {f"{d.id}.{t.id}": t for d in self.distinctions for t in d.triggers if t.unlocked}
        return unlocked | {f"{a.id}.{t.id}": t for a in self.signature_assets for t in a.triggers[: a.room]}

    @property
    def swapped_in(self) -> list[str]:
        """The ids of the Distinctions that were taken in training, whose highlights step up no Skill."""
        return []

    def trait_names(self) -> list[str]:
        named = [d.title for d in self.distinctions] + [a.title for a in self.signature_assets]
        return [*self.ratings(), *named]

    def summary(self) -> str:
        return " · ".join(d.title for d in self.distinctions) or "No Distinctions yet"

    def form(self, switches: Switches) -> Json:
        return forms.distinguished(self, SharedDistinction.ready_made().values(), [*ATTRIBUTES, *SKILLS])

    def at_table(self, look: Look, figure: Figure[Any]) -> Json:
        shelf = look.table.figures(SharedDistinction, place="shelf")
        return {"shelf": forms.offers(self, [kept.sheet for kept in shelf])}


class Person(Distinguished):
    attributes: dict[Attribute, StepDie] = {}
    # A skill is never rated below what its highlights give it, whatever is stored here.
    skills: dict[Skill, StepDie] = {}
    specialties: Annotated[list[Specialty], Field(max_length=60, title="Specialties")] = []

    @model_validator(mode="after")
    def _fill_traits(self) -> Self:
        self.attributes = {name: self.attributes.get(name, 8) for name in ATTRIBUTES}
        self.skills = {name: self.skills.get(name, 4) for name in SKILLS}
        return self

    def highlights(self) -> list[Skill]:
        return [skill for distinction in self.distinctions for skill in distinction.highlights]

    def floor(self, skill: Skill) -> int:
        return stepped(4, self.highlights().count(skill))

    def skill(self, skill: Skill) -> int:
        return max(self.skills[skill], self.floor(skill))

    def ratings(self) -> dict[str, int]:
        return {name: self.attributes[name] for name in ATTRIBUTES} | {s: self.skill(s) for s in SKILLS}

    def form(self, switches: Switches) -> Json:
        rows = [forms.skill_row(self, skill) for skill in SKILLS]
        best = max(SKILLS, key=self.skill)
        return super().form(switches) | {"skills": rows, "best_skill": best, "prices": switches}


class Crew(Person):
    kind = "crew"
    label = "crew member"
    starters = ready_made.CREW
    tracks = (PLOT_POINTS,)
    gm_fields = ("counters", "play", "acts", "trained")
    card_template = "games/firefly/crew_card.html"

    acts: list[Act] = []
    trained: Trained = Trained()

    def highlights(self) -> list[Skill]:
        return super().highlights() if self.trained.highlights is None else self.trained.highlights

    @property
    def swapped_in(self) -> list[str]:
        left, swapped = Multiset(self.highlights()), []
        for distinction in self.distinctions:
            if Multiset(distinction.highlights) <= left:
                left -= Multiset(distinction.highlights)
            else:
                swapped.append(distinction.id)
        return swapped

    def purse_dice(self) -> list[int]:
        return sorted((hero.die for hero in self.play.hero_dice), reverse=True)

    def unspent_acts(self) -> list[Act]:
        return [act for act in self.acts if not act.spent]

    def callbacks(self) -> list[Act]:
        return [act for act in self.unspent_acts() if not self.play.called_back.get(act.id)]

    def card(self, look: Look, figure: Figure[Any]) -> Json:
        return {"hero_dice": self.play.hero_dice, "callbacks": len(self.callbacks())}

    def review(self, switches: Switches) -> Review:
        return building.review_crew(self, switches)


class Ship(Distinguished):
    kind = "ship"
    label = "ship"
    starters = ready_made.SHIPS
    keeper = "party"
    categories = SHIP_CATEGORIES
    takes_turns = False

    attributes: dict[ShipAttribute, StepDie] = {}

    @model_validator(mode="after")
    def _fill_traits(self) -> Self:
        self.attributes = {name: self.attributes.get(name, 8) for name in SHIP_ATTRIBUTES}
        return self

    def ratings(self) -> dict[str, int]:
        return {name: self.attributes[name] for name in SHIP_ATTRIBUTES}

    def review(self, switches: Switches) -> Review:
        return building.review_ship(self, switches)


class Major(Person):
    kind = "major"
    label = "Major GMC"
    starters = ready_made.MAJORS
    keeper = "gm"


class Minor(Participant):
    kind = "minor"
    label = "Minor GMC"
    starters = ready_made.MINORS
    keeper = "gm"

    named_dice: Annotated[list[NamedDie], Field(max_length=8, title="Traits")] = []

    def ratings(self) -> dict[str, int]:
        return {named.name or "Trait": named.die for named in self.named_dice}

    def summary(self) -> str:
        return " · ".join(f"{name} {die}" for name, die in self.traits().items()) or self.label


class Extra(Participant):
    kind = "extra"
    label = "Extra"
    keeper = "gm"

    die: StepDie = 6

    def ratings(self) -> dict[str, int]:
        return {self.name or self.label: self.die}

    def summary(self) -> str:
        return f"Extra d{self.die}"


class SharedDistinction(Sheet):
    """A Distinction that is typed in once, for any sheet at the table to take."""

    kind = "distinction"
    label = "Distinction"
    starters = library.DISTINCTIONS
    keeper = "shelf"
    takes_turns = False

    category: Category = "Role"
    description: Line = ""
    highlights: Highlights = []
    triggers: Triggers = []

    def as_item(self) -> Json:
        """What to add to a sheet's `distinctions`, with its triggers locked."""
        item = self.model_dump(mode="json", exclude={"version", "counters"})
        return item | {"triggers": [trigger | {"unlocked": False} for trigger in item["triggers"]]}

    def summary(self) -> str:
        return " · ".join([self.category, *self.highlights])

    def form(self, switches: Switches) -> Json:
        traits: list[str] = [*ATTRIBUTES, *SKILLS, *SHIP_ATTRIBUTES]
        return forms.TRIGGER_WORDS | {
            "triggers": forms.triggers("triggers", self.triggers, traits),
            "categories": CREW_CATEGORIES + SHIP_CATEGORIES,
            "for_ship": self.category in SHIP_CATEGORIES,
        }
