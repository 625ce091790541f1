"""Which panels a command makes stale: what each one read, against what the command changed.

Both are sets of names: a record's kind, `figure:ID` for one figure, and `figure.link` for the roster.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.engine.store import Outcome
from rules.figures import Figure, RosterEntry
from rules.panels import Look, Panel
from rules.seats import Audience
from rules.table import ROSTER, Table

ANYTHING = "*"
PARTY = "figure.party"  # nothing reads this, but a game may list it in `Panel.watches`


@contextmanager
def reads_of(panel: Panel, table: Table) -> Iterator[set[str]]:
    """Collects what the panel watches, from all that is read of the table inside."""
    watched: set[str] = set()
    outer, table.reads = table.reads, set(panel.watches)
    try:
        with table.at_rest():
            yield watched
        if panel.live:
            watched |= table.reads
    finally:
        table.reads = outer


def told_to(look: Look, watched: set[str]) -> list[str]:
    """The names that a browser may be sent. Of a figure that it does not know, it can only see it arrive."""
    single = {name for name in watched if name.startswith(f"{Figure.kind}:")}
    if not single:
        return sorted(watched)
    known = {f"{Figure.kind}:{entry.id}" for entry in look.roster(place=None)}
    return sorted((watched - single) | (single & known) | {ROSTER})


def changed_by(table: Table, outcome: Outcome) -> Iterator[tuple[str, Audience]]:
    """Each name, with who may know that it changed."""
    for (kind, id), data in outcome.saved.items():
        before, after = table.records.was(kind, id), table.records.get(kind, id)
        versions = [record for record in (before, after) if record]
        names = [kind]
        if kind == Figure.kind:
            names.append(f"{kind}:{id}")
            if not (before and data) or RosterEntry.of(before.dump()) != RosterEntry.of(data):
                names += [ROSTER, PARTY]
            elif isinstance(after, Figure) and after.in_party:
                names.append(PARTY)
        yield from ((name, record.audience) for name in names for record in versions)
