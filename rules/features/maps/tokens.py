"""Putting figures on a map, and moving them."""

from typing import Annotated

from pydantic import Field

from rules.commands import GM, PLAYERS
from rules.errors import Forbidden, Illegal, Unknown
from rules.features.maps import visibility
from rules.features.maps.commands import MapCommand
from rules.features.maps.fog import Point
from rules.features.maps.offstage import foes_follow_tokens, log_map_change
from rules.features.maps.records import Map, Token, TokenSize
from rules.model import Id
from rules.table import MAX_FIGURES, Table
from rules.words import clipped, listed

Figures = Annotated[list[Id], Field(min_length=1, max_length=MAX_FIGURES)]
Places = Annotated[dict[Id, Point], Field(min_length=1, max_length=MAX_FIGURES)]


def _own_tokens(table: Table, map: Map, figures: list[str]) -> list[Token]:
    """A token that the sender cannot see is refused just as one that is not there."""
    viewer = table.sender.viewer
    states = visibility.token_states(table, map, visibility.tokens_of(table, map, dict.fromkeys(figures)))
    seen = [state for state in states if state.audience.admits(viewer)]
    if len(seen) < len(set(figures)):
        raise Unknown("That token is not on the map.")
    for state in seen:
        if not state.figure.run_by(viewer):
            raise Forbidden(f"{state.figure.name} is not yours to move.")
    return [state.token for state in seen]


def _names(table: Table, tokens: list[Token]) -> str:
    return clipped(listed(table.figure(token.figure).name for token in tokens), 150)


class PlaceTokens(MapCommand, name="token.place", who=PLAYERS):
    """Put figures on a map: `places` gives each one's `[x, y]`.

    Without `hidden`, a token is hidden only if it would otherwise bring an offstage figure into view.
    A foe that was hidden for that reason is so only until fog covers it.
    """

    places: Places
    hidden: bool | None = None

    def run(self, table: Table) -> None:
        map = self.opened(table)
        if self.hidden and not table.sender.is_gm:
            raise Forbidden(f"Only the {table.game.gm_title} may hide a token.", "hidden")
        with foes_follow_tokens(table, self.places):
            tokens = [self._place(table, map, id) for id in self.places]
            waiting = [token for token in tokens if token.until_fogged]
            hidden = f", with {_names(table, waiting)} hidden until revealed or under fog" if waiting else ""
            log_map_change(table, f"puts {_names(table, tokens)} on the map{hidden}")

    def _place(self, table: Table, map: Map, id: str) -> Token:
        figure, at = table.mine(id), map.nearest(*self.places[id])
        if figure.place == "shelf":
            raise Illegal(f"{figure.name} is on the shelf. Bring a copy to the table first.")
        if visibility.tokens_of(table, map, [id]):
            raise Illegal(f"{figure.name} is on this map already.")
        in_view = visibility.shown_map(table) is map and not map.fog.covers([at])[0]
        token = Token(id=Token.id_for(map.id, id), map=map.id, figure=id, at=at)
        if self.hidden is not None and table.sender.is_gm:
            token.hidden = self.hidden
        elif figure.place == "offstage" and in_view:
            token.hidden, token.until_fogged = True, not figure.in_party
        return table.add(token)


class MoveTokens(MapCommand, name="token.move", who=PLAYERS):
    """Move tokens: `places` gives each figure's `[x, y]`. Of two moves, the later stands."""

    places: Places

    def run(self, table: Table) -> None:
        map = self.opened(table)
        tokens = _own_tokens(table, map, list(self.places))
        with foes_follow_tokens(table, self.places):
            for token in tokens:
                token.at = map.nearest(*self.places[token.figure])
            log_map_change(table, f"moves {_names(table, tokens)}")


class TokensCommand(MapCommand):
    figures: Figures

    def tokens(self, table: Table) -> list[Token]:
        return _own_tokens(table, self.opened(table), self.figures)


class HideTokens(TokensCommand, name="token.hide", who=GM):
    """Hide tokens from the players, or reveal them. A foe goes offstage and comes back with its token."""

    hidden: bool = True

    def run(self, table: Table) -> None:
        tokens = self.tokens(table)
        with foes_follow_tokens(table, self.figures, again=True):
            for token in tokens:
                token.hidden, token.until_fogged = self.hidden, False
            log_map_change(table, f"{'hides' if self.hidden else 'reveals'} {_names(table, tokens)}")


class ResizeTokens(TokensCommand, name="token.resize", who=PLAYERS):
    """Set how many cells wide tokens are."""

    size: TokenSize

    def run(self, table: Table) -> None:
        tokens = self.tokens(table)
        for token in tokens:
            token.size = self.size
        log_map_change(table, f"resizes {_names(table, tokens)}")


class RemoveTokens(TokensCommand, name="token.remove", who=PLAYERS):
    """Take tokens off a map. Their figures stay as they are."""

    def run(self, table: Table) -> None:
        tokens = self.tokens(table)
        for token in tokens:
            table.remove(token)
        log_map_change(table, f"takes {_names(table, tokens)} off the map")
