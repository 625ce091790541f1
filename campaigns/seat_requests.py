"""The browser's side of “I'm Pat”: asking for a seat, waiting, and giving up."""

import secrets
from typing import Any

from accounts.models import User
from campaigns import holders, play
from campaigns.models import Asker, Campaign, Record, Seat
from rules import seats
from rules.errors import Illegal, Unknown
from rules.features.seat_requests import AskForSeat, SeatRequest, Withdraw


def ask(campaign: Campaign, key: str, user: User) -> None:
    """A browser asks for one seat at a table, so this takes the place of its request for another."""
    with play.locked(campaign.pk) as store:
        if _sits(campaign.pk, user):
            return
        seat = store.seats.get(key)
        if seat is None or seat.removed or seat.founder:
            raise Unknown("There is no such seat at this table.", "seat")
        if not holders.may_be_asked_for(seat):
            raise Illegal(f"An account holds {seat.name}'s seat. Log in to it.", "seat")
        if (before := waiting(campaign.pk, user)) and before.seat == key:
            return
        withdraw(campaign.pk, user)
        asker = Asker.objects.create(campaign=campaign, user=user, request=secrets.token_hex(8))
        _run(campaign.pk, key, AskForSeat(request=asker.request, number=1000 + secrets.randbelow(9000)))


def waiting(campaign_id: Any, user: User) -> SeatRequest | None:
    """This user's request, until a GM has answered it."""
    asked = Asker.objects.filter(campaign=campaign_id, user=user).values("request")
    record = Record.objects.filter(campaign=campaign_id, kind=SeatRequest.kind, key__in=asked).first()
    return SeatRequest.model_validate(record.data) if record else None


def withdraw(campaign_id: Any, user: User) -> None:
    with play.locked(campaign_id, even_deleted=True) as store:
        if (request := waiting(campaign_id, user)) and not store.campaign.problem:
            _run(campaign_id, request.seat, Withdraw(request=request.id))
        Asker.objects.filter(campaign=campaign_id, user=user).delete()


def bring_requests_along(guest: User, account: User, **kwargs: Any) -> None:
    for campaign_id in list(Asker.objects.filter(user=guest).values_list("campaign_id", flat=True)):
        with play.locked(campaign_id, even_deleted=True):
            withdraw(campaign_id, guest if _sits(campaign_id, account) else account)
            Asker.objects.filter(campaign=campaign_id, user=guest).update(user=account)


def _sits(campaign_id: Any, user: User) -> bool:
    return Seat.objects.filter(campaign=campaign_id, user=user, removed=False).exists()


def _run(campaign_id: Any, key: str, command: AskForSeat | Withdraw) -> None:
    # A store serves one command, so each takes its own, whatever lock the caller holds.
    with play.locked(campaign_id, even_deleted=True) as store:
        play.run_on_seats(store, seats.Seat.model_validate(store.seats[key].as_record()), command)
