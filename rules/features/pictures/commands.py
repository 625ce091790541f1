"""Changing a figure's portrait."""

from rules.commands import PLAYERS, Command
from rules.features.maps.offstage import log_map_change
from rules.features.maps.tokens import Figures
from rules.features.pictures import portraits
from rules.model import Id
from rules.table import Table


class SetPortrait(Command, name="sheet.portrait", who=PLAYERS):
    """Give figures a `picture` that you uploaded, or the game's `drawn_portrait`; with neither, initials."""

    figures: Figures
    picture: Id | None = None
    drawn_portrait: Id | None = None

    def run(self, table: Table) -> None:
        portraits.check_choice(table, self.picture, self.drawn_portrait)
        for figure in map(table.mine, dict.fromkeys(self.figures)):
            figure.portrait, figure.drawn_portrait = self.picture, self.drawn_portrait
        log_map_change(table, "changes a portrait")
