"""The turn order, and the mobs that share a place in it."""

from rules.features.turns.commands import current, stop

__all__ = ["current", "stop"]
