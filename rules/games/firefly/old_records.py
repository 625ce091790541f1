"""A record that 0.1.0 stored, and that must still load."""

from rules.model import Id
from rules.records import Record


class Picked(Record, kind="firefly.picked"):
    """Nothing writes it. Each roll's own entry now says what it used."""

    at: dict[Id, int] = {}
