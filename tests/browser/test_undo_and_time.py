"""Undo, Redo and the ends of scenes, as people reach them."""

import re

from playwright.sync_api import expect

from tests.browser.people import button, check_access, connected, menu, send, shoot, tab, unfold


def test_undo_says_what_it_will_take_back_and_redo_restores_it(people):
    gm = people.gm("Black Christmas", viewport={"width": 1280, "height": 720})
    pat = people.player("Pat", phone=True)
    send(pat, "page.create", book="notes", title="Plan", text="Hide in the sleigh")
    send(gm, "scene.start")
    send(gm, "night.end")

    gm.locator("#undo").click()
    expect(button(gm, "Undo: Game 1 ends.")).to_be_visible()
    shoot(gm, "undo-menu")
    check_access(gm)
    button(gm, "Undo: Game 1 ends.").click()
    ended = gm.locator('#log .line[data-line="Game 1 ends."]')
    expect(ended).to_have_class(re.compile("taken-back"))
    tab(gm, "Log")
    button(gm.locator("#log"), "Redo").click()
    expect(ended).not_to_have_class(re.compile("taken-back"))

    written = "Pat writes the private note “Plan”."
    pat.locator("#undo").tap()
    button(pat, f"Undo: {written}").tap()
    expect(pat.locator("#toasts")).to_contain_text("Pat undoes")
    connected(pat.reload() and pat).locator("#undo").tap()
    expect(button(pat, f"Redo: {written}")).to_be_visible()
    shoot(pat, "redo-menu-phone")
    button(pat, f"Redo: {written}").tap()
    expect(menu(pat, "Handouts and notes")).to_contain_text("Plan")


def test_ending_a_scene_names_what_is_open_and_then_only_the_gm_starts_the_next(people):
    gm = people.gm("Firefly", viewport={"width": 1280, "height": 720})
    pat = people.player("Pat", phone=True)
    [crew] = send(pat, "sheet.create", kind="crew", ready_made="mechanic")["figures"]
    send(pat, "firefly.roll", figure=crew, pool=["attribute:Mental", "skill:Fix"])
    page = menu(gm, "Scenes and recaps")
    expect(page.locator("#still-open")).to_contain_text("against the GM: waits for an answer")
    shoot(gm, "still-open")
    button(page, "Settle and end scene 1").click()
    expect(pat.locator(".open-roll")).to_have_count(0)
    expect(button(pat, "Start scene 2")).to_have_count(0)
    shoot(gm, "between-scenes")
    button(gm, "Start scene 2").click()
    expect(gm.locator(".clock")).to_have_text("Night 1 · Scene 2")

    asked = []
    gm.on("dialog", lambda dialog: asked.append(dialog.message))
    send(pat, "firefly.roll", figure=crew, pool=["attribute:Mental", "skill:Fix"])
    unfold(gm, "Set the scene")
    button(gm, "New scene").dispatch_event("click")
    expect(gm.locator(".clock")).to_have_text("Night 1 · Scene 3")
    assert asked == ["Still open: Bao Lindqvist against the GM. Going on settles each as it stands."]
