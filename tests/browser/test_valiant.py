"""Valiant with a Lead Narrator and two players, one of them on a phone."""

from playwright.sync_api import expect

from tests.browser.people import (
    aims_at,
    button,
    check_access,
    close_drawer,
    figure,
    idle,
    menu,
    open_sheet,
    options,
    shoot,
    tab,
    target,
)


def dock(page, *moves):
    tab(page, "Table")
    for move in moves:
        idle(page).locator(".dock-bar, .ways").get_by_role("button", name=move).click()
        expect(idle(page).locator(".dock .pool")).to_be_visible()
    return page.locator(".dock")


def aim(page, victim, using):
    pool = dock(page, "Attack")
    target(page).select_option(label=victim)
    options(page).get_by_role("radio", name=using).check()
    return pool


def defence(page, way):
    return page.locator(".open-roll").get_by_role("button", name=f"{way} · ")


def expect_pips(page, name, label):
    expect(
        figure(page, name).get_by_role("img", name=label, exact=True, include_hidden=True)
    ).to_be_attached()


def end_turn(page, next_up):
    page.locator(".turns .primary").click()
    expect(page.locator(".turn-order [aria-current]")).to_have_text(next_up)


def take(page, hero):
    button(page, "Pick or build your hero").click()
    button(page, f"Take {hero}").click()
    expect(figure(page, hero)).to_be_visible()


def drop(gm, villain):
    button(gm, "Villain").click()
    button(gm.get_by_role("form", name=f"Drop {villain}"), "Drop").click()
    expect(figure(gm, villain)).to_be_visible()


def build_nightjar(page):
    button(page, "Pick or build your hero").click()
    button(page, "Build a new dossier").click()
    sheet = page.locator("#drawer")
    sheet.get_by_label("Name", exact=True).fill("Nightjar")
    button(sheet, "Power").click()
    sheet.get_by_label("Power name").fill("Echo")
    sheet.get_by_label("Die", exact=True).select_option(label="d8")
    sheet.get_by_label("Type", exact=True).select_option(label="Discard Lowest")
    expect(sheet.locator(".budget")).to_contain_text("6 / 35")
    expect(sheet.locator("#sheet-bill")).to_contain_text("Echo 6")
    close_drawer(page)


