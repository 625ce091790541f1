"""Firefly's house rules, and the creation prices, which the GM may edit."""

from typing import Any, Literal

from pydantic import Field

from rules import sheet


def _points(default: int, title: str, description: str) -> Any:
    return sheet.ours("Making a crew member", default, title, description, ge=0, le=99)


class Switches(sheet.Switches):
    starting_points: Literal["exactly 1", "at least 1"] = Field(
        "exactly 1",
        title="Plot Points when an Episode starts",
        description="Everyone goes back to 1, or those who saved more keep them.",
    )
    hero_dice: Literal["expire", "keep"] = Field(
        "expire",
        title="Hero dice when an Episode ends",
        description="Unused Big Damn Hero dice are lost, or are kept for the next Episode.",
    )
    skill_points: int = _points(9, "Skill points", "What a new crew member has for stepping up Skills.")
    highlighted_step_price: int = _points(1, "Price of a highlighted step", "In Skill points.")
    other_step_price: int = _points(2, "Price of any other step", "In Skill points.")
    finishing_points: int = _points(5, "Finishing points", "For Specialties and Signature Assets.")
    specialty_price: int = _points(1, "Price of a Specialty", "In finishing points.")
    asset_price: int = _points(1, "Price of a d6 Signature Asset", "In finishing points.")
    asset_step_price: int = _points(1, "Price of raising it to d8", "In finishing points.")
    starting_triggers: int = _points(
        2, "Starting triggers", "How many of the six optional ones are unlocked."
    )
