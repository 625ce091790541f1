"""What a GM's commonest work costs in taps, at a laptop. Typing words is not counted; Enter would be."""

import re

from playwright.sync_api import expect

from tests.browser.people import act_on, button, check_access, check_thumbs, figure, idle, send, shoot

LAPTOP = {"viewport": {"width": 1280, "height": 720}}
COUNT = """() => {
  window.gestures = 0;
  addEventListener("pointerdown", () => window.gestures++, true);
  addEventListener("keydown", ({ key }) => key.length > 1 && window.gestures++, true);
}"""


def bring(page, kind, ready_made, **more):
    return send(page, "sheet.create", kind=kind, ready_made=ready_made, **more)["figures"]


def test_a_round_of_six_grinches_takes_at_most_14_gestures(people, server):
    gm = people.gm("Black Christmas", **LAPTOP)
    pat = people.player("Pat", phone=True)
    for name in ("Pip", "Ivy"):
        send(
            pat, "sheet.create", kind="character", sheet={"name": name, "attributes": {"PHY": {"rating": 9}}}
        )
    bring(gm, "grinch", "shambler", count=4)
    bring(gm, "grinch", "manta", count=2)
    button(gm, "Take turns").click()
    expect(gm.locator(".turn-order li")).to_have_text(["Pip", "Ivy", "Shambler ×4", "Flying Manta ×2"])
    for _ in range(2):
        send(pat, "turns.next")
    expect(gm.locator("#cast .figure.current")).to_have_count(4)
    dock = gm.locator(".dock")
    expect(dock.get_by_label("Who acts").locator(":checked")).to_have_text("Shambler 1")
    gm.evaluate(COUNT)

    def attack(target, ticked, faces, title, leave_out=None):
        button(idle(gm).locator(".dock"), "Attack").click()
        expect(dock.locator(".mob :checked")).to_have_count(ticked)
        if leave_out:
            dock.get_by_role("checkbox", name=leave_out).uncheck()
        if dock.locator("[name=target] :checked").inner_text() != target:
            figure(gm, target).locator(".token").click()
        server.script(*faces)
        shoot(gm, f"mob-dock-{ticked}")
        button(dock, "Roll").click()
        expect(pat.locator("#latest header b").first).to_have_text(title)
        expect(dock.locator(".pool")).to_have_count(0)

    # Three Shamblers go for Pip and the fourth for Ivy; both Mantas go for Pip.
    miss, hit = [1, 1, 1, 1, 5], [5, 4, 3, 2, 2]
    attack(
        "Pip", 4, [*miss, *miss, *hit, *[5] * 4, *[2] * 2, *[1] * 7], "Shambler ×3 attack Pip", "Shambler 4"
    )
    expect(pat.locator("#latest .verdict")).to_have_text("1 hit, 4 damage")
    pat.locator("#latest summary").click()
    expect(pat.locator("#latest .blow:visible")).to_have_count(4)
    shoot(pat, "mob-card-phone")
    check_thumbs(pat)
    attack("Ivy", 1, miss, "Shambler 4 attacks Ivy")
    button(gm, "Next turn").click()
    expect(dock.get_by_label("Who acts").locator(":checked")).to_have_text("Flying Manta 1")
    attack("Pip", 2, [1, *miss] * 2, "Flying Manta ×2 attack Pip")
    button(gm, "Next turn").click()
    expect(gm.locator(".turns h2")).to_have_text("Round 2")
    assert gm.evaluate("gestures") <= 14

    # A stunt by voice, and an award before the roll.
    button(pat.locator(".dock"), "Attack").click()
    pat.get_by_label("I told it aloud").check()
    shoot(pat, "aloud-phone")
    check_thumbs(pat)
    button(pat.locator(".dock"), "Roll").click()
    expect(gm.locator(".open-roll")).to_contain_text("A stunt, told aloud")
    shoot(pat, "withdraw-phone")
    button(pat, "Withdraw it").click()
    expect(gm.locator(".open-roll")).to_have_count(0)
    menu = act_on(gm, "Pip")
    shoot(gm, "award-menu")
    check_access(gm)
    button(menu, "+2").click()
    expect(figure(pat, "Pip")).to_contain_text("Stunt +2")
    send(gm, "night.end")
    expect(pat.locator(".game-over")).to_be_in_viewport()
    shoot(pat, "game-over-phone")
    button(pat.locator(".game-over"), "Earn and spend EP").click()
    expect(pat.locator("#drawer .page-title")).to_have_text("Experience")


