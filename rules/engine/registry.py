"""Finding the shared features and the games. Every module of each is imported, which declares its classes."""

import pkgutil
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import ModuleType

from rules.commands import COMMANDS, Command
from rules.declarations import DeclarationError, forget_package
from rules.engine.feature import Feature
from rules.errors import GameMissing, Refusal, Unknown
from rules.game import Game
from rules.panels import Panel
from rules.sheet import SHEETS

ENTRY_POINTS = "tabletop.games"
NOT_RULES = ("__main__", "tests", "conftest")


@dataclass
class Installed:
    games: dict[str, Game] = field(default_factory=dict)
    folders: list[Path] = field(default_factory=list)  # of their packages
    broken: dict[str, Exception] = field(default_factory=dict)  # by the name of the entry point or folder


@cache
def features() -> list[Feature]:
    return [module.FEATURE for module in _import_all("rules.features") if hasattr(module, "FEATURE")]


@cache
def installed() -> Installed:
    """A game that cannot be loaded is left out whole, and the others run."""
    features()
    found = Installed()
    for source in (*_bundled(), *sorted(entry_points(group=ENTRY_POINTS), key=lambda source: source.name)):
        try:
            _install(source, found)
        except Exception as error:
            forget_package(source.module)
            found.broken[source.name] = error
    found.games = dict(sorted(found.games.items(), key=lambda pair: pair[1].name))
    return found


def _bundled() -> Iterator[EntryPoint]:
    for package in pkgutil.iter_modules(import_module("rules.games").__path__):
        yield EntryPoint(package.name.replace("_", "-"), f"rules.games.{package.name}:GAME", ENTRY_POINTS)


def _import_all(name: str) -> Iterator[ModuleType]:
    yield (module := import_module(name))
    for inner in pkgutil.iter_modules(getattr(module, "__path__", [])):
        if inner.name not in NOT_RULES and not inner.name.startswith("test_"):
            yield from _import_all(f"{name}.{inner.name}")


def _install(source: EntryPoint, found: Installed) -> None:
    package, *_ = _import_all(source.module)
    game = source.load()
    if not isinstance(game, Game):
        raise DeclarationError(f"{source.value} must be an instance of a subclass of Game.")
    _check(game, source.module, found)
    for kind in game.sheets:
        SHEETS.declare(f"{game.slug}/{kind.kind}", kind)
    found.games[game.slug] = game
    found.folders += map(Path, getattr(package, "__path__", []))


def _check(game: Game, package: str, found: Installed) -> None:
    shared = {name.partition(".")[0] for name in COMMANDS.of_package("rules.features")}
    if game.slug in found.games or game.slug in shared:
        raise DeclarationError(f"{game.name} cannot have the slug {game.slug!r}, which is taken.")
    for name in COMMANDS.of_package(package):
        if not name.startswith(f"{game.slug}."):
            raise DeclarationError(f"{game.name}'s command {name!r} must start with '{game.slug}.'.")


def games() -> dict[str, Game]:
    return installed().games


def asset_folders(name: str) -> list[Path]:
    """The `templates` or `static` folders that games keep inside their own packages."""
    return [folder / name for folder in installed().folders if (folder / name).is_dir()]


def find_game(slug: str, refusal: type[Refusal] = Unknown) -> Game:
    """The game that somebody asks for."""
    if slug not in games():
        raise refusal(f"There is no such game. There are: {', '.join(games())}.", "ruleset")
    return games()[slug]


def stored_game(slug: str) -> Game:
    """The game that a stored campaign or sheet belongs to."""
    if problem := game_problem(slug):
        raise GameMissing(problem)
    return games()[slug]


def game_problem(slug: str) -> str:
    """Why what is stored for this game cannot be opened, or "" if it can."""
    if slug in games():
        return ""
    if slug in installed().broken:
        cause = "is broken on this server, whose log says why"
    else:
        cause = "is not installed on this server"
    return f"The game “{slug}” {cause}. Nothing is lost: this opens again once the host has the game working."


def find_command(game: Game, name: str) -> type[Command] | None:
    """One of the game's own commands, or one that all games share."""
    owner = games().get(name.partition(".")[0], game)
    return COMMANDS.get(name) if owner is game else None


def panels_of(game: Game) -> list[Panel]:
    """The shared ones and the game's own, which replace shared ones of the same name."""
    shared = [panel for feature in features() for panel in feature.panels]
    fitting = [panel for panel in (*shared, *game.panels) if game.has_scenes or not panel.needs_scenes]
    return sorted({panel.name: panel for panel in fitting}.values(), key=lambda panel: panel.order)
