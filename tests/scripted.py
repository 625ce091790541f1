"""Dice for a test's server: the faces in its data folder's script, and real ones when there is no script."""

from django.conf import settings

from rules.dice import RandomDice

SCRIPT = "dice-script"


class FileDice:
    def __init__(self, file):
        self.file = file

    def roll(self, sides):
        faces = self.file.read_text().split()
        assert faces, f"the script has no face left for a d{sides}"
        assert 1 <= int(faces[0]) <= sides, f"the script gives {faces[0]} to a d{sides}"
        self.file.write_text(" ".join(faces[1:]))
        return int(faces[0])


def dice():
    file = settings.DATA_DIR / SCRIPT
    return FileDice(file) if file.exists() else RandomDice()
