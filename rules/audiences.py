"""Who is looking at a table, and who may see an event or a record."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["gm", "player", "spectator"]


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
        named = tuple(sorted({seat for seat in seats if seat}))
        return cls(("gm", *named) if gm else named)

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
        if self.public:
            return True
        return all(any(name in self.members for name in names) for names in required_memberships(viewer))

    def within(self, other: "Audience") -> "Audience":
        """Those who are members of both."""
        if self.public or other.public:
            return other if self.public else self
        return Audience(tuple(member for member in self.members if member in other.members))


def required_memberships(viewer: Viewer) -> list[list[str]]:
    """An audience must hold a name from each list. "View as" shows only what the GM could see anyway."""
    own = ["all", "gm"] if viewer.is_gm else ["all"]
    if viewer.seat:
        own.append(viewer.seat)
    return [own, ["all", "gm", viewer.borrowed_by]] if viewer.borrowed_by else [own]


EVERYONE = Audience(("all",))
GM_ONLY = Audience(("gm",))
