"""Finding games, and refusing one that breaks the contract."""

import sys
from graphlib import TopologicalSorter
from textwrap import dedent

import grimp
import pytest

from rules.commands import COMMANDS
from rules.declarations import forget_package
from rules.engine import registry
from rules.events import EVENTS
from rules.records import KINDS
from rules.rolls import ROLLS
from rules.sheet import SHEETS

GAME = """
from rules.commands import GM, Command
from rules.events import Event
from rules.game import Game
from rules.records import Record
from rules.rolls import Roll
from rules.sheet import Sheet

class Racer(Sheet):
    kind = label = "racer"

class Slide(Command, name="luge.slide", who=GM): ...

class Luge(Game):
    slug, name, blurb, sheets = "luge", "Luge", "", (Racer,)

GAME = Luge()
"""


def declared():
    return [dict(table) for table in (COMMANDS, EVENTS, KINDS, ROLLS, SHEETS)]


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Put a package with an entry point on the path, and look for games as at start-up."""

    def install(more="", **modules):
        files = {
            "luge/__init__.py": GAME + dedent(more),
            **{f"luge/{name}.py": text for name, text in modules.items()},
            "luge-1.dist-info/METADATA": "Name: luge\nVersion: 1\n",
            "luge-1.dist-info/entry_points.txt": "[tabletop.games]\nluge = luge:GAME\n",
        }
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        monkeypatch.syspath_prepend(tmp_path)
        return registry.installed.__wrapped__()

    yield install
    forget_package("luge")
    for name in [name for name in sys.modules if name.partition(".")[0] == "luge"]:
        del sys.modules[name]


def test_every_bundled_game_loads():
    assert registry.installed().broken == {}
    assert {"black-christmas", "firefly", "valiant", "yuletide-skirmish"} <= set(registry.games())


def test_a_games_modules_declare_themselves_without_being_imported_by_it(install):
    brake = "from rules.commands import GM, Command\nclass Brake(Command, name='luge.brake', who=GM): ..."
    found = install(brakes=brake, __main__="raise SystemExit")
    assert "luge" in found.games
    assert {"luge.slide", "luge.brake"} <= set(COMMANDS)


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("class Say(Command, name='chat', who=GM): ...", "Two commands are called 'chat'"),
        ("class Again(Command, name='luge.slide', who=GM): ...", "luge.Slide and luge.Again"),
        ("class Told(Event, name='valiant.twist'): ...", "Two events are called 'valiant.twist'"),
        ("class Order(Record, kind='turns'): ...", "Two records are called 'turns'"),
        ("class Run(Roll, name='firefly.action'): ...", "Two rolls are called 'firefly.action'"),
        ("class Steer(Command, name='steer', who=GM): ...", "'steer' must start with 'luge.'"),
        ("class Steer(Command, name='firefly.steer', who=GM): ...", "must start with 'luge.'"),
        ("class Steer(Command, name='luge.steer'): ...", "must say `who`"),
        ("Luge.slug = 'firefly'", "'firefly', which is taken"),
        ("Luge.slug = 'sheet'", "'sheet', which is taken"),
        ("GAME = Luge", "must be an instance"),
        ("import snow_cannon", "snow_cannon"),
    ],
)
def test_a_game_that_breaks_the_contract_is_refused_whole_and_the_others_run(install, more, cause):
    before = declared()
    found = install(more)
    assert cause in str(found.broken["luge"])
    assert found.games == registry.games()
    assert declared() == before


def test_no_import_circle_runs():
    packages = ("tabletop", "campaigns", "sheets", "accounts", "rules")
    graph = grimp.build_graph(*packages, exclude_type_checking_imports=True, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # raises, and names the circle
    assert order.index("rules.figures") < order.index("rules.game") < order.index("rules.engine.registry")
