"""The table's menu, in its groups."""

from dataclasses import dataclass

from rules.commands import GM
from rules.panels import Look, Panel

PLAY, RUN, RULES, TABLE = "Play", "Run the game", "Rules", "This table"
# The shared pages that belong elsewhere than under PLAY or, if only a GM has them, under RUN.
GROUPS = {"rules": RULES, "house-rules": RULES, "removed": TABLE, "comforts": TABLE}


@dataclass(frozen=True)
class Item:
    title: str
    url: str
    target: str = ""  # a link's; with none, it opens in the side pane


@dataclass(frozen=True)
class Group:
    title: str
    items: list[Item]


def groups(look: Look, panels: list[Panel]) -> list[Group]:
    is_gm = look.viewer.is_gm
    items: dict[str, list[Item]] = {PLAY: [], RUN: [], RULES: [], TABLE: []}
    items[PLAY].append(Item("Search", "search/"))
    if is_gm:
        items[TABLE].append(Item("Invite players", "invite/"))
    items[TABLE].append(Item("Seats" if is_gm else "Your seat", "seats/"))
    items[TABLE].append(Item("Notices and Discord" if is_gm else "Notices", "notices/", "_self"))
    items[TABLE].append(Item("View for a TV", "?as=tv", "_blank"))
    for panel in panels:
        if panel.slot == "menu":
            runs = panel.who == GM or (is_gm and panel.name == "nights")
            group = GROUPS.get(panel.name, RUN if runs else PLAY)
            items[group].append(Item(panel.title, f"panel/{panel.name}/"))
    items[TABLE].append(Item("Export or delete" if is_gm else "Export", "export/"))
    return [Group(title, found) for title, found in items.items() if found]
