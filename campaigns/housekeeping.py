"""Clearing away what has had its time. `tabletop serve` does so when it starts, and then every hour."""

import logging
import shutil
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from accounts import once
from accounts.models import User
from campaigns import erasing, play
from campaigns.adventures import library as adventures
from campaigns.models import Campaign
from sheets import library
from sheets.models import Sheet

logger = logging.getLogger(__name__)

EVERY_SECONDS = 3600


def erase(campaign: Campaign) -> None:
    """Delete a campaign for good, with its sheets, its pictures and the guests who sat nowhere else."""
    folder = Path(settings.MEDIA_ROOT) / str(campaign.pk)
    with play.writing():
        guests = list(
            User.objects.filter(is_guest=True, seats__campaign=campaign).values_list("pk", flat=True)
        )
        # With no seats it cannot be brought back, and if this is cut short the next sweep finishes it.
        now = timezone.now()
        Campaign.objects.filter(pk=campaign.pk).update(deleted=now, expires=now)
        campaign.seats.all().delete()
        User.objects.filter(pk__in=guests, is_host=False, seats=None, sheets=None, adventures=None).delete()
    erasing.empty(campaign)
    with play.writing():
        Sheet.objects.filter(figure__campaign=campaign).delete()
        campaign.delete()
    shutil.rmtree(folder, ignore_errors=True)


def sweep() -> None:
    for campaign in Campaign.objects.filter(expires__lt=timezone.now()):
        erase(campaign)
    library.sweep()
    adventures.sweep()
    once.sweep()
    Session.objects.filter(expire_date__lt=timezone.now()).delete()


def sweep_in_thread() -> None:
    try:
        sweep()
    except Exception:
        logger.exception("Housekeeping failed; it will be tried again in an hour")
    finally:
        connection.close()
