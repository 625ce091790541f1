"""Training: spending Acts for good (F22). One list draws the training page and checks what is sent."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules import edits
from rules.choices import Ask, Option, read_values
from rules.commands import PLAYERS
from rules.dice import stepped
from rules.errors import Illegal, Malformed
from rules.games.firefly.parts import CREW_CATEGORIES, Act, Distinction, SignatureAsset, Specialty, Trigger
from rules.games.firefly.sheets import Crew, SharedDistinction
from rules.games.firefly.table import Table
from rules.games.firefly.traits import ATTRIBUTES, SKILLS
from rules.model import Id, Json
from rules.repeats import NamesState
from rules.words import clipped, listed, plural

Kind = Literal[
    "asset", "swap", "asset-trigger", "specialty", "raise-asset", "unlock", "learn", "hone", "shift"
]
NEEDS = {
    "asset": "It needs a new Asset that was in play during one of these Acts.",
    "asset-trigger": "It needs a Signature Asset with room for one.",
    "raise-asset": "It needs a d6 Signature Asset.",
    "unlock": "No trigger is locked.",
}


@dataclass(frozen=True)
class Lesson:
    kind: Kind
    price: int
    label: str
    asks: Sequence[Ask]
    do: Callable[[Json], str]  # returns a few words for the log


def _one(name: str, label: str, options: Sequence[Option]) -> Ask:
    return Ask(name, label, "one", options)


class School:
    """What one crew member could train."""

    def __init__(self, table: Table, sheet: Crew) -> None:
        self.table, self.sheet = table, sheet
        shelf = {figure.id: figure.sheet for figure in table.figures(SharedDistinction, place="shelf")}
        held = [distinction.name for distinction in sheet.distinctions]
        self.distinctions = {
            key: shared
            for key, shared in (shelf | SharedDistinction.ready_made()).items()
            if shared.category in CREW_CATEGORIES and shared.name not in held
        }
        self.assets = {asset.id: asset for asset in sheet.signature_assets}
        self.locked = {f"{d.id}.{t.id}": t for d in sheet.distinctions for t in d.triggers if not t.unlocked}

    def _skills(self, *sizes: int) -> Ask:
        rated = [Option(skill, skill, self.sheet.skill(skill)) for skill in SKILLS]
        return _one("skill", "Skill", [option for option in rated if option.die in sizes])

    def _assets(self, fits: Callable[[SignatureAsset], bool]) -> Ask:
        options = [Option(asset.id, asset.title, asset.die) for asset in self.assets.values() if fits(asset)]
        return _one("asset", "Signature Asset", options)

    def _attributes(self, name: str, label: str, limit: int) -> Ask:
        rated = [Option(attribute, attribute, self.sheet.attributes[attribute]) for attribute in ATTRIBUTES]
        return _one(name, label, [option for option in rated if option.die != limit])

    def lessons(self) -> list[Lesson]:
        sheet, owned = self.sheet, [asset.name for asset in self.assets.values()]
        met = dict.fromkeys(name for act in sheet.acts for name in act.assets if name not in owned)
        asset = [_one("name", "Asset", [Option(name, name) for name in met])]
        swap = [
            _one("old", "Give up", [Option(d.id, d.title) for d in sheet.distinctions]),
            _one("new", "Take", [Option(key, shared.name) for key, shared in self.distinctions.items()]),
        ]
        trigger = [
            self._assets(lambda asset: len(asset.triggers) < asset.room),
            Ask("name", "Trigger's name"),
        ]
        specialty = [self._skills(6, 8, 10, 12), Ask("name", "Specialty")]
        small = [self._assets(lambda asset: asset.die == 6)]
        unlock = [_one("trigger", "Trigger", [Option(key, t.title) for key, t in self.locked.items()])]
        shift = [self._attributes("up", "Step up", 12), self._attributes("down", "Step back", 4)]
        return [
            Lesson("asset", 1, "Make an Asset from an Act a d6 Signature Asset", asset, self._asset),
            Lesson("swap", 1, "Swap a Distinction", swap, self._swap),
            Lesson("asset-trigger", 1, "Add a trigger to a Signature Asset", trigger, self._asset_trigger),
            Lesson("specialty", 1, "Add a Specialty", specialty, self._specialty),
            Lesson("raise-asset", 2, "Raise a Signature Asset to d8", small, self._raise_asset),
            Lesson("unlock", 2, "Unlock a Distinction's trigger", unlock, self._unlock),
            Lesson("learn", 2, "Raise a d4 Skill to d6", [self._skills(4)], self._skill),
            Lesson("hone", 3, "Step up a Skill of d6 or better", [self._skills(6, 8, 10)], self._skill),
            Lesson("shift", 3, "Step one Attribute up and another back", shift, self._shift),
        ]

    def barred(self, lesson: Lesson) -> str:
        have = len(self.sheet.unspent_acts())
        if have < lesson.price:
            return f"That takes {plural(lesson.price, 'Act')}, and the guide has {have} unspent."
        empty = any(ask.kind == "one" and not ask.options for ask in lesson.asks)
        return NEEDS.get(lesson.kind, "Nothing on the sheet can be trained that way.") * empty

    def _asset(self, values: Json) -> str:
        self.sheet.signature_assets.append(SignatureAsset(id=self.table.new_id(), name=values["name"]))
        self.sheet.trained.assets += 1
        return f"{values['name']} becomes a d6 Signature Asset"

    def _swap(self, values: Json) -> str:
        sheet = self.sheet
        sheet.trained.highlights = sheet.highlights()
        index = [distinction.id for distinction in sheet.distinctions].index(values["old"])
        old = sheet.distinctions[index]
        new = Distinction(id=self.table.new_id(), **self.distinctions[values["new"]].as_item())
        for trigger in new.triggers[: sum(trigger.unlocked for trigger in old.triggers)]:
            trigger.unlocked = True
        sheet.distinctions[index] = new
        return f"{old.title} gives way to {new.title}"

    def _asset_trigger(self, values: Json) -> str:
        asset = self.assets[values["asset"]]
        asset.triggers.append(Trigger(id=self.table.new_id(), name=clipped(values["name"])))
        self.sheet.trained.asset_triggers += 1
        return f"{asset.title} gains the trigger {asset.triggers[-1].title}"

    def _specialty(self, values: Json) -> str:
        specialty = Specialty(id=self.table.new_id(), skill=values["skill"], name=clipped(values["name"]))
        self.sheet.specialties.append(specialty)
        self.sheet.trained.specialties += 1
        return f"{specialty.skill} gains the Specialty {specialty.name}"

    def _raise_asset(self, values: Json) -> str:
        self.assets[values["asset"]].die = 8
        self.sheet.trained.raised_assets += 1
        return f"{self.assets[values['asset']].title} rises to d8"

    def _unlock(self, values: Json) -> str:
        self.locked[values["trigger"]].unlocked = True
        self.sheet.trained.triggers += 1
        return f"{self.locked[values['trigger']].title} is unlocked"

    def _skill(self, values: Json) -> str:
        sheet, skill = self.sheet, values["skill"]
        sheet.skills[skill] = stepped(sheet.skill(skill), 1)
        sheet.trained.skills[skill] = sheet.trained.skills.get(skill, 0) + 1
        return f"{skill} rises to d{sheet.skill(skill)}"

    def _shift(self, values: Json) -> str:
        rated, up, down = self.sheet.attributes, values["up"], values["down"]
        if up == down:
            raise Illegal("Pick two different Attributes.", "values.down")
        rated[up], rated[down] = stepped(rated[up], 1), stepped(rated[down], -1)
        self.sheet.trained.attributes = True
        return f"{up} rises to d{rated[up]} and {down} falls to d{rated[down]}"


class Train(NamesState, name="firefly.train", who=PLAYERS):
    """Spend Acts for good: those in `acts`, or else the oldest. `values` answers the lesson's questions.

    `seen` is how many Acts are unspent.
    """

    figure: Id
    lesson: Kind
    values: Json = {}
    acts: Annotated[list[Id], Field(max_length=100)] = []

    def state(self, table: Table) -> int:
        return len(table.mine(self.figure, Crew).sheet.unspent_acts())

    def run(self, table: Table) -> None:
        figure = table.mine(self.figure, Crew)
        school = School(table, figure.sheet)
        lesson = next(lesson for lesson in school.lessons() if lesson.kind == self.lesson)
        if reason := school.barred(lesson):
            raise Illegal(reason, "lesson")
        acts = self._acts(figure.sheet, lesson.price)
        what = lesson.do(read_values(lesson.asks, self.values))
        for act in acts:
            act.spent = True
        edits.checked(Crew, figure.sheet.dump())
        spent = listed(f"“{act.name}”" for act in acts)
        table.log(f"{figure.name} trains: {what}, for {spent}.", figure.audience)

    def _acts(self, sheet: Crew, price: int) -> list[Act]:
        unspent = sheet.unspent_acts()
        if not self.acts:
            return unspent[:price]
        named = [act for act in unspent if act.id in self.acts]
        if not len(named) == len(self.acts) == price:
            raise Malformed(
                f"Pick exactly {plural(price, 'unspent Act')}, or none to spend the oldest.", "acts"
            )
        return named
