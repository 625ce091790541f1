"""The chat box: talk, whispers and loose rolls."""

import re
from typing import Annotated

from pydantic import Field

from rules.commands import ANYONE, Command, Preview
from rules.errors import Malformed
from rules.events import Event
from rules.features.chat import listeners, notation
from rules.features.chat.notation import RolledTerm
from rules.seats import Audience
from rules.table import Table
from rules.words import clipped, folded

MAX_LINE = 10_000
SLASH = re.compile(r"/(gmroll|gr|roll|r)(?=d[0-9%]|[^a-z]|$)|/(whisper|w|me)(?=\s|$)", re.I)


class Said(Event, name="chat"):
    """A line of chat. `to` names the listener of a whisper."""

    topic = "chat"
    template = "campaigns/events/chat.html"

    text: str
    to: str | None = None
    emote: bool = False


class Rolled(Event, name="roll"):
    """A loose roll in dice notation."""

    topic = "roll"
    template = "campaigns/events/roll.html"

    formula: str
    label: str
    terms: list[RolledTerm]
    total: int


class Chat(Command, name="chat", who=ANYONE):
    """Say something, or use `/roll`, `/gmroll`, `/w NAME` or `/me`. Each line makes one event."""

    text: Annotated[str, Field(max_length=MAX_LINE)]

    def run(self, table: Table) -> None:
        line, name = self.text.strip(), table.sender.name
        if not line:
            raise Malformed("There is nothing to say.", "text")
        if not folded(line[:20]).startswith("/"):
            table.log(Said(line=f"{name}: {self.text}", text=self.text))
            return
        slash = SLASH.match(line)
        if slash is None:
            known = "/roll, /gmroll, /w NAME and /me"
            raise Malformed(f"{clipped(line.split()[0], 20)} is not a command. There are {known}.", "text")
        word, rest = slash[0].lower(), line[slash.end() :].lstrip()
        if word in ("/roll", "/r"):
            _roll(table, rest, None)
        elif word in ("/gmroll", "/gr"):
            _roll(table, rest, Audience.of(table.sender.id, gm=True))
        elif word != "/me":
            _whisper(table, rest)
        elif rest:
            table.log(Said(line=f"{name} {rest}", text=rest, emote=True))
        else:
            raise Malformed("Say what you do, such as /me ducks.", "text")

    def preview(self, table: Table) -> Preview:
        """Who will read a secret line."""
        line, gm = self.text.strip(), f"the {table.game.gm_title}"
        slash = SLASH.match(line)
        word = slash[0].lower() if slash else ""
        if word in ("/gmroll", "/gr"):
            return Preview(
                [
                    "No player will see this roll."
                    if table.sender.is_gm
                    else f"Only you and {gm} will see this roll."
                ]
            )
        if word in ("/whisper", "/w"):
            listener, _ = listeners.split(table, line[len(word) :].lstrip())
            return Preview([f"Whispering to {listener.name if listener else gm}."])
        return Preview()


def _roll(table: Table, text: str, audience: Audience | None) -> None:
    formula = notation.read(text)
    table.running.name_roll(clipped(f"{formula} {formula.label}".strip()))
    terms = formula.roll(lambda sides: table.roll(sides, table.sender.id))
    total = sum(term.sign * term.value for term in terms)
    label = f" ({formula.label})" if formula.label else ""
    line = f"{table.sender.name} rolls {formula}{label}: {total}."
    table.log(
        Rolled(line=line, formula=str(formula), label=formula.label, terms=terms, total=total), audience
    )


def _whisper(table: Table, rest: str) -> None:
    listener, text = listeners.split(table, rest)
    to = listener.name if listener else f"the {table.game.gm_title}"
    if not text:
        raise Malformed(f"Say what to whisper to {to}.", "text")
    audience = Audience.of(table.sender.id, listener.id if listener else None, gm=listener is None)
    table.log(Said(line=f"{table.sender.name} whispers to {to}: {text}", text=text, to=to), audience)
