"""A game's own targets and conditions, on its tokens and on the TV."""

import re

from playwright.sync_api import expect

from tests.browser.maps import on_screen, place_of, put_on_map, token
from tests.browser.people import aims_at, button, check_access, connected, menu, send, shoot


def meet_a_foe(people, game, kind):
    """A player with a ready-made sheet taps a foe's token. Gives the GM, the player and the foe's id."""
    gm, pat = people.gm(game), people.player("Pat")
    pat.get_by_role("button", name="Pick or build your").click()
    pat.get_by_role("button", name=re.compile("^Take ")).first.click()
    [foe] = send(gm, "sheet.create", kind=kind, sheet={"name": "Brute"})["figures"]
    button(menu(gm, "Maps"), "Start a blank one").click()
    button(gm, "Show to the table").click()
    put_on_map(gm)
    expect(pat.locator(".map-token")).to_have_count(2)
    pat.mouse.click(*on_screen(pat, *place_of(pat, "Brute")))
    expect(pat.locator(".map-token.aimed")).to_have_attribute("data-token", foe)
    return gm, pat, foe


def check_tv(page, label, name):
    page.goto(f"{page.url}?as=tv")
    expect(token(connected(page), "Brute")).to_have_attribute("aria-label", label)
    expect(page.locator("button, input, select, a, summary")).to_have_count(0)
    shoot(page, name)
    check_access(page)


def test_a_firefly_token_is_aimed_at_and_shows_its_complications(people):
    gm, pat, foe = meet_a_foe(people, "Firefly", "major")
    expect(pat.locator("[name=against]")).to_have_value(foe)
    expect(pat.locator(".preview")).to_have_text("Pick one Attribute and one Skill.")
    send(gm, "firefly.deal", sort="complication", name="Winded", owner=foe)
    expect(token(pat, "Brute")).to_contain_text("d6 Winded")
    shoot(pat, "map-firefly")
    check_tv(gm, "Brute, d6 Winded", "tv-firefly")


def test_a_valiant_token_is_aimed_at_and_keeps_a_villains_damage_secret(people):
    gm, pat, foe = meet_a_foe(people, "Valiant", "villain")
    aims_at(pat, "Brute")
    send(gm, "counter.set", figure=foe, counter="health_damage", value=1)
    expect(token(gm, "Brute").locator(".damage")).to_have_text("1")
    shoot(pat, "map-valiant")
    check_tv(gm, "Brute", "tv-valiant")
