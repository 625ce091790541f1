"""Tables of declared classes by name: commands, events, records, rolls and sheets."""

from typing import Any, TypeVar

T = TypeVar("T")


class DeclarationError(Exception):
    """A feature or a game breaks the contract. It is raised at start-up."""


class Declared(dict[str, type[T]]):
    """Classes of one sort by name. All games share it, so a name can be taken only once."""

    def __init__(self, sort: str) -> None:
        super().__init__()
        self.sort = sort
        _TABLES.append(self)

    def declare(self, name: str, cls: type[T]) -> None:
        if (first := self.setdefault(name, cls)) is not cls:
            raise DeclarationError(
                f"Two {self.sort} are called {name!r}: {_path(first)} and {_path(cls)}. Rename the second."
            )

    def of_package(self, package: str) -> list[str]:
        """The names that this package and its modules declared."""
        return [name for name, cls in self.items() if f"{cls.__module__}.".startswith(f"{package}.")]


_TABLES: list[Declared[Any]] = []


def forget_package(package: str) -> None:
    """Drop all that a package declared, when it turns out to be broken."""
    for table in _TABLES:
        for name in table.of_package(package):
            del table[name]


def _path(cls: type) -> str:
    return f"{cls.__module__}.{cls.__qualname__}"
