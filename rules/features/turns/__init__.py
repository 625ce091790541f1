"""The turn order."""

from rules.features.turns.commands import current, stop

__all__ = ["current", "stop"]
