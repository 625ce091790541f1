"""The text that is being read, and the refusal that offers ways to mend it."""

from dataclasses import dataclass

from lark import Token

from rules.errors import Malformed
from rules.notation.grammar import as_scanned
from rules.words import clipped


@dataclass(frozen=True)
class Rewrite:
    """A whole roll that the typist may have meant."""

    text: str
    secret: bool = False


class Unreadable(Malformed):
    def __init__(self, message: str, *rewrites: str | Rewrite) -> None:
        super().__init__(message, "text")
        self.rewrites = [each if isinstance(each, Rewrite) else Rewrite(each) for each in rewrites]


@dataclass(frozen=True)
class Span:
    """A stretch of the text."""

    whole: str  # as typed
    whole_scanned: str
    start: int
    end: int
    secret: bool  # the roll is private already

    @classmethod
    def of(cls, text: str, secret: bool) -> "Span":
        return cls(text, as_scanned(text), 0, len(text), secret)

    def between(self, start: int, end: int) -> "Span":
        return Span(self.whole, self.whole_scanned, start, end, self.secret)

    def token(self, token: Token) -> "Span":
        start = token.start_pos or 0
        return self.between(start, start + len(token.rstrip()))

    @property
    def typed(self) -> str:
        return self.whole[self.start : self.end]

    @property
    def scanned(self) -> str:
        return self.whole_scanned[self.start : self.end]

    @property
    def before(self) -> str:
        return self.whole[: self.start]

    @property
    def after(self) -> str:
        return self.whole[self.end :]

    @property
    def follows_space(self) -> bool:
        return self.whole_scanned[self.start - 1 : self.start].isspace()

    def replaced(self, text: str) -> str:
        return f"{self.before}{text}{self.after}"

    def attached(self, modifier: str) -> str:
        """The roll with a modifier in this place, joined to what stands before it."""
        return f"{self.before.rstrip()}{modifier}{self.after}"

    def as_comment(self) -> str:
        """The roll with all from here on as its label."""
        return f"{self.before.rstrip()} # {self.whole[self.start :]}"

    def refusal(self, why: str, *rewrites: str | Rewrite) -> Unreadable:
        return Unreadable(f"Cannot read “{clipped(self.typed, 20)}”: {why}.", *rewrites)


def number(digits: str, limit: int, too_many: str) -> int:
    if len(digits) > 18 or abs(int(digits)) > limit:
        raise Unreadable(too_many.format(f"{limit:,}"))
    return int(digits)
