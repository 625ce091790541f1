"""Whole actions of each game, tapped in four Chromium pages, on the release and on this checkout in turn."""

import random
import time
from contextlib import ExitStack
from statistics import mean, median

from playwright.sync_api import sync_playwright

from tests.benchmarks.seated import CASTS, Table
from tests.browser.conftest import launch
from tests.browser.people import connected

ACTIONS = 8
QUIET = 0.25  # seconds with no request or frame, after which a step is over
SLOW_4G = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
# Scripts tap, because the versions lay their controls out differently.
ROLL = """() => {
  const form = document.querySelector(".dock form[data-preview]");
  form.requestSubmit(form.querySelector(".roll-row .primary"));
}"""
ANSWER = """() => {
  const mine = ".open-roll.yours > .choice-group button.primary:not([data-dock])";
  const buttons = [...document.querySelectorAll(mine)];
  (buttons.find((button) => /^(Accept|Stand)/.test(button.textContent)) ?? buttons[0])?.click();
  return buttons.length;
}"""
SEND = "async (command) => (await import('/static/js/socket.js')).send(command)"
# Timed in the page, because Playwright looks only now and then.
STOPWATCH = """new MutationObserver(([{ target }]) => {
  if (target.dataset.connected === "true") window.connectedAt ??= performance.now();
  if (window.connectedAt && !target.dataset.laterScripts) window.wholeAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-connected", "data-later-scripts"] })"""


def open_page(browser, table, seat):
    context = browser.new_context(viewport={"width": 1440, "height": 900})
    context.add_cookies(
        [{"name": c.name, "value": c.value, "url": table.server.url} for c in seat.http.cookies.jar]
    )
    return context.new_page()


class Evening(ExitStack):
    def __init__(self, browser, server, game):
        super().__init__()
        self.table, self.game, self.requests, self.questions = Table(server, game), game, 0, 0
        self.pages, self.stirred, self.round_trips = [], 0, []
        for seat in self.table.seats:
            page = open_page(browser, self.table, seat)
            self.callback(page.context.close)
            page.on("request", self.note_request)
            page.on("requestfinished", self.stir)
            page.on("websocket", lambda socket: socket.on("framereceived", self.stir))
            page.on("websocket", lambda socket: socket.on("framesent", self.note_frame))
            page.goto(server.url + seat.table)
            self.pages.append(connected(page))
        if game not in CASTS:
            self.start_match()
        self.settle()

    def stir(self, _=None):
        self.stirred = time.monotonic()

    def note_request(self, request):
        self.stir()
        self.requests += "/static/" not in request.url

    def note_frame(self, text):
        self.stir()
        self.questions += '"type":"dock"' in text or '"type":"preview"' in text

    def settle(self):
        self.stir()
        while time.monotonic() - self.stirred < QUIET or any(
            p.locator("[aria-busy=true]").count() for p in self.pages
        ):
            self.pages[0].wait_for_timeout(50)

    def tap(self, page, selector):
        page.locator(selector).first.dispatch_event("click")
        self.settle()

    def roll(self, page):
        page.evaluate(ROLL)
        self.settle()

    def answer_all(self):
        for _ in range(10):
            if not any(page.evaluate(ANSWER) for page in self.pages):
                return
            self.settle()
        raise AssertionError("the roll never ended")

    def events(self):
        return self.table.reader.events()

    def start_match(self):
        red, green = self.table.seats[1:3]
        self.players = {red.seat: self.pages[1], green.seat: self.pages[2]}
        self.table.send(red, "yuletide-skirmish.challenge", seat=green.seat, team="mummers")
        self.table.send(
            green, "yuletide-skirmish.accept", challenge=self.events()[-1]["challenge"], team="carollers"
        )
        self.chance = random.Random(1)

    def prepare(self):
        """What is not counted. Returns the next action."""
        if self.game not in CASTS:
            last = next(event for event in reversed(self.events()) if event.get("asks"))
            offer = self.chance.choice(last["asks"]["options"])
            move = {"verb": offer["verb"], "piece": offer["piece"], "detail": offer["detail"]}
            move |= {
                "match": last["match"],
                "at": last["seq"],
                "square": self.chance.choice(offer["squares"] or [""]),
            }
            page = self.players[last["asks"]["seat"]]
            return lambda: (page.evaluate(SEND, {"type": "yuletide-skirmish.play", **move}), self.settle())
        # Fresh foes and a fresh scene, so that every action has a target and no offers pile up.
        gm, (kind, made) = self.pages[0], CASTS[self.game][1]
        gm.evaluate(SEND, {"type": "sheet.remove", "figure": self.table.foes.pop(0)})
        self.table.foes += gm.evaluate(SEND, {"type": "sheet.create", "kind": kind, "ready_made": made})[
            "figures"
        ]
        gm.evaluate(SEND, {"type": "scene.start"})
        self.settle()
        return self.firefly_action if self.game == "firefly" else self.attack

    def attack(self):
        asked = self.requests + self.questions
        self.tap(self.pages[1], ".dock [data-aims]")
        self.round_trips.append(self.requests + self.questions - asked)
        self.roll(self.pages[1])
        self.answer_all()

    def firefly_action(self):
        gm, player = self.pages[:2]
        for page, dice in ((gm, ("difficulty:6", "die:6")), (player, ("attribute:Mental", "skill:Fix"))):
            for die in dice:
                self.tap(page, f'#pool [value="{die}"]')
            self.roll(page)
        self.answer_all()

    def measure(self):
        action, server = self.prepare(), self.table.server
        cpu, requests, questions = server.cpu_ms(), self.requests, self.questions
        action()
        return server.cpu_ms() - cpu, self.requests - requests, self.questions - questions

    def rolls(self):
        return sum(
            event["type"].endswith((".roll", ".judged", ".played", ".rolled")) for event in self.events()
        )


