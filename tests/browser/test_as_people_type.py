"""The previews of a typed roll and of a pasted sheet, and putting each right."""

from playwright.sync_api import expect

from tests.browser.people import button, check_access, say, shoot, tab

POST = """Mae :: Card Sharp
Physical d6 Mental d8 Social d10
Trick d10
Card counting
Know d8
Distinctions
Gambler d8
Plot Points: 1
Never folds when the room is watching
Her mother's derringer d8
Owes money on Persephone
"""


def test_the_box_previews_a_roll_and_sends_the_reading_that_is_tapped(people, server):
    gm = people.gm("Firefly")
    pat = people.player("Pat", phone=True)
    tab(pat, "Log")
    chat, reading = pat.get_by_role("textbox", name="Chat"), pat.locator("#chat-reading")
    chat.fill("/r d20 Stealth+5 adv")
    expect(reading).to_have_text("Rolls 2d20, keeping the highest, plus 5, labelled “Stealth”.")
    chat.fill("/gr 3d10>7")
    chat.press("Enter")
    expect(reading.get_by_role("button")).to_have_count(2)
    expect(pat.locator("#chat .error")).to_be_hidden()
    check_access(pat)
    shoot(pat, "readings")
    server.script(7, 8, 1)
    reading.get_by_role("button", name=">=8").click()
    expect(gm.locator("#log .private .arithmetic")).to_have_text("3d10>=8 = 1 success")
    expect(chat).to_have_value("")
    expect(reading).to_be_hidden()

    server.script(1, 2, 3, 3, 1, 4, 2, *[1] * 60)
    say(gm, "/roll 4dF [luck] + 2d6r1min3 * 2 [fire]")
    say(gm, "/roll 60d1")
    huge = pat.locator("#log .line", has_text="60d1")
    expect(huge.locator(".die")).to_have_count(6)
    gm.get_by_role("textbox", name="Chat").fill("/roll 2d6 adv")
    expect(gm.locator("#chat-reading button")).to_have_count(4)
    shoot(gm, "rolled-lines")
    button(huge, "Show all 60 dice").click()
    expect(huge.locator(".die")).to_have_count(60)
    shoot(pat, "unfolded")


def test_a_pasted_sheet_is_renamed_and_its_unread_lines_are_placed_with_a_tap(people):
    page = people.visitor(phone=True)
    page.goto("/library/paste/")
    page.locator("textarea").fill(POST)
    name, findings = page.get_by_label("Name on the sheet"), page.locator(".findings")
    expect(name).to_have_value("Mae")
    expect(findings).to_contain_text("The name is a guess")
    name.fill("Mae <Li>")
    expect(page.locator(".paste-preview [role=status]")).to_contain_text("Mae <Li>")
    expect(findings).not_to_contain_text("The name is a guess")

    unread, placed = (page.get_by_role("region", name=each) for each in ("Not read", "Placed by you"))
    places = {"Card counting": "Specialty", "Never folds": "Trigger", "derringer": "Asset", "Owes": "Note"}
    for line, place in places.items():
        button(unread.locator("li", has_text=line), place).click()
        expect(placed).to_contain_text(line)
    expect(placed.get_by_label("Specialty of")).to_have_value("Trick")
    placed.get_by_label("Specialty of").select_option("Know")
    expect(placed.locator("option[selected]").first).to_have_text("Know")
    button(placed.locator("li", has_text="Owes"), "Take back").click()
    expect(unread).to_contain_text("Owes")
    check_access(page)
    shoot(page, "corrected-phone")
    page.set_viewport_size({"width": 1280, "height": 720})
    shoot(page, "corrected-laptop")

    button(page, "Keep it in my library").click()
    expect(page.locator("h1")).to_have_text("Mae <Li>")
    sheet = page.request.get(f"{page.url}as/json/").json()["sheet"]
    assert [(each["skill"], each["name"]) for each in sheet["specialties"]] == [("Know", "Card counting")]
    assert sheet["distinctions"][0]["triggers"][0]["when"] == "Never folds when the room is watching"
    assert (sheet["signature_assets"][0]["die"], sheet["notes"]) == (8, "")
