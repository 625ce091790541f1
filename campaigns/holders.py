"""Who holds a seat, and what its personal link may do. The rules know neither.

Everything here is for a campaign that is locked, and changes the rows that its store has loaded.
"""

from collections.abc import Mapping

from accounts.models import User
from campaigns.models import Asker, Seat, new_code
from rules.errors import Illegal, Stale
from rules.running import CampaignChange


def has_account(seat: Seat) -> bool:
    return seat.user is not None and not seat.user.is_guest


def link_works(seat: Seat) -> bool:
    return not seat.founder and (seat.link_beats_account or not has_account(seat))


def may_be_asked_for(seat: Seat) -> bool:
    return not (seat.founder or seat.removed or has_account(seat))


def replace_link(seat: Seat, beats_account: bool = False) -> None:
    seat.link_code, seat.link_beats_account = new_code(), beats_account
    seat.save(update_fields=["link_code", "link_beats_account"])


def give(seat: Seat, user: User | None) -> None:
    """The former holder has seen the seat's link, so it is replaced."""
    seat.user = user
    seat.save(update_fields=["user"])
    replace_link(seat)


def apply(change: CampaignChange, seats: Mapping[str, Seat]) -> None:
    """The part of a command's change that concerns holders and personal links."""
    if change.new_links:
        for seat in seats.values():
            replace_link(seat)
    if change.new_link_for:
        seat = seats[change.new_link_for]
        replace_link(seat, beats_account=change.link_from_gm and has_account(seat))
    if change.put_out:
        give(seats[change.put_out], None)
    if change.let_in:
        request, key = change.let_in
        _let_in(request, seats[key], seats)


def _let_in(request: str, seat: Seat, seats: Mapping[str, Seat]) -> None:
    asker = Asker.objects.filter(campaign=seat.campaign_id, request=request).first()
    if asker is None or any(other.user_id == asker.user_id and not other.removed for other in seats.values()):
        raise Stale("That device has left, or has a seat here by now. Turn it away.", "request")
    if not may_be_asked_for(seat):
        raise Illegal(f"An account holds {seat.name}'s seat by now. Turn the device away: it can log in.")
    give(seat, asker.user)
    asker.delete()
