"""The table and a look at it, typed with Black Christmas's house rules."""

from rules import panels, table
from rules.games.black_christmas.switches import Switches

Table = table.Table[Switches]
Look = panels.Look[Switches]
