from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts.models import User
from campaigns import demos, housekeeping
from campaigns.models import Campaign, Event
from sheets.models import Sheet

pytestmark = pytest.mark.django_db


def test_an_unclaimed_demo_expires_whole_and_a_kept_one_does_not(client, monkeypatch):
    kept, _ = demos.start(keeper := User.new_guest(), "black-christmas")
    User.objects.filter(pk=keeper.pk).update(is_guest=False)
    client.force_login(User.objects.get(pk=keeper.pk))
    before = Sheet.objects.count(), Event.objects.count()
    demos.start(User.new_guest(), "valiant")
    housekeeping.sweep()
    assert Campaign.objects.count() == 2

    later = timezone.now() + demos.LIFE + timedelta(minutes=1)
    monkeypatch.setattr(timezone, "now", lambda: later)
    housekeeping.sweep()
    assert (list(Campaign.objects.all()), list(User.objects.all())) == ([kept], [keeper])
    assert (Sheet.objects.count(), Event.objects.count()) == before


def test_closing_sign_ups_turns_the_demos_off(transactional_db, client):
    assert b"Play the demo" in client.get("/").content
    call_command("signups", "close")
    assert b"Play the demo" not in client.get("/").content
    assert (client.post("/demo/firefly/").status_code, Campaign.objects.count()) == (403, 0)
