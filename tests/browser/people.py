"""People in browsers. With SCREENSHOTS set to a folder, `shoot` saves what they see there."""

import os
import uuid
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
PASSWORD = "a long password"


class People:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.contexts, self.errors = [], []

    def visitor(self, phone=False, **options):
        context = self.browser.new_context(
            base_url=self.server.url, **(PHONE if phone else DESKTOP) | options
        )
        context.set_default_timeout(20_000)
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        context.on(
            "console", lambda note: "Content Security Policy" in note.text and self.errors.append(note.text)
        )
        context.on("dialog", lambda dialog: dialog.accept(dialog.default_value))
        self.contexts.append(context)
        return context.new_page()

    def gm(self, game, campaign="Mall at midnight", name=None, **options):
        """Sign up and start a campaign of the game with this name. Sets `self.invite`."""
        page = self.visitor(**options)
        page.goto(f"{self.server.url}/campaigns/new/")
        page.get_by_label("Username").fill(name or f"Gale-{uuid.uuid4().hex[:4]}")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign up").click()
        page.get_by_label("Campaign name").fill(campaign)
        page.get_by_role("radio", name=game).check()
        page.get_by_role("button", name="Open the table").click()
        self.invite = page.get_by_role("textbox", name="Invite link").input_value()
        shoot(page, "invite")
        close_drawer(page)
        return connected(page)

    def player(self, name, watching=False, **options):
        page = self.visitor(**options)
        page.goto(self.invite)
        page.get_by_label("Your name").fill(name)
        page.get_by_role("button", name="Just watch" if watching else "Take a seat").click()
        if connected(page).evaluate("performance.getEntriesByType('navigation')[0].name.endsWith('#sheet')"):
            close_drawer(page)
        return page

    def leave(self):
        for context in self.contexts:
            context.close()


def connected(page):
    expect(page.locator("body[data-connected=true]:not([data-later-scripts])")).to_be_attached()
    return page


def idle(page):
    """Its commands are answered, and the panels that it asked for have come."""
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    return page


def button(where, name):
    return where.get_by_role("button", name=name, exact=True)


def tab(page, name):
    """Show the Table, the Log or the Sheet. On a desktop the table is always in view."""
    tabs = page.locator(".tabs")
    if name != "Table":
        if page.locator("body").get_attribute("data-tab") != name.lower() or name == "Sheet":
            tabs.get_by_role("button", name=name).click()
    elif page.viewport_size["width"] < 900 and page.locator(".pane").is_visible():
        page.locator("[data-show=table]:visible").click()


def unfold(page, name):
    """Unfold what lies behind the button with this name, on a screen that has one."""
    folded = page.get_by_role("button", name=name, exact=True, expanded=False)
    if idle(page) and folded.count():
        folded.click()


def set_the_scene(gm, name):
    """Press one of the GM's buttons on the stage, which a map or a small screen folds away."""
    unfold(gm, "Set the scene")
    button(gm.locator(".scene"), name).click()


def options(page):
    """Unfold the rest of the open pool."""
    expect(button(page.locator(".dock"), "Options")).to_be_visible()
    unfold(page, "Options")
    return page.locator(".dock")


def target(page):
    """The open pool's list of targets."""
    return page.locator(".dock select[name=target]")


def aims_at(page, name):
    expect(target(page).locator(":checked")).to_have_text(name)


def act_on(page, name):
    """Tap a figure's token if it has one on the map in view, or else its portrait. Gives its menu."""
    tab(page, "Table")
    portrait = figure(page, name).locator(".token")
    expect(portrait).to_be_attached()
    if page.locator("#figure-menu").is_visible():
        page.keyboard.press("Escape")
    if portrait.is_visible():
        portrait.click()
    else:
        page.locator(f'.map-token[aria-label^="{name}"]').press("Enter")
    return page.locator("#figure-menu")


def menu(page, item):
    page.locator("#menu summary").click()
    button(page.locator("#menu"), item).click()
    # Search hands the focus on to its box, as soon as its script has come.
    expect(page.locator("#drawer:focus-within")).to_be_visible()
    return page.locator("#drawer")


def undo(page):
    """The top Undo, and then what it says that it will take back."""
    page.locator("#undo").click()
    page.locator("#undo-menu").get_by_role("button", name="Undo:").click()


def close_drawer(page):
    button(page.locator("#drawer"), "Close").click()


def figure(page, name):
    return page.locator(".figure").filter(has=page.locator("h3", has_text=name))


def open_sheet(page, name):
    expect(figure(page, name)).to_be_attached()
    named = button(figure(page, name), name)
    if page.viewport_size["width"] < 900 or not named.count():
        named = button(act_on(page, name), "Open sheet")
    named.click()
    expect(idle(page).locator("#drawer .page-title")).to_have_text(name)
    return page.locator("#drawer")


def say(page, text):
    tab(page, "Log")
    page.get_by_role("textbox", name="Chat").fill(text)
    page.keyboard.press("Enter")


def send(page, type, /, **fields):
    """Set a scene up over the page's own socket. Gives the ack."""
    script = "async (command) => (await import(new URL('../../static/js/socket.js', location))).send(command)"
    return page.evaluate(script, {"type": type, **fields})


def shoot(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        page.wait_for_timeout(400)
        page.screenshot(path=Path(folder) / f"{name}.png", animations="disabled")


def check_access(page):
    """axe finds nothing, in light and in dark, and nothing scrolls sideways."""
    idle(page)
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        found = Axe("0").run(page).response["violations"]
        assert not found, [(v["id"], scheme, [node["html"][:200] for node in v["nodes"][:3]]) for v in found]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


SMALL_TARGETS = """() => [...document.querySelectorAll("button, summary, select, textarea, input, a.button")]
  .filter((control) => control.checkVisibility({ visibilityProperty: true }))
  .map((control) => [control, (control.closest("label") ?? control).getBoundingClientRect()])
  .filter(([, box]) => box.width > 1 && Math.min(box.width, box.height) < 43.5)
  .map(([control, box]) => `${box.width}x${box.height} ${control.outerHTML.slice(0, 120)}`)"""
WIDER_THAN_THE_SCREEN = """() => [...document
  .querySelectorAll("html, .scene, .roll-tray, .drawer-page, .dock, .pool-more")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.className)"""


def check_thumbs(page):
    """Every control is 44 pixels each way, and no pane scrolls sideways."""
    assert idle(page).evaluate(SMALL_TARGETS) == []
    assert page.evaluate(WIDER_THAN_THE_SCREEN) == []
