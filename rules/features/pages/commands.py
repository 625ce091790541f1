"""Handouts, each seat's private notes, and the shared journal: pages of Markdown with pictures."""

from typing import Annotated, Literal

from pydantic import Field

from rules.commands import ANYONE, GM, Command
from rules.errors import Forbidden, Illegal, Stale, Unknown
from rules.events import Event, Notice
from rules.features.markdown_limits import WithinLimits
from rules.features.pictures import own_picture
from rules.features.seats import MAX_SEATS
from rules.model import Id, Name
from rules.records import Record
from rules.seats import EVERYONE, Audience, Viewer
from rules.table import Table
from rules.words import listed

MAX_PAGES = 200  # in the handouts, in the journal, and in each seat's notes
MAX_TEXT = 20_000

Book = Literal["handouts", "journal", "notes"]
Text = Annotated[str, Field(max_length=MAX_TEXT)]
NewText = Annotated[Text, WithinLimits]
Pictures = Annotated[list[Id], Field(max_length=12)]
CALLED = {"handouts": "handout", "journal": "journal entry", "notes": "private note"}


class Page(Record, kind="page"):
    revision_field = "revision"

    book: Book
    seat: Id  # who began it
    title: Name
    text: Text = ""
    pictures: Pictures = []
    shown_to: list[Id] = []  # of a handout: seats, or "all"
    revision: int = 1

    @property
    def audience(self) -> Audience:
        if self.book == "notes":
            return Audience.of(self.seat)
        public = self.book == "journal" or "all" in self.shown_to
        return EVERYONE if public else Audience.of(*self.shown_to, gm=True)

    def picture_keys(self) -> list[str]:
        return self.pictures


def may_write(viewer: Viewer, book: str) -> bool:
    return viewer.is_gm or book == "notes" or (book == "journal" and viewer.role == "player")


def open_page(table: Table, viewer: Viewer, id: str | None) -> Page:
    page = table.find(Page, id)
    if page is None or not page.audience.admits(viewer):
        raise Unknown("That page is not there, or is not yours to read.", "page")
    return page


def _check_writer(table: Table, book: Book) -> None:
    if not may_write(table.sender.viewer, book):
        who = f"Only the {table.game.gm_title} may" if book == "handouts" else "Spectators may not"
        raise Forbidden(f"{who} write in the {book}.")


class Written(Event, name="page.written"):
    """A page was begun, changed or removed."""

    topic = "table"

    page: str


class Handed(Event, name="handout.shown"):
    """A handout was shown to those who may read this event."""

    topic = "table"
    template = "campaigns/events/handout.html"
    in_story = True

    page: str
    title: str


def _log(table: Table, does: str, page: Page) -> None:
    line = f"{table.sender.name} {does} the {CALLED[page.book]} “{page.title}”."
    table.log(Written(line=line, page=page.id), page.audience)


class Writing(Command):
    title: Name
    text: NewText = ""
    pictures: Pictures = []

    def fill(self, table: Table, page: Page) -> None:
        for id in set(self.pictures) - set(page.pictures):
            own_picture(table, id, "pictures")
        page.title, page.text, page.pictures = self.title, self.text, list(dict.fromkeys(self.pictures))


class CreatePage(Writing, name="page.create", who=ANYONE):
    """Begin a handout (private until shown), a journal entry, or a note that not even the GM can read."""

    book: Book

    def run(self, table: Table) -> None:
        _check_writer(table, self.book)
        viewer = table.sender.viewer
        if sum(p.book == self.book and p.audience.admits(viewer) for p in table.all(Page)) >= MAX_PAGES:
            raise Illegal(f"There is room for {MAX_PAGES} pages in the {self.book}. Remove some first.")
        page = table.add(Page(id=table.new_id("p"), book=self.book, seat=table.sender.id, title=self.title))
        self.fill(table, page)
        _log(table, "writes", page)


class PageCommand(Command):
    page: Id

    def writable(self, table: Table) -> Page:
        page = open_page(table, table.sender.viewer, self.page)
        _check_writer(table, page.book)
        return page


class EditPage(PageCommand, Writing, name="page.edit", who=ANYONE):
    """Replace a page's title, text and pictures, if it is still at the `revision` that you read."""

    revision: int

    def run(self, table: Table) -> None:
        page = self.writable(table)
        if page.revision != self.revision:
            advice = "Your words are still here: save them as a new page."
            raise Stale(f"Somebody changed this page while you wrote. {advice}", "revision")
        self.fill(table, page)
        page.revision += 1
        _log(table, "changes", page)


class RemovePage(PageCommand, name="page.remove", who=ANYONE):
    """Remove a page. Undo brings it back."""

    def run(self, table: Table) -> None:
        page = self.writable(table)
        if page.seat != table.sender.id and not table.sender.is_gm:
            raise Forbidden(f"Only {table.seat_name(page.seat)} or the {table.game.gm_title} may remove it.")
        table.remove(page)
        _log(table, "removes", page)


class ShowHandout(PageCommand, name="handout.show", who=GM):
    """Show a handout to `everyone`, or to just these `seats`. With neither, take it back."""

    everyone: bool = False
    seats: Annotated[list[Id], Field(max_length=MAX_SEATS)] = []

    def run(self, table: Table) -> None:
        page = self.writable(table)
        if page.book != "handouts":
            raise Illegal("Only a handout can be shown.", "page")
        before, seats = page.audience, [table.seat(id) for id in dict.fromkeys(self.seats)]
        page.shown_to = ["all"] if self.everyone else [seat.id for seat in seats]
        gm, title = table.sender.name, page.title
        if self.everyone:
            table.log(Handed(line=f"{gm} shows everyone “{title}”.", page=page.id, title=title))
        elif seats:
            line = f"{gm} shows “{title}” to {listed(seat.name for seat in seats)}."
            table.log(Handed(line=line, page=page.id, title=title), page.audience)
        else:
            table.log(Notice(line=f"{gm} takes back “{title}”."), before)
