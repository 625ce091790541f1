"""Words are never lost."""

import re

from playwright.sync_api import expect

from tests import pictures
from tests.browser.people import (
    PASSWORD,
    button,
    check_access,
    connected,
    idle,
    menu,
    open_sheet,
    send,
    shoot,
    tab,
)


def drafts(page):
    return page.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('draft '))")


def no_drafts(page):
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.startsWith('draft '))")


def reload(page):
    page.reload()
    return connected(page)


def write(page, button_name):
    pane = menu(page, "Handouts and notes")
    button(pane, button_name).click()
    expect(pane.get_by_label("Title")).to_be_visible()
    return pane


def edit(page, title):
    pane = menu(page, "Handouts and notes")
    pane.get_by_role("button", name=title).click()
    button(pane, "Edit").click()
    return pane


def test_an_unsaved_page_outlives_escape_and_a_reload_and_overwrites_nobody(people):
    gm = people.gm("Black Christmas")
    pat = people.player("Pat", phone=True)
    pane = write(pat, "New journal entry")
    pane.get_by_label("Title").fill("Day one")
    pane.get_by_label("Text").fill("We hid in the toy shop.")

    # Escape during an input method's composition is the input method's.
    pane.get_by_label("Text").dispatch_event("keydown", {"key": "Escape", "isComposing": True})
    expect(pane.get_by_label("Text")).to_be_visible()
    pat.keyboard.press("Escape")
    expect(pane.get_by_label("Text")).to_be_hidden()
    expect(write(pat, "New private note").get_by_label("Text")).to_have_value("")
    tab(pat, "Table")
    pane = write(reload(pat), "New journal entry")
    expect(pane.get_by_label("Title")).to_have_value("Day one")
    expect(pane.get_by_label("Text")).to_have_value("We hid in the toy shop.")
    shoot(pat, "draft-back")
    check_access(pat)

    # Save waits for a picture that is still on its way.
    uploads = []
    pat.route(re.compile(r"pictures/\?for="), lambda route: uploads.append(route))
    photo = {"name": "shop.png", "mimeType": "image/png", "buffer": pictures.plain("red")}
    with pat.expect_request(re.compile(r"pictures/\?for=")):
        pane.locator("[data-attach]").set_input_files(photo)
    button(pane, "Save").click()
    expect(pat.locator("#toasts")).to_contain_text("as soon as its pictures have arrived")
    uploads[0].continue_()
    expect(pane.locator(".written img")).to_be_visible()
    no_drafts(pat)

    # A draft remembers the revision that it began from.
    button(pane, "Edit").click()
    pane.get_by_label("Text").fill("We hid, and then we ran.")
    reload(pat)
    theirs = edit(gm, "Day one")
    theirs.get_by_label("Text").fill("The Grinch found them.")
    button(theirs, "Save").click()
    expect(theirs.locator(".written")).to_contain_text("The Grinch found them.")
    expect(edit(pat, "Day one").get_by_label("Text")).to_have_value("We hid, and then we ran.")
    button(pane, "Save").click()
    expect(pat.locator("#toasts")).to_contain_text("Somebody changed this page while you wrote.")
    button(pane, "Discard them").click()
    expect(pane.get_by_label("Text")).to_have_value("The Grinch found them.")
    assert drafts(pat) == []
    pane.get_by_label("Text").fill("The Grinch found us.")
    button(pane, "Save").click()
    expect(theirs.locator(".written")).to_contain_text("The Grinch found us.")


