"""The scripts that come after the table is connected: nothing is missed while they are on their way."""

from playwright.sync_api import expect

from tests.browser.people import connected, send, tab

LATER = "**/js/table-later.js"


def reloaded_without_them(page):
    held = []
    page.route(LATER, lambda route: held.append(route), times=1)
    with page.expect_request(LATER):
        page.reload()
    expect(page.locator("body")).to_have_attribute("data-connected", "true")
    return held


def test_a_handout_that_comes_before_them_still_opens(people):
    gm, pat = people.gm("Black Christmas"), people.player("Pat")
    letter = send(gm, "page.create", book="handouts", title="The letter", text="Meet at midnight.")["page"]
    held = reloaded_without_them(pat)
    send(gm, "handout.show", page=letter, everyone=True)
    expect(pat.locator('.line[data-type="handout.shown"]')).to_be_attached()
    held[0].continue_()
    expect(pat.locator("#drawer")).to_contain_text("Meet at midnight.")


def test_a_page_waits_for_them(people):
    _, pat = people.gm("Black Christmas"), people.player("Pat")
    held = reloaded_without_them(pat)
    tab(pat, "Sheet")
    expect(pat.locator("#drawer-page")).to_have_attribute("aria-busy", "true")
    expect(pat.locator("#drawer")).to_be_hidden()
    held[0].continue_()
    expect(pat.locator("#drawer")).to_be_visible()


def test_if_they_fail_the_page_says_so_and_reloads_with_its_next_connection(people):
    _, pat = people.gm("Black Christmas"), people.player("Pat")
    held = reloaded_without_them(pat)
    held[0].abort()
    expect(pat.locator("#toasts")).to_contain_text("did not arrive")
    with pat.expect_navigation():
        pat.evaluate("dispatchEvent(new Event('offline'))")
    connected(pat)
