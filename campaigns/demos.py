"""Demo tables: made with no account, kept by signing up, and swept away otherwise."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from accounts.models import Host, User
from campaigns import play, seating
from campaigns.adventures import files, tables
from campaigns.models import Campaign, Seat
from rules import engine
from rules.commands import Command
from rules.engine.registry import find_game
from rules.errors import Forbidden, Unknown
from rules.events import Event

LIFE = timedelta(days=7)


def start(user: User, slug: str) -> tuple[Campaign, str]:
    """A new demo with this user as its GM, and the query that its dock opens with."""
    demo = find_game(slug).demo
    if demo is None:
        raise Unknown("That game has no demo.")
    shipped = [files.read_shipped(each.file) for each in find_game(slug).adventures[:1]]
    with play.writing():
        campaign = seating.found(user, seating.NewCampaign(name=demo.title, ruleset=slug))
        campaign.demo, campaign.expires = True, timezone.now() + LIFE if user.is_guest else None
        campaign.save(update_fields=["demo", "expires"])
        for contents in shipped:
            tables.add(campaign.seats.get(user=user), contents, announce=False)

        def send(command: str | Command, /, **fields: Any) -> list[Event]:
            with play.locked(campaign.pk) as store:
                gm = play.seat_of(store, user.pk)
                if isinstance(command, Command):
                    request = engine.Request(command)
                else:
                    request = engine.read(campaign.game, gm, {"type": command, **fields})
                return [line.event for line in play.run(store, gm, request, announce=False)]

        return campaign, demo.set_up(send)


def check_open() -> None:
    if not Host.takes_sign_ups():
        raise Forbidden("This server's host has closed sign-ups, and with them the demos.")


def keep_demos(user: User, **kwargs: Any) -> None:
    if not user.is_guest:
        founded = Seat.objects.held_by(user).filter(founder=True).values("campaign")
        Campaign.objects.filter(pk__in=founded, demo=True, expires__isnull=False).update(expires=None)
