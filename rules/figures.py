"""A figure is a sheet at a table: whose it is, where it is, and who may see it."""

from dataclasses import dataclass
from typing import Any, Generic, Literal, Protocol, TypeVar

from pydantic import Field, SerializeAsAny

from rules.errors import Malformed
from rules.model import Id, Json, is_none
from rules.records import Record
from rules.seats import EVERYONE, Audience, Viewer
from rules.sheet import SHEETS, Sheet

S = TypeVar("S", bound=Sheet)

# table: in the party or the scene. offstage: only its keepers know of it. shelf: kept for reuse.
Place = Literal["table", "offstage", "shelf"]
# prepared: in the cast of a scene that is not on the stage. Only the scene's own commands put it there.
AnyPlace = Literal[Place, "prepared"]


class _Placed(Protocol):
    @property
    def seat(self) -> str | None: ...
    @property
    def place(self) -> AnyPlace: ...
    @property
    def revealed(self) -> bool: ...
    @property
    def sheet_type(self) -> type[Sheet]: ...


class Access:
    """Who may know of a figure, read its sheet and act for it. None of this needs the sheet's contents."""

    @property
    def in_party(self: _Placed) -> bool:
        return self.sheet_type.keeper != "gm"

    @property
    def in_play(self: _Placed) -> bool:
        """In the scene, or in its wings."""
        return self.place in ("table", "offstage")

    @property
    def audience(self: _Placed) -> Audience:
        """Who knows that it exists."""
        return _audience(self)

    @property
    def sheet_audience(self: _Placed) -> Audience:
        """Who may read its sheet."""
        return _sheet_audience(self)

    def known_to(self: _Placed, viewer: Viewer) -> bool:
        return _audience(self).admits(viewer)

    def open_to(self: _Placed, viewer: Viewer) -> bool:
        return _sheet_audience(self).admits(viewer)

    def run_by(self: _Placed, viewer: Viewer) -> bool:
        """May this viewer edit it and act for it?"""
        if viewer.role != "player":
            return viewer.is_gm
        shared = self.sheet_type.keeper in ("party", "shelf") and _audience(self).admits(viewer)
        return shared or (self.seat is not None and self.seat == viewer.seat)


def _audience(figure: _Placed) -> Audience:
    public = figure.place == "table" or (figure.place == "shelf" and figure.sheet_type.keeper != "gm")
    return EVERYONE if public else Audience.of(figure.seat, gm=True)


def _sheet_audience(figure: _Placed) -> Audience:
    if figure.sheet_type.keeper != "gm" or figure.revealed:
        return _audience(figure)
    return Audience.of(figure.seat, gm=True)


def _sheet_type(data: Json) -> type[Sheet]:
    if found := SHEETS.get(f"{data['game']}/{data['sheet_kind']}"):
        return found
    raise Malformed("No game here has a sheet of that kind.", "kind")


class Figure(Access, Record, Generic[S], kind="figure"):
    game: str
    sheet_kind: str
    sheet: SerializeAsAny[S]
    seat: Id | None = None  # None: the GM's
    place: AnyPlace = "table"
    revealed: bool = False
    approved: list[str] = []  # the problems that the GM has let pass
    portrait: Id | None = None  # an uploaded picture
    drawn_portrait: Id | None = Field(default=None, exclude_if=is_none)  # or one of `Game.portraits`

    @classmethod
    def load(cls, data: Json) -> "Figure[Any]":
        return cls.model_validate({**data, "sheet": _sheet_type(data).model_validate(data["sheet"])})

    @property
    def name(self) -> str:
        return self.sheet.shown_name

    @property
    def sheet_type(self) -> type[S]:
        return type(self.sheet)

    def picture_keys(self) -> list[str]:
        return [self.portrait] if self.portrait else []


@dataclass(frozen=True)
class RosterEntry(Access):
    """A figure without its sheet: enough to list it, and to decide whether to read the rest."""

    id: str
    name: str
    sheet_type: type[Sheet]
    seat: str | None
    place: AnyPlace
    revealed: bool
    portrait: str | None
    drawn_portrait: str | None
    links: tuple[str, ...]  # see `Sheet.links`

    @classmethod
    def of(cls, data: Json) -> "RosterEntry":
        """From a figure's stored JSON."""
        kind, sheet = _sheet_type(data), data["sheet"]
        return cls(
            id=data["id"],
            name=sheet["name"].strip() or f"Unnamed {kind.label}",
            sheet_type=kind,
            seat=data["seat"],
            place=data["place"],
            revealed=data["revealed"],
            portrait=data["portrait"],
            drawn_portrait=data.get("drawn_portrait"),
            links=tuple(kind.links(sheet)),
        )
