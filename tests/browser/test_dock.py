"""The pool builder on a phone: what is in reach, what it says, and what it remembers after a void."""

from playwright.sync_api import expect

from tests.browser.people import (
    button,
    check_thumbs,
    close_drawer,
    figure,
    idle,
    menu,
    options,
    send,
    shoot,
    target,
)


def sit_down(people, game, kind, **sheet):
    gm, pat = people.gm(game), people.player("Pat", phone=True)
    [hero] = send(pat, "sheet.create", kind=kind, **sheet)["figures"]
    return gm, pat, hero


def test_every_move_is_in_reach_and_a_result_is_seen_past_the_map(people, server):
    gm, pat, _ = sit_down(people, "Black Christmas", "character", ready_made="mythic")
    expect(button(pat, "Defence")).to_be_in_viewport(ratio=1)
    check_thumbs(pat)
    button(pat, "Attack").click()
    send(gm, "sheet.create", kind="character", ready_made="angel")
    expect(pat.locator(".preview")).to_have_text("Target: pick one.")

    send(gm, "sheet.create", kind="grinch", ready_made="tree")
    button(menu(gm, "Maps"), "Start a blank one").click()
    button(gm, "Show to the table").click()
    expect(pat.locator(".map-view")).to_be_visible()
    button(pat, "Attack").click()
    button(pat, "Make").click()
    button(pat, "Raise OFF").click(click_count=2)
    server.script(5, 4, 3, 2, 2)
    button(pat, "Roll").click()
    expect(pat.locator("#latest .arithmetic")).to_be_in_viewport()
    expect(figure(pat, "Old Mother Rime")).to_contain_text("Made OFF +2")
    shoot(pat, "dock-past-the-map")

    # A result that needs no dice is shown on the stage too.
    button(pat, "Spot").click()
    target(pat).select_option(label="Tree Monster")
    button(pat, "Roll").click()
    expect(pat.locator("#latest .verdict")).to_have_text("Found")


def test_a_voided_attack_comes_back_with_its_weapon_stat_and_guiding_power(people, server):
    gm, pat, _ = sit_down(people, "Valiant", "dossier", ready_made="icon")
    send(gm, "sheet.create", kind="villain", ready_made="bruiser")
    button(pat, "Attack").click()
    options(pat).get_by_role("radio", name="Brass baton").check()
    pat.get_by_text("Modifier and more").click()
    stat, guide = pat.locator("[name=other-stat]"), pat.locator("[name=guide]")
    stat.select_option(label="Mental")
    guide.select_option(label="All stop")
    server.script(*[1] * 3, 4, 4)
    button(pat, "Roll").click()
    button(gm.locator("#latest"), "Void").first.click()
    pat.reload()
    button(pat, "Change the pool first").click()
    expect(pat.get_by_role("radio", name="Brass baton")).to_be_checked()
    expect(stat.locator(":checked")).to_have_text("Mental")
    expect(guide.locator(":checked")).to_have_text("All stop")
    expect(guide).to_be_visible()


def test_picking_a_skill_brings_the_cards_into_reach_and_a_void_keeps_the_pool(people):
    gm, pat, _ = sit_down(people, "Firefly", "crew", ready_made="mechanic")
    send(gm, "sheet.create", kind="ship", ready_made="freighter")
    send(gm, "firefly.deal", sort="asset", name="Spare Parts")
    picks = [pat.locator("#pool").get_by_role("checkbox", name=name) for name in ("Mental", "Fix d", "Spare")]
    picks[0].check()
    picks[1].check()
    for pick in picks:
        expect(pick).to_be_in_viewport()
    shoot(pat, "dock-firefly")
    picks[1].uncheck()
    expect(pat.get_by_role("checkbox", name="Shoot")).to_be_visible()
    picks[1].check()
    picks[2].check()
    button(pat, "Roll").click()
    button(gm, "Void").click()
    button(pat, "Change the pool first").click()
    for pick in picks:
        expect(pick).to_be_checked()
    expect(pat.locator("[name=against] :checked")).to_have_text("The situation")


def test_a_gm_on_a_phone_is_shown_the_framing_and_the_choices_on_a_tall_card(people, server):
    gm = people.visitor(phone=True, viewport={"width": 360, "height": 740})
    gm.goto("/")
    button(gm, "Play the demo of Firefly").click()
    expect(gm.locator(".odds")).to_be_visible()
    server.script(6, 4, 5, 2)
    button(gm, "Roll").click()
    expect(button(gm, "Accept the result")).to_be_in_viewport()
    shoot(gm, "dock-tall-card")
    gm.get_by_label("Who rolls").select_option(label="The GM")
    button(gm, "Frame").click()
    expect(gm.get_by_label("Who acts")).to_be_in_viewport()

    # The pool makes way for a page, and is as it was afterwards.
    gm.get_by_label("What is at stake").fill("The cargo")
    menu(gm, "House rules")
    expect(gm.locator(".dock")).to_be_hidden()
    close_drawer(gm)
    expect(gm.get_by_label("What is at stake")).to_be_visible()
    expect(gm.get_by_label("What is at stake")).to_have_value("The cargo")


def test_a_move_that_is_tapped_while_a_roll_is_on_its_way_stays_open(people, server):
    _, pat, _ = sit_down(people, "Black Christmas", "character", ready_made="elf")
    button(pat, "Race").click()
    expect(pat.locator(".odds")).to_be_visible()
    server.script(4, 4)
    pat.evaluate("['.roll-row .primary', '#move-hide'].forEach((s) => document.querySelector(s).click())")
    expect(pat.locator("#latest .verdict")).to_have_text("2 successes")
    expect(button(idle(pat), "Hide")).to_have_attribute("aria-pressed", "true")


def test_calling_for_a_player_does_not_widen_the_page(people):
    gm = people.visitor(phone=True, viewport={"width": 360, "height": 740})
    gm.goto("/")
    button(gm, "Play the demo of Firefly").click()
    expect(gm.locator(".waiting.you")).to_be_visible()
    hold_halfway = """(call) => {
      call.style.animation = "none";
      call.getAnimations();
      call.style.animation = "beckon 2s -1s paused";
      return [call.getAnimations().length, document.documentElement.scrollWidth];
    }"""
    assert gm.locator(".waiting.you").evaluate(hold_halfway) == [1, 360]
