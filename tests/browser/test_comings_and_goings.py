"""Small things that an evening is full of: foes who come and go, new items, and what is out of sight."""

from playwright.sync_api import expect

from tests.browser.maps import place_of, put_on_map
from tests.browser.people import (
    act_on,
    button,
    close_drawer,
    figure,
    menu,
    open_sheet,
    say,
    send,
    shoot,
    tab,
    undo,
)


def a_party(people):
    gm, pat = people.gm("Black Christmas"), people.player("Pat", phone=True)
    [hero] = send(pat, "sheet.create", kind="character", ready_made="elf")["figures"]
    return gm, pat, hero


def test_a_foe_is_brought_in_and_removed_from_its_card(people):
    gm, pat, _ = a_party(people)
    send(gm, "sheet.create", kind="grinch", ready_made="creepie", place="offstage")
    button(act_on(gm, "Creepie"), "Bring in Creepie").click()
    expect(figure(pat, "Creepie")).to_be_visible()
    expect(act_on(pat, "Creepie")).to_be_visible()
    expect(button(pat, "Remove Creepie")).to_have_count(0)
    button(act_on(gm, "Creepie"), "Remove Creepie").click()
    expect(figure(pat, "Creepie")).to_have_count(0)
    undo(gm)
    expect(figure(pat, "Creepie")).to_be_visible()


def test_a_newcomer_sees_which_ready_made_sheets_are_taken(people):
    a_party(people)
    olive = people.player("Olive")
    button(olive, "Get a sheet").click()
    expect(olive.locator(".offers h4:has(.badge)")).to_have_text(["Juniper Sprocket taken by Pat"])


def test_a_new_item_is_ready_for_its_name(people):
    gm, pat, _ = a_party(people)
    sheet = open_sheet(pat, "Juniper Sprocket")
    button(sheet, "Hobby").press("Enter")
    expect(sheet.get_by_label("Its name")).to_be_focused()
    pat.keyboard.type("Curling\n")
    expect(open_sheet(gm, "Juniper Sprocket").get_by_label("Its name")).to_have_value("Curling")


def test_a_phone_is_told_of_a_roll_that_it_cannot_see_and_spared_another_seats_offer(people, server):
    gm, pat, hero = a_party(people)
    olive = people.player("Olive", phone=True)
    open_sheet(olive, "Juniper Sprocket")
    server.script(2, 2, 5, 5)
    send(pat, "black-christmas.roll", actor=hero, traits=["MEN"], difficulty=2)
    expect(olive.locator(".toast")).to_contain_text("Juniper Sprocket tries something: failure")
    shoot(olive, "told-in-passing")
    expect(button(pat, "Roll Luck")).to_be_visible()
    close_drawer(olive)
    expect(olive.locator("#latest .verdict")).to_have_text("Failure")
    expect(olive.locator(".open-roll")).to_have_count(0)

    button(gm, "New scene").click()
    expect(olive.locator("#latest .verdict")).to_have_count(0)


def test_the_party_and_its_foes_are_put_on_a_map_facing_each_other_with_room_for_names(people):
    gm, _, _ = a_party(people)
    send(gm, "sheet.create", kind="grinch", ready_made="shambler", count=2)
    button(menu(gm, "Maps"), "Start a blank one").click()
    put_on_map(gm)
    hero, one, two = (place_of(gm, name) for name in ("Juniper", "Shambler 1", "Shambler 2"))
    assert one[1] == two[1] < hero[1]
    assert abs(one[0] - two[0]) == 140


def test_a_renamed_campaign_and_the_end_of_a_game_reach_every_screen(people):
    gm, pat, _ = a_party(people)
    seats = menu(gm, "Seats")
    seats.get_by_label("Campaign name").fill("<Boxing> Day")
    button(seats, "Rename the campaign").click()
    expect(pat.locator(".bar h1")).to_have_text("<Boxing> Day")
    expect(pat).to_have_title("<Boxing> Day · Tabletop")

    send(gm, "turns.start")
    expect(pat.locator(".turn-order")).to_be_visible()
    button(menu(gm, "Scenes and recaps"), "End game 1").click()
    expect(pat.locator(".turn-order")).to_have_count(0)
    tab(gm, "Log")
    button(gm.locator("#log"), "Earn and spend EP").click()
    expect(gm.get_by_label("Showed up")).to_be_visible()


def test_a_phone_keeps_everybodys_fun_dice_in_view(people):
    gm, pat, hero = a_party(people)
    send(gm, "sheet.create", kind="character", ready_made="mythic")
    send(gm, "counter.set", figure=hero, counter="fun", value=3)
    tab(pat, "Log")
    purses = pat.locator(".rail [data-counter=fun]")
    expect(purses).to_have_text(["3 Fun dice", "0 Fun dice"])
    expect(pat.locator(".rail .short-name")).to_have_text(["Juniper", "Rime"])
    for purse in purses.all():
        expect(purse).to_be_in_viewport(ratio=1)


def test_a_newcomer_on_a_phone_is_taken_up_to_the_scene_with_their_sheet(people):
    gm = people.gm("Black Christmas")
    send(gm, "sheet.create", kind="character", ready_made="elf", count=4)
    send(gm, "sheet.create", kind="grinch", ready_made="shambler", count=4)
    pat = people.player("Pat", phone=True)
    button(pat, "Get a sheet").click()
    button(pat, "Take Oriel").click()
    expect(figure(pat, "Oriel")).to_be_visible()
    expect(figure(pat, "Shambler 1")).to_be_in_viewport()


def test_a_closed_page_stays_closed_when_its_update_comes_late(people):
    gm, pat, hero = a_party(people)
    open_sheet(pat, "Juniper Sprocket")
    held = []
    pat.route("**/panel/sheet/*", lambda route: held.append(route), times=1)
    with pat.expect_request("**/panel/sheet/*"):
        send(gm, "counter.set", figure=hero, counter="fun", value=3)
    tab(pat, "Table")
    held[0].continue_()
    say(gm, "meanwhile")
    expect(pat.locator("#log")).to_contain_text("meanwhile")
    expect(pat.locator("#drawer-page > *")).to_have_count(0)
    tab(pat, "Sheet")
    expect(pat.locator("#sheet-counters")).to_be_visible()