def test_two_heroes_fight_two_villains_to_a_knock_out_and_heal_between_scenes(people, server):
    gm = people.gm("Valiant", "Foundry Row")
    mary, zoe = people.player("Mary"), people.player("Zoë", phone=True)
    build_nightjar(mary)
    take(zoe, "Kilnheart")
    drop(gm, "Repo Drone")
    drop(gm, "Slagjaw")
    button(gm, "Take turns").click()

    # A win by 10, with Luck on the die that is then discarded. The villain has a standing defence.
    pool = aim(mary, "Slagjaw", "Echo")
    expect(pool.locator(".preview")).to_contain_text("Physical d10 and Echo d8 against a hidden dossier")
    shoot(mary, "player-pool")
    server.script(8, 3, 7, 2, *[2, 2], *[3, 2])
    button(pool, "Roll").click()
    expect(zoe.locator("#latest .verdict")).to_have_text("Hit by 10")
    expect(zoe.locator("#latest .chain").nth(1)).to_contain_text("Physical · Luck! · discarded")
    expect(zoe.locator("#latest .tier")).to_contain_text("By 10 or more")
    expect_pips(gm, "Slagjaw", "Armor: 4 of 14")
    shoot(mary, "player-condition")
    check_access(mary)
    button(mary, "Stunned").click()
    expect(figure(zoe, "Slagjaw")).to_contain_text("Stunned")
    end_turn(mary, "Kilnheart")

    # A push is narrated by whoever began the roll.
    pool = aim(zoe, "Slagjaw", "White heat")
    shoot(zoe, "phone-pool")
    check_access(zoe)
    server.script(2, 2, 2, *[4, 1])
    button(pool, "Roll").click()
    zoe.get_by_label("What happens").fill("He swallows the <b>flame</b>")
    shoot(zoe, "phone-push")
    button(zoe, "Narrate it").click()
    expect(gm.locator("#log")).to_contain_text("He swallows the <b>flame</b>")
    end_turn(zoe, "Repo Drone")

    # The Lead Narrator's dock follows the turn, and the defender picks on her own screen.
    expect(gm.get_by_label("Who acts").locator("option:checked")).to_have_text("Repo Drone")
    server.script(4, 6)
    button(aim(gm, "Kilnheart", "Tow hook"), "Roll").click()
    expect(mary.locator(".waiting")).to_have_text("Waiting for Zoë")
    shoot(zoe, "phone-defend")
    shoot(gm, "gm-waiting")
    server.script(1, 1, *[4, 3])
    defence(zoe, "Fired clay +2").click()
    expect(mary.locator("#latest .tier")).to_contain_text("By 5 or more")
    expect_pips(mary, "Kilnheart", "Armor: 9 of 16")
    shoot(zoe, "phone-hit")
    end_turn(gm, "Slagjaw")

    # Stunned is refused with its reason, is overruled, and ends with the turn.
    expect(gm.locator("#log")).to_contain_text("Slagjaw regains 1 Armor, now 5 of 14 (Regeneration).")
    pool = aim(gm, "Nightjar", "Crucible bite")
    button(pool, "Roll").click()
    expect(gm.locator(".toast.refusal")).to_contain_text("Slagjaw is Stunned")
    pool.get_by_label("Overrule").check()
    expect(pool.locator(".odds")).to_be_visible()
    shoot(gm, "gm-pool")
    check_access(gm)
    server.script(8, 9, 2)
    button(pool, "Roll").click()
    expect(defence(mary, "Physical d10")).to_be_visible()
    server.script(7, 8, 9)
    defence(mary, "Physical d10").click()
    expect_pips(zoe, "Nightjar", "Armor: 1 of 10")
    end_turn(gm, "Nightjar")
    expect(figure(zoe, "Slagjaw")).not_to_contain_text("Stunned")

    # A Revive with a narration earns a modifier, and cannot be repeated.
    dock(mary, "Heal").get_by_label("Describe it").fill("I strap on a bin lid")
    button(mary, "Roll").click()
    server.script(2)
    button(gm, "+2").click()
    expect_pips(mary, "Nightjar", "Armor: 5 of 10")
    expect(dock(mary, "Heal").locator(".preview")).to_contain_text("has had a Revive this narration")
    button(mary, "Heal").click()
    end_turn(mary, "Kilnheart")
    expect_pips(zoe, "Kilnheart", "Armor: 11 of 16")

    # One blow knocks Slagjaw out, and its Ricochet the drone.
    dock(zoe, "Attack")
    aims_at(zoe, "Slagjaw")  # her last target
    server.script(8, 12, 10, *[1, 1], *[8, 2])
    button(zoe.locator(".dock"), "Roll").click()
    expect(zoe.locator(".open-roll")).to_contain_text("Slagjaw is Knocked Out!")
    expect(figure(mary, "Slagjaw")).to_contain_text("Knocked Out")
    shoot(zoe, "phone-condition")
    zoe.locator(".open-roll summary", has_text="Ricochet").click()
    zoe.locator(".open-roll").get_by_role("radio", name="Repo Drone").check()
    server.script(2, 2, 7)
    zoe.locator(".open-roll form:visible button").click()
    expect(figure(mary, "Repo Drone")).to_contain_text("Knocked Out")
    for secret in ("Scrap hide", "Crucible bite", "of 14"):
        assert secret in gm.content() and secret not in mary.content()
    shoot(gm, "gm-knock-out")

    # Between scenes, Recuperation with outside help, and a Plot Point for the last pip.
    button(gm, "Stop turns").click()
    button(dock(gm, "Heal", "Recuperation"), "End the scene").click()
    button(mary, "Recuperate").click()
    pool = mary.locator(".dock")
    expect(pool.get_by_role("button", name="Recuperation")).to_have_attribute("aria-pressed", "true")
    expect(pool.get_by_role("radio", name="Nightjar (5 lost)")).to_be_checked()
    check_access(mary)
    pool.get_by_role("radio", name="Kilnheart").check()
    pool.get_by_label("Describe the help").fill("The pottery lends us its kiln")
    expect(pool.locator(".odds")).to_be_visible()
    shoot(mary, "player-heal")
    button(pool, "Roll").click()
    gm.locator(".open-roll").get_by_role("radio", name="d10").check()
    shoot(gm, "gm-ruling")
    server.script(6, 6, 4, 4)
    button(gm, "Allow it").click()
    expect_pips(zoe, "Kilnheart", "Armor: 15 of 16")
    button(dock(zoe, "Heal", "Restoration"), "+1 Armor (15/16)").click()
    expect_pips(mary, "Kilnheart", "Armor: 16 of 16")
    expect(figure(mary, "Kilnheart").locator("[data-counter=pp] b")).to_have_text("2")
    expect(mary.locator(".bank [data-counter=pp] b")).to_have_text("2")
    assert not server.faces_left


