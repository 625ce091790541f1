"""Running a command: the registry of games and features, the working copy, and taking changes back."""

from rules.engine.runner import Request, check, preview, read, run, scratch_copy

__all__ = ["Request", "check", "preview", "read", "run", "scratch_copy"]
