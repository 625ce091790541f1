"""The login that a browser's socket was opened with, and whether it has ended since."""

from collections.abc import Collection
from dataclasses import dataclass, field

from campaigns import sql
from rules.errors import Forbidden

ENDED = "This browser has been logged out."
STANDS = """SELECT 1 FROM accounts_user, django_session
    WHERE id = %s AND password = %s AND is_active AND session_key = %s"""


@dataclass(frozen=True)
class Login:
    user: int
    session: str = field(repr=False)
    password_hash: str = field(repr=False)


def ended(logins: Collection[Login]) -> set[Login]:
    """Those that have logged out, or whose password has been replaced."""
    if not logins:
        return set()
    keys, users = {login.session for login in logins}, {login.user for login in logins}
    sessions = sql.run(f"SELECT session_key FROM django_session WHERE session_key IN {_marks(keys)}", *keys)
    hashes = sql.run(
        f"SELECT id, password FROM accounts_user WHERE is_active AND id IN {_marks(users)}", *users
    )
    standing = {*sessions, *hashes}
    return {each for each in logins if not {(each.session,), (each.user, each.password_hash)} <= standing}


def _marks(values: Collection[object]) -> str:
    return f"({', '.join(['%s'] * len(values))})"


def check(login: Login | None) -> None:
    if login and not sql.run(STANDS, login.user, login.password_hash, login.session):
        raise Forbidden(ENDED)


def last_password_change() -> object:
    """As the database writes it: it is only ever compared with the last answer."""
    return sql.run("SELECT MAX(password_changed) FROM accounts_user")[0][0]
