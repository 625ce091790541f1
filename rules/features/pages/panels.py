"""The list of pages, a page to read, and its editor."""

from typing import TypedDict

from rules.engine.feature import Feature
from rules.errors import Forbidden
from rules.features.links import LinkedText, linked
from rules.features.pages.commands import CALLED, MAX_TEXT, Page, may_write, open_page
from rules.features.preparing.records import neighbours
from rules.panels import Look, Panel
from rules.seats import Seat
from rules.words import listed

FOLDER = "campaigns/panels"
BOOKS = {
    "handouts": ("Handouts", "Letters, clues and pictures appear here once they are shown."),
    "journal": ("Journal", "The story so far. Everyone reads it, and every player may write in it."),
    "notes": ("My notes", "Only your seat can read these."),
}


class Heading(TypedDict):
    id: str
    title: str
    book: str
    shown_to: list[str]
    readers: str


class WholePage(Heading):
    text: LinkedText
    pictures: list[str]


class ShownBook(TypedDict):
    key: str
    title: str
    about: str
    called: str
    writable: bool
    pages: list[Heading]


class BooksContext(TypedDict):
    books: list[ShownBook]


class ReadingContext(TypedDict):
    page: WholePage
    called: str
    writable: bool
    removable: bool
    seats: list[Seat]


class WritingContext(TypedDict):
    page: Page | None
    book: str
    called: str
    most: int


def books(look: Look) -> BooksContext:
    pages = [page for page in look.table.all(Page) if page.audience.admits(look.viewer)]
    return {
        "books": [
            {
                "key": key,
                "title": title,
                "about": about,
                "called": CALLED[key],
                "writable": may_write(look.viewer, key),
                "pages": [_heading(look, page) for page in pages if page.book == key],
            }
            for key, (title, about) in BOOKS.items()
        ]
    }


def _heading(look: Look, page: Page) -> Heading:
    shown_to = page.shown_to if look.viewer.is_gm else []
    readers = "everyone" if "all" in shown_to else listed(map(look.table.seat_name, shown_to))
    return {"id": page.id, "title": page.title, "book": page.book, "shown_to": shown_to, "readers": readers}


def reading(look: Look) -> ReadingContext:
    viewer = look.viewer
    page = open_page(look.table, viewer, look.params.get("page"))
    writable = may_write(viewer, page.book)
    text = linked(
        look, page.text, neighbours(look.table, page.id), own=viewer.is_gm or page.seat == viewer.seat
    )
    return {
        "page": {**_heading(look, page), "text": text, "pictures": page.pictures},
        "called": CALLED[page.book],
        "writable": writable,
        "removable": writable and (viewer.is_gm or page.seat == viewer.seat),
        "seats": [seat for seat in look.table.seats() if not seat.is_gm],
    }


def writing(look: Look) -> WritingContext:
    """The page named by `?page=`, or a new one in `?book=`."""
    page = open_page(look.table, look.viewer, look.params["page"]) if "page" in look.params else None
    book = page.book if page else look.params.get("book", "notes")
    if book not in BOOKS or not may_write(look.viewer, book):
        raise Forbidden("That is not yours to write in.")
    return {"page": page, "book": book, "called": CALLED[book], "most": MAX_TEXT}


FEATURE = Feature(
    panels=(
        Panel("pages", f"{FOLDER}/pages.html", books, "menu", title="Handouts and notes", order=30),
        Panel("page", f"{FOLDER}/page.html", reading, "dialog"),
        Panel("write", f"{FOLDER}/write.html", writing, "dialog", live=False),
    )
)
