"""Making and revoking a user's tokens, for the account's page and the API alike."""

from accounts.models import Token, User, digest_of
from rules.errors import Illegal, Unknown
from rules.model import Model, Name

MAX_TOKENS = 100


class NewToken(Model):
    name: Name


def make_token(user: User, wanted: NewToken) -> tuple[Token, str]:
    """The token's row, and the secret that is shown this once."""
    if user.tokens.count() >= MAX_TOKENS:
        raise Illegal(f"An account has at most {MAX_TOKENS} tokens. Revoke one first.")
    secret = Token.issue(user, wanted.name)
    return user.tokens.get(digest=digest_of(secret)), secret


def revoke_token(user: User, id: int) -> None:
    if not user.tokens.filter(pk=id).delete()[0]:
        raise Unknown("You have no such token. It may be revoked already.")
