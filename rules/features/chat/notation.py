"""The notation is `rules.notation`."""

from rules.notation import Formula, RolledTerm, read

__all__ = ["Formula", "RolledTerm", "read"]
