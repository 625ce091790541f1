"""Judging two pools of d6 (B1 to B6)."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal

Verdict = Literal["success", "failure", "botch"]
BotchRule = Literal["as rolled", "on what is left"]


def half(number: int) -> int:
    return (number + 1) // 2


def left_after_ones(faces: list[int]) -> list[int]:
    """Each 1 removes the highest die left. High to low."""
    return sorted(faces, reverse=True)[faces.count(1) :]


@dataclass(frozen=True)
class Lineup:
    outcome: Verdict
    action: list[int]
    opposition: list[int]
    wins: int
    losses: int

    @property
    def successes(self) -> int:
        return self.wins if self.outcome == "success" else 0

    @property
    def arithmetic(self) -> str:
        if self.outcome == "botch":
            return "Nothing but 1s."
        if not self.action:
            return "No dice left to act with."
        pairs = f"Pairs won: {self.wins} to {self.losses}"
        if self.wins != self.losses:
            return f"{pairs}."
        ours, theirs = sum(self.action), sum(self.opposition)
        return f"{pairs}, so the sums decide: {ours} to {theirs}{', and a tie fails' * (ours == theirs)}."


def judge(action: list[int], opposition: list[int], botch: BotchRule = "as rolled") -> Lineup:
    ours, theirs = left_after_ones(action), left_after_ones(opposition)
    pairs = list(zip_longest(ours, theirs, fillvalue=0))
    wins, losses = sum(a > b for a, b in pairs), sum(a < b for a, b in pairs)
    outcome: Verdict = "success" if (wins, sum(ours)) > (losses, sum(theirs)) else "failure"
    if action and set(action if botch == "as rolled" else ours) <= {1}:
        outcome = "botch"
    return Lineup(outcome, ours, theirs, wins, losses)
