"""A new player's first minutes, in the engines of Firefox and of an iPhone."""

import pytest

from tests.browser.webdriver import TAB, Firefox, WebKit
from tests.servers import wait_until

WATCH_FOR_ERRORS = """() => {
  window.errors = [];
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
}"""
# A token is 100 of its own units across.
TOKEN_WIDTH = """() => document.querySelector(".map-token").getScreenCTM().a * 100"""


def read(bot, path):
    return bot.request("GET", f"campaigns/{bot.campaign}/{path}").json()


@pytest.mark.parametrize("engine", [Firefox, WebKit], ids=["firefox", "webkit"])
def test_a_player_joins_builds_a_sheet_drags_its_token_and_rolls(engine, server, cast, tmp_path):
    gm = cast.gm
    with engine(tmp_path) as page:
        page.goto(f"{server.url}/join/{cast.invite}/")
        page.type("[name=name]", "Robin")
        page.submit("[value=player]")
        page.wait_for("body[data-connected=true]")
        page.run(WATCH_FOR_ERRORS)

        page.click("#shelf-character button", "Build a new")
        page.type("#field-name", f"Holly{TAB}")
        page.wait_for(".figure h3", "Holly")
        page.click('[aria-label="Raise PHY"]')
        wait_until(
            lambda: read(gm, "sheets/")["sheets"][0]["sheet"]["attributes"]["PHY"]["rating"] == 2, "PHY 2"
        )
        page.click(".portrait-picker summary")
        page.click('.gallery [title="Angel"]')
        page.wait_for('.figure .token img[src$="angel.svg"]')
        page.shoot(f"{engine.__name__}-sheet")
        page.click("#drawer [data-close]")

        [holly] = read(gm, "sheets/")["sheets"]
        map = gm.send("map.create")[0]["map"]
        gm.send("map.show", map=map)
        gm.send("token.place", map=map, places={holly["id"]: [595, 385]})

        def stands():
            return read(gm, "map/")["map"]["tokens"][holly["id"]]["at"]

        page.wait_for(".map-token .caption", "Holly")
        (x, y), square = page.spot(".map-token .disc"), page.run(TOKEN_WIDTH)
        start, size = stands(), read(gm, "map/")["map"]["grid"]["size"]
        page.drag((x, y), (x + square, y), (x + 2 * square, y))
        wait_until(lambda: stands() != start, "the token to move")
        assert stands() == [start[0] + 2 * size, start[1]]

        page.click("#move-roll")
        page.click('.pool label:has([value="PHY"])')
        page.wait_for(".preview > span")
        server.script(5, 4)
        page.click(".pool button.primary")
        page.wait_for("#latest .roll-card", "Holly")
        assert page.run(
            "() => [...document.querySelectorAll('#latest .die b')].map((b) => b.textContent)"
        ) == ["5", "4"]
        page.shoot(f"{engine.__name__}-table")
        assert page.run("() => errors") == []
