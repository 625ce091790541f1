"""A restore's moves, written down first so that the next command can finish a restore that was killed.

It needs no Django: the secret key is among what is moved, and the settings need the key.
"""

import json
import os
import shutil
import sys
from pathlib import Path

from filelock import FileLock, Timeout

NAME = "restore.json"
Move = tuple[Path, Path]


def lock(folder: Path) -> FileLock:
    return FileLock(folder / "restore.lock", timeout=10)


def write(folder: Path, backup: str, aside: Path, moves: list[Move] | None) -> None:
    """With `moves` as None, PostgreSQL is being replaced, and only restoring again can settle how far."""
    draft = folder / f"{NAME}.part"
    with draft.open("w") as file:
        json.dump({"backup": backup, "aside": aside, "moves": moves}, file, default=str)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(folder / NAME)


def discard(folder: Path) -> None:
    (folder / NAME).unlink(missing_ok=True)


def carry_out(folder: Path, backup: str, aside: Path, moves: list[Move]) -> None:
    for done, (source, target) in enumerate(moves):
        write(folder, backup, aside, moves[done:])
        _move(source, target)
    discard(folder)


def _move(source: Path, target: Path) -> None:
    """It can be repeated after a kill at any point, also between two disks."""
    if not os.path.lexists(source):
        return
    try:
        source.replace(target)
    except OSError:
        if source.is_dir():
            shutil.copytree(source, target, dirs_exist_ok=True)
            shutil.rmtree(source, ignore_errors=True)  # a mounted folder can only be emptied
        else:
            shutil.copy2(source, target)
            source.unlink()


def finish(folder: Path, restoring: bool) -> None:
    """Finish a restore that was killed, or exit with what to do about it."""
    try:
        if (folder / NAME).exists():
            with lock(folder):
                _finish(folder, restoring)
    except Timeout:
        sys.exit("A restore is at work on this data. Try again when it is done.")


def _finish(folder: Path, restoring: bool) -> None:
    if not (folder / NAME).exists():  # another process has just done it
        return
    left = json.loads((folder / NAME).read_text())
    backup, aside = left["backup"], Path(left["aside"])
    moves = [(Path(source), Path(target)) for source, target in left["moves"] or ()]
    # The paths are absolute, so in a folder that was moved or copied since they are another folder's.
    if moves and folder in moves[-1][0].parents:
        carry_out(folder, backup, aside, moves)
        print(f"A restore of {backup} was cut short, and is now finished. What it replaced is in {aside}.")
    elif not restoring:
        sys.exit(
            f"A restore was cut short. Run `tabletop restore {backup}` again. "
            f"What it was replacing is in {aside}."
        )
