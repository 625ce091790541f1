"""A Firefly Episode, with a GM and two players, one of them on a phone."""

import re

from playwright.sync_api import expect

from tests.browser.people import (
    act_on,
    button,
    check_access,
    close_drawer,
    connected,
    figure,
    idle,
    menu,
    open_sheet,
    options,
    shoot,
    tab,
)

BAO, TEO = "Bao Lindqvist", "Teo Marchetti"


def tap(page, *names):
    """Pick dice in the dock by the start of their names."""
    for name in names:
        die = idle(page).locator("#pool").get_by_role("checkbox", name=re.compile(f"^{re.escape(name)}"))
        if not die.count():
            options(page)
        die.check()


def roll(page, *names):
    tap(page, *names)
    button(page.locator("#pool"), "Roll").click()
    expect(page.locator("#pool [name='pool[]']:checked")).to_have_count(0)


def unfold(where, name):
    details = where.locator("details").filter(has=where.page.locator("> summary", has_text=name)).last
    details.locator("> summary").click()
    return details


def offer(page, name):
    """Open a folded choice on a card, and give its form."""
    return unfold(page.locator("#panel-rolls"), name).locator("form")


def submit(form):
    form.locator("button.primary").click()


def expect_points(pages, name, points):
    for page in pages:
        expect(figure(page, name).locator("[data-counter=pp] b")).to_have_text(str(points))


def expect_verdict(pages, verdict, arithmetic):
    for page in pages:
        expect(page.locator("#latest .arithmetic")).to_have_text(arithmetic)
        expect(page.locator("#latest .verdict")).to_have_text(verdict)


def card(page, name):
    return page.locator(".play-card", has_text=name)


def gather(people):
    gm = people.gm("Firefly", campaign="Out past the last beacon")
    bao, teo = people.player("Pat", phone=True), people.player("Olive")
    for page, name in ((bao, BAO), (teo, TEO)):
        button(page, "Pick or build your crew member").click()
        button(page, f"Take {name}").click()
    button(teo, "Pick or build her").click()
    button(teo, "Take Second Helping").click()
    expect(gm.locator(".grounded")).to_have_count(0)
    button(gm, "Start Episode 1").click()
    gm.get_by_label("Title").fill("Cattle Class")
    button(gm, "Start the Episode").click()
    return gm, bao, teo


