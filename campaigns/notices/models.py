"""Where notices go. A row holds how far down the log its reader has been told, and none of the words."""

from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models import Campaign, Seat

MAX_ADDRESS = 1000


class Destination(models.Model):
    address = models.CharField(max_length=MAX_ADDRESS)  # a secret: whoever has it can send there
    page = models.TextField()  # the table's address, as it was when this was set up
    told = models.PositiveIntegerField()  # the number of the last event that is dealt with
    testing = models.BooleanField(default=False)  # a test message was asked for
    due = models.DateTimeField(default=timezone.now)  # nothing is sent before this
    failures = models.PositiveIntegerField(default=0)  # in a row
    problem = models.CharField(max_length=200, blank=True)
    delivered = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    def change(self, **fields: Any) -> None:
        """Save these fields. Unlike `save`, it does nothing if the row was deleted meanwhile."""
        vars(self).update(fields)
        type(self)._default_manager.filter(pk=self.pk).update(**fields)


class Subscription(Destination):
    """One browser's wish for one seat's pushes. It lasts while that login lasts, and holds that seat."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="subscriptions")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    session = models.CharField(max_length=40, db_index=True)
    public_key = models.BinaryField()
    auth_secret = models.BinaryField()
    asked = models.PositiveIntegerField(default=0)  # up to which event the seat's open pages were asked

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "address"], name="subscription_address")]

    @property
    def campaign(self) -> Campaign:
        return self.seat.campaign


class Webhook(Destination):
    """A table's Discord channel."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="webhook")
    rolls = models.BooleanField(default=True)
    moves = models.BooleanField(default=True)
    recaps = models.BooleanField(default=True)
    parts_sent = models.PositiveIntegerField(default=0)  # of the next news, if it takes several messages
    stopped = models.BooleanField(default=False)  # Discord wants no more requests to this address
