"""The GM's private notes on any sheet."""

from rules.commands import GM, Command
from rules.errors import Stale
from rules.events import Event
from rules.features.pages.commands import NewText, Text
from rules.model import Id
from rules.records import Record
from rules.seats import GM_ONLY, Audience
from rules.table import Table


class SheetNotes(Record, kind="sheet-notes"):
    """Its id is its figure's. It outlasts the figure, so that bringing a sheet back brings these too."""

    revision_field = "revision"

    text: Text = ""
    revision: int = 0

    @property
    def audience(self) -> Audience:
        return GM_ONLY


class NotesWritten(Event, name="sheet.noted"):
    """A GM changed their notes on a sheet."""

    topic = "sheet"

    figure: str


class WriteNotes(Command, name="sheet.note", who=GM):
    """Replace the GMs' private notes on a sheet. With `revision` (0 at first), only if nobody else has."""

    figure: Id
    text: NewText = ""
    revision: int | None = None

    def run(self, table: Table) -> None:
        figure = table.figure(self.figure)
        notes = table.find(SheetNotes, figure.id) or table.add(SheetNotes(id=figure.id))
        if self.revision not in (None, notes.revision):
            raise Stale(
                "They were changed while you wrote. Your words are kept: open them again.", "revision"
            )
        notes.text, notes.revision = self.text, notes.revision + 1
        table.log(
            NotesWritten(line=f"The private notes on {figure.name} are changed.", figure=figure.id), GM_ONLY
        )