def test_a_sheets_last_words_a_stunt_and_a_chat_line_are_kept_until_the_server_has_them(people):
    gm = people.gm("Black Christmas")
    pat = people.player("Pat")
    send(pat, "sheet.create", kind="character", ready_made="elf")

    # The reload comes before the pause in typing that saves a field.
    name = open_sheet(pat, "Juniper Sprocket").get_by_label("Name", exact=True)
    name.evaluate("""(box) => {
      box.value = "Juniper the Bold";
      box.dispatchEvent(new Event("input", { bubbles: true }));
      document.addEventListener("visibilitychange", (event) => event.stopImmediatePropagation(), true);
    }""")
    reload(pat)
    expect(gm.locator(".figure h3")).to_contain_text("Juniper the Bold")
    no_drafts(pat)

    button(pat, "Attack").click()
    pat.get_by_label("Stunt", exact=True).fill("I swing from the tinsel")
    button(pat, "Attack").click()  # back to the moves
    button(pat, "Traits").click()
    expect(pat.get_by_role("checkbox", name="PHY")).to_be_visible()
    expect(pat.get_by_label("Stunt", exact=True)).to_have_value("I swing from the tinsel")
    chat = pat.get_by_role("textbox", name="Chat")
    chat.fill("/me looks at the")
    button(reload(pat), "Traits").click()
    expect(chat).to_have_value("/me looks at the")
    pat.get_by_role("checkbox", name="PHY").first.check()
    button(pat, "Roll").click()
    expect(gm.locator(".open-roll")).to_contain_text("I swing from the tinsel")
    expect(idle(pat).locator(".open-roll")).to_be_attached()
    button(pat, "Traits").click()
    expect(pat.get_by_label("Stunt", exact=True)).to_have_value("")

    # Tapping a name keeps the line, and so does tapping another.
    names = pat.locator("[data-whisper]")
    names.first.dispatch_event("click")
    expect(chat).to_have_value(re.compile(r'/w "Gale-\w+" /me looks at the$'))
    names.last.dispatch_event("click")
    expect(chat).to_have_value('/w "Pat" /me looks at the')

    # The dice tray borrows the box, and gives the words back.
    chat.fill("I think we should")
    button(pat, "Dice tray").click()
    button(pat, "Add a d20").click()
    button(pat, "Send").click()
    expect(chat).to_have_value("I think we should")
    expect(pat.locator("#log .roll")).to_be_attached()

    # A line that was on its way at a reload is said once. One whose tab was closed comes back to the box.
    def say_into_the_void(page, text):
        page.evaluate("WebSocket.prototype.send = () => {}")
        page.get_by_role("textbox", name="Chat").fill(text)
        page.keyboard.press("Enter")

    say_into_the_void(pat, "Anybody there?")
    reload(pat)
    no_drafts(pat)
    expect(gm.locator("#log .line", has_text="Anybody there?")).to_have_count(1)
    expect(chat).to_have_value("")
    say_into_the_void(pat, "Hello?")
    again, address = pat.context.new_page(), pat.url
    pat.close()
    again.goto(address)
    expect(again.get_by_role("textbox", name="Chat")).to_have_value("Hello?")


def test_a_library_edit_made_offline_is_saved_later_and_logging_out_leaves_no_draft(people):
    gale = people.gm("Valiant")
    table = gale.url
    gale.goto("/library/new/black-christmas/character/")
    gale.locator("form[action$='/add/'] button").first.click()
    name, rating = (
        gale.get_by_label("Name", exact=True),
        gale.get_by_role("spinbutton", name="PHY", exact=True),
    )
    expect(name).to_be_visible()
    gale.context.set_offline(True)
    name.fill("June")
    expect(gale.locator("#toasts")).to_contain_text("kept on this device")
    gale.context.set_offline(False)
    expect(gale.get_by_role("heading", level=1)).to_have_text("June")
    expect(gale.locator("[data-path] .error")).to_have_count(0)

    # So is one whose tab was closed before the connection came back.
    gale.context.set_offline(True)
    name.fill("Juniper")
    rating.fill("3")
    gale.keyboard.press("Tab")
    expect(gale.locator("[data-path] .error", has_text="Not saved yet")).to_have_count(2)
    expect(rating).to_have_value("3")
    shoot(gale, "library-offline")
    later, context = gale.context.new_page(), gale.context
    gale.close()
    context.set_offline(False)
    later.goto("/library/")
    no_drafts(later)
    later.reload()
    later.get_by_role("link", name="Juniper").click()
    expect(later.get_by_role("spinbutton", name="PHY", exact=True)).to_have_value("3")

    later.goto(table)
    connected(later).get_by_role("textbox", name="Chat").fill("The villain is her brother")
    later.goto("/account/delete/")
    later.get_by_label("Your password").fill(f"not {PASSWORD}")
    button(later, "Delete my account").click()
    expect(later.get_by_role("alert")).to_contain_text("not your password")
    assert len(drafts(later)) == 1
    button(later, "Log out").click()
    expect(later.get_by_role("link", name="Log in")).to_be_visible()
    no_drafts(later)
