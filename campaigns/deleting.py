"""Deleting a campaign, which its founder can take back for a while, and what goes with an account."""

from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Token, User
from campaigns import demos, housekeeping, play
from campaigns.live.hub import hub
from campaigns.models import Campaign, Seat
from campaigns.seating import Announce
from rules.commands import Command
from rules.errors import Forbidden, Unknown
from rules.events import Notice
from rules.features.seats import RemoveSeat
from rules.table import Table

KEPT_FOR = timedelta(days=30)
ONLY_FOUNDER = "Only the one who made this campaign may delete it."


def delete(campaign_id: object, user: User) -> None:
    with play.locked(campaign_id) as store:
        seat, now = play.seat_of(store, user.pk), timezone.now()
        if not seat.founder:
            raise Forbidden(ONLY_FOUNDER)
        play.run_on_seats(store, seat, Announce(line=f"{seat.name} deletes the campaign."))
        Campaign.objects.filter(pk=store.campaign.pk).update(deleted=now, expires=now + KEPT_FOR)
        transaction.on_commit(partial(hub.recheck, store.campaign.pk))


def restore(campaign_id: object, user: User) -> None:
    """Bring a campaign back with its seats and links. Doing so twice does no harm."""
    with play.locked(campaign_id, even_deleted=True) as store:
        seat, campaign = play.seat_of(store, user.pk), store.campaign
        if not campaign.deleted:
            return
        if not seat.founder:
            raise Unknown(play.NO_SUCH_TABLE)
        campaign.deleted = None
        campaign.expires = timezone.now() + demos.LIFE if campaign.demo and user.is_guest else None
        campaign.save(update_fields=["deleted", "expires"])
        play.run_on_seats(store, seat, Announce(line=f"{seat.name} brings the campaign back."))


def restorable(user: Any) -> QuerySet[Seat]:
    """This user's seats at the campaigns that they have deleted."""
    seats = Seat.objects.filter(user_id=user.pk, founder=True, campaign__deleted__isnull=False)
    return seats.select_related("campaign").order_by("-campaign__deleted") if user.pk else seats.none()


def deleted_by(user: Any, campaign_id: Any) -> Campaign:
    if seat := restorable(user).filter(campaign=campaign_id).first():
        return seat.campaign
    raise Unknown("You have deleted no such campaign, or it is erased already.")


def erase_now(campaign_id: object, user: Any) -> None:
    """Only a campaign that is deleted already, so that it takes two steps to lose one."""
    housekeeping.erase(deleted_by(user, campaign_id))


# Accounts


def heir_of(campaign: Campaign) -> Seat | None:
    """The co-GM who gets a campaign if its founder's account is deleted."""
    co_gms = campaign.seats.filter(role="gm", founder=False, removed=False, user__isnull=False)
    return None if campaign.deleted else co_gms.order_by("pk").first()


class Bequeath(Command):
    """Makes a co-GM the founder. It has no name, so nobody can send it."""

    type = "seat.bequeath"
    who = RemoveSeat.who
    undoable = False

    heir: str

    def run(self, table: Table) -> None:
        heir = table.seat(self.heir)
        heir.founder, table.seat(table.sender.id).founder = True, False
        table.log(Notice(line=f"The campaign passes to {heir.name}."))
        RemoveSeat().run(table)


def delete_account(user: User) -> None:
    """For good. The user leaves every table, and their own campaigns pass to a co-GM or are erased."""
    for campaign_id in list(user.seats.filter(removed=False).values_list("campaign_id", flat=True)):
        with play.locked(campaign_id, even_deleted=True) as store:
            seat, campaign = play.seat_of(store, user.pk), store.campaign
            heir = heir_of(campaign) if seat.founder else None
            if heir or not seat.founder:
                play.run_on_seats(store, seat, Bequeath(heir=heir.key) if heir else RemoveSeat())
                continue
        housekeeping.erase(campaign)
        hub.recheck(campaign_id)
    with play.writing():
        User.objects.filter(pk=user.pk).delete()


def close_token_sockets(instance: Token, **kwargs: Any) -> None:
    for campaign_id in Seat.objects.filter(user_id=instance.user_id).values_list("campaign_id", flat=True):
        transaction.on_commit(partial(hub.recheck, campaign_id, instance.digest))
