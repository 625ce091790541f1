"""Moving counters. Every move is logged with its cause, so the log accounts for every point."""

from typing import Any

from rules.errors import Illegal, Unknown
from rules.events import Counted
from rules.figures import Figure
from rules.records import Bank
from rules.seats import EVERYONE, Audience
from rules.sheet import MAX_COUNT, Counter
from rules.table import Table

Holder = Figure[Any] | None  # None: the table's own counters, such as the GM's bank


def declared(table: Table, holder: Holder, key: str) -> Counter:
    for counter in holder.sheet.tracks if holder else table.game.tracks:
        if counter.key == key:
            return counter
    raise Unknown(f"{_name(table, holder)} has no counter called {key!r}.", "counter")


def value(table: Table, holder: Holder, key: str) -> int:
    return _values(table, holder).get(key, declared(table, holder, key).start)


def lack(table: Table, holder: Holder, key: str, cost: int = 1) -> str:
    """Why the holder cannot pay, or "" if it can: ready to be a choice's `barred`."""
    have, counter = value(table, holder, key), declared(table, holder, key)
    if have >= cost:
        return ""
    return f"That takes {counter.amount(cost)}, and {_name(table, holder)} has {have}."


def move(table: Table, holder: Holder, key: str, change: int, cause: str = "") -> None:
    """Gain or spend. Spending more than there is is refused."""
    if reason := lack(table, holder, key, -change):
        raise Illegal(reason)
    set_to(table, holder, key, value(table, holder, key) + change, cause)


def set_to(table: Table, holder: Holder, key: str, target: int, cause: str = "") -> None:
    """Set it, stopping at zero."""
    before = value(table, holder, key)
    after = max(0, min(MAX_COUNT, target))
    if after != before:
        _values(table, holder)[key] = after
        announce(table, holder, key, after - before, cause)


def announce(table: Table, holder: Holder, key: str, change: int, cause: str) -> None:
    counter, name, now = declared(table, holder, key), _name(table, holder), value(table, holder, key)
    audience = _audience(holder, counter)
    line = holder.sheet.counter_line(counter, change) if holder else ""
    line = line or f"{name}: {'+' if change > 0 else '−'}{counter.amount(abs(change))}, now {now}"
    event = Counted(
        line=f"{line} ({cause})." if cause else f"{line}.",
        figure=holder.id if holder else None,
        holder=name,
        counter=key,
        label=counter.label,
        change=change,
        value=now,
        cause=cause,
    )
    table.log(event, audience)

    def withhold_cause(_: Audience) -> None:
        event.line, event.cause = f"{line}.", ""

    # A public counter always shows the truth; when it moves in secret, only the cause is withheld.
    if audience.public:
        table.running.when_secret(withhold_cause)


def _audience(holder: Holder, counter: Counter) -> Audience:
    if holder is None:
        return EVERYONE
    return holder.sheet_audience if counter.secret else holder.audience


def _values(table: Table, holder: Holder) -> dict[str, int]:
    return holder.sheet.counters if holder else table.one(Bank).counters


def _name(table: Table, holder: Holder) -> str:
    return holder.name if holder else f"The {table.game.gm_title}"
