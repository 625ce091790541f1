"""Commands: the only way in which a table changes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar

from rules.declarations import DeclarationError, Declared
from rules.model import Model
from rules.seats import Role
from rules.table import AnyTable

COMMANDS: Declared["Command"] = Declared("commands")

GM: frozenset[Role] = frozenset({"gm"})
PLAYERS: frozenset[Role] = GM | {"player"}
ANYONE: frozenset[Role] = PLAYERS | {"spectator"}


@dataclass
class Preview:
    """What a pool builder shows before the roll. It goes to the sender alone, so mind hidden sheets."""

    lines: list[str] = field(default_factory=list)
    odds: Callable[[], float] | None = None  # called later, off the database thread


class Command(Model):
    """Declare with `class Attack(Command, name="SLUG.attack", who=PLAYERS)`.

    The fields are the command's JSON, and the docstring describes it in the API's schema.
    `id`, `type`, `faces` and `pause` belong to the envelope and cannot be fields.
    """

    type: ClassVar[str]
    who: ClassVar[frozenset[Role]]
    # Opens a night and a scene first, if none is open. Once the GM has ended one, only a GM's does that:
    # a player's goes through as downtime or, with `needs_scene`, is refused.
    starts_play: ClassVar[bool] = False
    needs_scene: ClassVar[bool] = False
    undoable: ClassVar[bool] = True  # never, once it has rolled dice
    anonymous: ClassVar[bool] = False  # neither its events nor its receipt may name the sender

    def __init_subclass__(cls, name: str = "", who: frozenset[Role] | None = None, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if name:
            if not who:
                raise DeclarationError(f"The command {name!r} must say `who` may send it.")
            cls.type, cls.who = name, who
            COMMANDS.declare(name, cls)

    def run(self, table: AnyTable) -> None:
        """Change the table and log what happened, or raise a Refusal."""
        raise NotImplementedError

    def settles_rolls(self, table: AnyTable) -> bool:
        """Should the rolls that wait for an answer be settled as they stand, before it runs?"""
        return False

    def preview(self, table: AnyTable) -> Preview:
        return Preview()