def test_a_dossier_is_tapped_rolled_from_mended_and_advanced(people, server):
    gm = people.gm("Valiant", "Ambulance 12")
    zoe = people.player("Zoë", phone=True)
    take(zoe, "Tourniquet Tess")
    sheet = open_sheet(zoe, "Tourniquet Tess")
    shoot(zoe, "phone-sheet")
    check_access(zoe)

    button(sheet, "Mark off Health pip 3").click()
    expect(figure(gm, "Tourniquet Tess")).to_contain_text("Staggered")
    shoot(zoe, "phone-pips")
    button(sheet, "Roll Trauma kit").click()
    expect(zoe.locator(".preview")).to_contain_text("Mental d10 and Trauma kit d8 − 2 Staggered")
    server.script(9, 2, 6, 10)
    button(zoe.locator(".dock"), "Roll").click()
    expect(gm.locator("#latest .verdict")).to_have_text("Success by 3")

    # A void hands the pool back, and this time she rolls real dice.
    button(gm.locator("#latest"), "Void").click()
    button(zoe, "Change the pool first").click()
    expect(zoe.get_by_role("radio", name="Trauma kit")).to_be_checked()
    menu(gm, "House rules").locator("#switch-real_dice").get_by_role("radio", name="On").check()
    close_drawer(gm)
    zoe.locator("#real-dice").check()
    server.script(20)
    button(zoe.locator(".dock"), "Roll").click()
    for prompt, faces in (("1d12, 1d10 and 1d8", "4 2 6"), ("1d12 again, for Luck", "1")):
        expect(zoe.locator("#real-dice-prompt")).to_contain_text(prompt)
        zoe.get_by_label("The faces").fill(faces)
        button(zoe, "That is what I rolled").click()
    expect(gm.locator("#latest .verdict")).to_have_text("Failure by 11")
    zoe.locator("#real-dice").uncheck()

    # A condition by hand, then Reconstitution to cure it and to heal.
    theirs = open_sheet(gm, "Tourniquet Tess")
    theirs.get_by_text("Give a condition").click()
    button(theirs, "Debilitated").click()
    expect(figure(zoe, "Tourniquet Tess")).to_contain_text("Debilitated")
    shoot(gm, "gm-sheet")
    check_access(gm)
    theirs.locator("#sheet-powers").scroll_into_view_if_needed()
    shoot(gm, "gm-powers")
    dock(zoe, "Heal", "Reconstitution").get_by_role("radio", name="Cure Tourniquet Tess").check()
    shoot(zoe, "phone-heal")
    button(zoe, "Mend").click()
    expect(figure(gm, "Tourniquet Tess")).not_to_contain_text("Debilitated")
    server.script(4)
    button(dock(zoe, "Heal", "Reconstitution"), "Mend").click()
    expect_pips(gm, "Tourniquet Tess", "Health: 6 of 12")

    # Plot Points, the price list and an advance.
    button(gm, "Award Tourniquet Tess a Plot Point").click()
    expect(figure(zoe, "Tourniquet Tess").locator("[data-counter=pp] b")).to_have_text("4")
    dock(zoe, "Twist").get_by_label("What suddenly happens?").fill("The ambulance was here all along")
    button(zoe, "Spend 1").click()
    expect(gm.locator("#log .caption")).to_contain_text("The ambulance was here all along")
    price = menu(gm, "House rules").get_by_role("spinbutton", name="An Action step")
    price.fill("1")
    price.blur()
    shoot(gm, "gm-prices")
    button(menu(gm, "Scenes and recaps"), "End event 1").click()
    close_drawer(gm)
    button(gm, "Event Points").click()
    button(gm.locator("#drawer"), "Raise Event Points").click()
    button(menu(zoe, "Advances"), "Action to d6 1 EP").click()
    expect(gm.locator("#log")).to_contain_text("Tourniquet Tess advances: Action to d6.")
    shoot(zoe, "phone-advances")
    check_access(zoe)
    expect(menu(zoe, "How to play")).to_contain_text("The 5-and-10 rule")
    shoot(zoe, "phone-rules")
    check_access(zoe)

    # A standing defence is set from the dock.
    tab(zoe, "Table")
    dock(zoe, "Defence").get_by_label("Against force").select_option(label="Always Physical")
    theirs = open_sheet(gm, "Tourniquet Tess")
    expect(theirs.get_by_label("Against force").locator("option:checked")).to_have_text("Always Physical")
    zoe.set_viewport_size({"width": 360, "height": 740})
    open_sheet(zoe, "Tourniquet Tess").locator(".power").first.scroll_into_view_if_needed()
    shoot(zoe, "phone-powers")
    assert zoe.locator("#drawer-page").evaluate("page => page.scrollWidth <= page.clientWidth")


