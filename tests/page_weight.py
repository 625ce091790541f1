"""How much JavaScript each game's table page can load."""

import gzip
import re

from rules.engine.registry import find_game
from tests.servers import ROOT

STATIC = ROOT / "static"
IMPORT = re.compile(r"""(?:from|import)\s*\(?["']((?:\.|/static/)[^"']+\.js)["']""")


def scripts(game):
    """The page's own scripts, the game's, and all that they import, at once or later."""
    page = (ROOT / "templates/campaigns/table.html").read_text()
    waiting = [STATIC / name for name in re.findall(r"static '([^']+\.js)'", page)]
    if not find_game(game).has_scenes:
        waiting = [file for file in waiting if "with-scenes" not in file.name]
    waiting += (STATIC / "games" / game).glob("game.js")
    found = set()
    while waiting:
        if (file := waiting.pop().resolve()) not in found:
            found.add(file)
            names = IMPORT.findall(file.read_text())
            waiting += [ROOT / name[1:] if name[0] == "/" else file.parent / name for name in names]
    return found


def script_sizes():
    """Bytes by game, with each file gzipped by itself, as it is served."""
    games = sorted(folder.name for folder in (STATIC / "games").iterdir())
    return {game: sum(len(gzip.compress(file.read_bytes())) for file in scripts(game)) for game in games}
