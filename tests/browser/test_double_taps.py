"""One tap, one deed."""

import json
import uuid

from playwright.sync_api import expect

from tests.browser.people import button, idle, menu, open_sheet, send

# The second tap waits for the first one's answer to be drawn, and the clock stands still meanwhile,
# so that it is the second half of a double tap however busy the machine is.
STOP_CLOCK = """() => {
  const later = setTimeout;
  window.held = [];
  window.setTimeout = (call, ms) => (ms === 400 ? held.push(call) : later(call, ms));
  window.goOn = () => { window.setTimeout = later; held.forEach((call) => call()); };
}"""


def middle(control):
    control.hover()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_tap(page, control, between, touch=False):
    tap, spot = page.touchscreen.tap if touch else page.mouse.click, middle(control)
    page.evaluate(STOP_CLOCK)
    tap(*spot)
    between()
    tap(*spot)
    page.evaluate("goOn()")


def lines(page, text):
    """The log's lines with this text, once all that was sent has been answered."""
    mark = uuid.uuid4().hex
    send(idle(page), "chat", text=mark)
    expect(page.locator("#log")).to_contain_text(mark)
    return page.locator("#log .line", has_text=text)


def test_a_double_tap_awards_one_stunt_and_buys_one_rating(people, server):
    gm = people.gm("Black Christmas")
    pat = people.player("Pat", phone=True)
    hero = send(pat, "sheet.create", kind="character", ready_made="elf")["figures"][0]

    def stunt(words):
        return send(pat, "black-christmas.roll", actor=hero, traits=["PHY"], stunt=words)

    stunt("I juggle")
    stunt("I tumble")
    expect(button(gm, "2 dice")).to_have_count(2)
    server.script(*[1] * 40)
    awards = button(gm, "2 dice")
    double_tap(gm, awards.first, lambda: expect(awards).to_have_count(1))
    expect(lines(gm, "stunt is worth")).to_have_count(1)

    # An update puts another stunt's button where the finger was going.
    stunt("I somersault")
    expect(awards).to_have_count(2)
    spot, roll = middle(awards.first), json.loads(awards.first.get_attribute("data-command"))["roll"]
    gm.evaluate(STOP_CLOCK)
    send(gm, "roll.settle", roll=roll)
    expect(awards).to_have_count(1)
    gm.mouse.click(*spot)
    gm.evaluate("goOn()")
    expect(lines(gm, "stunt is worth 2")).to_have_count(1)

    # The keyboard is never held back.
    button(gm, "2 dice").press("Enter")
    expect(lines(gm, "stunt is worth 2")).to_have_count(2)

    send(gm, "counter.set", figure=hero, counter="ep", value=40)
    shop = menu(pat, "Experience")
    purse = shop.locator(".counter.ep b")
    buy = shop.get_by_role("button", name="PHY to")
    double_tap(pat, buy, lambda: expect(purse).not_to_have_text("40"), touch=True)
    expect(lines(gm, "PHY to")).to_have_count(1)


def test_a_double_tap_ends_one_turn_on_the_open_board(people):
    gm = people.gm("Yuletide Skirmish")
    pat = people.player("Pat")
    seat = pat.locator("body").get_attribute("data-seat")
    send(gm, "yuletide-skirmish.challenge", seat=seat, team="carollers", mode="open")
    button(pat, "Accept").click()
    button(pat, "Begin turn 1").click()
    double_tap(pat, button(pat, "End turn 1"), lambda: expect(button(pat, "End turn 2")).to_be_visible())
    expect(lines(pat, "Turn 3")).to_have_count(0)
    button(pat, "End turn 2").click()
    expect(button(pat, "End turn 3")).to_be_visible()


def test_a_double_tap_spends_one_plot_point_on_restoration_and_takes_one_copy_home(people):
    gm = people.gm("Valiant")
    zoe = people.player("Zoe")
    ace = send(zoe, "sheet.create", kind="dossier", sheet={"name": "Ace"})["figures"][0]
    for counter in ("armor_damage", "pp"):
        send(gm, "counter.set", figure=ace, counter=counter, value=3)
    zoe.evaluate("async () => (await import('/static/js/dock.js')).showDock('move=restore')")
    restore = zoe.get_by_role("button", name="+1 Armor")
    double_tap(zoe, restore, lambda: expect(restore).to_contain_text("8/10"))
    restore.click()
    expect(restore).to_contain_text("9/10")
    expect(lines(gm, "Restoration").filter(has_text="Plot Point")).to_have_count(2)

    # However slow the second tap is, an unchanged sheet goes home once.
    home = button(open_sheet(zoe, "Ace"), "Take a copy home")
    for _ in range(2):
        home.click()
        expect(idle(zoe).locator("#toasts")).to_contain_text("in your library")
    zoe.goto("/library/")
    zoe.get_by_role("link", name="Ace").click()
    button(zoe, "Duplicate").dblclick()
    expect(zoe.get_by_role("heading", level=1)).not_to_have_text("Ace")
    zoe.goto("/library/")
    expect(zoe.get_by_role("link", name="Ace")).to_have_count(2)
