"""The manual's game, played: today's as a wheel beside Tabletop's, and each release's as a folder."""

import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect
from uv import find_uv_bin

from tests.browser.people import button, close_drawer, figure, send
from tests.servers import ROOT, Server

PROJECT = ("tabletop", "campaigns", "sheets", "accounts", "rules", "templates", "static")
RELEASED = sorted((ROOT / "tests/released").glob("adding-a-game-*.md"))


def write_out(page, folder):
    """The files that a page of the manual holds."""
    for name, text in re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)^```", page.read_text(), re.M | re.S):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def uv(*arguments):
    done = subprocess.run([find_uv_bin(), *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def as_wheels(project, scratch):
    write_out(ROOT / "docs/adding-a-game.md", scratch / "game")
    for source in (ROOT, scratch / "game"):
        uv("build", "--wheel", "--out-dir", scratch / "dist", source)
    wheels = list((scratch / "dist").glob("*.whl"))
    assert len(wheels) == 2
    uv("pip", "install", "--no-deps", "--target", project, *wheels)


@pytest.fixture(params=[None, *RELEASED], ids=lambda page: page.stem if page else "wheel")
def server(request, tmp_path):
    project = tmp_path / "project"
    if request.param:
        for folder in PROJECT:
            shutil.copytree(ROOT / folder, project / folder)
        write_out(request.param, project)
    else:
        as_wheels(project, tmp_path)
    shutil.copytree(ROOT / "tests", project / "tests")
    shutil.copy(ROOT / "manage.py", project)
    server = Server(tmp_path / "data")
    server.project = project
    with server:
        yield server
    assert "Traceback" not in server.output


def test_a_fifth_game_needs_only_its_own_files(people, server):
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


@pytest.mark.parametrize("server", [None], indirect=True, ids=["wheel"])
def test_a_games_package_brings_its_own_styles_and_marks(people, server):
    gm = people.gm("Sledge")
    racer = send(gm, "sheet.create", kind="racer")["figures"][0]
    server.script(6)
    send(gm, "sledge.slide", actor=racer)
    die = gm.locator("#log .die.swift")
    expect(die).to_have_attribute("aria-label", "d6 showing 6, a swift run")
    expect(die).to_have_css("--fill", "gold")
