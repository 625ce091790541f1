"""One-time links with which the host lets somebody choose a new password."""

from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse

from accounts.models import User
from rules.errors import Unknown

DEAD = "This reset link has been used, or is over 3 days old. Log in, or ask the host for another."


def issue(user: User) -> str:
    """The link's path. It works for 3 days, or until the account is logged in to or has a new password."""
    return reverse("reset-password", args=[f"{user.pk}-{default_token_generator.make_token(user)}"])


def account_for(code: str) -> User:
    number, _, token = code.partition("-")
    accounts = User.objects.filter(is_guest=False, is_active=True)
    user = accounts.filter(pk=number).first() if number.isdigit() and len(number) < 19 else None
    if user and default_token_generator.check_token(user, token):
        return user
    raise Unknown(DEAD)
