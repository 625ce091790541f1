"""Making a campaign, and who holds its seats: invites, personal links, guests who log in."""

from typing import Any, Literal

from django.conf import settings
from django.db.models import Q

from accounts.models import User
from campaigns import holders, play, seat_requests
from campaigns.models import Campaign, Seat
from campaigns.store import DatabaseStore
from rules import seats
from rules.commands import Command
from rules.engine import Request
from rules.engine.registry import find_game
from rules.errors import Forbidden, Illegal, Malformed, Unknown
from rules.events import Notice
from rules.features.campaign import CampaignName
from rules.features.seat_merging import MergeSeats
from rules.features.seats import SitDown
from rules.model import Model, Name, Short
from rules.table import Table

DEAD_INVITE = "This invite link does not work. It may have been replaced: ask the GM for the new one."
DEAD_LINK = "This personal link does not work. Ask the GM to issue a new one."
SPENT_LINK = "This personal link has been used, and works only once. Ask the GM for a new one."


class NewCampaign(Model):
    name: CampaignName
    ruleset: Short


class NewSeat(Model):
    name: Name
    role: Literal["player", "spectator"] = "player"


def check_room_for_campaign(user: User) -> None:
    """Deleted ones count until they are erased, since they take up as much room."""
    most = settings.MAX_CAMPAIGNS
    if settings.RATE_LIMITS and Seat.objects.filter(user=user, founder=True).count() >= most:
        raise Illegal(f"An account may have {most:,} campaigns. Deleted ones count until they are erased.")


def found(user: User, wanted: NewCampaign) -> Campaign:
    find_game(wanted.ruleset, Malformed)
    check_room_for_campaign(user)
    with play.writing():
        campaign = Campaign.objects.create(name=wanted.name, ruleset=wanted.ruleset)
        name = "GM" if user.is_guest else user.username
        _sit(DatabaseStore(campaign), user, name=name, role="gm", founder=True)
    return campaign


def invited_to(code: str) -> Campaign:
    if campaign := Campaign.objects.filter(invite_code=code, deleted=None).first():
        return campaign
    raise Unknown(DEAD_INVITE)


def join(code: str, user: User | None, wanted: NewSeat) -> Seat:
    """Seat a user, or a new guest. A taken name is refused, and leaves no guest behind."""
    with play.locked(invited_to(code).pk) as store:
        if store.campaign.invite_code != code:
            raise Unknown(DEAD_INVITE)
        seated = _held(store, user) if user else None
        seat = seated or _sit(store, user or User.new_guest(), name=wanted.name, role=wanted.role)
        if user:
            seat_requests.withdraw(store.campaign.pk, user)
        return seat


def _held(store: DatabaseStore, user: User) -> Seat | None:
    return next((s for s in store.seats.values() if s.user_id == user.pk and not s.removed), None)


def _sit(store: DatabaseStore, user: User, **fields: Any) -> Seat:
    seat = seats.Seat(id=f"s{store.last_seq + 1}", **fields)
    play.run(store, seat, Request(SitDown()))
    row = store.seats[seat.id]
    row.user = user
    row.save(update_fields=["user"])
    return row


def linked_seat(code: str, user: Any) -> Seat:
    """A spent link still leads to its seat for the one who holds that."""
    seats = Seat.objects.filter(removed=False, founder=False, campaign__deleted=None)
    seat = seats.filter(Q(link_code=code) | Q(spent_link=code)).first()
    if seat is None:
        raise Unknown(DEAD_LINK)
    if seat.link_code != code and not (user.pk and seat.user_id == user.pk):
        raise Unknown(SPENT_LINK)
    return seat


def claim(code: str, user: User) -> Seat:
    """Move a seat to whoever opened its personal link, and spend the link. The seat's holder loses it."""
    with play.locked(linked_seat(code, user).campaign_id) as store:
        seat = store.seats[linked_seat(code, user).key]
        held = _held(store, user)
        if held is seat:
            return seat
        if held:
            raise Illegal(f"This browser already sits at this table, as {held.name}. Use another browser.")
        if not holders.link_works(seat):
            raise Forbidden(
                f"An account holds {seat.name}'s seat, so this link cannot move it. Log in to it."
            )
        seat.spent_link = code
        seat.save(update_fields=["spent_link"])
        _hand_over(store, seat, user, "moves to another device")
        seat_requests.withdraw(store.campaign.pk, user)
        return seat


def bring_seats_along(guest: User, account: User, **kwargs: Any) -> None:
    """Those at deleted campaigns too, which may yet be brought back."""
    for campaign_id in list(guest.seats.filter(removed=False).values_list("campaign_id", flat=True)):
        with play.locked(campaign_id, even_deleted=True) as store:
            seat, own = _held(store, guest), _held(store, account)
            if seat and own:
                _merge(store, [seat, own], account)
            elif seat:
                _hand_over(store, seat, account, "logs in")


def _merge(store: DatabaseStore, both: list[Seat], account: User) -> None:
    """The founder's seat stays, or else the older: whispers stay with their seat, and it likely has more."""
    kept, gone = sorted(both, key=lambda seat: (not seat.founder, seat.pk))
    play.run_on_seats(store, play.seat_of(store, kept.user_id), MergeSeats(other=gone.key))
    holders.give(kept, account)


class Announce(Command):
    """Tells the table that a seat has changed hands. It has no name, so nobody can send it."""

    type = "seat.move"

    line: str

    def run(self, table: Table) -> None:
        table.log(Notice(line=self.line))


def _hand_over(store: DatabaseStore, seat: Seat, user: User, how: str) -> None:
    holders.give(seat, user)
    play.run_on_seats(store, play.seat_of(store, user.pk), Announce(line=f"{seat.name} {how}."))
