"""Black Christmas's part of a prepared scene."""

from typing import Self

from pydantic import Field

from rules import counters
from rules.game import SceneSetup
from rules.games.black_christmas.table import Table
from rules.sheet import MAX_COUNT
from rules.words import plural


class Difficulty(SceneSetup):
    difficulty: int = Field(
        0, ge=0, le=MAX_COUNT, title="Difficulty dice", description="Against any roll that nobody resists."
    )

    @classmethod
    def of(cls, table: Table) -> Self:
        return cls(difficulty=counters.value(table, None, "difficulty"))

    def set_out(self, table: Table) -> None:
        counters.set_to(table, None, "difficulty", self.difficulty, "the scene")

    def shown(self) -> list[str]:
        return [plural(self.difficulty, "difficulty die", "difficulty dice")] if self.difficulty else []
