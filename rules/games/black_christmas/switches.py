"""Black Christmas's house rules."""

from pydantic import Field

from rules import sheet
from rules.games.black_christmas.lineup import BotchRule


class Switches(sheet.Switches):
    botch: BotchRule = Field(
        "as rolled",
        title="Judging a botch",
        description="All 1s is a spectacular failure. Judge that on the dice as rolled, or on what is left "
        "after the 1s remove dice, where an emptied pool is a botch too.",
    )
    mythics: bool = Field(
        True, title="Mythics", description="Players may build gods, fairy tales and folklore."
    )
    humans_buy_powers: bool = Field(
        True,
        title="Humans buy powers",
        description="Humans may spend EP on any power. ElfTech bought so can be tinkered with.",
    )
