"""A browser's socket, and how it ends."""

import json
from contextlib import contextmanager

import pytest
from websockets.exceptions import ConnectionClosed


@contextmanager
def open_table(browser):
    with browser.socket() as socket:
        socket.until(lambda frame: frame["type"] == "presence")
        yield socket


def heard_until_closed(socket):
    """All that it was still sent. It must close as gone."""
    frames = []
    with pytest.raises(ConnectionClosed, match="4403"):
        socket.until(lambda frame: frames.append(frame))
    return json.dumps(frames)
