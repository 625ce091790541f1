"""“I'm Pat”: somebody on a new device asks for their seat, and a GM lets them in or turns them away."""

from typing import TypedDict

from rules.commands import GM, Command
from rules.engine.feature import Feature
from rules.errors import Illegal, Stale
from rules.events import Notice
from rules.model import Id
from rules.panels import Look, Panel
from rules.records import Record
from rules.running import CampaignChange
from rules.seats import GM_ONLY, Audience
from rules.table import Table

MAX_FOR_A_SEAT = 3


class SeatRequest(Record, kind="seat-request"):
    seat: Id
    number: int  # both screens show it, so that a GM can tell who is asking

    @property
    def audience(self) -> Audience:
        """Nobody, so that it stays out of archives: on another server nobody would be waiting."""
        return Audience.of()


class SeatRequested(Notice, name="seat.requested"):
    """Somebody with the invite link says that the event's `seat` is theirs."""

    request: str
    number: int


class AskForSeat(Command):
    """Run for the seat that is asked for. It has no name, so nobody can send it."""

    type = "seat.ask"
    undoable = False

    request: Id
    number: int

    def run(self, table: Table) -> None:
        seat = table.sender
        if len(_requests_for(table, seat.id)) >= MAX_FOR_A_SEAT:
            raise Illegal(
                f"{MAX_FOR_A_SEAT} devices are asking for {seat.name}'s seat already. "
                f"Ask the {table.game.gm_title} to turn them away."
            )
        table.add(SeatRequest(id=self.request, seat=seat.id, number=self.number))
        line = f"A new device asks for {seat.name}'s seat, and shows the number {self.number}."
        table.log(SeatRequested(line=line, request=self.request, number=self.number), GM_ONLY)


class RequestCommand(Command):
    undoable = False

    request: Id

    def take(self, table: Table) -> SeatRequest:
        request = table.find(SeatRequest, self.request)
        if request is None:
            raise Stale("That device is not waiting any more.", "request")
        table.remove(request)
        return request


class Withdraw(RequestCommand):
    """It has no name, so nobody can send it."""

    type = "seat.withdraw"

    def run(self, table: Table) -> None:
        table.log(Notice(line=f"The device with the number {self.take(table).number} stops asking."), GM_ONLY)


class LetIn(RequestCommand, name="seat.let_in", who=GM):
    """Move a seat to the device that asked for it in a `seat.requested` event. Its holder loses it."""

    def run(self, table: Table) -> None:
        seat = table.seat(self.take(table).seat)
        for rival in _requests_for(table, seat.id):
            table.remove(rival)
        table.running.change_campaign(CampaignChange(let_in=(self.request, seat.id)))
        table.log(Notice(line=f"{table.sender.name} lets {seat.name} in on another device."))


class TurnAway(RequestCommand, name="seat.turn_away", who=GM):
    """Refuse the request of a `seat.requested` event."""

    def run(self, table: Table) -> None:
        table.log(
            Notice(line=f"The device with the number {self.take(table).number} is turned away."), GM_ONLY
        )


def _requests_for(table: Table, seat: str) -> list[SeatRequest]:
    return [request for request in table.all(SeatRequest) if request.seat == seat]


def drop_for_removed_seats(table: Table) -> None:
    seats = {seat.id for seat in table.seats()}
    for request in table.all(SeatRequest):
        if request.seat not in seats:
            table.remove(request)


class RequestsContext(TypedDict):
    requests: list[tuple[SeatRequest, str]]  # each with its seat's name


def requests(look: Look) -> RequestsContext:
    return {"requests": [(each, look.table.seat_name(each.seat)) for each in look.table.all(SeatRequest)]}


FEATURE = Feature(
    panels=(
        Panel("seat-requests", "campaigns/panels/seat_requests.html", requests, "tray", order=30, who=GM),
    ),
    tidy=drop_for_removed_seats,
)
