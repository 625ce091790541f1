"""Finding the games: every package under `rules.games` is one."""

import pkgutil
from functools import cache
from importlib import import_module

import rules.controls
import rules.games
from rules.commands import COMMANDS, Command
from rules.errors import Refusal, Unknown
from rules.game import Game


@cache
def games() -> dict[str, Game]:
    """Importing a game also declares its commands, events and records."""
    for control in pkgutil.iter_modules(rules.controls.__path__, "rules.controls."):
        import_module(control.name)
    packages = pkgutil.iter_modules(rules.games.__path__, "rules.games.")
    found = [import_module(package.name).GAME for package in packages]
    return {game.slug: game for game in sorted(found, key=lambda game: game.name)}


def find_game(slug: str, refusal: type[Refusal] = Unknown) -> Game:
    if slug not in games():
        raise refusal(f"There is no such game. There are: {', '.join(games())}.", "ruleset")
    return games()[slug]


def find_command(game: Game, name: str) -> type[Command] | None:
    """One of the game's own commands, or one that all games share."""
    owner = games().get(name.partition(".")[0], game)
    return COMMANDS.get(name) if owner is game else None
