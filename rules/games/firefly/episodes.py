"""Episodes, Acts and scenes: what their starts refresh and their ends clear (F16, F18 to F21)."""

from typing import Annotated, Any

from pydantic import Field

from rules import counters
from rules.commands import GM, Command
from rules.errors import Illegal
from rules.events import Notice
from rules.features import scenes
from rules.features.scenes.commands import EndsScene
from rules.figures import Figure
from rules.games.firefly import cards, points
from rules.games.firefly.cards import Card, Episode
from rules.games.firefly.parts import Act
from rules.games.firefly.sheets import Crew, Participant
from rules.games.firefly.table import Table
from rules.model import Id, Name, Short
from rules.records import Clock
from rules.rolls import is_away
from rules.seats import EVERYONE
from rules.words import listed


def ensure_episode(table: Table) -> None:
    episode = table.one(Episode)
    if episode.open:
        return
    table.one(Clock).waits_for_gm = False
    episode.number, episode.open, episode.acts_done = episode.number + 1, True, 0
    named = f": {episode.title}" if episode.title else "."
    table.log(Notice(line=f"Episode {episode.number} begins{named}", big=True), EVERYONE)
    for crew in table.figures(Crew) + table.figures(Crew, place="offstage"):
        crew.sheet.play.called_back = {}
        saved = points.held(table, crew) if table.switches.starting_points == "at least 1" else 0
        counters.set_to(table, crew, "pp", max(1, saved), "a new Episode")
    players = sum(seat.role == "player" and not seat.away for seat in table.seats())
    counters.set_to(table, None, points.BANK.key, players, "a new Episode")


def welcome(table: Table, figure: Figure[Any]) -> None:
    """Crew who arrive in the middle of an Episode start with a Plot Point too."""
    if points.is_crew(figure) and table.one(Episode).open and not points.held(table, figure):
        points.earn(table, figure, "joined the Episode")


def scene_started(table: Table) -> None:
    ensure_episode(table)
    table.one(Episode).act_open = True


def scene_ended(table: Table) -> None:
    _clear(table, ("roll", "scene"), "the scene ended")
    for figure in table.figures(Participant, place=None):
        if figure.sheet.play.taken_out:
            figure.sheet.play.taken_out = False
            table.log(f"{figure.name} is no longer Taken Out.", figure.audience)


def _clear(table: Table, durations: tuple[str, ...], cause: str) -> None:
    for card in table.all(Card):
        if card.lasts in durations:
            cards.discard(table, card, cause)
    for figure in table.figures(Participant, place=None):
        play = figure.sheet.play
        if ended := [shift.trait for shift in play.shifts if shift.lasts in durations]:
            play.shifts = [shift for shift in play.shifts if shift.lasts not in durations]
            table.log(f"{figure.name}: {listed(ended)} back to normal ({cause}).", figure.sheet_audience)


def _finish_act(table: Table, name: str, played: list[Figure[Crew]] | None) -> None:
    scenes.end_scene(table)
    episode = table.one(Episode)
    episode.acts_done, episode.act_open = episode.acts_done + 1, False
    table.one(Clock).waits_for_gm = True
    name = name.strip() or f"{episode.title or f'Episode {episode.number}'}, Act {episode.acts_done}"
    assets = list(dict.fromkeys(episode.assets.values()))
    episode.assets = {card.id: card.name for card in cards.in_play(table, "asset")}
    if played is None:
        played = [crew for crew in table.figures(Crew) if not is_away(table, crew.seat)]
    for crew in played:
        crew.sheet.acts.append(Act(id=table.new_id("a"), name=name, assets=assets))
    seen = [crew.name for crew in played if crew.audience.public]
    guides = f" It enters the guide of {listed(seen)}." if seen else ""
    table.log(Notice(line=f"Act {episode.acts_done} ends: “{name}”.{guides}", big=True))


def _end_episode(table: Table, act: str = "") -> None:
    episode = table.one(Episode)
    if episode.act_open or act.strip():
        _finish_act(table, act, None)
    _clear(table, ("roll", "scene", "episode"), "the Episode ended")
    for crew in table.figures(Crew, place=None):
        if table.switches.hero_dice == "expire" and crew.sheet.play.hero_dice:
            crew.sheet.play.hero_dice = []
            table.log(f"{crew.name}'s Hero dice expire.", crew.audience)
    scenes.let_offers_lapse(table)
    episode.open, episode.title, episode.assets = False, "", {}
    table.one(Clock).waits_for_gm = True
    table.log(Notice(line=f"Episode {episode.number} ends.", big=True))


def between_episodes(table: Table) -> bool:
    """Has an Episode ended, and the next not begun?"""
    episode = table.one(Episode)
    return bool(episode.number) and not episode.open


def _need_episode(table: Table) -> None:
    if not table.one(Episode).open:
        raise Illegal("No Episode is running.")


class StartEpisode(Command, name="firefly.start_episode", who=GM):
    """Start an Episode. A campaign's first roll does so too, and so does the GM's next scene or roll."""

    title: Short = ""

    def run(self, table: Table) -> None:
        episode = table.one(Episode)
        if episode.open:
            raise Illegal(f"Episode {episode.number} is still running. End it first.")
        episode.title = self.title.strip()
        scenes.ensure_night(table)
        ensure_episode(table)


class NameEpisode(Command, name="firefly.name_episode", who=GM):
    """Give the running Episode a title, or another one."""

    title: Name

    def run(self, table: Table) -> None:
        _need_episode(table)
        episode = table.one(Episode)
        if episode.title != self.title:
            episode.title = self.title
            table.log(Notice(line=f"Episode {episode.number} is called “{self.title}”."))


class EndAct(EndsScene, name="firefly.end_act", who=GM):
    """End the Act and its scene. It enters the guide of `crew`: by default, all who are not away."""

    name: Short = ""
    crew: Annotated[list[Id], Field(max_length=100)] | None = None

    def run(self, table: Table) -> None:
        _need_episode(table)
        played = None if self.crew is None else [table.figure(id, Crew) for id in dict.fromkeys(self.crew)]
        _finish_act(table, self.name, played)


class EndEpisode(EndsScene, name="firefly.end_episode", who=GM):
    """End the Episode. An Act that is under way is finished first, and is called `act`."""

    act: Short = ""

    def run(self, table: Table) -> None:
        _need_episode(table)
        _end_episode(table, self.act)
