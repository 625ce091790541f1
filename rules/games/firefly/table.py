"""The table and a look at it, typed with Firefly's house rules."""

from rules import panels, table
from rules.games.firefly.switches import Switches

Table = table.Table[Switches]
Look = panels.Look[Switches]
