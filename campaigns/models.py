import os
import secrets
import uuid
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import models

from rules import seats
from rules.engine.registry import game_problem, stored_game
from rules.game import Game
from sheets.columns import JsonText
from sheets.models import Sheet

MUSIC = {"mp3": "audio/mpeg", "ogg": "audio/ogg", "m4a": "audio/mp4"}
JPEG_END = b"\xff\xd9"


def new_code() -> str:
    return secrets.token_urlsafe(16)


class Campaign(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=100)
    ruleset = models.CharField(max_length=60)
    invite_code = models.CharField(max_length=40, unique=True, default=new_code)
    demo = models.BooleanField(default=False)
    expires = models.DateTimeField(null=True, db_index=True)  # when housekeeping erases it
    deleted = models.DateTimeField(null=True)  # nobody reaches it, but its founder may bring it back
    last_seq = models.PositiveIntegerField(default=0)
    stamp = models.CharField(max_length=16, default="")  # new with each command; see kept_state.py
    waits = JsonText(null=True)  # `notices.waits.Waits`, or nothing until they are first worked out
    created = models.DateTimeField(auto_now_add=True)

    @property
    def game(self) -> Game:
        return stored_game(self.ruleset)

    @property
    def problem(self) -> str:
        """Why it cannot be opened, if its game is missing or broken."""
        return game_problem(self.ruleset)


class SeatQuerySet(models.QuerySet["Seat"]):
    def held_by(self, user: Any) -> "SeatQuerySet":
        return self.filter(user_id=user.pk, removed=False, campaign__deleted=None) if user.pk else self.none()


class Seat(models.Model):
    """The row behind `rules.seats.Seat`, with what the rules may not know: who holds it, and its link."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    key = models.CharField(max_length=40)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats")
    link_code = models.CharField(max_length=40, unique=True, default=new_code)
    link_beats_account = models.BooleanField(default=False)  # a GM issued it while an account held the seat
    spent_link = models.CharField(max_length=40, blank=True, db_index=True)  # the code that was last used
    name = models.CharField(max_length=60)
    role = models.CharField(max_length=20)
    founder = models.BooleanField(default=False)
    away = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    seen = models.PositiveIntegerField(default=0)  # the last event that it has read
    greeted = models.PositiveIntegerField(default=0)  # the last night on which it was shown "Previously on…"

    RECORD_FIELDS = ("name", "role", "founder", "away", "removed")

    objects = SeatQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="seat_key"),
            models.UniqueConstraint(
                fields=["campaign", "user"], condition=models.Q(removed=False), name="one_seat_each"
            ),
        ]

    def as_record(self) -> dict[str, Any]:
        return {"version": 1, "id": self.key, **{name: getattr(self, name) for name in self.RECORD_FIELDS}}

    @property
    def viewer(self) -> seats.Viewer:
        return seats.Seat.model_validate(self.as_record()).viewer


class Asker(models.Model):
    """Whose browser is behind a `rules.features.seat_requests.SeatRequest`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    request = models.CharField(max_length=40)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_request_each")]


class Figure(models.Model):
    """The link from a sheet to its table. `data` is `rules.figures.Figure`, less the sheet."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="figures")
    key = models.CharField(max_length=40)
    sheet = models.OneToOneField(Sheet, models.CASCADE, related_name="figure")
    data = JsonText()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="figure_key")]


class Record(models.Model):
    """Any other piece of a table's state: a bank, the turn order, an open roll, a match."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="records", db_index=False)
    kind = models.CharField(max_length=100)
    key = models.CharField(max_length=40)
    data = JsonText()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "kind", "key"], name="record_key")]


class Upload(models.Model):
    """A picture as re-encoded, or a piece of music. Records name it by `key`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="uploads", db_index=False)
    key = models.CharField(max_length=40)
    seat = models.CharField(max_length=40)  # who uploaded it
    format = models.CharField(max_length=10)  # "jpeg", "webp" or one of `MUSIC`
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    size = models.PositiveIntegerField()  # in bytes
    scale = models.FloatField(default=1)  # its width over the original's
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="upload_key")]

    @property
    def path(self) -> Path:
        return Path(settings.MEDIA_ROOT) / str(self.campaign_id) / f"{self.key}.{self.format}"

    def is_whole(self) -> bool:
        """Its file is there, as long as when it was stored, and not the zeros that a power cut leaves."""
        try:
            with self.path.open("rb") as file:
                if file.seek(0, os.SEEK_END) != self.size:
                    return False
                file.seek(max(0, self.size - 2))
                return self.format != "jpeg" or file.read() == JPEG_END
        except FileNotFoundError:
            return False

    def read(self) -> bytes:
        """A file that is cut short is as good as missing, and raises FileNotFoundError too."""
        if not self.is_whole():
            raise FileNotFoundError(self.path)
        return self.path.read_bytes()

    def as_record(self) -> dict[str, Any]:
        size = {"width": self.width, "height": self.height, "scale": self.scale}
        return {"version": 1, "id": self.key, "seat": self.seat, "music": self.format in MUSIC, **size}


class Event(models.Model):
    """One line of the log. Only chat is ever rewritten. The columns besides `data` are for finding it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    at = models.DateTimeField()
    type = models.CharField(max_length=100)
    audience = models.TextField()
    topic = models.CharField(max_length=20)
    night = models.PositiveIntegerField()
    words = models.TextField()
    data = JsonText()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "seq"], name="event_seq")]
        indexes = [
            models.Index(fields=["campaign", "night"], name="event_night"),
            models.Index(fields=["campaign", "seq"], condition=models.Q(topic="chat"), name="event_chat"),
        ]


class Receipt(models.Model):
    """Proof that a command was carried out, so that a repeat is not. Never exported."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    command_id = models.UUIDField()
    digest = models.CharField(max_length=64)
    first = models.PositiveIntegerField()
    last = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "command_id"], name="receipt_id")]


class Entry(models.Model):
    """The row behind `rules.changes.Entry`: what undo and void need. Never sent to anyone, nor exported."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    first = models.PositiveIntegerField()
    last = models.PositiveIntegerField()
    seat = models.CharField(max_length=40)
    roll = models.CharField(max_length=40, blank=True)
    reversed = models.BooleanField(default=False)
    undid = models.PositiveIntegerField(null=True)
    data = JsonText()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "first"], name="entry_first")]
        indexes = [models.Index(fields=["campaign", "roll"], name="entry_roll")]


class KeptAdventure(models.Model):
    """An adventure file in a user's library."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="adventures")
    ruleset = models.CharField(max_length=60)
    title = models.CharField(max_length=60)
    scenes = models.PositiveIntegerField()
    size = models.PositiveIntegerField()  # in bytes
    created = models.DateTimeField(auto_now_add=True)
    deleted = models.DateTimeField(null=True)

    @property
    def path(self) -> Path:
        return Path(settings.MEDIA_ROOT) / "library" / f"{self.pk}.zip"