def pick(page, *names):
    for name in names:
        idle(page).locator("#pool").get_by_role("checkbox", name=re.compile(f"^{name}")).check()


def firefly(people):
    gm = people.gm("Firefly", **LAPTOP)
    pat = people.player("Pat", phone=True)
    sheet = {"name": "Wren", "skills": {"Fight": 6}}
    [wren] = send(pat, "sheet.create", kind="crew", sheet=sheet)["figures"]
    send(gm, "scene.start")
    return gm, pat, wren


def test_a_framed_high_stakes_action_with_a_jinx_and_a_loser_who_stays_takes_at_most_8_taps(people, server):
    gm, pat, _ = firefly(people)
    idle(gm).evaluate(COUNT)
    button(gm, "High stakes").click()
    gm.keyboard.type("The airlock")
    figure(gm, "Wren").locator(".token").click()
    pick(gm, "Challenging", "Situation d8")
    shoot(gm, "firefly-framed")
    server.script(4, 3)
    button(gm.locator("#pool"), "Roll").click()
    expect(pat.locator(".call")).to_have_text("High stakes. Beat 7: The airlock")
    expect(pat.locator(".open-roll h2")).to_have_text("Wren against the GM")
    pick(pat, "Physical", "Fight")
    server.script(4, 1)
    button(pat.locator("#pool"), "Roll").click()
    button(pat, "Stay in the fight (1 PP)").click()

    card = gm.locator(".open-roll")
    expect(card).to_contain_text("What does it cost?")
    shoot(gm, "firefly-fallout")
    card.locator("summary", has_text="New d6 Complication").click()
    expect(card.locator("details[open] input:focus")).to_be_visible()
    gm.keyboard.type("Torn suit")
    button(card.locator("details[open]"), "New d6 Complication").click()
    expect(figure(pat, "Wren")).to_contain_text("d6 Torn suit")
    button(card, "New d8 Complication").click()
    expect(figure(pat, "Wren")).to_contain_text("d8 Hurt")
    assert gm.evaluate("gestures") <= 8

    # The verdict's veto takes all of that back, and keeps the stakes.
    shoot(gm, "firefly-verdict")
    card.locator("summary", has_text="Veto a die").click()
    card.get_by_role("radio", name="Fight").check()
    button(card, "Veto a die of Wren's").click()
    expect(figure(pat, "Wren").locator(".badge.bad")).to_have_count(0)
    expect(pat.locator(".call")).to_have_text("High stakes. Beat 7: The airlock")


def test_a_firefly_pool_belongs_to_the_action_that_it_was_begun_for(people, server):
    gm, pat, wren = firefly(people)
    send(gm, "firefly.deal", sort="complication", name="Limping", owner=wren)
    button(act_on(pat, "Wren"), "Recover from Limping").click()
    pick(pat, "Physical", "Fight")
    server.script(4, 3)
    send(gm, "firefly.frame", actor=wren, high_stakes=True, pool=["difficulty:8", "die:8"])
    expect(pat.locator("#other-actions")).to_contain_text("Answer Wren against the GM instead")
    button(pat.locator("#pool"), "Roll").click()
    expect(gm.locator(".open-roll h2")).to_contain_text(["Recovery: Wren against “Limping”"])
    expect(gm.locator(".open-roll")).to_have_count(2)

    # Nor does a pool outlive its action, to answer the next.
    expect(pat.locator(".call")).to_have_text("High stakes. Beat 7")
    pick(pat, "Mental")
    server.script(2, 2)
    send(gm, "firefly.frame", actor=wren, pool=["difficulty:8", "die:8"])
    button(gm.locator(".open-roll:has(.badge.bad)"), "Settle as it stands").click()
    expect(pat.locator("#toasts")).to_contain_text("is over")
    expect(pat.locator(".call")).to_have_text("Beat 4")
    expect(pat.locator("#pool [name='pool[]']:checked")).to_have_count(0)
