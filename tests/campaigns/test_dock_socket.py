"""The dock and its odds, as a browser's socket carries them."""

import asyncio
import threading
from types import SimpleNamespace

import pytest
from asgiref.sync import sync_to_async

from campaigns.live import untouched_pool
from campaigns.live.dock import Dock, PreviewAsked
from rules.commands import Preview
from tests.campaigns.visitors import Visitor


def answer(socket, frame, type):
    socket.send(frame)
    return socket.until(lambda heard: heard["type"] == type)


def test_a_move_is_answered_with_its_pool_and_then_its_preview_and_neither_tells_a_secret(cast, server):
    pat = Visitor(server).join(f"/join/{cast.invite}/", "Robin")
    [hero] = pat.send("sheet.create", kind="character", ready_made="elf")["figures"]
    [foe] = cast.gm.send("sheet.create", kind="grinch", ready_made="shambler")[0]["figures"]
    cast.gm.send("sheet.create", kind="grinch", ready_made="creepie", place="offstage")
    with pat.socket() as socket:
        dock = answer(socket, {"type": "dock", "ask": 1, "query": "move=attack", "preview": True}, "dock")
        assert dock["previewing"].items() >= {"actor": hero, "target": foe}.items()
        assert "Shambler" in dock["html"] and "Creepie" not in dock["html"]
        preview = socket.until(lambda frame: frame["type"] == "preview")
        assert preview["ask"] == "dock 1"
        assert "a hidden sheet" in preview["html"] and "%" not in preview["html"]

        empty = answer(socket, {"type": "dock", "ask": 2, "query": "move=roll", "preview": True}, "dock")
        assert empty["previewing"] is None
        theirs = {"type": "black-christmas.race", "actor": foe}
        refused = answer(socket, {"type": "preview", "ask": "dock +1", "command": theirs}, "preview")
        assert "Shambler" in refused["html"] and "dice" not in refused["html"]


@pytest.mark.parametrize(
    ("frame", "field"),
    [
        ({"type": "dock", "ask": "one", "query": ""}, "ask"),
        ({"type": "dock", "ask": 1, "query": "x" * 2001}, "query"),
        ({"type": "dock", "ask": 1, "query": "figure=%00"}, "figure"),
        ({"type": "preview", "ask": "dock", "command": []}, "command"),
    ],
    ids=["ask", "long", "null", "command"],
)
def test_a_malformed_question_is_refused_by_its_field_and_the_socket_goes_on(cast, server, frame, field):
    pat = Visitor(server).join(f"/join/{cast.invite}/", "Robin")
    with pat.socket() as socket:
        assert answer(socket, frame, "refused")["error"]["field"] == field
        assert "Pick or build" in answer(socket, {"type": "dock", "ask": 2, "query": ""}, "dock")["html"]


def test_slow_odds_hold_up_no_roll_and_only_the_newest_question_waits_behind_them(monkeypatch):
    began, done, heard = threading.Event(), threading.Event(), []

    def slow():
        began.set()
        assert done.wait(60)
        return 0.5

    async def play():
        dock = Dock(SimpleNamespace(hear=lambda message: heard.append(message["frame"]["ask"])))
        monkeypatch.setattr(dock, "_work_out", lambda command: Preview(odds=slow))
        dock.preview(PreviewAsked(ask="dock +1", command={}))
        assert await asyncio.to_thread(began.wait, 60)
        for ask in ("dock +2", "dock +3"):
            dock.preview(PreviewAsked(ask=ask, command={}))
        await sync_to_async(done.set)()  # on the thread that carries rolls
        await dock._worker

    failed = []
    monkeypatch.setattr("campaigns.live.dock.logger.exception", failed.append)
    asyncio.run(play())
    assert (heard, failed) == (["dock +1", "dock +3"], [])


def test_an_untouched_pool_is_read_as_a_browser_would_send_it():
    html = """<form data-command='{"type": "go"}' data-preview>
      <input name="words"><input type="number" name="extra.dice" value="2"><input type="checkbox" name="loud">
      <input type="checkbox" name="with[]" value="a" checked><input type="checkbox" name="with[]" value="b">
      <input type="radio" name="how" value='{"far": true}' data-spread checked>
      <input name="off" value="1" disabled>
      <select name="target" required>
      <option value="x">X</option><option value="y" selected>Y</option></select>
    </form><input name="outside" value="1">"""
    expected = {"type": "go", "extra": {"dice": 2}, "loud": False, "with": ["a"], "far": True, "target": "y"}
    assert untouched_pool.command_of(html) == expected
    assert untouched_pool.command_of(html.replace('value="y"', 'value=""')) is None
