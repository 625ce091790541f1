import uuid

from django.conf import settings
from django.db import models

from sheets.columns import JsonText


class Sheet(models.Model):
    """A sheet's JSON, which its game's model validates. One that is at a table has no owner."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="sheets")
    game = models.CharField(max_length=60)
    kind = models.CharField(max_length=60)
    data = JsonText()
