"""Replacing a password, and the recovery code that does so when it is lost."""

from django.dispatch import Signal
from django.utils import timezone
from django.utils.crypto import constant_time_compare, get_random_string

from accounts.models import User, digest_of
from rules.errors import Stale

CODE_LETTERS = "ABCDEFGHJKMNPQRSTVWXYZ23456789"  # none that is easily taken for another
CODE_GROUPS, GROUP_LENGTH = 5, 4

# Sent with `user`, so that the sockets of the browsers that are now logged out can be closed.
replaced = Signal()


def replace(user: User, password: str) -> None:
    """This logs out every browser. It voids the recovery code, which whoever knew the old one may hold."""
    # Only from the password that was checked, so that two uses of one code or link cannot both succeed.
    unchanged = User.objects.filter(pk=user.pk, password=user.password)
    user.set_password(password)
    user.recovery_digest, user.password_changed = "", timezone.now()
    if not unchanged.update(
        password=user.password, recovery_digest="", password_changed=user.password_changed
    ):
        raise Stale("The password was changed a moment ago. Log in with the new one.")
    replaced.send(User, user=user)


def new_recovery_code(user: User) -> str:
    """It takes the place of the one before. Only its digest is kept."""
    code = "-".join(get_random_string(GROUP_LENGTH, CODE_LETTERS) for _ in range(CODE_GROUPS))
    user.recovery_digest = _digest(code)
    user.save(update_fields=["recovery_digest"])
    return code


def is_recovery_code(user: User, typed: str) -> bool:
    return constant_time_compare(user.recovery_digest, _digest(typed))


def _digest(code: str) -> str:
    return digest_of("".join(filter(str.isalnum, code)).upper())
