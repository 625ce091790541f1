"""What a command would roll, and its chance. Nothing is saved."""

from django.template.loader import render_to_string

from campaigns import play
from campaigns.models import Seat
from campaigns.store import DatabaseStore
from rules import engine
from rules.commands import Preview
from rules.errors import Refusal
from rules.model import Json
from rules.table import Table
from rules.words import percent

TEMPLATE = "campaigns/preview.html"


def work_out(seat: Seat, command: Json) -> Preview:
    """The part that reads the table. It raises whatever refusal the command would meet."""
    store = DatabaseStore(seat.campaign)
    table = Table(seat.campaign.game, store)
    sender = play.seat_of(store, seat.user_id)
    return engine.preview(table, sender, engine.read(table.game, sender, command).command)


def draw(shown: Preview | Refusal) -> str:
    """The part that may take a moment, because it works out the odds. It needs no database."""
    if isinstance(shown, Refusal):
        return render_to_string(TEMPLATE, {"refusal": shown})
    return render_to_string(
        TEMPLATE, {"lines": shown.lines, "chance": percent(shown.odds()) if shown.odds else ""}
    )
