import uuid
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from rules import sheet
from rules.engine.registry import game_problem, stored_game
from rules.game import Game
from sheets.columns import JsonText

KEPT_AFTER_DELETING = timedelta(days=30)


class Sheet(models.Model):
    """A sheet's JSON, which its game's model validates. One that is at a table has no owner."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="sheets")
    game = models.CharField(max_length=60)
    kind = models.CharField(max_length=60)
    data = JsonText()
    # These three are kept up only in a library.
    origin = models.CharField(max_length=200, blank=True, db_default="")  # the table it was taken home from
    changed = models.DateTimeField(default=timezone.now)
    deleted = models.DateTimeField(null=True)

    @property
    def ruleset(self) -> Game:
        return stored_game(self.game)

    @property
    def problem(self) -> str:
        """Why it cannot be opened, if its game is missing or broken."""
        return game_problem(self.game)

    @property
    def content(self) -> sheet.Sheet:
        return self.ruleset.sheet_type(self.kind).model_validate(self.data)

    @property
    def erased_at(self) -> datetime | None:
        return self.deleted + KEPT_AFTER_DELETING if self.deleted else None


class Portrait(models.Model):
    """A library sheet's portrait: one of its game's, or a picture. At a table, the figure has it."""

    sheet = models.OneToOneField(Sheet, models.CASCADE, primary_key=True, related_name="portrait")
    drawn = models.CharField(max_length=40, blank=True)
    picture = models.TextField(blank=True)  # a data: URL, as in a sheet file
