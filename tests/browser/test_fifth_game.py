"""The game in docs/adding-a-game.md, dropped into a copy of the project and played."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.people import button, close_drawer, figure
from tests.servers import ROOT, Server

PROJECT = ("tabletop", "campaigns", "sheets", "accounts", "rules", "templates", "static", "tests")


@pytest.fixture
def server(tmp_path):
    copy = tmp_path / "project"
    for folder in PROJECT:
        shutil.copytree(ROOT / folder, copy / folder)
    shutil.copy(ROOT / "manage.py", copy)
    page = (ROOT / "docs/adding-a-game.md").read_text()
    for name, text in re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)^```", page, re.M | re.S):
        assert re.match(r"(rules|templates)/games/sledge/", name)
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        (copy / name).write_text(text)
    server = Server(tmp_path / "data")
    server.project = copy
    with server:
        yield server
    assert "Traceback" not in server.output


def test_a_fifth_game_needs_only_its_folder_and_templates(people, server):
    gm, pat = people.gm("Sledge"), people.player("Pat")
    button(pat, "Get a sheet").click()
    button(pat, "Build a new racer").click()
    pat.locator("#drawer").get_by_label("Name", exact=True).fill("Rosebud")
    button(pat, "Raise Nerve").click()
    close_drawer(pat)
    server.script(3, 4)
    button(pat, "Slide, Rosebud!").click()
    button(pat, "Spend Cocoa").click()
    expect(gm.locator("#latest .roll-card")).to_have_text(["3 Rosebud hits a drift.", "4 Rosebud makes it."])
    cocoa = figure(pat, "Rosebud").locator("[data-counter=cocoa] b")
    expect(cocoa).to_have_text("1")
    button(gm.locator("#latest"), "Void").first.click()
    expect(cocoa).to_have_text("2")
    pat.goto("/library/blank/sledge/racer/")
    expect(pat.locator("main")).to_contain_text("Nerve 1")