def test_an_episode_from_the_first_roll_to_training(people, server):
    everyone = gm, bao, teo = gather(people)
    expect_points(everyone, BAO, 1)
    expect(bao.locator(".bank .counter")).to_have_text("2 Plot Points in the bank")
    expect(bao.locator(".bank .counter")).to_be_in_viewport(ratio=1)
    shoot(gm, "gm-start")

    # A plain action is three taps for each, and asks nothing more.
    server.script(3, 2, 4, 3)
    roll(gm, "Easy", "Situation d6")
    expect(teo.locator(".call")).to_have_text("Beat 5")
    shoot(bao, "phone-stakes")
    roll(teo, "Social", "Trick")
    expect_verdict(everyone, "Success", "7 beats 5 by 2.")
    expect(gm.locator(".open-roll summary")).to_have_text([f"Veto a die of {TEO}'s"])

    # A lent die and a d4 Distinction win a Hero die, and the GM buys the jinx.
    server.script(3, 3, 9, 8, 1, 2)
    tap(gm, "Challenging", "Situation d6")
    button(gm, f"Target {BAO}").click()
    gm.get_by_label("What is at stake").fill("The cargo door <b>opens</b>")
    shoot(gm, "gm-framing")
    check_access(gm)
    roll(gm)
    lend = offer(teo, "Lend")
    lend.get_by_role("radio", name="Operate").check()
    shoot(teo, "player-lend")
    submit(lend)
    tap(bao, "Mental")
    shoot(bao, "phone-skills-to-tap")
    tap(bao, "Fix", "Has to Know d4")
    expect(bao.locator("#pool .preview")).to_contain_text("d10 + d12 + d4 + d6, keeping 2")
    expect(bao.locator("#pool .odds")).to_have_text("96%")
    shoot(bao, "phone-pool")
    check_access(bao)
    roll(bao)
    button(bao, "Accept the result").click()  # her trigger could reroll the jinx
    expect_verdict(everyone, "Extraordinary success", "17 beats 6 by 11.")
    expect(bao.locator("#latest")).to_contain_text("The cargo door <b>opens</b>")
    expect(figure(teo, BAO).locator(".hero-dice .d8")).to_have_count(1)
    jinx = offer(gm, "New d6 Complication")
    jinx.get_by_label("Complication").fill("Scorched Fingers")
    shoot(gm, "gm-jinx")
    submit(jinx)
    expect(figure(teo, BAO)).to_contain_text("d6 Scorched Fingers")
    expect_points(everyone, BAO, 3)

    # A trigger, then an Opportunity, and a Hero die on a card that outlives the server.
    button(bao, "Triggers").click()
    shoot(bao, "phone-triggers")
    button(bao, "Fire What Does This Do?").click()
    expect_points(everyone, BAO, 4)
    server.script(1, 5, 6, 4, 4)
    tap(gm, "Hard", "Situation d8")
    act_on(gm, BAO)
    card(gm, "Scorched Fingers").locator("[data-pick]").click()
    act_on(gm, BAO)
    expect(card(gm, "Scorched Fingers").locator("[data-pick]")).to_have_attribute("aria-pressed", "true")
    gm.keyboard.press("Escape")
    roll(gm)
    expect(figure(gm, BAO)).to_contain_text("Shouldn't Have Touched That")
    opportunity = offer(teo, "steps a Complication back")
    opportunity.get_by_role("radio", name="Shouldn't Have Touched That").check()
    submit(opportunity)
    expect(figure(gm, BAO)).not_to_contain_text("Shouldn't Have Touched That")
    expect_points(everyone, TEO, 0)
    roll(bao, "Physical", "Sneak")
    expect(bao.locator(".open-roll")).to_contain_text("8 falls short of 11 by 3.")
    shoot(bao, "phone-spend")
    check_access(bao)
    server.kill()
    expect(bao.locator("#connection")).to_be_visible()
    server.start()
    gm.reload()
    expect(connected(gm).locator(".open-roll")).to_contain_text("Waiting for Pat")
    shoot(gm, "gm-waiting")
    server.script(5)
    button(connected(bao), "Roll a d8 Hero die (1 PP)").click()
    button(bao, "Accept the result").click()
    expect_verdict(everyone, "Success", "13 beats 11 by 2.")
    expect(figure(teo, BAO).locator(".hero-dice")).to_have_count(0)

    # A GMC made on the spot wins at high stakes, and the loser pays to stay.
    quick = unfold(gm.locator("#dealer"), "Quick GMC")
    quick.get_by_label("Name").fill("Bouncer")
    quick.get_by_label("More dice").fill("Secret cosh d10")
    gm.keyboard.press("Enter")
    server.script(2, 5, 2, 2)
    tap(gm, "Easy", "Secret cosh")
    gm.get_by_role("checkbox", name="High stakes").check()
    roll(gm)
    expect(bao.locator(".call")).to_have_text("High stakes. Beat 7")
    roll(bao, "Physical", "Fight")
    button(bao, "Accept the result").click()
    shoot(bao, "phone-stay")
    button(bao, "Stay in the fight (1 PP)").click()
    gm.locator(".open-roll").get_by_role("textbox", name="Complication").fill("Cracked Rib")
    shoot(gm, "gm-harm")
    button(gm, "New d10 Complication").click()
    expect(figure(bao, BAO)).to_contain_text("d10 Cracked Rib")
    assert "Secret cosh" not in teo.content()

    # A player starts a ship action with Scale, and the GM answers it.
    tap(teo, "Engines", "Fly", "Borrowed Burners d8", "Scale")
    shoot(teo, "player-ship")
    check_access(teo)
    roll(teo)
    server.script(6, 6, 5, 5, 4, 2)
    expect(gm.locator(".call")).to_have_text("Set the stakes")
    roll(gm, "Really hard", "Situation d8")
    expect_verdict(everyone, "Success", "14 beats 12 by 2.")

    # A recovery.
    button(act_on(bao, BAO), "Recover from Cracked Rib").click()
    roll(bao, "Physical", "Treat")
    server.script(2, 2, 8, 4)
    expect(gm.locator(".open-roll h2")).to_contain_text("Cracked Rib")
    expect(gm.locator(".call")).to_have_text("Set the stakes")
    roll(gm, "Very easy")
    expect_verdict(everyone, "Extraordinary success", "12 beats 4 by 8.")
    expect(figure(teo, BAO)).not_to_contain_text("Cracked Rib")

    # An Act ends, and is called back to pay for an Asset.
    button(gm, "End the Act or Episode").click()
    gm.get_by_label("What to remember it by").fill("The wrong cows")
    shoot(gm, "gm-story")
    button(gm, "End the Act").click()
    expect(figure(teo, TEO)).to_contain_text("1 callback")
    button(teo, "Assets").click()
    teo.get_by_label("A d6 Asset for the scene").fill("Borrowed mule")
    button(teo, "Create it (1 PP)").click()
    expect(gm.locator("#log")).to_contain_text(f"{TEO} calls back to “The wrong cows”")
    deal = unfold(gm.locator("#dealer"), "Deal a card")
    deal.get_by_label("Name").fill("Dust Storm")
    button(deal, "Deal").click()
    expect(bao.locator(".play-card b:has(+ small)")).to_have_text(["Borrowed mule", "Dust Storm"])
    expect(figure(bao, BAO)).to_contain_text("Scorched Fingers")
    shoot(gm, "gm-cards")
    shoot(bao, "phone-table")
    check_access(gm)

    # The Episode ends and clears the table. Its two Acts buy a Skill.
    button(gm, "End the Act or Episode").click()
    button(gm, "End the Episode").click()
    expect(bao.locator(".play-card, .figure .condition")).to_have_count(0)
    button(bao, "Train").click()
    lesson = unfold(bao.locator("#drawer"), "Raise a d4 Skill to d6")
    lesson.get_by_role("radio", name="Fight").check()
    shoot(bao, "phone-training")
    check_access(bao)
    button(lesson, "Train").click()
    expect(bao.locator("#drawer")).to_contain_text("has 0 Acts to spend")
    sheet = open_sheet(gm, BAO)
    expect(sheet.get_by_role("group", name="Fight").get_by_role("radio", name="d6")).to_be_checked()
    expect(figure(gm, BAO)).not_to_contain_text("Flagged")
    shoot(gm, "gm-sheet")
    assert not server.faces_left


