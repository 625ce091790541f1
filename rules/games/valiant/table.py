"""The table and a look at it, typed with Valiant's house rules."""

from rules import panels, table
from rules.games.valiant.switches import Switches

Table = table.Table[Switches]
Look = panels.Look[Switches]
