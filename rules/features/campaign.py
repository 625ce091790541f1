"""The campaign's name and its links, which the rules change without holding them."""

from typing import Annotated

from pydantic import StringConstraints

from rules.commands import ANYONE, GM, Command
from rules.events import Notice
from rules.features.seats import SeatCommand, put_holder_out
from rules.running import CampaignChange
from rules.seats import GM_ONLY, Audience
from rules.table import Table

CampaignName = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]


class ReplaceInvite(Command, name="invite.replace", who=GM):
    """Replace the invite link. The old one stops working; those already seated keep their seats."""

    def run(self, table: Table) -> None:
        table.running.change_campaign(CampaignChange(new_invite=True))
        table.log(Notice(line="The invite link is replaced."), GM_ONLY)


class ReplaceLink(SeatCommand, name="seat.relink", who=ANYONE):
    """Issue a seat's personal link again. The old one stops working.

    If an account holds the seat, only a link that a GM issues now can take it. With `put_out`, a GM also
    takes the seat from its holder at once.
    """

    put_out: bool = False

    def run(self, table: Table) -> None:
        seat = self.target(table)
        if self.put_out:
            put_holder_out(table, seat)
        table.running.change_campaign(CampaignChange(new_link_for=seat.id, link_from_gm=table.sender.is_gm))
        table.log(Notice(line=f"{seat.name} has a new personal link."), Audience.of(seat.id, gm=True))


class Renamed(Notice, name="campaign.renamed"):
    """The campaign has a new name."""

    name: str


class RenameCampaign(Command, name="campaign.rename", who=GM):
    """Rename the campaign."""

    name: CampaignName

    def run(self, table: Table) -> None:
        table.running.change_campaign(CampaignChange(name=self.name))
        table.log(Renamed(line=f"The campaign is now called {self.name}.", name=self.name))
