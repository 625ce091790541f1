"""Whose voice a seat speaks in: its own, a figure's or the narrator's."""

from typing import TypedDict

from pydantic import Field

from rules.commands import ANYONE, Command
from rules.engine.feature import Feature
from rules.errors import Forbidden, Malformed
from rules.events import Event
from rules.features.chat.names import Names
from rules.features.pictures.portraits import file_of
from rules.figures import RosterEntry
from rules.model import Id, Model
from rules.panels import Look, Panel
from rules.records import Record
from rules.seats import Audience, Viewer
from rules.table import Table
from rules.words import clipped

SELF, NARRATOR = "me", "narrator"
WHO = "A figure that you may play, `me`, or for a GM `narrator`."


class Speaker(Model):
    """Of a figure that not everyone knows of, it holds the name alone."""

    name: str
    narrator: bool = False
    figure: Id | None = None
    portrait: Id | None = Field(None, description="An uploaded picture's key.")
    portrait_file: str | None = Field(None, pattern=r"^games/[\w-]+/portraits/[\w-]+\.svg$")


class Voice(Record, kind="voice"):
    """The speaker that a seat has picked. Its id is the seat's."""

    speaker: Id = SELF

    @property
    def audience(self) -> Audience:
        return Audience.of(self.id)


class VoicePicked(Event, name="chat.speaker"):
    """A seat picked its speaker. Only that seat sees this."""

    topic = "edit"


def _playable(table: Table, viewer: Viewer) -> list[RosterEntry]:
    """The viewer's own first, and then those in the scene."""
    entries = [e for e in table.roster() if e.run_by(viewer) and e.sheet_type.keeper != "shelf"]
    return sorted(entries, key=lambda e: (e.seat != viewer.seat, not e.in_play, e.seat is not None))


def speaker_of(table: Table, id: str | None) -> Speaker | None:
    """None: the seat itself. With no `id` it is the one picked, while the seat may still play it."""
    viewer, picked = table.sender.viewer, table.find(Voice, table.sender.id)
    wanted = id or (picked.speaker if picked else SELF)
    if wanted == SELF:
        return None
    if wanted == NARRATOR and viewer.is_gm:
        return Speaker(name="Narrator", narrator=True)
    for entry in _playable(table, viewer):
        if entry.id == wanted and not entry.audience.public:
            return Speaker(name=entry.name)
        if entry.id == wanted:
            drawn = file_of(table.game, entry.drawn_portrait)
            return Speaker(name=entry.name, figure=entry.id, portrait=entry.portrait, portrait_file=drawn)
    if id:
        raise Forbidden("That is not somebody whom you may speak as.", "speaker")
    return None


def split(table: Table, line: str) -> tuple[str, str]:
    """The id of the speaker that the line starts with, and the rest."""
    figures = [(entry.name, entry.id) for entry in _playable(table, table.sender.viewer)]
    narrator = [("narrator", NARRATOR), ("the narrator", NARRATOR)] if table.sender.is_gm else []
    own = [("me", SELF), ("myself", SELF), (table.sender.name, SELF)]
    firsts = [name.split()[0] for name, _ in figures]
    short = [(first, id) for first, (_, id) in zip(firsts, figures, strict=True) if firsts.count(first) == 1]
    if found := Names([*figures, *narrator, *own, *short]).split(line):
        return found
    known = clipped(", ".join(name for name, _ in [*own[:1], *narrator[:1], *figures]), 300)
    raise Malformed(f"Say whom to speak as, after /as: {known}.", "text")


def pick(table: Table, id: str) -> None:
    speaker, seat = speaker_of(table, id), table.sender
    table.add(Voice(id=seat.id, speaker=id))
    table.log(VoicePicked(line=f"You now speak as {(speaker or seat).name}."), Audience.of(seat.id))


class PickSpeaker(Command, name="chat.speaker", who=ANYONE):
    """Pick who speaks those of your lines that name no `speaker`."""

    undoable = False

    speaker: Id = Field(SELF, description=WHO)

    def run(self, table: Table) -> None:
        pick(table, self.speaker)


class Offered(TypedDict):
    id: str
    name: str


class PickerContext(TypedDict):
    speakers: list[Offered]
    picked: str


def picker(look: Look) -> PickerContext:
    table, viewer = look.table, look.viewer
    voice = None if viewer.borrowed_by else table.find(Voice, viewer.seat)
    picked = voice.speaker if voice else SELF
    speakers: list[Offered] = [{"id": SELF, "name": table.seat_name(viewer.seat)}]
    if viewer.is_gm:
        speakers.append({"id": NARRATOR, "name": "The narrator"})
    for entry in _playable(table, viewer):
        if entry.in_play or entry.id == picked:
            name = entry.name if entry.place == "table" else f"{entry.name} (offstage)"
            speakers.append({"id": entry.id, "name": name})
    return {"speakers": speakers, "picked": picked}


PICKER = Panel("speakers", "campaigns/panels/speakers.html", picker, "dialog")
FEATURE = Feature(panels=(PICKER,))
