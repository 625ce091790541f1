"""Valiant's house rules, and the numbers that are ours because the source leaves them to the book."""

from typing import Any, Literal

from pydantic import Field

from rules import sheet
from rules.dice import StepDie

PRICES, FREE, HARM, PLOT = "Prices", "Free at creation", "Damage and pips", "Plot Points"


def _number(group: str, default: int, title: str, description: str = "", least: int = 0) -> Any:
    return sheet.ours(group, default, title, description, ge=least, le=40)


class Switches(sheet.Switches):
    plus_10_d6: Literal["replaces the d4", "joins the d4"] = Field(
        "replaces the d4",
        title="The d6 for winning by 10",
        description="Winning by 5 adds a d4 of damage. Winning by 10 adds a d6, in its place or as well.",
    )
    doubling: Literal["everything", "only the weapon or power die"] = Field(
        "everything", title="What winning by 10 doubles", description="The extra dice too, or not."
    )
    cap_regeneration: bool = Field(
        True,
        title="Level caps Regeneration",
        description="From 1 pip a turn for Support to 5 for a Legend.",
    )

    price_stat_step: int = _number(PRICES, 3, "A stat step", "Event Points buy at these prices too.")
    price_action_step: int = _number(PRICES, 5, "An Action step")
    price_power_d4: int = _number(PRICES, 2, "A d4 power")
    price_power_d6: int = _number(PRICES, 3, "A d6 power")
    price_power_d8: int = _number(PRICES, 4, "A d8 power")
    price_power_d10: int = _number(PRICES, 5, "A d10 power")
    price_power_d12: int = _number(PRICES, 6, "A d12 power")
    price_replace: int = _number(PRICES, 0, "The type Replace")
    price_discard_lowest: int = _number(PRICES, 2, "The type Discard Lowest")
    price_keep_both: int = _number(PRICES, 4, "The type Keep Both")
    price_add: int = _number(PRICES, 2, "Each +1 of the type Add")
    price_regeneration: int = _number(PRICES, 4, "Each pip of Regeneration")
    price_armor: int = _number(PRICES, 1, "Two Armor pips")
    price_health: int = _number(PRICES, 1, "A Health pip")

    free_low_stat: StepDie = sheet.ours(
        FREE, 6, "The lowest free stat die", "The three go to any of the stats."
    )
    free_middle_stat: StepDie = sheet.ours(FREE, 8, "The middle free stat die")
    free_high_stat: StepDie = sheet.ours(FREE, 10, "The highest free stat die")
    free_armor: int = _number(FREE, 10, "Free Armor pips")
    free_health: int = _number(FREE, 10, "Free Health pips", least=1)

    bare_hands: StepDie = sheet.ours(HARM, 4, "The damage die of bare hands")
    staggered_at: int = _number(
        HARM, 2, "The Health that Staggers", "A character at or below it is Staggered."
    )
    staggered_penalty: int = _number(HARM, 2, "The penalty for being Staggered", "Taken off every roll.")

    plot_points_start: int = _number(PLOT, 3, "A hero's Plot Points at the start of an Event")
    plot_points_most: int = _number(PLOT, 5, "The most Plot Points that a hero holds")
    narrator_plot_points: int = _number(PLOT, 1, "The Lead Narrator's Plot Points at the start of an Event")

    @property
    def free_stats(self) -> list[int]:
        return sorted([self.free_low_stat, self.free_middle_stat, self.free_high_stat])