def test_earlier_offers_fold_away_but_not_one_that_is_being_filled_in(people, server):
    gm, bao, teo = gather(people)

    def jinx(total):
        server.script(6, 6, 1, total)
        roll(gm, "Easy", "Situation d6")
        expect(teo.locator(".call")).to_have_text("Beat 12")
        roll(teo, "Social", "Trick")
        expect_verdict([gm], "Extraordinary failure", f"{total} falls short of 12 by {12 - total}.")

    jinx(2)
    offer(gm, "New d6 Complication").get_by_label("Complication").fill("Tongue-tied")
    jinx(3)
    jinx(4)
    expect(gm.locator(".open-roll")).to_have_count(3)
    expect(gm.locator(".open-roll:visible")).to_have_count(2)
    expect(gm.locator(".open-roll:visible").last.get_by_label("Complication")).to_have_value("Tongue-tied")
    check_access(gm)
    button(gm, "Show 1 earlier offer").click()
    expect(gm.locator(".open-roll:visible")).to_have_count(3)
    expect(bao.locator("#earlier-offers")).to_be_hidden()


def test_crew_against_crew_with_a_veto_real_dice_and_a_void(people, server):
    everyone = gm, bao, teo = gather(people)
    real_dice = menu(gm, "House rules").locator("#switch-real_dice")
    real_dice.get_by_role("radio", name="on", exact=True).check()
    close_drawer(gm)
    teo.locator("#real-dice").check()

    button(gm, "Frame").click()
    gm.get_by_label("Who acts").select_option(label=TEO)
    gm.get_by_label("Who defends").select_option(label=BAO)
    button(gm.locator("#roll-row"), "Frame it").click()
    expect(teo.locator(".call")).to_have_text("Raise the stakes")
    roll(teo, "Social", "Trick", "Canyon Runner d8")
    veto = offer(gm, "Veto a die")
    veto.get_by_role("radio", name="Canyon Runner").check()
    shoot(gm, "gm-veto")
    check_access(gm)
    submit(veto)
    server.script(3, 2)
    roll(bao, "Mental", "Notice")
    button(bao, "Stand on 5").click()
    button(teo, "Roll my dice").click()
    expect(teo.locator("#real-dice-prompt")).to_contain_text("2d8")
    teo.locator("#real-dice-dialog input").fill("6 5")
    teo.keyboard.press("Enter")
    expect_verdict(everyone, "Extraordinary success", "11 beats 5 by 6.")
    expect(figure(bao, TEO).locator(".hero-dice .d10")).to_have_count(1)

    button(gm.locator("#latest"), "Void").click()
    expect(figure(bao, TEO).locator(".hero-dice")).to_have_count(0)
    button(gm, "Change the pool first").click()
    expect(gm.get_by_label("Who defends").locator(":checked")).to_have_text(BAO)


