"""From signing up to a fight with Grinches, with a GM and two players, one of them on a phone."""

from playwright.sync_api import expect

from tests.browser.people import (
    aims_at,
    button,
    check_access,
    close_drawer,
    connected,
    figure,
    menu,
    open_sheet,
    say,
    shoot,
    tab,
    target,
    unfold,
)

ZOE = "Zoë <b>宁</b> 🎄"


def build_an_elf(page):
    button(page, "Pick or build your character").click()
    shoot(page, "phone-choose")
    button(page, "Build a new character").click()
    sheet = page.locator("#drawer")
    sheet.get_by_label("Name", exact=True).fill("Pepper")
    for attribute, times in {"PHY": 1, "DEX": 2, "ETech": 5}.items():
        for _ in range(times):
            button(sheet, f"Raise {attribute}").click()
    expect(sheet.locator(".budget").first).to_contain_text("12 / 10")
    expect(sheet.locator(".review")).to_contain_text("12 points are spent, and an Elf has 10.")
    shoot(page, "phone-sheet")
    check_access(page)


def test_a_gm_and_two_players_go_from_a_link_to_a_fight(people, server):
    gm = people.gm("Black Christmas")
    zoe, mary = people.player(ZOE, phone=True), people.player("Mary Ann")
    everyone = (gm, zoe, mary)
    expect(gm.locator(".seats .online")).to_have_count(3)
    shoot(gm, "gm-empty")

    # One builds a sheet, which the GM sees live, flagged, and approves. The other takes a ready-made one.
    build_an_elf(zoe)
    sheet = open_sheet(gm, "Pepper")
    zoe.get_by_label("DEX description").fill("Chimney champion")
    expect(sheet.get_by_label("DEX description")).to_have_value("Chimney champion")
    shoot(gm, "gm-sheet")
    check_access(gm)
    button(sheet, "Approve").click()
    expect(zoe.locator(".review")).to_contain_text("Approved")
    close_drawer(gm)
    button(mary, "Get a sheet").click()
    button(mary, "Take Dot Kowalczyk").click()

    button(gm, "Grinch").click()
    drop = gm.get_by_role("form", name="Drop Shambler")
    drop.get_by_role("spinbutton", name="How many").fill("3")
    shoot(gm, "gm-bestiary")
    button(drop, "Drop").click()
    expect(mary.locator(".scene .figure")).to_have_count(3)

    # A stunt waits for the GM's award, and then the roll goes on to damage and wounds by itself.
    tab(zoe, "Table")
    button(zoe, "Attack").click()
    target(zoe).select_option(label="Shambler 2")
    zoe.get_by_label("Stunt").fill("I swing in on the tinsel")
    expect(zoe.locator(".preview")).to_contain_text("3 dice (DEX 3) against a hidden sheet")
    shoot(zoe, "phone-pool")
    button(zoe, "Roll").click()
    expect(mary.locator(".waiting")).to_have_text("Waiting for the GM")
    expect(gm.locator(".waiting")).to_have_text("Waiting for you")
    shoot(gm, "gm-award")
    server.script(5, 4, 3, 6, 2, 5, *[3, 3, 2, 1], 5, 4, *[3, 2, 1, 1])
    button(gm, "2 dice").click()
    for page in everyone:
        expect(page.locator("#latest .verdict")).to_have_text(["Hit", "2 damage"])
        expect(figure(page, "Pepper").locator("[data-counter=fun] b")).to_have_text("2")
        expect(figure(page, "Shambler 2").locator("[data-counter=damage] b")).to_have_text("2")
    expect(figure(gm, "Shambler 2")).to_contain_text("Wounded −1")
    assert "DEF 2" in gm.content()
    assert "DEF 2" not in mary.content()
    shoot(zoe, "phone-table")
    check_access(zoe)

    # With no stunt nothing waits.
    button(mary, "Target Shambler 2").click()
    aims_at(mary, "Shambler 2")
    shoot(mary, "player-pool")
    check_access(mary)
    server.script(2, 2, 5, 5, 5)
    button(mary, "Roll").click()
    expect(zoe.locator("#latest .verdict")).to_have_text(["Miss"])

    # Chat, a loose roll, a whisper begun by tapping a name, and a line that is refused.
    say(zoe, ZOE)
    expect(gm.locator("#log .chat .body").last).to_have_text(f"{ZOE} {ZOE}")
    server.script(3, 4)
    say(mary, "/r 2d6 + 1 for nerve")
    expect(gm.locator("#log .verdict").last).to_have_text("8")
    tab(zoe, "Table")
    unfold(zoe, "More about the party")
    zoe.locator(".seats").get_by_role("button", name="Mary Ann").click()
    zoe.keyboard.type("behind you")
    zoe.keyboard.press("Enter")
    expect(mary.locator("#log")).to_contain_text("behind you")
    say(zoe, "/w Nobody the butler did it")
    expect(zoe.locator("#chat .error")).to_contain_text("Nobody here has that name")
    expect(zoe.get_by_role("textbox", name="Chat")).to_have_value("/w Nobody the butler did it")
    shoot(zoe, "phone-log")
    say(zoe, "/w gm psst")
    expect(gm.locator("#log")).to_contain_text("psst")
    expect(gm.locator("#log")).not_to_contain_text("behind you")
    shoot(gm, "gm-table")

    # The server dies. What is sent meanwhile goes through, once, when it is back.
    server.kill()
    expect(zoe.locator("#connection")).to_contain_text("Not connected")
    say(zoe, "anyone there?")
    server.start()
    for page in everyone:
        expect(connected(page).locator("#log .chat", has_text="anyone there?")).to_have_count(1)
    expect(zoe.locator("#connection")).to_be_hidden()

    # A phone that slept catches up.
    zoe.context.set_offline(True)
    expect(zoe.locator("#connection")).to_be_visible()
    say(gm, "while you slept")
    zoe.context.set_offline(False)
    expect(connected(zoe).locator("#log .chat", has_text="while you slept")).to_have_count(1)

    # Removing a seat closes it at once.
    button(menu(gm, "Seats").get_by_role("region", name="Mary Ann"), "Remove").click()
    expect(mary.locator("#connection")).to_contain_text("This seat is gone")
    shoot(gm, "gm-seats")
    check_access(gm)
