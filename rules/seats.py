"""A seat is one person's place at a table. Viewers and audiences are imported from here too."""

from rules.audiences import ANY_GM, ANY_PLAYER, EVERYONE, GM_ONLY, Audience, Role, Viewer
from rules.model import Name
from rules.records import Record

__all__ = ["ANY_GM", "ANY_PLAYER", "EVERYONE", "GM_ONLY", "Audience", "Role", "Seat", "Viewer"]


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
    def viewer(self) -> Viewer:
        return Viewer(self.id, self.role)
