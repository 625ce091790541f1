"""The chat box: talk, whispers and loose rolls."""

import re
from typing import Annotated

from pydantic import Field

from rules import notation
from rules.commands import ANYONE, Command, Preview
from rules.errors import Malformed
from rules.features.chat import inline_rolls, listeners, speakers
from rules.features.chat.events import Rolled, Said
from rules.features.chat.speakers import Speaker
from rules.model import Id
from rules.seats import EVERYONE, Audience
from rules.table import Table
from rules.words import clipped, folded

MAX_LINE = 10_000
SLASH = re.compile(r"/(gmroll|gr|roll|r)(?=d[0-9%]|[^a-z]|$)|/(whisper|w|me|as)(?=\s|$)", re.I)


Text = Annotated[str, Field(max_length=MAX_LINE)]


class Chat(Command, name="chat", who=ANYONE):
    """Say something, or use `/roll`, `/gmroll`, `/w NAME`, `/me` or `/as NAME`. Each line makes one event."""

    undoable = False

    text: Text
    speaker: Id | None = Field(None, description=f"{speakers.WHO} Without it, the one that you have picked.")

    def run(self, table: Table) -> None:
        speaker, text = speakers.speaker_of(table, self.speaker), self.text
        if not text.strip():
            raise Malformed("There is nothing to say.", "text")
        word, rest = _slash_command(text)
        if word == "/as":
            id, text = speakers.split(table, rest)
            if not text:
                speakers.pick(table, id)
                return
            speaker, (word, rest) = speakers.speaker_of(table, id), _slash_command(text)
        if not word:
            _say(table, Said(line="", text=text, speaker=speaker))
        elif word in ("/roll", "/r"):
            _roll(table, rest, None)
        elif word in ("/gmroll", "/gr"):
            _roll(table, rest, Audience.of(table.sender.id, gm=True))
        elif word in ("/whisper", "/w"):
            _whisper(table, rest, speaker)
        elif word == "/as":
            raise Malformed("One line has one speaker, so it takes /as once.", "text")
        elif rest:
            _say(table, Said(line="", text=rest, emote=True, speaker=speaker))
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


def _slash_command(text: str) -> tuple[str, str]:
    """The command that the line starts with, or "" for plain talk; and the rest."""
    line = text.strip()
    if not folded(line[:20]).startswith("/"):
        return "", text
    if slash := SLASH.match(line):
        return slash[0].lower(), line[slash.end() :].lstrip()
    known = "/roll, /gmroll, /w NAME, /me and /as NAME"
    raise Malformed(f"{clipped(line.split()[0], 20)} is not a command. There are {known}.", "text")


def _say(table: Table, said: Said, audience: Audience = EVERYONE) -> None:
    said.rolls = inline_rolls.roll(table, said.text)
    said.called = listeners.called(table, said.text, audience)
    said.line = said.sentence(table.sender.name)
    table.log(said, audience)


def _roll(table: Table, text: str, audience: Audience | None) -> None:
    formula = notation.read(text, secret=audience is not None)
    table.running.name_roll(clipped(f"{formula} {formula.label}".strip()))
    terms = formula.roll(lambda sides: table.roll(sides, table.sender.id))
    total = notation.total(terms)
    label = f" ({formula.label})" if formula.label else ""
    line = f"{table.sender.name} rolls {formula}{label}: {total}."
    table.log(
        Rolled(line=line, formula=str(formula), label=formula.label, terms=terms, total=total), audience
    )


def _whisper(table: Table, rest: str, speaker: Speaker | None) -> None:
    listener, text = listeners.split(table, rest)
    to = listener.name if listener else f"the {table.game.gm_title}"
    if not text:
        raise Malformed(f"Say what to whisper to {to}.", "text")
    audience = Audience.of(table.sender.id, listener.id if listener else None, gm=listener is None)
    _say(table, Said(line="", text=text, to=to, speaker=speaker), audience)
