"""Reading a roll, or refusing it with each thing that it may have meant."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

from rules.errors import Malformed
from rules.model import Json
from rules.notation.formula import Formula
from rules.notation.parsing import parse
from rules.notation.source import Rewrite, Unreadable

OFFER = " You could send "
MAX_READINGS = 4
MAX_TRIES = 16
MAX_MENDED = 500  # characters: a longer line is refused without readings


def read(text: str, secret: bool = False) -> Formula:
    """Read a roll in full, or raise `Malformed`.

    The refusal's `details["readings"]` lists what may have been meant, if anything. Each has `text`, a chat
    line that is ready to send; `notation`, the same without its command; and `means`, in plain words. Say
    `secret` for a roll that was to be hidden, so that its readings are hidden too.
    """
    try:
        return parse(text, secret)
    except Unreadable as refusal:
        rewrites = refusal.rewrites if len(text) <= MAX_MENDED else []
        readings = list(islice(_readings(rewrites, secret), MAX_READINGS))
        if not readings:
            raise Malformed(refusal.message, "text") from None
        offer = " or ".join(f"“{reading['text']}”" for reading in readings)
        raise Malformed(f"{refusal.message}{OFFER}{offer}.", "text", readings=readings) from None


def cause(refusal: Malformed) -> str:
    """The refusal's message without its readings, for a page that shows those as buttons."""
    return refusal.message.partition(OFFER)[0]


def _readings(rewrites: list[Rewrite], secret: bool) -> Iterator[Json]:
    """A rewrite that is in doubt itself gives way to its own rewrites."""
    waiting = deque(Rewrite(each.text, each.secret or secret) for each in rewrites)
    tried, seen = set[tuple[str, bool]](), set[str]()
    while waiting and len(tried) < MAX_TRIES:
        rewrite = waiting.popleft()
        notation = " ".join(rewrite.text.split())
        if (notation, rewrite.secret) in tried:
            continue
        tried.add((notation, rewrite.secret))
        try:
            formula = parse(notation, rewrite.secret)
        except Unreadable as refusal:
            waiting.extendleft(
                Rewrite(r.text, r.secret or rewrite.secret) for r in reversed(refusal.rewrites)
            )
            continue
        means = formula.describe()
        if formula.label:
            means += f", labelled “{formula.label}”"
        if rewrite.secret:
            means += ", in private"
        if means not in seen:
            seen.add(means)
            command = "/gmroll" if rewrite.secret else "/roll"
            yield {"text": f"{command} {notation}", "notation": notation, "means": means}