def test_a_villain_is_shown_resisted_and_given_a_situational_condition(people, server):
    gm = people.gm("Valiant", "Final notice")
    mary = people.player("Mary")
    take(mary, "Madam Semaphore")
    drop(gm, "The Receiver")
    expect(button(figure(mary, "The Receiver"), "The Receiver")).to_have_count(0)
    button(open_sheet(gm, "The Receiver"), "Show the sheet").click()
    close_drawer(gm)
    shown = open_sheet(mary, "The Receiver")
    expect(shown.get_by_label("Power name").first).to_have_value("Call in the debt")
    expect(shown.locator("button.pip")).to_have_count(0)
    shoot(mary, "player-villain")
    check_access(mary)
    close_drawer(mary)

    pool = dock(mary, "Resisted")
    pool.get_by_role("radio", name="Social").check()
    pool.get_by_label("What you try").fill("stare her down")
    expect(pool.locator(".odds")).to_be_visible()
    server.script(5, 6)
    button(pool, "Roll").click()
    expect(defence(gm, "Mental d12")).to_be_visible()
    server.script(3, 3)
    defence(gm, "Mental d12").click()
    expect(mary.locator("#latest .verdict")).to_have_text("Success by 5")

    server.script(9, 9, 9)
    button(aim(mary, "The Receiver", "All stop"), "Roll").click()
    expect(defence(gm, "Social d10")).to_be_visible()
    server.script(1, 1, *[1, 1])
    defence(gm, "Social d10").click()
    mary.locator(".open-roll summary", has_text="Situational").click()
    mary.get_by_label("What it does").fill("Rooted to the spot")
    mary.keyboard.press("Enter")
    expect(gm.locator(".open-roll")).to_contain_text("Rooted to the spot")
    check_access(gm)
    button(gm, "Approve it").click()
    expect(figure(mary, "The Receiver")).to_contain_text("Rooted to the spot")
