"""Names that games written against an earlier release use, and where each has gone."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from operator import attrgetter
from types import ModuleType
from typing import Any, TypeVar

T = TypeVar("T", bound=type)

MOVED_MODULES = {
    "rules.controls": "rules.features",
    "rules.controls.figures": "rules.features.sheets.commands",
    "rules.controls.nights": "rules.features.scenes",
    "rules.controls.turns": "rules.features.turns",
    "rules.controls.undo": "rules.features.undo",
    "rules.paste": "rules.features.paste",
    "rules.paste.lines": "rules.features.paste.lines",
    "rules.paste.phrases": "rules.features.paste.phrases",
    "rules.paste.ratings": "rules.features.paste.ratings",
    "rules.paste.titles": "rules.features.paste.titles",
    "rules.paste.vocabulary": "rules.vocabulary",
    "rules.paste.writing": "rules.features.paste.writing",
    "rules.registry": "rules.engine.registry",
    "rules.reversal": "rules.engine.reversal",
    "rules.store": "rules.engine.store",
}
# `table.NAME` is now `table.running.NAME`.
MOVED_TO_RUNNING = ("began_with", "by_hand", "dice", "events", "reversed", "roll_id", "rolled", "typed")


class _OldPaths(MetaPathFinder, Loader):
    """Imports an old path as a module that hands every name on to the new one."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if name in MOVED_MODULES else None

    def exec_module(self, module: ModuleType) -> None:
        new = import_module(MOVED_MODULES[module.__name__])
        vars(module)["__getattr__"] = lambda name: getattr(new, name)


def keep_old_paths() -> None:
    sys.meta_path.insert(0, _OldPaths())


def _on_running(name: str) -> property:
    return property(attrgetter(f"running.{name}"), lambda table, value: setattr(table.running, name, value))


def _tied_to(self: Any, figure: Any, kind: type) -> list[Any]:
    return [figure, *(other for other in self.figures(kind) if other is not figure)]


def with_old_table_names(table: T) -> T:
    """Added at run time, so that mypy refuses them in our own code."""
    names: dict[str, Any] = {name: _on_running(name) for name in MOVED_TO_RUNNING}
    names["audience"] = property(attrgetter("running.audience"), lambda t, to: t.running.start_step(to))
    names["tied_to"] = _tied_to
    for name, value in names.items():
        setattr(table, name, value)
    return table
