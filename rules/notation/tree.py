"""The parts of a formula. `str` of any part is its standard spelling, which reads back as the same part."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

Rounding = Literal["floor", "ceil", "round"]


@dataclass(frozen=True)
class Condition:
    compare: str  # "=", ">=" or "<="
    number: int

    def __str__(self) -> str:
        return f"{self.compare}{self.number}"

    @property
    def after_letter(self) -> str:
        return str(self) if self.number < 0 else str(self).removeprefix("=")

    def holds(self, value: int) -> bool:
        if self.compare == "=":
            return value == self.number
        return value >= self.number if self.compare == ">=" else value <= self.number

    def within(self, low: int, high: int) -> range:
        """The values from `low` to `high` for which it holds."""
        first = low if self.compare == "<=" else max(low, self.number)
        last = high if self.compare == ">=" else min(high, self.number)
        return range(first, last + 1)


@dataclass(frozen=True)
class Keep:
    how: str  # "kh", "kl", "dh" or "dl"
    count: int

    def __str__(self) -> str:
        return f"{self.how}{self.count}"


@dataclass(frozen=True)
class Explosion:
    on: Condition
    compounds: bool = False  # the new die adds to the one that exploded
    penetrates: bool = False  # the new die counts one less
    once: bool = False


@dataclass(kw_only=True)
class Node:
    label: str = ""

    def __str__(self) -> str:
        return f"{self.spelling()} [{self.label}]" if self.label else self.spelling()

    def spelling(self) -> str:
        raise NotImplementedError

    def children(self) -> list["Node"]:
        return []

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children():
            yield from child.walk()

    def all_dice(self) -> list["Dice"]:
        return [node for node in self.walk() if isinstance(node, Dice)]


@dataclass
class Number(Node):
    value: int

    def spelling(self) -> str:
        return str(self.value)


@dataclass(kw_only=True)
class Pool(Node):
    """Several results, of which some are kept, and then added up or counted."""

    keeps: list[Keep] = field(default_factory=list)
    success: Condition | None = None
    failure: Condition | None = None

    @property
    def size(self) -> int:
        raise NotImplementedError

    def selection(self) -> str:
        failure = f"f{self.failure.after_letter}" if self.failure else ""
        return f"{''.join(map(str, self.keeps))}{self.success or ''}{failure}"


@dataclass
class Dice(Pool):
    count: int
    sides: int
    fate: bool = False  # a d3 whose faces count −1, 0 and +1
    rerolls: list[Condition] = field(default_factory=list)
    rerolls_once: bool = False
    explosion: Explosion | None = None
    least: int | None = None
    most: int | None = None
    order: str = ""  # "sa" or "sd": shown ascending or descending

    @property
    def size(self) -> int:
        return self.count

    @property
    def name(self) -> str:
        return f"{self.count}d{'F' if self.fate else self.sides}"

    @property
    def low(self) -> int:
        return -1 if self.fate else 1

    @property
    def high(self) -> int:
        return 1 if self.fate else self.sides

    def spelling(self) -> str:
        reroll = "ro" if self.rerolls_once else "r"
        parts = [self.name, *(reroll + each.after_letter for each in self.rerolls)]
        if explosion := self.explosion:
            parts.append("!!" if explosion.compounds else "!")
            if explosion.penetrates:
                parts.append("p")
            if explosion.once:
                parts.append("o")
            # Bare, it would take the count's condition for its own, or run into the next letter.
            runs_on = explosion.penetrates or explosion.once or (self.success and not self.keeps)
            if runs_on or explosion.on != Condition("=", self.high):
                parts.append(explosion.on.after_letter)
        if self.least is not None:
            parts.append(f"min{self.least}")
        if self.most is not None:
            parts.append(f"max{self.most}")
        return "".join([*parts, self.selection(), self.order])


@dataclass
class Term:
    sign: int
    node: Node


@dataclass
class Sum(Node):
    terms: list[Term]

    def children(self) -> list[Node]:
        return [term.node for term in self.terms]

    def spelling(self) -> str:
        text = " ".join(f"{'+' if term.sign > 0 else '-'} {term.node}" for term in self.terms)
        return text.removeprefix("+ ")

    @property
    def only_adds_dice(self) -> bool:
        return all(t.sign > 0 and isinstance(t.node, Dice) and not t.node.success for t in self.terms)


@dataclass
class Product(Node):
    first: Node
    steps: list[tuple[str, Node]]  # "*" or "/", and by what
    rounding: Rounding = "floor"

    def children(self) -> list[Node]:
        return [self.first, *(node for _, node in self.steps)]

    def spelling(self) -> str:
        text = " ".join([str(self.first), *(f"{operator} {node}" for operator, node in self.steps)])
        return text if self.rounding == "floor" else f"{self.rounding}({text})"


@dataclass
class Group(Pool):
    """Brackets. It keeps and counts its members' totals or, if `by_die`, the dice of its one member."""

    members: list[Sum]
    by_die: bool = False

    @property
    def size(self) -> int:
        return sum(dice.count for dice in self.all_dice()) if self.by_die else len(self.members)

    def children(self) -> list[Node]:
        return list(self.members)

    def spelling(self) -> str:
        inside = ", ".join(map(str, self.members))
        braces = self.by_die or len(self.members) > 1
        return (f"{{{inside}}}" if braces else f"({inside})") + self.selection()
