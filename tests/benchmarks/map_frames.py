"""The frame rate while panning a 4,000-pixel map with 200 tokens, beside an empty map in the same run.

Run it with `.venv/bin/python -m tests.benchmarks.map_frames`.
"""

import json
import random
import shutil
import statistics
import tempfile

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests import pictures
from tests.bots import Cast
from tests.browser.conftest import QUIET
from tests.browser.people import People
from tests.servers import Server

SIDE, TOKENS, ROUNDS, SECONDS = 4000, 200, 5, 2

# One move of the held pointer in each frame, around a circle.
PAN = """([x, y, seconds]) => new Promise((done) => {
    const [view, start] = [document.querySelector(".map-view"), performance.now()];
    requestAnimationFrame(function frame(now) {
        const turn = (now - start) / 1000 * Math.PI;
        const at = { clientX: x + 200 * Math.sin(turn), clientY: y + 120 * (1 - Math.cos(turn)) };
        view.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, bubbles: true, ...at }));
        if (now - start < seconds * 1000) requestAnimationFrame(frame);
        else done();
    });
})"""


def make_maps(gm):
    dice = random.Random(1)
    terrain = Image.frombytes("RGB", (250, 250), dice.randbytes(3 * 250**2)).resize((SIDE, SIDE))
    uploaded = gm.request(
        "POST", f"campaigns/{gm.campaign}/pictures/", content=pictures.saved(terrain, "JPEG")
    )
    key = uploaded.json()["picture"]
    kinds = {"blank": None, "picture": key, "tokens": key}
    maps = {name: gm.send("map.create", picture=picture)[0]["map"] for name, picture in kinds.items()}
    gm.send("map.grid", map=maps["tokens"], grid={"form": "square"})
    made = [
        gm.send("sheet.create", kind="grinch", sheet={"name": "Grinch"}, count=20)
        for _ in range(TOKENS // 20)
    ]
    places = {
        id: [dice.randrange(SIDE), dice.randrange(SIDE)] for events in made for id in events[0]["figures"]
    }
    gm.send("token.place", map=maps["tokens"], places=places)
    return maps


def frames_a_second(browser, page):
    """Counts the frames that reach the screen, from Chromium's own trace."""
    box = page.locator(".map-view").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 4
    page.mouse.move(x, y)
    page.mouse.down()
    before = page.locator(".map-layer").get_attribute("style")
    browser.start_tracing(categories=["viz"])
    page.evaluate(PAN, [x, y, SECONDS])
    events = json.loads(browser.stop_tracing())["traceEvents"]
    page.mouse.move(x + 30, y)
    page.mouse.up()
    assert page.locator(".map-layer").get_attribute("style") != before, "the map did not pan"
    times = sorted(event["ts"] for event in events if event["name"] == "Display::DrawAndSwap")
    return (len(times) - 1) / (times[-1] - times[0]) * 1e6


def measure(browser, server):
    cast, people = Cast(server), People(browser, server)
    maps, rates = make_maps(cast.gm), {}
    people.invite = f"/join/{cast.invite}/"
    page = people.player("Bench")
    for _ in range(ROUNDS):
        for name, map in maps.items():
            cast.gm.send("map.show", map=map)
            expect(page.locator(f".map-picture[src*='{map}']")).to_have_js_property("complete", True)
            expect(page.locator(".map-token")).to_have_count(TOKENS * (name == "tokens"))
            for view, presses in {"whole map": 0, "zoomed in": 5}.items():
                for _ in range(presses):
                    page.locator(".map-view").press("+")
                page.wait_for_timeout(500)
                rates.setdefault(view, {}).setdefault(name, []).append(frames_a_second(browser, page))
    return rates


def main():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        rates = measure(browser, server)
    print(f"Frames a second, median of {ROUNDS}: a blank map, the picture alone, and with {TOKENS} tokens")
    for view, found in rates.items():
        blank, picture, tokens = (statistics.median(each) for each in found.values())
        print(
            f"{view}: {blank:.1f}, {picture:.1f}, {tokens:.1f}. Ratio to the blank map: {tokens / blank:.2f}"
        )


if __name__ == "__main__":
    main()
