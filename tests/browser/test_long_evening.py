"""The fifth hour: a long log, typing and focus under live updates, a tab in the background, and habits."""

import pytest
from playwright.sync_api import expect

from tests.bots import command
from tests.browser.people import button, check_access, menu, open_sheet, shoot, target

# Counts the notes that the page plays, and lets a test say that the tab is in the background.
LISTENER = """
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (...at) { window.notes += 1; start.apply(this, at); };
Object.defineProperty(document, "hidden", { get: () => Boolean(window.inBackground) });
"""


@pytest.fixture
def pat(people, cast):
    """A player in a browser, with a character, at a table that bots run."""
    people.invite = f"/join/{cast.invite}/"
    page = people.player("Robin")
    button(page, "Get a sheet").click()
    button(page, "Take Juniper Sprocket").click()
    expect(page.locator("#drawer")).to_be_hidden()
    return page


def chatter(bot, count, prefix):
    with bot.socket(after=10**9) as socket:
        for n in range(count):
            assert socket.answer(command("chat", text=f"{prefix} {n}"))["type"] == "ack"


@pytest.mark.timeout(900)
def test_the_page_does_not_grow_over_5000_events_and_the_log_keeps_its_place(pat, cast):
    chatter(cast.other, 4900, "line")
    expect(pat.locator("#log .line").last).to_contain_text("line 4899")
    assert pat.locator("#log .line").count() <= 200
    assert pat.evaluate("document.querySelectorAll('*').length") < 3000

    first = pat.locator("#log .line").first
    seq = int(first.get_attribute("data-seq"))
    pat.locator("#log-scroll").evaluate("scroller => scroller.scrollTo(0, 0)")
    reading = pat.locator(f'#log [data-seq="{seq}"]')
    place = reading.bounding_box()["y"]
    button(pat, "Show earlier lines").click()
    expect(first).to_have_attribute("data-seq", str(seq - 50))
    chatter(cast.other, 100, "later")
    expect(pat.locator("#log .line").last).to_contain_text("later 99")
    assert reading.bounding_box()["y"] == pytest.approx(place, abs=2)
    button(pat, "More below").click()
    expect(pat.locator("#log .line").last).to_be_in_viewport()
    expect(button(pat, "More below")).to_be_hidden()


def test_typing_and_focus_survive_live_updates_and_a_roll_is_spoken_as_one_sentence(pat, cast, server):
    [gloop] = cast.gm.send("sheet.create", kind="grinch", sheet={"name": "Gloop"})[0]["figures"]
    button(pat, "Attack").click()
    stunt = pat.get_by_label("Stunt")
    stunt.fill("I load the  with tinsel")
    stunt.evaluate("input => input.setSelectionRange(11, 11)")
    cast.gm.send("sheet.create", kind="grinch", sheet={"name": "Glop"})
    expect(target(pat)).to_contain_text("Glop")
    pat.keyboard.type("cannon")
    expect(stunt).to_have_value("I load the cannon with tinsel")

    notes = open_sheet(pat, "Juniper Sprocket").get_by_label("Notes")
    notes.press_sequentially("Half a ")
    juniper = pat.locator(".sheet").get_attribute("data-figure")
    cast.gm.send("counter.set", figure=juniper, counter="fun", value=3)
    expect(pat.locator("#sheet-counters")).to_contain_text("3 Fun dice")
    pat.keyboard.type("thought")
    expect(notes).to_have_value("Half a thought")

    server.script(4)
    cast.gm.send("black-christmas.race", actor=gloop)
    expect(pat.locator("#spoken p").last).to_have_text(
        "Gloop races to get there: 1 success (pairs won: 1 to 0)."
    )


def test_a_tab_in_the_background_calls_with_a_sound_that_can_be_turned_off(pat, cast):
    pat.add_init_script(LISTENER)
    pat.reload()
    comforts = menu(pat, "Sound and shortcuts")
    check_access(pat)
    pat.evaluate("window.inBackground = true")
    cast.gm.send("turns.start")
    expect(pat).to_have_title("● Waiting for you · Mall at midnight · Tabletop")
    assert pat.evaluate("notes") == 2
    cast.gm.send("turns.stop")
    expect(pat).to_have_title("Mall at midnight · Tabletop")
    comforts.get_by_label("Chime").uncheck()
    cast.gm.send("turns.start")
    expect(pat).to_have_title("● Waiting for you · Mall at midnight · Tabletop")
    assert pat.evaluate("notes") == 2


def test_a_saved_pool_comes_back_in_one_tap(pat, server):
    button(pat, "Traits").click()
    for trait in ("DEX 3", "LUK 1"):
        pat.get_by_role("checkbox", name=trait).check()
    button(pat, "Save this pool").click()
    saved = button(pat.locator(".panel-pools"), "Traits")
    expect(saved).to_be_visible()
    pat.reload()
    saved.click()
    expect(pat.locator(".preview")).to_contain_text("4 dice (DEX 3 + LUK 1)")
    shoot(pat, "saved-pool")
    button(menu(pat, "Sound and shortcuts"), "Forget Traits").click()
    expect(saved).to_be_hidden()


def test_a_gm_runs_a_fight_by_keyboard_alone(people, server):
    gm = people.visitor()
    gm.goto("/")
    button(gm, "Play the demo of Black Christmas").press("Enter")
    gm.get_by_label("Stunt").fill("Wheee")
    gm.keyboard.press("Enter")
    expect(gm.locator(".open-roll.yours")).to_be_visible()
    expect(gm.get_by_label("Stunt")).to_be_hidden()
    server.script(*[1] * 8, *[5] * 4)
    gm.keyboard.press("2")
    expect(gm.locator("#latest .verdict")).to_have_text(["Spectacular failure"])
    button(gm, "Take turns").press("Enter")
    expect(gm.locator("#stage")).to_be_focused()
    gm.keyboard.press("n")
    expect(gm.locator(".turn-order [aria-current]")).to_have_text("Dot Kowalczyk")
    gm.keyboard.press("u")
    expect(gm.locator("#undo-menu").get_by_role("button", name="Undo:")).to_be_focused()
    gm.keyboard.press("Enter")
    expect(gm.locator(".turn-order [aria-current]")).to_have_text("Juniper Sprocket")
    button(gm.locator(".turn-order"), "Clinker").press("ArrowLeft")
    expect(gm.locator(".turn-order li").nth(1)).to_have_text("Clinker")
    expect(button(gm.locator(".turn-order"), "Clinker")).to_be_focused()
    gm.keyboard.press("f")
    expect(gm.locator("#drawer")).to_contain_text("Hanukkah Monster")
