"""The controls at the edges of maps, Valiant and Yuletide's open board."""

from playwright.sync_api import expect

from tests import pictures
from tests.browser.maps import drag, make_map, place_of, token
from tests.browser.people import button, menu, open_sheet, options, send, shoot
from tests.browser.test_yuletide_skirmish import BONHOMMES, RED_FIRST, moves, shows, square


def test_a_map_that_fails_to_load_is_fetched_again_and_its_ambush_springs(people):
    gm = people.gm("Black Christmas")
    failed = []
    gm.route("**/maps/*/picture/**", lambda route: (failed.append(route), route.abort()), times=2)
    make_map(gm, data=pictures.mall())
    expect(gm.locator(".map-picture")).not_to_have_js_property("naturalWidth", 0)
    assert failed
    expect(gm.locator(".map-picture")).to_have_css("background-color", "rgb(233, 224, 203)")

    button(gm, "Show to the table").click()
    expect(gm.locator("#map.private")).to_have_count(0)
    map = gm.evaluate("async () => (await import('/static/js/map/follow.js')).map.id")
    send(
        gm, "fog.paint", map=map, shape={"covers": True, "form": "rectangle", "points": [[0, 0], [400, 400]]}
    )
    [foe] = send(gm, "sheet.create", kind="grinch", ready_made="creepie", place="offstage")["figures"]
    send(gm, "token.place", map=map, places={foe: [600, 300]})
    expect(token(gm, "Creepie").locator(".condition")).to_have_text("hidden")
    drag(gm, place_of(gm, "Creepie"), (200, 200))
    expect(token(gm, "Creepie").locator(".condition")).to_have_text("in fog")
    shoot(gm, "ambush")
    send(gm, "fog.fill", map=map, covers=False)
    expect(gm.locator("#log")).to_contain_text("In sight: Creepie.")


def test_a_valiant_mob_attacks_with_a_guided_weapon_and_a_void_fills_the_dock_again(people, server):
    gm = people.gm("Valiant")
    pat = people.player("Pat", phone=True)
    send(pat, "sheet.create", kind="dossier", sheet={"name": "Ace", "luck": 12})
    armed = {"powers": [{"id": "p", "name": "Aim", "die": 4}], "weapons": [{"id": "w", "name": "Hook"}]}
    send(gm, "sheet.create", kind="villain", sheet={"name": "Drone", "luck": 12, **armed}, count=3)
    button(gm.locator(".dock"), "Attack").click()
    dock = options(gm)
    dock.get_by_role("checkbox", name="Drone 3").check()
    dock.locator("summary", has_text="Modifier and more").click()
    dock.get_by_role("radio", name="Aim").check()
    expect(dock.get_by_label("A power guides the weapon")).to_be_hidden()
    dock.get_by_role("radio", name="Hook").check()
    dock.get_by_label("A power guides the weapon").select_option(label="Aim")
    expect(dock.locator(".preview")).to_contain_text("2 attacks, the first with Action d8 + Aim d4")
    shoot(gm, "valiant-mob-dock")
    server.script(4, 2, 1, 1)
    button(dock, "Roll").click()
    expect(pat.locator(".open-roll")).to_contain_text("6 and 2 to beat")
    server.script(2, 2, 2, 2, 5)
    pat.get_by_role("button", name="Physical d10 · ").click()
    expect(pat.locator("#latest .verdict")).to_have_text("1 hit, 5 damage")
    pat.locator("#latest summary").click()
    expect(pat.locator("#latest .blow span")).to_have_text(["Hit by 2, 5 damage", "Miss by 2"])
    shoot(pat, "valiant-mob-card")

    send(gm, "roll.void", roll=gm.locator("#latest").get_attribute("data-roll"))
    gm.locator("[data-refill]").click()
    expect(dock.locator(".mob :checked")).to_have_count(2)
    expect(dock.get_by_label("A power guides the weapon")).to_have_value("p")


def test_the_open_board_from_a_teams_sheet_to_a_bonhomme_under_a_piece(people, server):
    gm = people.gm("Yuletide Skirmish")
    pat = people.player("Pat")
    for name in ("First", "Second"):
        send(pat, "sheet.create", kind="team", sheet={"name": name, "pieces": {"knight": 1}})
    button(open_sheet(pat, "Second"), "Start a match").click()
    expect(pat.get_by_role("radio", name="Second")).to_be_checked()
    pat.get_by_role("radio", name="Open board").check()
    button(pat, "Challenge").click()
    server.script(*BONHOMMES, RED_FIRST)
    button(gm, "Accept").click()

    button(pat, "Red Knight").click()
    moves(pat, "d4")
    square(pat, "d4").click()
    button(pat, "The Bonhomme under it").click()
    moves(pat, "e4")
    shows(gm, "e4", "Bonhomme")

    leave = button(menu(pat, "Your seat"), "Leave the table")
    assert "forfeits the matches" in leave.get_attribute("data-confirm")
    server.script(*BONHOMMES, RED_FIRST)
    button(gm, "Practise").click()
    expect(gm.locator(".ys-tabs")).to_contain_text("v Practice opponent")
