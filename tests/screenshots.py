"""`make screenshots`: the pictures of the docs and the front page, taken at the demo tables."""

import io
import shutil
import tempfile

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.browser.conftest import launch
from tests.browser.maps import make_map
from tests.browser.people import People, button, connected, figure, menu, send
from tests.servers import ROOT, Server

FOLDER = ROOT / "docs/screenshots"


def save(page, file):
    page.mouse.move(0, 0)
    page.wait_for_timeout(3000)  # until the points have landed
    expect(page.locator(".toast")).to_have_count(0, timeout=10_000)
    picture = Image.open(io.BytesIO(page.screenshot(animations="disabled")))
    picture.save(file, quality=80)


def demo(people, game, **options):
    page = people.visitor(**options)
    page.goto("/")
    button(page, f"Play the demo of {game}").click()
    return connected(page)


def roll(page, server, *faces):
    server.script(*faces)
    page.locator('.dock button.primary:has-text("Roll")').click()


def lay_out_the_grotto(people, gm):
    """Show the map that is drawn in grotto.svg, with everyone on it and the storeroom under fog."""
    easel = people.visitor(viewport={"width": 1120, "height": 840})
    easel.goto((ROOT / "tests/grotto.svg").as_uri())
    make_map(gm, "Santa's grotto.png", easel.screenshot())
    map = gm.locator("[data-unplaced]").get_attribute("data-open").partition("=")[2]
    cells = {
        "Juniper": (4, 4),
        "Dot": (2, 5),
        "Clinker": (5, 6),
        "Oriel": (2, 7),
        "Shambler 1": (5, 3),
        "Shambler 2": (3, 2),
        "Tree Monster": (7, 2),
    }
    places = {
        figure(gm, name).get_attribute("data-figure"): [80 * x + 40, 80 * y + 60]
        for name, (x, y) in cells.items()
    }
    send(gm, "map.grid", map=map, grid={"form": "square", "size": 80, "x": 40, "y": 60})
    send(gm, "token.place", map=map, places=places)
    send(
        gm,
        "fog.paint",
        map=map,
        shape={"covers": True, "form": "rectangle", "points": [[880, 20], [1120, 340]]},
    )
    button(gm, "Show to the table").click()


def black_christmas(people, server):
    gm = demo(people, "Black Christmas")
    people.invite = menu(gm, "Invite players").get_by_role("textbox", name="Invite link").input_value()
    gm.keyboard.press("Escape")
    pat = people.player("Pat", phone=True)
    button(pat, "Get a sheet").click()
    button(pat, "Take Oriel").click()
    button(gm, "Take turns").click()
    lay_out_the_grotto(people, gm)
    gm.get_by_label("Stunt").fill("I ride the escalator rail, firing peppermints from the hip")
    button(gm, "Roll").click()
    server.script(6, 5, 4, 3, 2, 1, 5, 3, 4, *[4, 3, 3, 2], 5, 4, 4, 2, *[4, 3, 2, 1])
    button(gm, "2 dice").click()
    expect(gm.locator("#latest .verdict")).to_have_count(2)
    save(gm, FOLDER / "black-christmas.webp")
    button(pat, "Attack").click()
    save(pat, FOLDER / "phone.webp")


def firefly(people, server):
    gm = demo(people, "Firefly")
    roll(gm, server, 5, 3, 7, 9)
    save(gm, FOLDER / "firefly.webp")


def valiant(people, server):
    gm = demo(people, "Valiant Universe")
    roll(gm, server, 7, 9, 1, 3, 5, 4, 2)
    save(gm, FOLDER / "valiant.webp")


def yuletide_skirmish(people, server):
    server.unscript()
    gm = demo(people, "Yuletide Skirmish")
    gm.locator('[data-square="d4"]').click()
    save(gm, FOLDER / "yuletide-skirmish.webp")


def any_game(people, server):
    gm = demo(people, "Custom game")
    roll(gm, server, 14)
    button(menu(gm, "Sheet designs"), "Edit D20 and modifiers").click()
    save(gm, FOLDER / "any-game.webp")


def main():
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as data, Server(data) as server, sync_playwright() as playwright:
        people = People(launch(playwright), server)
        for scene in (black_christmas, firefly, valiant, yuletide_skirmish, any_game):
            scene(people, server)
    # Only now: a running server remembers the length of each static file.
    shutil.copy(FOLDER / "black-christmas.webp", ROOT / "static/img/table.webp")


if __name__ == "__main__":
    main()
