"""Undo, redo and void. Each appends to the log; history is never edited."""

from rules.features.undo.events import Redone, TakenBack, Undone, Voided

__all__ = ["Redone", "TakenBack", "Undone", "Voided"]
