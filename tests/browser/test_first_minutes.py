"""From the front page or an invite to a first roll, and every page on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import (
    PASSWORD,
    button,
    check_access,
    check_thumbs,
    close_drawer,
    connected,
    menu,
    shoot,
    tab,
)
from tests.servers import wait_until

SMALL = {"width": 360, "height": 740}
WITH_KEYBOARD = {"width": 360, "height": 400}
COUNT_CLICKS = """addEventListener("click", (event) => {
  if (event.detail) sessionStorage.clicks = Number(sessionStorage.clicks ?? 0) + 1;
}, true)"""

ROLL = '.dock button.primary:has-text("Roll")'
FIRST_ROLL = {
    "Black Christmas": [ROLL],
    "Firefly": [ROLL],
    "Valiant Universe": [ROLL],
    "Yuletide Skirmish": ['[data-square="d4"]', '[data-square="d6"]'],
}
AFTER_TAKING_A_SHEET = {
    "Black Christmas": [".dock [data-aims]", ROLL],
    "Valiant Universe": [".dock [data-aims]", ROLL],
    "Firefly": ['#pool [value="attribute:Mental"]', '#pool [value="skill:Fly"]', ROLL],
}


def counted(people, **options):
    page = people.visitor(phone=True, viewport=SMALL, **options)
    page.add_init_script(COUNT_CLICKS)
    return page


def play_demo(page, game):
    page.goto("/")
    button(page, f"Play the demo of {game}").click()
    return connected(page)


def clicks_to_a_roll(page, taps):
    before = int(page.locator("body").get_attribute("data-last"))
    for tap in taps:
        page.locator(tap).click()
    rolls = page.locator("#log .roll:has(.die)")
    wait_until(lambda: rolls.count() and int(rolls.last.get_attribute("data-seq")) > before, "a roll", 20)
    return int(page.evaluate("sessionStorage.clicks"))


def check(page, name):
    shoot(page, name)
    check_thumbs(page)
    check_access(page)


@pytest.mark.parametrize("game", FIRST_ROLL)
def test_a_demo_rolls_within_three_clicks_and_every_page_fits_a_phone(people, game):
    page, name = play_demo(counted(people), game), game.split()[0].lower()
    expect(page.locator(FIRST_ROLL[game][0])).to_be_visible()
    if game == "Firefly":
        expect(page.locator("#pool :checked[name='pool[]']")).to_have_count(2)
    check(page, f"{name}-demo")
    assert clicks_to_a_roll(page, FIRST_ROLL[game]) <= 3
    check(page, f"{name}-rolled")
    tab(page, "Log")
    check(page, f"{name}-log")
    tab(page, "Sheet")
    expect(page.locator("#drawer")).to_be_visible()
    check(page, f"{name}-sheet")
    for number, item in enumerate(page.locator("#menu button[data-open]").all_text_contents()):
        close_drawer(page)
        menu(page, item.strip())
        check(page, f"{name}-menu-{number}")


@pytest.mark.parametrize("game", AFTER_TAKING_A_SHEET)
def test_a_friend_joins_a_demo_and_rolls_with_a_name_and_four_clicks(people, game):
    gm = play_demo(people.visitor(), game)
    if game == "Firefly":
        gm.locator("[data-dock-figure]").select_option("")
        for value in ("difficulty:6", "die:6"):
            gm.locator(f'#pool [value="{value}"]').check()
        gm.locator(ROLL).click()
        expect(gm.locator(".open-roll")).to_have_count(2)
    friend = counted(people)
    friend.goto(menu(gm, "Invite players").get_by_role("textbox", name="Invite link").input_value())
    friend.get_by_label("Your name").fill("Pat")
    friend.keyboard.press("Enter")
    connected(friend).locator('#drawer button[aria-label^="Take "]').first.click()
    assert clicks_to_a_roll(friend, AFTER_TAKING_A_SHEET[game]) <= 4


def test_a_phones_keyboard_covers_neither_the_field_nor_its_button(people):
    page = play_demo(counted(people), "Black Christmas")
    for place, label, send in [("Table", "Stunt", "Roll"), ("Log", "Chat", "Send")]:
        tab(page, place)
        field = page.get_by_role("textbox", name=label)
        field.click()
        page.set_viewport_size(WITH_KEYBOARD)
        page.keyboard.type("Wheee")
        shoot(page, f"keyboard-{label}")
        for needed in (field, button(page, send)):
            expect(needed).to_be_in_viewport(ratio=0.95)
            assert needed.evaluate(
                "(e) => { const b = e.getBoundingClientRect();"
                " return e.contains(document.elementFromPoint(b.x + b.width / 2, b.y + b.height / 2)); }"
            )
        page.set_viewport_size(SMALL)


def test_a_demo_is_kept_by_signing_up_and_the_pages_around_it_fit_a_phone(people):
    page = counted(people)
    for path in ("/", "/login/", "/no-such-page/"):
        page.goto(path)
        check(page, f"page-{path.strip('/') or 'front'}")
    play_demo(page, "Black Christmas").get_by_text("More hints").click()
    page.get_by_role("link", name="sign up to keep it").click()
    page.get_by_label("Username").fill("keeper")
    page.get_by_label("Password").fill(PASSWORD)
    check(page, "page-signup")
    button(page, "Sign up").click()
    expect(connected(page).locator("#demo")).not_to_contain_text("cleared away")
    for path in ("/", "/campaigns/new/"):
        page.goto(path)
        check(page, f"page-account-{len(path)}")
    manifest = page.request.get(page.locator("link[rel=manifest]").get_attribute("href")).json()
    assert [page.request.get(f"/static/{icon['src']}").ok for icon in manifest["icons"]] == [True, True]
