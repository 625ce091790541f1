"""A figure is a sheet at a table: whose it is, where it is, and who may see it."""

from typing import Any, Generic, Literal, TypeVar

from pydantic import SerializeAsAny

from rules.model import Id, Json
from rules.records import Record
from rules.seats import EVERYONE, Audience, Viewer
from rules.sheet import Sheet

S = TypeVar("S", bound=Sheet)

# table: in the party or the scene. offstage: only its keepers know of it. shelf: kept for reuse.
Place = Literal["table", "offstage", "shelf"]


class Figure(Record, Generic[S], kind="figure"):
    game: str
    sheet_kind: str
    sheet: SerializeAsAny[S]
    seat: Id | None = None  # None: the GM's
    place: Place = "table"
    revealed: bool = False
    approved: list[str] = []  # the problems that the GM has let pass
    portrait: Id | None = None  # an uploaded picture

    @classmethod
    def load(cls, data: Json) -> "Figure[Any]":
        from rules.registry import find_game

        sheet = find_game(data["game"]).sheet_type(data["sheet_kind"]).model_validate(data["sheet"])
        return cls.model_validate({**data, "sheet": sheet})

    @property
    def name(self) -> str:
        return self.sheet.shown_name

    @property
    def in_party(self) -> bool:
        return self.sheet.keeper != "gm"

    @property
    def audience(self) -> Audience:
        """Who knows that it exists."""
        public = self.place == "table" or (self.place == "shelf" and self.in_party)
        return EVERYONE if public else Audience.of(self.seat, gm=True)

    @property
    def sheet_audience(self) -> Audience:
        """Who may read its sheet."""
        return self.audience if self.in_party or self.revealed else Audience.of(self.seat, gm=True)

    def picture_keys(self) -> list[str]:
        return [self.portrait] if self.portrait else []

    def known_to(self, viewer: Viewer) -> bool:
        return self.audience.admits(viewer)

    def open_to(self, viewer: Viewer) -> bool:
        return self.sheet_audience.admits(viewer)

    def run_by(self, viewer: Viewer) -> bool:
        """May this viewer edit it and act for it?"""
        if viewer.role != "player":
            return viewer.is_gm
        shared = self.sheet.keeper in ("party", "shelf") and self.known_to(viewer)
        return shared or (self.seat is not None and self.seat == viewer.seat)
