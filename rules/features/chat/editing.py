"""Editing and deleting a line of chat. The stored line is rewritten, so its old words are nowhere."""

from typing import Annotated, TypedDict

from pydantic import Field

from rules.commands import ANYONE, Command
from rules.engine.feature import Feature
from rules.errors import Forbidden, Illegal, Malformed, Stale, Unknown
from rules.events import Logged
from rules.features.chat import inline_rolls, listeners
from rules.features.chat.commands import MAX_LINE, Text
from rules.features.chat.events import LineChanged, Said
from rules.panels import Look, Panel
from rules.seats import Viewer
from rules.table import Table

MAX_EDITS = 50
MAX_SEQ = 2**31 - 1

Seq = Annotated[int, Field(ge=1, le=MAX_SEQ, description="The line's.")]


def _find(table: Table, viewer: Viewer, seq: int) -> tuple[Logged, Said]:
    logged = table.store.event(seq)
    if logged is None or not logged.audience.admits(viewer):
        raise Unknown("There is no such line in your log.", "seq")
    if not isinstance(logged.event, Said):
        raise Illegal("Only chat can be edited or deleted. A roll never is.", "seq")
    if logged.event.deleted:
        raise Stale("That line has been deleted.", "seq")
    return logged, logged.event


def _own(table: Table, viewer: Viewer, seq: int) -> tuple[Logged, Said]:
    logged, said = _find(table, viewer, seq)
    if said.seat != viewer.seat:
        raise Forbidden("Only its writer may edit a line.")
    return logged, said


def _store(table: Table, logged: Logged, said: Said, news: str) -> None:
    """Each earlier edit holds a copy of the line, and gets the present one."""
    earlier = [table.store.event(seq) for seq in said.changes[:MAX_EDITS]]
    said.changes.append(table.running.next_seq)
    said.line = said.sentence(said.by)
    table.running.rewrite(logged)
    for edit in earlier:
        if edit and isinstance(edit.event, LineChanged) and edit.event.changed == logged.seq:
            edit.event.said = said
            table.running.rewrite(edit)
    table.log(LineChanged(line=news, changed=logged.seq, said=said), logged.audience)


class EditLine(Command, name="chat.edit", who=ANYONE):
    """Replace the words of a line of your own. Its speaker, its readers and its rolls stay."""

    seq: Seq
    text: Text
    revision: int | None = Field(None, description="If given, how many `changes` the line must have had.")

    def run(self, table: Table) -> None:
        logged, said = _own(table, table.sender.viewer, self.seq)
        if self.revision not in (None, len(said.changes)):
            raise Stale("The line was edited elsewhere while you wrote. Open it again.", "revision")
        if len(said.changes) >= MAX_EDITS:
            raise Illegal(f"A line can be edited {MAX_EDITS} times. Delete it, and write a new one.")
        if not self.text.strip():
            raise Malformed("There is nothing to say. To take the line away, delete it.", "text")
        rolled = [roll.typed for roll in said.rolls]
        if inline_rolls.typed_in(self.text) != rolled:
            keep = f"Keep {' '.join(rolled)} as it is, and add none." if rolled else "Roll in a new line."
            raise Illegal(f"A roll is never edited. {keep}", "text")
        said.text, said.called = self.text, listeners.called(table, self.text, logged.audience)
        _store(table, logged, said, f"{table.sender.name} edits a line.")


class DeleteLine(Command, name="chat.delete", who=ANYONE):
    """Delete the words of a line of your own or, as a GM, of any that you can see. Its rolls stay."""

    seq: Seq

    def run(self, table: Table) -> None:
        logged, said = _find(table, table.sender.viewer, self.seq)
        table.act_for(said.seat, f"Only its writer or the {table.game.gm_title} may delete a line.")
        said.text, said.called, said.deleted = "", [], True
        whose = "" if said.seat == table.sender.id else f" of {said.by}'s"
        _store(table, logged, said, f"{table.sender.name} deletes a line{whose}.")


class EditorContext(TypedDict):
    seq: int
    said: Said
    revision: int
    most: int


def editor(look: Look) -> EditorContext:
    """For the line named by `?seq=`."""
    given = look.params.get("seq", "")
    seq = int(given) if given.isascii() and given.isdigit() and len(given) < 10 else 0
    _, said = _own(look.table, look.viewer, seq)
    return {"seq": seq, "said": said, "revision": len(said.changes), "most": MAX_LINE}


FEATURE = Feature(
    panels=(Panel("edit-line", "campaigns/panels/edit_line.html", editor, "dialog", live=False),)
)
