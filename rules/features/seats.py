"""Taking, naming, changing and leaving seats."""

import unicodedata
from typing import ClassVar, TypedDict

from rules.commands import ANYONE, GM, Command
from rules.engine.feature import Feature
from rules.errors import Forbidden, Illegal, Malformed
from rules.events import Notice
from rules.features.pictures.portraits import seat_colours
from rules.model import Id, Name
from rules.panels import Look, Panel
from rules.running import CampaignChange
from rules.seats import GM_ONLY, Role, Seat
from rules.table import Table
from rules.words import folded

MAX_SEATS = 50


class NameTaken(Illegal):
    code = "name_taken"


class SitDown(Command):
    """Run for a seat that is not yet at the table, so it has no name by which it could be sent."""

    type = "seat.join"
    undoable = False

    def run(self, table: Table) -> None:
        seat = table.sender
        if len(table.seats()) >= MAX_SEATS:
            raise Illegal(f"This table is full: it has {MAX_SEATS} seats.")
        check_name(table, seat, seat.name)
        table.add(seat)
        does = (
            "opens the table" if seat.founder else "is watching" if seat.role == "spectator" else "sits down"
        )
        table.log(Notice(line=f"{seat.name} {does}."))


def check_name(table: Table, seat: Seat, name: str) -> None:
    key = folded(name)
    if not key or any(unicodedata.category(c) in ("Cc", "Zl", "Zp") for c in name):
        raise Malformed("A name needs something to see, on one line.", "name")
    if any(other.id != seat.id and folded(other.name) == key for other in table.seats()):
        raise NameTaken(f"Somebody at this table is already called {name}. Pick another name.", "name")
    # Such a name would catch whispers that were meant for the GM.
    if key.split()[0] == "gm" and not seat.is_gm:
        raise NameTaken("“GM” is kept for whoever runs the game. Pick another name.", "name")


class SeatCommand(Command):
    undoable: ClassVar[bool] = False

    seat: Id | None = None  # default: the sender's own

    def target(self, table: Table) -> Seat:
        seat = table.seat(self.seat or table.sender.id)
        table.act_for(seat.id, f"Only {seat.name} or the {table.game.gm_title} may do that.")
        return seat


class Rename(SeatCommand, name="seat.rename", who=ANYONE):
    """Rename your seat; a GM may rename any."""

    name: Name

    def run(self, table: Table) -> None:
        seat = self.target(table)
        check_name(table, seat, self.name)
        table.log(Notice(line=f"{seat.name} is now called {self.name}."))
        seat.name = self.name


class MarkAway(SeatCommand, name="seat.away", who=ANYONE):
    """Mark a seat away, or back. Rolls do not ask a seat that is away."""

    away: bool = True

    def run(self, table: Table) -> None:
        seat = self.target(table)
        seat.away = self.away
        table.log(Notice(line=f"{seat.name} is {'away' if self.away else 'back'}."))


class SetRole(SeatCommand, name="seat.role", who=GM):
    """Make a seat a co-GM, a player or a spectator. Demoting a co-GM replaces the invite and every link."""

    seat: Id
    role: Role

    def run(self, table: Table) -> None:
        seat = self.target(table)
        if seat.founder:
            raise Illegal(f"{seat.name} made this campaign, and stays its {table.game.gm_title}.")
        was_gm, seat.role = seat.is_gm, self.role
        if self.role == "spectator":
            _leave_sheets(table, seat)
        title = f"co-{table.game.gm_title}" if seat.is_gm else self.role
        table.log(Notice(line=f"{seat.name} is now a {title}."))
        if was_gm and not seat.is_gm:
            _void_links(table, seat)


class RemoveSeat(SeatCommand, name="seat.remove", who=ANYONE):
    """Leave the table; a GM may remove anyone. The seat's sheets pass to the GM.

    When a co-GM goes, the invite and every personal link are replaced.
    """

    def run(self, table: Table) -> None:
        seat = self.target(table)
        if seat.founder:
            raise Illegal(f"{seat.name} made this campaign, and cannot be removed from it.")
        seat.removed = True
        _leave_sheets(table, seat)
        table.log(Notice(line=f"{seat.name} has left the table."))
        if seat.is_gm:
            _void_links(table, seat)


def put_holder_out(table: Table, seat: Seat) -> None:
    if not table.sender.is_gm:
        raise Forbidden(f"Only the {table.game.gm_title} may put a seat's holder out.", "put_out")
    if seat.founder or seat.id == table.sender.id:
        raise Illegal("Nobody can put out themselves, or the one who made the campaign.", "put_out")
    table.running.change_campaign(CampaignChange(put_out=seat.id))
    table.log(Notice(line=f"{table.sender.name} frees {seat.name}'s seat for another device."))
    if seat.is_gm:
        _void_links(table, seat)


def _void_links(table: Table, co_gm: Seat) -> None:
    table.running.change_campaign(CampaignChange(new_invite=True, new_links=True))
    line = f"The invite and all personal links are replaced, because {co_gm.name} could see them."
    table.log(Notice(line=line), GM_ONLY)


def _leave_sheets(table: Table, seat: Seat) -> None:
    for figure in table.figures(place=None):
        if figure.seat == seat.id:
            figure.seat = None


class SeatsContext(TypedDict):
    seats: list[tuple[Seat, int]]  # each with its colour


def seats(look: Look) -> SeatsContext:
    colours = seat_colours(look.table)
    return {"seats": [(seat, colours[seat.id]) for seat in look.table.seats()]}


FEATURE = Feature(panels=(Panel("seats", "campaigns/panels/seats.html", seats, "party", order=80),))
