"""The settings of whichever version is being measured, with dice that roll alike on both."""

from rules.dice import RandomDice
from tabletop.settings import *  # noqa: F403

DICE = "seeded_dice.dice"
_dice = RandomDice(1)


def dice():
    return _dice
