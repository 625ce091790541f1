"""The creation rules (F2, F3)."""

from collections.abc import Iterator
from typing import Protocol

from rules.dice import STEPS, StepDie
from rules.games.firefly.parts import Distinction, SignatureAsset, Specialty, Trained
from rules.games.firefly.switches import Switches
from rules.games.firefly.traits import SKILLS, Attribute, Skill
from rules.sheet import Budget, Review
from rules.words import listed, plural

SPREADS = ([8, 8, 8], [6, 8, 10])
DISTINCTIONS = 3
SHIP_ASSETS = 2


class Build(Protocol):
    """What the creation rules read of a ship or a crew member."""

    distinctions: list[Distinction]
    signature_assets: list[SignatureAsset]


class CrewBuild(Build, Protocol):
    attributes: dict[Attribute, StepDie]
    specialties: list[Specialty]
    trained: Trained

    def highlights(self) -> list[Skill]: ...
    def floor(self, skill: Skill) -> int: ...
    def skill(self, skill: Skill) -> int: ...


def step_price(sheet: CrewBuild, skill: Skill, switches: Switches) -> int:
    return switches.highlighted_step_price if skill in sheet.highlights() else switches.other_step_price


def _bought_steps(sheet: CrewBuild, skill: Skill) -> int:
    steps = STEPS.index(sheet.skill(skill)) - STEPS.index(sheet.floor(skill))
    return max(0, steps - sheet.trained.skills.get(skill, 0))


def _has_free_specialty(sheet: CrewBuild) -> bool:
    return STEPS.index(sheet.skill("Know")) > sheet.trained.skills.get("Know", 0)


def _finishing(sheet: CrewBuild, switches: Switches) -> int:
    trained, assets = sheet.trained, sheet.signature_assets
    free = _has_free_specialty(sheet) and any(specialty.skill == "Know" for specialty in sheet.specialties)
    bought = (
        (len(sheet.specialties) - free - trained.specialties, switches.specialty_price),
        (len(assets) - trained.assets, switches.asset_price),
        (sum(asset.die == 8 for asset in assets) - trained.raised_assets, switches.asset_step_price),
    )
    return sum(max(0, count) * price for count, price in bought)


def _shared_budgets(sheet: Build, triggers: int) -> tuple[Budget, Budget]:
    unlocked = sum(trigger.unlocked for d in sheet.distinctions for trigger in d.triggers)
    return Budget("Distinctions", len(sheet.distinctions), DISTINCTIONS), Budget(
        "Triggers", unlocked, triggers
    )


def _review(sheet: Build, budgets: list[Budget], problems: list[str], hints: list[str]) -> Review:
    over = [f"{b.label}: {b.spent} taken, and {b.total} allowed." for b in budgets if b.spent > b.total]
    left = [f"{b.label}: {b.total - b.spent} still to take." for b in budgets if b.spent < b.total]
    crowded = [
        f"{asset.title} is a d{asset.die}, which holds {plural(asset.room, 'trigger')}."
        for asset in sheet.signature_assets
        if len(asset.triggers) > asset.room
    ]
    return Review(budgets, over + crowded + problems, left + hints)


def review_crew(sheet: CrewBuild, switches: Switches) -> Review:
    distinctions, triggers = _shared_budgets(sheet, switches.starting_triggers + sheet.trained.triggers)
    spent = sum(_bought_steps(sheet, skill) * step_price(sheet, skill, switches) for skill in SKILLS)
    skills = Budget("Skill points", spent, switches.skill_points)
    finishing = Budget("Finishing points", _finishing(sheet, switches), switches.finishing_points)
    budgets = [distinctions, triggers, skills, finishing]
    return _review(sheet, budgets, list(_crew_problems(sheet)), list(_crew_hints(sheet)))


def _crew_problems(sheet: CrewBuild) -> Iterator[str]:
    dice = sorted(sheet.attributes.values())
    if sum(dice) != sum(SPREADS[0]) or (dice not in SPREADS and not sheet.trained.attributes):
        yield "Attributes start as d8 d8 d8, or as d10 d8 d6 in any order."
    if weak := [s.skill for s in sheet.specialties if sheet.skill(s.skill) < 6]:
        yield f"A Specialty needs its Skill at d6 or better: {listed(dict.fromkeys(weak))}."
    if sum(len(asset.triggers) for asset in sheet.signature_assets) > sheet.trained.asset_triggers:
        yield "A Signature Asset gains its triggers by training."


def _crew_hints(sheet: CrewBuild) -> Iterator[str]:
    if short := [d.title for d in sheet.distinctions if len(d.highlights) < 3]:
        yield f"Highlight three Skills for {listed(short)}."
    if _has_free_specialty(sheet) and not any(s.skill == "Know" for s in sheet.specialties):
        yield "Know at d6 or better brings one free Specialty."


def review_ship(sheet: Build, switches: Switches) -> Review:
    budgets = [*_shared_budgets(sheet, switches.starting_triggers)]
    budgets.append(Budget("Signature Assets", len(sheet.signature_assets), SHIP_ASSETS))
    classes = sum(d.category == "Class" for d in sheet.distinctions)
    others = sum(d.category in ("History", "Customization") for d in sheet.distinctions)
    wrong = classes > 1 or others > 2 or classes + others < len(sheet.distinctions)
    problems = ["A ship has one Class, and two History or Customization Distinctions."] * wrong
    return _review(sheet, budgets, problems, ["Begin with her Class."] * (not classes))
