import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.maps import put_on_map, token
from tests.browser.people import (
    act_on,
    button,
    check_access,
    check_thumbs,
    close_drawer,
    figure,
    idle,
    menu,
    open_sheet,
    options,
    send,
    shoot,
)

LAPTOP = {"viewport": {"width": 1280, "height": 720}}


def write(where, label, text):
    """Type into a field, and wait until the server has it."""
    box = where.get_by_label(label, exact=True)
    box.fill(text)
    box.blur()
    saved = text if box.get_attribute("type") == "number" else json.dumps(text)
    expect(box.locator("xpath=ancestor::*[@data-saved]")).to_have_attribute("data-saved", saved)


def add_field(designer, kind, name):
    """Gives its row, with its settings unfolded."""
    rows = designer.locator(".design-field")
    count = rows.count()
    button(designer, kind).press("Enter")
    expect(rows).to_have_count(count + 1)
    row = designer.locator(f"#{rows.last.get_attribute('id')}")
    write(row, "Field's name", name)
    row.locator("summary").press("Enter")
    return row


def apply(designer):
    button(designer, "Apply").click()
    expect(designer.locator("#standing")).to_contain_text("In use")


def test_a_gm_designs_a_sheet_that_is_played_on_a_phone_and_changes_it_in_mid_campaign(people, server):
    gm = people.gm("Custom game", "The lighthouse", **LAPTOP)
    shoot(gm, "any-empty")
    button(gm, "Pick or design a sheet").click()
    shoot(gm, "any-designs")
    button(gm, "Design from nothing").click()
    designer = gm.locator("#drawer")
    write(designer, "Name of the design", "Keepers")
    button(designer, "Add a section").click()
    write(designer, "Section's name", "Keeper")
    nerve = add_field(designer, "Number", "Nerve")
    motto = add_field(designer, "Text", "Motto")
    oil = add_field(designer, "Track", "Oil")
    oil.get_by_label("It starts full and runs down").check()
    oil.get_by_label("Shown").select_option(label="On the token too")
    dare = add_field(designer, "Roll button", "Dare")
    write(dare, "Dice of Dare", "2d6 + @Nerv")
    expect(dare).to_contain_text("has no field called “Nerv”")
    expect(button(designer, "Apply")).to_be_disabled()
    shoot(gm, "any-designer")
    write(dare, "Dice of Dare", "2d6 + @Nerve")
    for count, (name, least) in enumerate([("Lost", "0"), ("Safe", "8")], 1):
        button(designer, "Add an outcome").press("Enter")
        expect(designer.locator(".outcome-row")).to_have_count(count)
        write(designer.locator(".outcome-row").last, "Outcome", name)
        write(designer.locator(".outcome-row").last, "From", least)
    apply(designer)
    check_access(gm)
    close_drawer(gm)

    ann = people.player("Ann", phone=True)
    button(ann, "Pick or build your character").click()
    button(ann, "Build a new character").click()
    sheet = ann.locator("#drawer")
    write(sheet, "Name", "Wren")
    write(sheet, "Nerve", "2")
    write(sheet, "Motto", "Keep the <b>light</b> lit")
    button(sheet, "Oil 6").click()
    expect(figure(gm, "Wren")).to_contain_text("5/6")
    check_access(ann)
    check_thumbs(ann)
    shoot(ann, "any-phone-sheet")
    close_drawer(ann)

    send(gm, "sheet.create", kind="foe", sheet={"name": "The Fog"})
    server.script(15, 4)
    button(gm, "Roll for turns").click()
    expect(ann.locator(".turn-order [aria-current]")).to_have_text("Wren")
    button(ann.locator(".dock"), "Dare").click()
    button(options(ann), "Raise Bonus").click()
    expect(ann.locator(".dock .preview")).to_contain_text("2d6 + 2 + 1 (Nerve 2)")
    check_thumbs(ann)
    shoot(ann, "any-phone-pool")
    server.script(2, 3)
    button(ann.locator(".dock"), "Roll").click()
    expect(gm.locator("#latest .verdict").last).to_have_text("Safe")
    button(gm, "Add 1 to Shared points").click()
    button(ann, "Spend 1 from Shared points").click()
    expect(gm.locator("#log")).to_contain_text("Ann spends 1 from Shared points, now 0.")
    button(act_on(ann, "Wren"), "Oil 3").click()
    expect(figure(gm, "Wren")).to_contain_text("3/6")
    shoot(ann, "any-phone-menu")
    ann.keyboard.press("Escape")
    button(ann, "End my turn").click()
    expect(gm.locator(".turn-order [aria-current]")).to_have_text("The Fog")
    check_access(ann)
    shoot(ann, "any-phone-table")
    shoot(gm, "any-table")

    button(menu(gm, "Maps"), "Start a blank one").click()
    button(gm, "Show to the table").click()
    put_on_map(gm)
    expect(token(ann, "Wren")).to_contain_text("Oil 3/6")
    expect(token(gm, "The Fog")).to_contain_text("Oil 6/6")
    expect(token(ann, "The Fog")).not_to_contain_text("Oil")
    shoot(ann, "any-phone-map")

    # Ann has her sheet open, and sees the new design arrive.
    open_sheet(ann, "Wren")
    button(menu(gm, "Sheet designs"), "Edit Keepers").click()
    write(nerve, "Field's name", "Grit")
    expect(dare.get_by_label("Dice of Dare")).to_have_value("2d6 + @Grit")
    motto.locator("summary").click()
    button(motto, "Remove Motto").click()
    expect(motto).to_have_count(0)
    add_field(designer, "Step die", "Lantern")
    expect(designer.locator("#standing")).to_contain_text(
        "Adds Lantern. Renames Nerve to Grit. Takes off Motto."
    )
    shoot(gm, "any-redesign")
    expect(idle(ann).get_by_label("Nerve", exact=True)).to_have_value("2")
    apply(designer)
    expect(sheet.get_by_label("Grit", exact=True)).to_have_value("2")
    expect(sheet.get_by_label("Lantern")).to_have_value("6")
    expect(sheet.locator(".gauge")).to_contain_text("3/6")
    expect(sheet.locator("#kept-entries")).to_contain_text("Keep the <b>light</b> lit")
    server.script(1, 2)
    button(sheet, "Roll Dare").click()
    expect(ann.locator("#toasts")).to_contain_text("Wren rolls Dare: 5. Lost.")
    shoot(ann, "any-phone-changed")

    # The design goes home to the library, where a copy can be filled in and exported.
    button(designer, "Take a copy home").click()
    expect(gm.locator("#toasts")).to_contain_text("is in your library")
    gm.goto("/library/")
    gm.locator(".library-tile").click()
    shoot(gm, "any-library-design")
    button(gm, "Fill in a character").click()
    write(gm, "Grit", "4")
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Export JSON").click()
    exported = json.loads(Path(download.value.path()).read_text())["sheet"]
    assert (exported["layout"]["name"], exported["entries"][0]["number"]) == ("Keepers", 4)
