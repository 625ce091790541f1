"""How the rolls in a line of chat will be read, worked out before the line is sent."""

from dataclasses import dataclass, field

from rules import notation
from rules.errors import Malformed
from rules.features.chat import inline_rolls
from rules.features.chat.commands import MAX_LINE, SLASH
from rules.words import clipped

OPEN, SECRET = ("/roll", "/r"), ("/gmroll", "/gr")


@dataclass
class Reading:
    text: str  # the whole line, ready to send
    shown: str
    means: str


@dataclass
class RollPreview:
    rolls: list[str] = field(default_factory=list)  # each in plain words
    cause: str = ""  # why the line would be refused
    readings: list[Reading] = field(default_factory=list)


def preview_of(line: str) -> RollPreview:
    line = line.strip()[: MAX_LINE + 10]
    slash = SLASH.match(line)
    if slash and slash[0].lower() == "/as":
        slash = SLASH.search(line, slash.end())
    if slash and slash[0].lower() in OPEN + SECRET:
        return _of_command(line[: slash.start()], line[slash.end() :], slash[0].lower() in SECRET)
    return _of_sentence(line)


def _of_command(before: str, text: str, secret: bool) -> RollPreview:
    try:
        return RollPreview([_in_words(notation.read(text, secret))])
    except Malformed as refusal:
        found = refusal.details.get("readings", [])
        readings = [Reading(before + each["text"], each["text"], each["means"]) for each in found]
        return RollPreview([], notation.cause(refusal), readings)


def _of_sentence(line: str) -> RollPreview:
    preview = RollPreview()
    for typed in inline_rolls.typed_in(line)[: inline_rolls.MAX_ROLLS]:
        try:
            preview.rolls.append(_in_words(notation.read(typed[2:-2])))
        except Malformed as refusal:
            # A roll in a sentence is as public as the sentence, so it has no private reading.
            found = [each for each in refusal.details.get("readings", []) if each["text"].startswith(OPEN)]
            for each in found:
                mended = f"[[{each['notation']}]]"
                preview.readings.append(Reading(line.replace(typed, mended), mended, each["means"]))
            preview.cause = notation.cause(refusal)
            break
    return preview


def _in_words(formula: notation.Formula) -> str:
    words = clipped(formula.describe(), 200)
    return f"{words}, labelled “{clipped(formula.label)}”" if formula.label else words
