"""Refusing a command that was made for a state which has since moved on."""

from rules import repeats
from rules.engine.feature import Feature

FEATURE = Feature(check=repeats.check)
