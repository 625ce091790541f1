"""A demo's table is given its game's adventure, and opens on the first scene."""

from rules.demo import Send
from rules.features.preparing.commands import SceneChanged
from rules.features.preparing.playing import PlayFirstScene


def play_first_scene(send: Send) -> str:
    """Returns the scene's id."""
    return next(event.scene for event in send(PlayFirstScene()) if isinstance(event, SceneChanged))
