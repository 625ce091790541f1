"""One night of Black Christmas, from building characters to spending EP."""

from playwright.sync_api import expect

from tests.browser.people import (
    act_on,
    button,
    check_access,
    close_drawer,
    figure,
    menu,
    open_sheet,
    shoot,
    tab,
    undo,
)


def counter(page, name, key):
    return figure(page, name).locator(f"[data-counter={key}] b")


def build_pepper(page):
    button(page, "Get a sheet").click()
    button(page, "Build a new character").click()
    sheet = page.locator("#drawer")
    sheet.get_by_label("Name", exact=True).fill("Pepper")
    for attribute, rating in {"PHY": 2, "DEX": 2, "MEN": 2, "LUK": 2, "ETech": 2}.items():
        sheet.get_by_role("spinbutton", name=attribute, exact=True).fill(str(rating))
        page.keyboard.press("Tab")
    for n, (name, attribute) in enumerate([("Cracker cannon", "OFF"), ("Pogo boots", "MOV")]):
        button(sheet, "Gadget").click()
        gadget = sheet.locator("#sheet-gadgets .item").nth(n)
        gadget.get_by_label("Gadget name").fill(name)
        gadget.get_by_label("What it adds to").select_option(label=attribute)
        button(gadget, "Raise gadget dice").click(click_count=2)
    expect(sheet.locator(".budget b")).to_have_text(["10 / 10", "4 / 4"])
    close_drawer(page)


