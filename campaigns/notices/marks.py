"""What a list of somebody's tables shows of each: whether it waits for them, and how much is unread."""

from dataclasses import dataclass

from django.db.models import IntegerField, OuterRef, Q, QuerySet, Subquery, TextField, Value
from django.db.models.functions import Cast, Concat
from django.db.models.lookups import Exact

from campaigns import play
from campaigns.models import Campaign, Event, Seat
from campaigns.notices import waits
from campaigns.notices.models import Webhook

MOST_UNREAD = 100  # counting stops here


@dataclass(frozen=True)
class Marked:
    seat: Seat
    waits: tuple[str, ...] = ()  # what the table waits for this seat to do
    unread: int = 0
    webhook_fails: bool = False  # only a GM is told

    @property
    def unread_label(self) -> str:
        return f"{MOST_UNREAD - 1}+" if self.unread >= MOST_UNREAD else str(self.unread)


class _Count(Subquery):
    template = "(SELECT COUNT(*) FROM (%(subquery)s) AS counted)"
    output_field = IntegerField()


def of(seats: QuerySet[Seat]) -> list[Marked]:
    """One query, however many seats there are."""
    problem = Webhook.objects.filter(campaign=OuterRef("campaign")).values("problem")
    rows = list(seats.select_related("campaign").annotate(unread=_Count(_unread()), fault=Subquery(problem)))
    if filled := waits.fill_in(row.campaign for row in rows):
        with play.writing():
            for campaign in filled:
                unchanged = Campaign.objects.filter(pk=campaign.pk, last_seq=campaign.last_seq)
                unchanged.update(waits=campaign.waits)
    marked = []
    for row in rows:
        viewer = row.viewer
        mine = tuple(wait["what"] for wait in waits.of(row.campaign) if waits.is_for(wait, viewer))
        marked.append(Marked(row, mine, row.unread, viewer.is_gm and bool(row.fault)))
    return marked


def waiting_first(seats: QuerySet[Seat]) -> list[Marked]:
    return sorted(of(seats), key=lambda marked: not marked.waits)


def _unread() -> QuerySet[Event]:
    """For the outer query's seat: what others have said that it may see, and has not."""

    def key_between(before: str, after: str) -> Concat:
        return Concat(Value(before), OuterRef("key"), Value(after), output_field=TextField())

    as_gm = Q(Exact(OuterRef("role"), "gm"), audience__contains=" gm ")
    visible = Q(audience__contains=" all ") | Q(audience__contains=key_between(" ", " ")) | as_gm
    later = Event.objects.filter(
        visible, campaign=OuterRef("campaign"), topic="chat", seq__gt=OuterRef("seen")
    )
    # Users' text cannot match these, because in JSON its quotes have backslashes.
    own, deleted = Q(text__contains=key_between('"seat":"', '"')), Q(text__contains='"deleted":true')
    return later.alias(text=Cast("data", TextField())).filter(~own, ~deleted).only("pk")[:MOST_UNREAD]
