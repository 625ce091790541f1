"""Voices, edits, search, and coming back to a table."""

from playwright.sync_api import expect

from tests.browser.people import button, check_access, check_thumbs, connected, menu, say, send, shoot, tab

LAPTOP = {"viewport": {"width": 1280, "height": 720}}


def line(page, words):
    return page.locator("#log .line").filter(has_text=words)


def test_a_scene_is_told_in_voices_corrected_and_found_again(people, server):
    gm = people.gm("Black Christmas", **LAPTOP)
    pat = people.player("Pat", phone=True)
    send(pat, "sheet.create", kind="character", ready_made="elf")
    send(gm, "sheet.create", kind="grinch", sheet={"name": "Lurker"}, place="offstage")
    tab(gm, "Log")
    gm.get_by_label("Speak as").select_option(label="The narrator")
    button(gm, "Long post").click()
    gm.keyboard.type("Snow *hisses* on the skylight.\n\n> No refunds.\n\nWhat now, @pat?")
    gm.keyboard.press("Control+Enter")
    expect(pat.locator("#unread")).to_have_text("1")
    button(gm, "Long post").click()
    say(gm, "/as Lurker Come <b>closer</b>")
    connected(gm).reload()
    expect(gm.get_by_label("Speak as")).to_have_value("narrator")

    say(pat, "/as Juniper")
    expect(pat.get_by_label("Speak as").locator(":checked")).to_have_text("Juniper Sprocket")
    server.script(3, 4)
    say(pat, "/me leeps for the zeppelin [[2d6]]")
    expect(line(gm, "zeppelin").locator(".inline-roll b")).to_have_text("7")
    expect(line(gm, "zeppelin").locator("img")).to_be_visible()
    expect(pat.locator(".calls-me blockquote")).to_have_text("No refunds.")
    expect(line(pat, "Lurker")).to_contain_text("Come <b>closer</b>")

    line(pat, "zeppelin").locator(".said").tap()
    button(line(pat, "zeppelin"), "Edit").tap()
    pat.get_by_label("Your words").fill("leaps for the zeppelin [[2d6]]")
    button(pat, "Save").tap()
    expect(line(gm, "leaps for the zeppelin")).to_contain_text("(edited)")
    expect(line(pat, "leaps for the zeppelin")).to_be_visible()
    assert "leeps" not in gm.content()
    shoot(pat, "voices-phone")
    check_thumbs(pat)
    line(gm, "Lurker").last.hover()
    shoot(gm, "voices-laptop")
    check_access(gm)
    button(line(gm, "closer"), "Delete").click()
    expect(line(pat, "Lurker")).to_contain_text("(deleted)")
    assert "closer" not in pat.content()

    gm.evaluate(
        "async () => { const { send } = await import('/static/js/socket.js');"
        "for (let n = 0; n < 130; n++) await send({ type: 'chat', text: `filler ${n}` }); }"
    )
    gm.reload()
    connected(gm).keyboard.press("Control+k")
    expect(gm.get_by_label("Search for")).to_be_focused()
    gm.keyboard.type("ZEPPELIN leaps")
    expect(gm.locator(".hits time")).to_have_count(1)
    gm.locator(".hits button").click()
    expect(line(gm, "zeppelin")).to_be_in_viewport()
    expect(line(gm, "zeppelin")).to_be_focused()
    button(gm, "Show later lines").click()
    expect(line(gm, "filler 90")).to_be_attached()
    button(gm, "More below").click()
    expect(line(gm, "filler 129")).to_be_in_viewport()

    menu(pat, "Search").get_by_label("Search for").fill("stunt")
    expect(pat.locator(".hits")).to_contain_text("Rules")
    shoot(pat, "search-phone")
    check_access(pat)
    pat.locator(".hits button").filter(has_text="Rules").last.tap()
    expect(pat.locator(".panel-rules .found")).to_be_in_viewport()


def test_a_player_comes_back_on_another_device_to_what_is_new_in_their_own_time(people, server):
    gm = people.gm("Black Christmas")
    pat = people.player("Pat", timezone_id="Pacific/Kiritimati", locale="en-GB")
    server.script(6, 6, 5, 2, 6, 4, 3, 6, 5, 1)
    say(pat, "/roll 10d6")
    send(gm, "scene.start", title="The roof")
    with pat.expect_websocket() as opened:
        pat.reload()
    socket = opened.value
    socket.wait_for_event("framesent", lambda frame: '"seen"' in frame)
    send(pat, "chat", text="Good night")  # answered only after the frame before it
    url, cookies = pat.url, pat.context.storage_state()
    pat.close()

    say(gm, "While you were away")
    send(gm, "night.end")
    button(menu(gm, "Scenes and recaps"), "Write “Previously on…”").click()
    gm.get_by_label("What happened in Game 1").fill("The *tree* fell.")
    button(gm, "Save").click()
    expect(line(gm, "Previously on")).to_be_attached()
    send(gm, "night.start")

    phone = people.visitor(phone=True, storage_state=cookies, timezone_id="Pacific/Pago_Pago", locale="en-GB")
    phone.goto(url)
    expect(phone.locator("#drawer")).to_contain_text("The tree fell.")
    button(phone, "To the table").tap()
    expect(phone.locator("#unread")).to_have_text("1")
    tab(phone, "Log")
    away = line(phone, "While you were away")
    expect(away).to_have_attribute("data-divider", "New since you left")
    hour = int(away.locator("time").get_attribute("datetime")[11:13])
    assert away.locator("time").inner_text()[:2] == f"{(hour - 11) % 24:02}"
    shoot(phone, "new-since")
    phone.get_by_role("link", name="Read the recap").tap()
    expect(phone.locator(".recap")).to_contain_text("Previously on Mall at midnight")
    expect(phone.locator(".eyebrow time")).not_to_contain_text("UTC")
    check_access(phone)
    phone.goto(url)
    assert connected(phone).locator("body").get_attribute("data-greets") is None
