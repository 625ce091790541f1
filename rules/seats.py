"""Who sits at a table, who is looking, and who may see an event."""

from dataclasses import dataclass
from typing import Literal

from rules.model import Name
from rules.records import Record

Role = Literal["gm", "player", "spectator"]


class Seat(Record, kind="seat"):
    name: Name
    role: Role = "player"
    founder: bool = False  # made the campaign, and can be neither removed nor demoted
    away: bool = False
    removed: bool = False  # kept, because the log still names it

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    @property
    def viewer(self) -> "Viewer":
        return Viewer(self.id, self.role)


@dataclass(frozen=True)
class Viewer:
    """With no `seat`, anyone of that role: what is drawn for it can be sent to all of them."""

    seat: str | None
    role: Role
    borrowed_by: str | None = None  # the seat of the GM who is using "view as"

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"


ANY_GM = Viewer(None, "gm")
ANY_PLAYER = Viewer(None, "player")


@dataclass(frozen=True)
class Audience:
    """Fixed when an event is written. Members are `all`, `gm` and seat ids."""

    members: tuple[str, ...]

    @classmethod
    def of(cls, *seats: str | None, gm: bool = False) -> "Audience":
        return cls(("gm",) * gm + tuple(sorted({seat for seat in seats if seat})))

    @classmethod
    def read(cls, text: str) -> "Audience":
        return cls(tuple(text.split()))

    def __str__(self) -> str:
        # The outer spaces let SQL find a member with a plain "contains".
        return f" {' '.join(self.members)} "

    @property
    def public(self) -> bool:
        return "all" in self.members

    @property
    def seats(self) -> list[str]:
        return [member for member in self.members if member not in ("all", "gm")]

    def admits(self, viewer: Viewer) -> bool:
        return self.public or all(any(name in self.members for name in names) for names in passes(viewer))


def passes(viewer: Viewer) -> list[list[str]]:
    """An audience must hold a name from each list. "View as" shows only what the GM could see anyway."""
    own = ["all", *["gm"] * viewer.is_gm, *filter(None, [viewer.seat])]
    return [own, ["all", "gm", viewer.borrowed_by]] if viewer.borrowed_by else [own]


EVERYONE = Audience(("all",))
GM_ONLY = Audience(("gm",))
