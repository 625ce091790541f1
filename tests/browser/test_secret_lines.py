"""A secret stays one, and faces that were typed are kept."""

from playwright.sync_api import expect

from tests.browser.maps import hold, on_screen, tool
from tests.browser.people import button, check_access, connected, say, send, shoot


def test_the_box_says_who_will_read_a_line_and_gm_only_holds_for_a_typed_roll(people, server):
    gm = people.gm("Black Christmas")
    elf, old = people.player("Old D'Elf", phone=True), people.player("Old")
    chat, readers = gm.get_by_role("textbox", name="Chat"), gm.locator("#chat-readers")
    chat.fill("/w Old ")
    expect(readers).to_have_text("Whispering to Old.")
    chat.fill("/w Old D’Elf it’s a trap")
    expect(readers).to_have_text("Whispering to Old D'Elf.")
    shoot(gm, "whisper-readers")
    gm.keyboard.press("Enter")
    expect(readers).to_be_hidden()

    button(gm, "Dice tray").click()
    gm.get_by_label("GM only").check()
    gm.reload()
    connected(gm).get_by_role("textbox", name="Chat").fill("/roll d20")
    expect(readers).to_have_text("No player will see this roll.")
    server.script(17)
    gm.keyboard.press("Enter")
    say(gm, "Carry on")
    expect(gm.locator("#log .private .verdict")).to_have_text("17")
    expect(old.locator("#log")).to_contain_text("Carry on")
    expect(old.locator("#log .roll")).to_have_count(0)
    expect(old.locator("#log")).not_to_contain_text("trap")
    expect(elf.locator("#log")).to_contain_text("it’s a trap")

    # The GM's ruler, dragged into the fog, is never seen on its way there.
    map = send(gm, "map.create", name="Mall")["map"]
    send(
        gm,
        "fog.paint",
        map=map,
        shape={"covers": True, "form": "rectangle", "points": [[900, 0], [1260, 840]]},
    )
    send(gm, "map.show", map=map)
    expect(old.locator(".map-view")).to_be_visible()
    old.evaluate(
        "heard = []; document.addEventListener('tabletop:pointing', (e) => heard.push(e.detail.what))"
    )
    tool(gm, "Ruler")
    gm.evaluate(
        "heard = []; document.addEventListener('tabletop:pointing', (e) => heard.push(e.detail.what))"
    )
    hold(gm, (175, 385), (735, 385))
    gm.wait_for_function("() => heard.length > 0")
    gm.mouse.move(*on_screen(gm, 1085, 385))
    gm.mouse.up()
    tool(gm, "Ping")
    gm.mouse.click(*on_screen(gm, 300, 300))
    old.wait_for_function("() => heard.includes('ping')")
    assert old.evaluate("heard") == ["ping"]
    tool(gm, "Ruler")
    hold(gm, (175, 385), (455, 385))
    gm.mouse.up()
    old.wait_for_function("() => heard.includes('ruler')")


def test_cancel_keeps_the_faces_that_were_typed_and_the_roll_stays_open(people, server):
    gm = people.gm("Black Christmas")
    pat = people.player("Pat", phone=True)
    sheet = {"name": "Pip", "attributes": {"DEX": {"rating": 2}, "PHY": {"rating": 1}}}
    send(pat, "sheet.create", kind="character", sheet=sheet)
    send(gm, "sheet.create", kind="grinch", sheet={"name": "Gloop"})
    send(gm, "switch.set", switch="real_dice", value=True)
    pat.locator("#real-dice").check()
    dialog = pat.locator("#real-dice-dialog")

    def asked(prompt, faces=None):
        expect(dialog.locator("h2")).to_contain_text(prompt)
        if faces:
            dialog.get_by_label("The faces").fill(faces)
        button(dialog, "That is what I rolled" if faces else "Cancel").click()

    server.script(*[2] * 12)
    button(pat, "Attack").click()
    button(pat, "Roll").click()
    expect(dialog).to_contain_text("Pip attacks Gloop")
    asked("2d6 to hit", "6.3")

    # In the middle of a throw the faces wait on the device, through a reload.
    asked("one for each 6")
    expect(pat.locator("#waiting-dice")).to_contain_text("Your faces are kept: 6, 3.")
    shoot(pat, "dice-waiting")
    pat.reload()
    check_access(connected(pat))
    button(pat, "Go on rolling").click()
    asked("one for each 6", "4")

    # Between two throws the table gets the hit, and the roll waits there.
    asked("for damage")
    expect(gm.locator("#log .roll .verdict")).to_have_text(["Hit"])
    expect(pat.locator("#waiting-dice")).to_be_hidden()
    button(pat, "Roll my dice").click()
    asked("for damage", "5")
    expect(gm.locator("#log .roll .verdict")).to_have_text(["Hit", "1 damage"])

    # A phone's number pad has no space bar.
    say(pat, "/roll 2d12")
    expect(dialog.get_by_label("The faces")).to_be_focused()
    pat.keyboard.type("1")
    button(dialog, "Next die").click()
    pat.keyboard.type("12")
    shoot(pat, "dice-keypad")
    button(dialog, "That is what I rolled").click()
    expect(gm.locator("#log .roll .verdict").last).to_have_text("13")