def test_a_night_with_an_undo_a_void_and_an_absent_player(people, server):
    gm = people.gm("Black Christmas")
    pat, olive = people.player("Pat"), people.player("Olive", phone=True)
    build_pepper(pat)
    button(olive, "Get a sheet").click()
    button(olive, "Take Clinker").click()

    # The GM edits a copy of a Grinch, keeps it, and drops it.
    button(gm, "Grinch").click()
    button(gm.locator(".offers li", has_text="Tree Monster"), "Edit a copy").click()
    gm.locator("#drawer").get_by_label("Name", exact=True).fill("Spruce")
    button(gm, "Back to the shelf").click()
    expect(gm.locator(".offers h4").first).to_contain_text("Spruce")
    shoot(gm, "bc-shelf")
    check_access(gm)
    button(gm.get_by_role("form", name="Drop Spruce"), "Drop").click()

    # The GM drags the Grinch to the front of the turn order.
    button(gm, "Take turns").click()
    expect(olive.locator(".turn-order [aria-current]")).to_have_text("Pepper")
    turns = gm.locator(".turn-order li")
    turns.last.drag_to(turns.first, target_position={"x": 3, "y": 10})
    expect(olive.locator(".turn-order li")).to_have_text(["Spruce", "Pepper", "Clinker"])

    # A slip of the thumb costs one tap.
    button(open_sheet(gm, "Pepper"), "Raise damage").click()
    expect(counter(pat, "Pepper", "damage")).to_have_text("1")
    undo(gm)
    expect(counter(pat, "Pepper", "damage")).to_have_text("0")
    close_drawer(gm)

    # Tinkering, and a gadget handed to a friend.
    bench = menu(pat, "ElfTech workbench")
    button(bench, "Raise dice in Cracker cannon").click()
    button(bench, "Lower dice in Pogo boots").click()
    bench.get_by_label("Cracker cannon loses the die").check()
    shoot(pat, "bc-workbench")
    check_access(pat)
    button(bench, "Tinker").click()
    expect(bench).to_contain_text("3 of 3 dice in gadgets; 1 lost")
    bench.get_by_label("Who holds Pogo boots").select_option(label="Held by Clinker")
    expect(gm.locator("#log")).to_contain_text("Pepper hands Pogo boots (MOV 1) to Clinker.")
    close_drawer(pat)

    # The odds appear once the sheet is shown. A stunt misses, Luck turns it, and the GM voids it all.
    button(pat, "Attack").click()
    expect(pat.locator(".preview")).to_contain_text("a hidden sheet")
    button(open_sheet(gm, "Spruce"), "Show the sheet").click()
    close_drawer(gm)
    expect(pat.locator(".odds")).to_contain_text("%")
    pat.get_by_label("Stunt").fill("I light both ends of the cracker")
    button(pat, "Roll").click()
    server.script(*[1] * 6, 2, 5)
    button(gm, "3 dice").click()
    expect(counter(olive, "Pepper", "fun")).to_have_text("3")
    shoot(pat, "bc-luck")
    server.script(4, 4, *[5] * 7, 2, *[5] * 4, 2)
    button(pat, "Roll Luck").click()
    expect(counter(olive, "Spruce", "damage")).to_have_text("4")
    button(gm.locator("#latest"), "Void").last.click()
    expect(counter(olive, "Spruce", "damage")).to_have_text("0")
    expect(counter(olive, "Pepper", "fun")).to_have_text("0")
    shoot(pat, "bc-voided")
    button(pat, "Change the pool first").click()
    expect(pat.get_by_label("Stunt")).to_have_value("I light both ends of the cracker")
    pat.get_by_role("radio", name="At range").check()
    button(pat, "Roll").click()
    server.script(*[5] * 7, 2, 5, 5, 2)
    button(gm, "3 dice").click()
    expect(counter(olive, "Spruce", "damage")).to_have_text("2")

    # Olive wants to be asked, and then leaves the room. Marking her away lets the roll go on.
    button(olive, "Defence").click()
    olive.get_by_label("Ask me in the middle of a roll").check()
    olive.get_by_label("Evade attacks with MOV").check()
    expect(figure(gm, "Clinker")).to_contain_text("Evading")
    shoot(olive, "bc-phone-defence")
    button(olive, "Defence").click()
    button(act_on(gm, "Clinker"), "Attack Clinker").click()
    expect(gm.locator(".odds")).to_be_visible()
    button(gm, "Roll").click()
    expect(olive.locator(".waiting")).to_have_text("Waiting for you")
    expect(pat.locator(".waiting")).to_have_text("Waiting for Olive")
    shoot(olive, "bc-phone-asked")
    shoot(gm, "bc-gm-waiting")
    check_access(olive)
    server.script(*[3] * 5)
    button(menu(gm, "Seats").get_by_role("region", name="Olive"), "Mark away").click()
    expect(pat.locator("#latest .verdict")).to_have_text(["Miss"])
    expect(pat.locator(".waiting")).to_be_hidden()
    button(olive, "You are marked away. Back now?").click()
    expect(gm.locator("#log")).to_contain_text("Olive is back.")

    # Real dice, once the GM allows them.
    menu(gm, "House rules").get_by_role("group", name="Real dice").get_by_label("on", exact=True).check()
    shoot(gm, "bc-house-rules")
    check_access(gm)
    pat.get_by_label("Real dice").check()
    button(pat, "Traits").click()
    pat.get_by_role("checkbox", name="MEN 2").check()
    button(pat, "Roll").click()
    for prompt, faces in [("Roll 2d6.", "6 3"), ("Roll 1d6 more, one for each 6.", "4")]:
        expect(pat.locator("dialog h2")).to_have_text(prompt)
        pat.get_by_label("The faces").fill(faces)
        pat.keyboard.press("Enter")
    expect(gm.locator("#log .roll").last).to_contain_text("3 successes")
    expect(gm.locator("#log .roll").last).to_contain_text("real dice")

    # The dice tray, for the GM's eyes only.
    tab(gm, "Log")
    button(gm, "Dice tray").click()
    button(gm, "Add a d20").click(click_count=2)
    gm.get_by_label("GM only").check()
    server.script(20, 19)
    button(gm, "Send").click()
    expect(gm.locator("#log .private .verdict")).to_have_text("39")

    # The end of the game: ticks, a trade, and a raise that the sheet keeps.
    pepper = menu(gm, "Experience").get_by_role("region", name="Pepper")
    for reason in ("Showed up", "Great scenes"):
        pepper.get_by_label(reason).check()
    shop = menu(pat, "Experience")
    button(shop, "Trade 3 Fun dice for 1 EP").click()
    expect(counter(pat, "Pepper", "ep")).to_have_text("3")
    shoot(pat, "bc-experience")
    check_access(pat)
    button(shop, "DEX to 3 3 EP").click()
    expect(counter(gm, "Pepper", "ep")).to_have_text("0")
    sheet = open_sheet(pat, "Pepper")
    expect(sheet.get_by_role("spinbutton", name="DEX", exact=True)).to_have_value("3")
    expect(sheet.locator(".budget b").first).to_have_text("10 / 10")

    # The log can be searched, and the night has its recap.
    tab(olive, "Log")
    olive.get_by_label("Search the log").fill("TINKERS")
    expect(olive.locator("#log .line")).to_have_count(1)
    button(menu(gm, "Scenes and recaps"), "End game 1").click()
    tab(pat, "Log")
    pat.get_by_role("link", name="Read the recap").click()
    expect(pat.locator(".recap")).to_contain_text("Spruce: damage +2, now 2.")
    expect(pat.locator(".recap .stunt")).to_have_count(1)
    shoot(pat, "bc-recap")
    check_access(pat)


def test_two_people_typing_in_one_field_get_a_conflict_and_lose_nothing(people):
    gm, pat = people.gm("Black Christmas"), people.player("Pat")
    button(pat, "Get a sheet").click()
    button(pat, "Take Oriel").click()
    mine, theirs = (open_sheet(page, "Oriel").get_by_label("Notes") for page in (pat, gm))
    pat.context.set_offline(True)
    mine.fill("Pat's notes")
    theirs.fill("The GM's notes")
    theirs.blur()
    expect(gm.locator("#log")).to_contain_text("The GM's notes")
    pat.context.set_offline(False)
    expect(pat.locator(".conflict")).to_contain_text("The GM's notes")
    expect(mine).to_have_value("Pat's notes")
    button(pat, "Keep mine").click()
    expect(theirs).to_have_value("Pat's notes")
