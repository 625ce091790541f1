"""The house rules."""

from typing import Literal

from pydantic import Field

from rules import panels, sheet, table


class Switches(sheet.Switches):
    pool: Literal["players spend and add", "players spend", "only the GM moves it", "none"] = Field(
        "players spend and add",
        title="The shared pool",
        description="Points that belong to the whole table. Name it under Sheet designs.",
    )
    first: Literal["highest", "lowest"] = Field(
        "highest",
        title="First in a rolled turn order",
        description="On a tie, characters go before foes.",
    )


Table = table.Table[Switches]
Look = panels.Look[Switches]
