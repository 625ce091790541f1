"""Handouts, the journal and private notes, and the safety card."""

from campaigns.markdown import to_html
from rules.controls.pages import CALLED, MAX_TEXT, Page, may_write, open_page
from rules.controls.safety import Pause
from rules.errors import Forbidden
from rules.model import Json
from rules.panels import Look, Panel
from rules.words import listed

FOLDER = "campaigns/panels"
BOOKS = {
    "handouts": ("Handouts", "Letters, clues and pictures appear here once they are shown."),
    "journal": ("Journal", "The story so far. Everyone reads it, and every player may write in it."),
    "notes": ("My notes", "Only your seat can read these."),
}


def books(look: Look) -> Json:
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


def _heading(look: Look, page: Page) -> Json:
    shown_to = page.shown_to if look.viewer.is_gm else []
    readers = "everyone" if "all" in shown_to else listed(map(look.table.seat_name, shown_to))
    return {"id": page.id, "title": page.title, "book": page.book, "shown_to": shown_to, "readers": readers}


def reading(look: Look) -> Json:
    viewer = look.viewer
    page = open_page(look.table, viewer, look.params.get("page"))
    writable = may_write(viewer, page.book)
    return {
        "page": _heading(look, page) | {"html": to_html(page.text), "pictures": page.pictures},
        "called": CALLED[page.book],
        "writable": writable,
        "removable": writable and (viewer.is_gm or page.seat == viewer.seat),
        "seats": [seat for seat in look.table.seats() if not seat.is_gm],
    }


def writing(look: Look) -> Json:
    """The page named by `?page=`, or a new one in `?book=`."""
    page = open_page(look.table, look.viewer, look.params["page"]) if "page" in look.params else None
    book = page.book if page else look.params.get("book", "notes")
    if book not in BOOKS or not may_write(look.viewer, book):
        raise Forbidden("That is not yours to write in.")
    return {"page": page, "book": book, "called": CALLED[book], "most": MAX_TEXT}


def safety(look: Look) -> Json:
    return {"paused": look.table.one(Pause).paused}


PANELS = (
    Panel("safety", f"{FOLDER}/safety.html", safety, "top", ("pause",), order=90),
    Panel("pages", f"{FOLDER}/pages.html", books, "menu", ("page", "seat"), "Handouts and notes", order=30),
    Panel("page", f"{FOLDER}/page.html", reading, "dialog", ("page", "seat")),
    Panel("write", f"{FOLDER}/write.html", writing, "dialog"),
)
