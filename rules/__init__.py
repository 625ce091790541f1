"""The rules, with no Django. The modules here are the contract: all that a game needs to import."""

from rules import compat

compat.keep_old_paths()
