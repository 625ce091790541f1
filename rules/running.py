"""The command that is being carried out: its sender, its dice, and the events that it has written."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.changes import Entry
from rules.dice import Dice, TypedFaces
from rules.events import BehindTheScreen, Event, Logged, Throws
from rules.model import Json
from rules.records import Record
from rules.seats import EVERYONE, Audience, Seat


@dataclass(frozen=True)
class CampaignChange:
    """A change to what the rules do not hold, which is saved with the command."""

    name: str | None = None
    new_invite: bool = False
    new_link_for: str | None = None  # a seat
    link_from_gm: bool = False  # only such a link takes a seat from an account
    new_links: bool = False  # for every seat
    put_out: str | None = None  # a seat, which nobody then holds
    let_in: tuple[str, str] | None = None  # a request, and the seat that it asked for


class RunningCommand:
    """A command reaches it as `table.running`. Games call its methods, and assign to none of its fields."""

    def __init__(self, sender: Seat, dice: Dice, first_seq: int) -> None:
        self.sender = sender
        self.dice = dice
        self.first_seq = first_seq
        self.events: list[Logged] = []
        self.typed: TypedFaces | None = None  # present when the sender rolls real dice
        self.rolled = False
        self.used_real_dice = False
        self.by_hand = False
        self.roll_id: str | None = None
        self.roll_title = ""
        self.began_with: Json | None = None
        self.made_ids: list[str] = []
        self.reversed: list[Entry] = []
        self.undid: Entry | None = None  # set by an undo that can be redone
        self.restored: list[Entry] = []  # those that a redo makes stand again
        self.used: set[str] = set()
        self.named: set[str] = set()  # the figures that it acts for or on, which its dice are taken to use
        self.campaign_changes: list[CampaignChange] = []
        self.rewritten: list[Logged] = []
        self._faces: dict[
            tuple[str | None, int], Counter[int]
        ] = {}  # by seat and size, until a card shows them
        self._audience = EVERYONE
        self._on_secret: list[Callable[[Audience], None]] = []

    @property
    def next_seq(self) -> int:
        """The number that the next event will get."""
        return self.first_seq + len(self.events)

    @property
    def audience(self) -> Audience:
        """Of the events that name none of their own."""
        return self._audience

    def keep_secret(self, audience: Audience) -> None:
        """Show this command's events to nobody but this audience, whether they were logged before or after.

        It can only narrow. An event that was logged with an audience of its own keeps that.
        """
        if not audience.public:
            self._audience = self._audience.within(audience)
            for hide in self._on_secret:
                hide(self._audience)

    def when_secret(self, hide: Callable[[Audience], None]) -> None:
        """Call `hide` if the command is secret, now or later."""
        self._on_secret.append(hide)
        if not self._audience.public:
            hide(self._audience)

    def start_step(self, audience: Audience = EVERYONE) -> None:
        """What follows is a matter of its own, such as tidying up. Earlier events keep their audience."""
        self._audience, self._on_secret = audience, []

    def start_entry(self) -> None:
        """What follows is undone or voided apart from what came before."""
        self.start_step()
        self.rolled = self.by_hand = False
        self.roll_id = self.undid = None
        self.used, self.named = set(), set()

    def overrule(self, when: bool = True) -> None:
        """Mark the events from here on as by hand: the GM sets a rule aside, or acts for a player."""
        self.by_hand |= when

    def join_roll(self, id: str | None) -> None:
        """Make the command part of this roll, so that a void takes it back."""
        self.roll_id = id

    def name_roll(self, title: str) -> None:
        """Say which roll the next dice belong to, for whoever is asked for their faces."""
        self.roll_title = title

    def reopen_as(self, command: Json) -> None:
        """After a void, offer this command again in place of the one that is running."""
        self.began_with = command

    def note_dice(self) -> None:
        """Dice were rolled other than through `Table.roll`, so the command cannot be undone."""
        self.rolled = True

    def note_faces(self, seat: str | None, sides: Sequence[int], faces: Sequence[int]) -> None:
        for size, face in zip(sides, faces, strict=True):
            self._faces.setdefault((seat, size), Counter())[face] += 1

    def rewrite(self, logged: Logged) -> None:
        """Store an earlier event anew. It is for people's own words alone: a roll is never edited."""
        self.rewritten.append(logged)

    def use(self, *records: Record) -> None:
        """These went into a pool, so a player can no longer undo what was done to them before."""
        self.used |= {f"{record.kind}:{record.id}" for record in records}

    def change_campaign(self, change: CampaignChange) -> None:
        self.campaign_changes.append(change)

    def new_id(self, prefix: str) -> str:
        self.made_ids.append(f"{prefix}{self.first_seq}-{len(self.made_ids) + 1}")
        return self.made_ids[-1]

    def log(self, event: Event, audience: Audience | None, night: int) -> None:
        event.seat, event.by = self.sender.id, self.sender.name
        event.roll, event.by_hand = self.roll_id, self.by_hand
        event.real_dice = self.used_real_dice and event.topic in ("roll", "chat")
        is_card = event.topic in ("roll", "chat") or (event.template and audience is None)
        if self._faces and is_card and not isinstance(event, BehindTheScreen):
            event.throws = [Throws(seat=s, sides=n, faces=faces) for (s, n), faces in self._faces.items()]
            self._faces = {}
        logged = Logged(self.next_seq, event, audience or self._audience, night)
        self.events.append(logged)
        if audience is None:
            self.when_secret(lambda secret: setattr(logged, "audience", secret))
