"""Refusals, in a player's words. A refused command changes nothing."""

from typing import Any


class Refusal(Exception):
    status = 409
    code = "refused"

    def __init__(self, message: str, field: str = "", **details: Any) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.details = details

    def as_json(self) -> dict[str, Any]:
        named = {"field": self.field} if self.field else {}
        return {"code": self.code, "message": self.message, **named, **self.details}


class Malformed(Refusal):
    status = 400
    code = "malformed"


class Forbidden(Refusal):
    status = 403
    code = "forbidden"


class Unknown(Refusal):
    """Not there, or not the sender's to know of: the two must look alike."""

    status = 404
    code = "not_found"


class Illegal(Refusal):
    code = "against_the_rules"


class Stale(Refusal):
    """Somebody else got there first."""

    code = "stale"


class NeedFaces(Refusal):
    """The sender rolls real dice, and must roll `sides` and send the command again with their faces added."""

    code = "need_faces"


class GameMissing(Refusal):
    """What is stored belongs to a game that is not installed, or is broken."""

    code = "game_missing"


class TooLarge(Refusal):
    status = 413
    code = "too_large"


class TooFast(Refusal):
    status = 429
    code = "too_fast"
