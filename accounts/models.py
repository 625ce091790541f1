import hashlib
import re
import secrets

from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """A guest is a user with no password, whose cookie or token is all that proves who they are."""

    is_guest = models.BooleanField(default=False)
    is_host = models.BooleanField(default=False)  # may look after the server from its pages
    recovery_digest = models.CharField(max_length=64, blank=True)  # of the recovery code, if there is one
    password_changed = models.DateTimeField(null=True, db_index=True)

    @classmethod
    def called(cls, username: str) -> "User | None":
        """The account with this name, in any letter case. Of two that differ only so, the exact one."""
        name, accounts = cls.normalize_username(username), cls.objects.filter(is_guest=False)
        # `iexact` knows only the ASCII letters on SQLite, and on PostgreSQL with no locale.
        letters = ("|".join(map(re.escape, {letter, letter.lower(), letter.upper()})) for letter in name)
        alike = accounts.filter(username__regex=f"^({')('.join(letters)})$").order_by("pk")
        return accounts.filter(username=name).first() or alike.first()

    @classmethod
    def new_guest(cls) -> "User":
        # The colon keeps these apart from every name that a person can pick.
        return cls.objects.create_user(f"guest:{secrets.token_hex(12)}", is_guest=True)


class Host(models.Model):
    """What the host has set from the command line. It has one row at most, which every process reads."""

    sign_ups = models.BooleanField(default=True)

    @classmethod
    def takes_sign_ups(cls) -> bool:
        return not cls.objects.filter(sign_ups=False).exists()


class Token(models.Model):
    """A bearer token. Only its digest is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    name = models.CharField(max_length=60, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    @classmethod
    def issue(cls, user: User, name: str = "") -> str:
        token = secrets.token_urlsafe(32)
        cls.objects.create(user=user, digest=digest_of(token), name=name)
        return token

    @classmethod
    def holder(cls, token: str) -> User | None:
        return User.objects.filter(tokens__digest=digest_of(token), is_active=True).first()


class SentForm(models.Model):
    """A form that was sent, and where that led. Its `location` is empty while it is being worked on."""

    digest = models.CharField(max_length=64, unique=True)
    location = models.TextField(blank=True)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
