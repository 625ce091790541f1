"""Running a command: the registry of games and features, the working copy, and taking changes back."""

from rules.engine.runner import Request, preview, read, run

__all__ = ["Request", "preview", "read", "run"]