def test_a_crew_member_is_built_from_distinctions_that_the_table_shares(people, server):
    gm = people.gm("Firefly")
    pat = people.player("Pat", phone=True, viewport={"width": 360, "height": 740})
    button(pat, "Pick or build your crew member").click()
    button(pat, "Build a new crew member").click()
    sheet = pat.locator("#drawer")
    sheet.get_by_label("Name", exact=True).fill("Wren")
    shoot(pat, "phone-builder")
    button(sheet, "Paid to Loom").click()
    button(sheet, "Lit Fuse").click()
    fight = sheet.get_by_role("group", name="Fight", exact=True)
    expect(fight.get_by_role("radio", name="d8")).to_be_checked()
    fight.get_by_role("radio", name="d12").check()
    sheet.get_by_role("group", name="Fly", exact=True).get_by_role("radio", name="d6").check()
    expect(sheet.locator(".review")).to_contain_text("Skill points 4 / 9")
    shoot(pat, "phone-skills")

    # A Distinction of one's own, with a trigger built in the form.
    button(sheet, "Write your own").click()
    own = sheet.locator("#distinctions article").nth(2)
    own.get_by_label("Distinction's name").fill("Short Temper")
    own.get_by_role("checkbox", name="Fly").check()
    expect(sheet.locator(".review")).to_contain_text("Skill points 2 / 9")
    button(own, "Add a trigger").click()
    own.get_by_label("Trigger's name").fill("Riled")
    own.get_by_label("Cost").select_option(label="Step back a trait")
    own.get_by_label("Trait that steps back").select_option(label="Notice")
    own.get_by_label("Effect").select_option(label="Step up a trait")
    own.get_by_label("Trait that gains").select_option(label="Fight")
    own.get_by_label("Lasts").select_option(label="for the scene")
    expect(own).to_contain_text("Step back Notice to step up Fight for the scene.")
    own.get_by_label("Unlock Riled").check()
    expect(sheet.locator(".review")).to_contain_text("Triggers 1 / 2")
    shoot(pat, "phone-trigger")
    check_access(pat)
    button(own, "Share with the table").click()
    tab(pat, "Table")
    button(pat, "Triggers").click()
    button(pat, "Fire Riled").click()
    tap(pat, "Physical", "Fight d12 + d6")

    # The GM gives it to a Major GMC, who then sets the stakes.
    button(gm, "Major GMC").click()
    button(gm, "Build a new Major GMC").click()
    gm.locator("#drawer").get_by_label("Name", exact=True).fill("Crane")
    button(gm, "Short Temper").click()
    expect(gm.locator("#distinctions article")).to_contain_text("Riled")
    shoot(gm, "gm-major")
    check_access(gm)
    close_drawer(gm)
    server.script(2, 2, 2, 8, 12, 2)
    tap(gm, "Mental", "Fly", "Short Temper d4")
    shoot(gm, "gm-major-pool")
    roll(gm)
    roll(pat)
    expect_verdict([gm, pat], "Extraordinary success", "20 beats 4 by 16.")

    for kind in ("ship", "Minor GMC", "Extra", "Distinction"):
        button(menu(gm, "Sheets and shelf"), f"Build a new {kind}").click()
        expect(gm.locator("#drawer .page-title")).to_have_text(f"Unnamed {kind}")
        shoot(gm, f"gm-{kind.split()[0].lower()}")
        check_access(gm)
    for page in ("How to play", "House rules"):
        expect(menu(pat, page)).to_contain_text("Plot Point")
        check_access(pat)