def whole_actions(browser, servers, game):
    with ExitStack() as stack:
        evenings = [stack.enter_context(Evening(browser, server, game)) for server in servers]
        rounds = [[evening.measure() for evening in evenings] for _ in range(ACTIONS + 2)][2:]
        assert all(evening.rolls() >= ACTIONS for evening in evenings)
    old, new = ([mean(column) for column in zip(*each, strict=True)] for each in zip(*rounds, strict=True))
    yield f"{game}: CPU for a whole action, ms", old[0], new[0]
    yield f"{game}: HTTP requests for it", old[1], new[1]
    yield f"{game}: docks and odds asked for over the socket", old[2], new[2]
    if evenings[0].round_trips:
        yield f"{game}: round trips from a move to its odds", *(median(each.round_trips) for each in evenings)


def visit(page, url):
    """Milliseconds until the table is connected and until it has all its scripts, and the files fetched."""
    page.goto(url, wait_until="commit")
    page.wait_for_selector(
        "body[data-connected=true]:not([data-later-scripts])", state="attached", timeout=120_000
    )
    page.wait_for_load_state("networkidle")
    sizes = page.evaluate("performance.getEntriesByType('resource').map((r) => [r.name, r.transferSize])")
    files = sum("/static/" in name and size > 0 for name, size in sizes)
    return *page.evaluate("[connectedAt, wholeAt]"), files


def loading(browser, servers):
    tables, cold, later = [Table(server, "black-christmas") for server in servers], [], []
    for table in tables * 3:
        page, url = open_page(browser, table, table.seats[1]), table.server.url + table.gm.table
        page.add_init_script(STOPWATCH)
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", SLOW_4G)
        cold.append(visit(page, url))
        page.goto("about:blank")
        # The release lets a browser keep its files for a minute.
        page.wait_for_timeout(0 if later[1:] else 61_000)
        later.append(visit(page, url))
        page.context.close()
    old, new = ([median(column) for column in zip(*cold[n::2], strict=True)] for n in (0, 1))
    yield "A cold table on slow 4G, until it is connected, ms", old[0], new[0]
    yield "Until it has all its scripts, ms", old[1], new[1]
    yield "Static files asked for then", old[2], new[2]
    yield "A later visit on slow 4G, until it is connected, ms", later[0][0], later[1][0]
    yield "Static files asked for then", later[0][2], later[1][2]


def rows(servers, parts):
    """Each is what was measured, the release's figure and this checkout's."""
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for game in (*CASTS, "yuletide-skirmish") if "actions" in parts else ():
            yield from whole_actions(browser, servers, game)
        if "loading" in parts:
            yield from loading(browser, servers)
