"""The commands that change what the rules may not know: a campaign's name and its links."""

from campaigns.models import new_code
from campaigns.seating import CampaignName
from campaigns.store import DatabaseStore
from rules.commands import ANYONE, GM, Command
from rules.controls.seats import SeatCommand
from rules.errors import Illegal
from rules.events import Notice
from rules.seats import GM_ONLY, Audience
from rules.table import Table


def _rows(table: Table) -> DatabaseStore:
    if not isinstance(table.store, DatabaseStore):
        raise Illegal("This table is not part of a campaign.")
    return table.store


class ReplaceInvite(Command, name="invite.replace", who=GM):
    """Replace the invite link. The old one stops working; those already seated keep their seats."""

    def run(self, table: Table) -> None:
        campaign = _rows(table).campaign
        campaign.invite_code = new_code()
        campaign.save(update_fields=["invite_code"])
        table.log(Notice(line="The invite link is replaced."), GM_ONLY)


class ReplaceLink(SeatCommand, name="seat.relink", who=ANYONE):
    """Issue a seat's personal link again. The old one stops working."""

    def run(self, table: Table) -> None:
        seat = _rows(table).seats[self.target(table).id]
        seat.link_code = new_code()
        seat.save(update_fields=["link_code"])
        table.log(Notice(line=f"{seat.name} has a new personal link."), Audience.of(seat.key, gm=True))


class Renamed(Notice, name="campaign.renamed"):
    """The campaign has a new name."""

    name: str


class RenameCampaign(Command, name="campaign.rename", who=GM):
    """Rename the campaign."""

    name: CampaignName

    def run(self, table: Table) -> None:
        campaign = _rows(table).campaign
        campaign.name = self.name
        campaign.save(update_fields=["name"])
        table.log(Renamed(line=f"The campaign is now called {self.name}.", name=self.name))
