"""Maps, fog, tokens, handouts, the safety card and the TV, in browsers."""

import base64
import math
import re

from playwright.sync_api import expect

from tests import pictures
from tests.browser.maps import (
    Fingers,
    Wiretap,
    drag,
    file,
    hold,
    make_map,
    on_screen,
    place_of,
    put_on_map,
    stands,
    token,
    tool,
)
from tests.browser.people import (
    aims_at,
    button,
    check_access,
    close_drawer,
    connected,
    figure,
    menu,
    say,
    set_the_scene,
    shoot,
    tab,
    undo,
)
from tests.servers import wait_until

DOT = "Dot Kowalczyk"
OTHER_MAP, LETTER = (0, 255, 255), (0, 255, 0)


def take_dot(page):
    button(page, "Pick or build your character").click()
    button(page, f"Take {DOT}").click()
    expect(figure(page, DOT)).to_be_visible()


def add_shambler(gm, how):
    set_the_scene(gm, "Grinch")
    button(gm.get_by_role("form", name="Drop Shambler"), how).click()
    expect(figure(gm, "Shambler")).to_be_visible()


def line_up_the_grid(gm):
    tool(gm, "Grid")
    gm.get_by_label("Cells in a drag").fill("5")
    drag(gm, (100, 100), (600, 600))
    expect(gm.locator("[data-grid=form]")).to_have_value("square")
    expect(gm.get_by_label("Pixels a cell")).to_have_value(re.compile(r"^(99\.[4-9]|100)"))


def table_with_a_map(people, **player):
    """A blank map of 70-pixel squares, with Dot in its middle."""
    gm = people.gm("Black Christmas")
    pat = people.player("Pat", **player)
    take_dot(pat)
    button(menu(gm, "Maps"), "Start a blank one").click()
    button(gm, "Show to the table").click()
    put_on_map(pat)
    expect(token(gm, DOT)).to_be_visible()
    return gm, pat


def near(page, name, x, y):
    """A pointer lands on whole pixels of the screen, which are several of the map's."""
    wait_until(lambda: math.dist(place_of(page, name), (x, y)) < 12, f"{name} to be near {x}, {y}", 20)


def test_secrets_stay_on_the_server_while_a_phone_plays_on_the_map(people, server):
    gm = people.gm("Black Christmas")
    pat, olive = people.player("Pat", phone=True), people.player("Olive")
    to_pat, to_olive = Wiretap(pat), Wiretap(olive)
    take_dot(connected(pat))
    assert not pat.evaluate("performance.getEntriesByType('resource').some(r => r.name.includes('board.js'))")

    # In private: two maps, a grid, fog over the right half, and a label under the fog.
    make_map(gm, "Boiler room.png", pictures.plain(OTHER_MAP))
    make_map(gm, "Mall.png")
    line_up_the_grid(gm)
    shoot(gm, "map-grid")
    tool(gm, "Fog")
    drag(gm, (700, 1), (1199, 799))
    tool(gm, "Label")
    gm.get_by_label("The label's words").fill("Trapdoor")
    gm.mouse.click(*on_screen(gm, 1000, 600))
    expect(gm.locator(".map-mark")).to_have_text("Trapdoor")
    tool(gm, "Move")
    put_on_map(gm)
    drag(gm, place_of(gm, DOT), (250, 450))
    expect(pat.locator("#map")).to_be_hidden()
    button(gm, "Show to the table").click()
    near(pat, DOT, 250, 450)

    # A hidden Grinch, dragged about in the open.
    add_shambler(gm, "Offstage")
    put_on_map(gm, "Shambler", hidden=True)
    drag(gm, place_of(gm, "Shambler"), (450, 250), (450, 450))
    near(gm, "Shambler", 450, 450)
    grinch = token(gm, "Shambler").get_attribute("data-token")
    gm.mouse.click(*on_screen(gm, 450, 450))
    shoot(gm, "map-hidden")
    check_access(gm)

    # The phone drags its token. The GM sees it on its way.
    fingers = Fingers(pat)
    fingers.down(on_screen(pat, 250, 450))
    fingers.move(on_screen(pat, 300, 300))
    near(gm, DOT, 300, 300)
    fingers.move(on_screen(pat, 340, 440))
    fingers.up()
    for page in (gm, pat, olive):
        near(page, DOT, 350, 450)
    for tap in (to_pat, to_olive):
        for secret in ("Shambler", grinch, "Trapdoor", "Boiler room"):
            assert secret not in tap.read()
        assert tap.saw(pictures.FLOOR)
        assert not tap.saw(pictures.SECRET)
        assert not tap.saw(OTHER_MAP)

    # Revealed, it can be attacked by tapping it.
    button(gm, "Reveal").click()
    expect(figure(pat, "Shambler")).to_be_attached()
    near(pat, "Shambler", 450, 450)
    assert grinch in to_pat.read()
    shoot(pat, "map-phone")
    check_access(pat)
    pat.touchscreen.tap(*on_screen(pat, 450, 450))
    aims_at(pat, "Shambler")
    expect(pat.locator(".map-token.aimed")).to_have_attribute("data-token", grinch)
    shoot(pat, "map-phone-aim")
    server.script(5, 4, *[3, 3, 2, 1], 5, 4, 2, 2, *[3, 2, 1, 1])
    button(pat, "Roll").click()
    expect(pat.locator("#latest .verdict").first).to_have_text("Hit")
    expect(token(olive, "Shambler").locator(".damage")).to_have_text(re.compile(r"^[1-9]"))
    shoot(olive, "map-player")

    # A handout for one player.
    button(menu(gm, "Handouts and notes"), "New handout").click()
    gm.get_by_label("Title").fill("A sooty letter")
    gm.get_by_role("textbox", name="Text").fill(
        "# Dear Dot\nThe **janitor** did it. <script>alert(1)</script>"
    )
    gm.get_by_label("Add a picture").set_input_files(file("letter.png", pictures.plain(LETTER)))
    expect(gm.get_by_role("checkbox", name="Keep letter.png")).to_be_checked()
    shoot(gm, "handout-write")
    check_access(gm)
    button(gm, "Save").click()
    gm.get_by_role("checkbox", name="Pat").check()
    button(gm, "Show to these seats").click()
    expect(pat.locator(".written strong")).to_have_text("janitor")
    expect(pat.locator(".written")).to_contain_text("<script>")
    expect(pat.locator(".written img")).to_have_js_property("naturalWidth", 200)
    shoot(pat, "handout-phone")
    shoot(gm, "handout-gm")
    check_access(gm)
    assert to_pat.saw(LETTER)
    address = pat.locator(".written img").evaluate("img => img.src")
    assert olive.request.get(address).status == 404
    expect(menu(olive, "Handouts and notes")).to_contain_text("Journal")
    close_drawer(olive)
    assert not to_olive.saw(LETTER)
    assert not re.search("janitor|sooty", to_olive.read())

    # The brush uncovers the secret, and only then do its pixels travel.
    close_drawer(gm)
    assert not to_olive.saw(pictures.SECRET)
    tool(gm, "Fog")
    gm.get_by_role("radio", name="Uncover").check()
    gm.get_by_role("radio", name="Brush").check()
    with olive.expect_request_finished(lambda request: "/picture/" in request.url):
        drag(gm, (650, 400), (850, 350), (1000, 160))
    assert to_olive.saw(pictures.SECRET)
    assert "Trapdoor" not in to_olive.read()
    shoot(gm, "map-brush")
    shoot(olive, "map-brush-player")


def test_two_people_drag_one_token_and_a_reconnect_restores_the_map(people, server):
    gm, pat = table_with_a_map(people)
    olive = people.player("Olive")
    everyone = (gm, pat, olive)
    start = place_of(gm, DOT)
    hold(gm, start)
    hold(pat, start, (400, 400))
    gm.mouse.move(*on_screen(gm, 1100, 700), steps=4)
    gm.mouse.up()
    pat.mouse.move(*on_screen(pat, 385, 385))
    pat.mouse.up()
    for page in everyone:
        stands(page, DOT, 385, 385)

    # Olive misses a move, fog, a drawing and a new token.
    olive.context.set_offline(True)
    expect(olive.locator("#connection")).to_be_visible()
    token(pat, DOT).focus()
    pat.keyboard.press("ArrowRight")
    pat.keyboard.press("ArrowDown")
    tool(pat, "Draw")
    drag(pat, (200, 700), (600, 780), (800, 600))
    add_shambler(gm, "Drop")
    put_on_map(gm)
    tool(gm, "Fog")
    with pat.expect_request_finished(lambda request: "/picture/" in request.url):
        drag(gm, (1000, 50), (1200, 250))
    server.kill()
    server.start()
    olive.context.set_offline(False)
    stands(connected(olive), DOT, 455, 455)

    def drawn(page):
        parts = page.locator(".map-token, .map-mark path, .map-picture")
        return parts.evaluate_all("all => all.map(e => e.dataset.at ?? e.getAttribute('d') ?? e.src)")

    restored = drawn(olive)
    assert len(restored) == 5
    assert restored == drawn(pat)
    olive.reload()
    stands(olive, DOT, 455, 455)
    assert drawn(olive) == restored


def test_pointing_panning_and_moving_several(people):
    gm, pat = table_with_a_map(people, phone=True)
    pat.set_viewport_size({"width": 360, "height": 740})
    add_shambler(gm, "Drop")
    put_on_map(gm)
    tool(gm, "Ping")
    gm.mouse.click(*on_screen(gm, 900, 600))
    expect(pat.locator(".map-ping")).to_be_attached()
    tool(gm, "Ruler")
    hold(gm, (735, 735), (1085, 595))
    expect(pat.locator(".map-ruler")).to_contain_text("5 squares")
    shoot(gm, "map-ruler")
    gm.mouse.up()
    expect(pat.locator(".map-ruler")).to_have_count(0)

    tool(gm, "Draw")
    drag(gm, (200, 200), (600, 200))
    expect(pat.locator(".map-mark")).to_have_count(1)
    tool(gm, "Erase")
    drag(gm, (400, 100), (400, 300))
    expect(pat.locator(".map-mark")).to_have_count(0)
    undo(gm)
    expect(pat.locator(".map-mark")).to_have_count(1)

    (x, y), (foe_x, foe_y) = place_of(gm, DOT), place_of(gm, "Shambler")
    tool(gm, "Select")
    drag(gm, (400, 150), (900, 700))
    expect(gm.locator(".map-selection b")).to_have_text("2 tokens")
    drag(gm, (x, y), (x + 140, y + 70))
    stands(pat, DOT, x + 140, y + 70)
    stands(pat, "Shambler", foe_x + 140, foe_y + 70)
    gm.locator(".map-selection").get_by_label("Portrait").set_input_files(file("face.png", pictures.mall()))
    expect(pat.locator(".map-token image")).to_have_count(2)
    expect(figure(pat, "Shambler").locator("img")).to_have_js_property("naturalWidth", 384)

    tool(gm, "Grid")
    gm.locator("[data-grid=form]").select_option("hex-rows")
    tool(gm, "Ruler")
    hold(gm, (35, 35), (315, 35))
    expect(pat.locator(".map-ruler")).to_contain_text("4 hexes")
    gm.mouse.up()

    def width(page):
        return page.locator(".map-sheet").bounding_box()["width"]

    before, (x, y), fingers = width(pat), on_screen(pat, 1050, 700), Fingers(pat)
    fingers.down((x - 20, y), (x + 20, y))
    fingers.move((x - 60, y), (x + 60, y))
    fingers.up()
    assert 2.8 < width(pat) / before < 3.2
    shoot(pat, "map-hex-phone")
    check_access(pat)
    before, left = width(gm), on_screen(gm, 0, 0)[0]
    gm.locator(".map-view").press("ArrowLeft")
    assert round(on_screen(gm, 0, 0)[0] - left) == 60
    gm.locator(".map-view").press("+")
    assert width(gm) > before
    gm.set_viewport_size({"width": 360, "height": 740})
    tool(gm, "Fog")
    shoot(gm, "map-gm-phone")
    check_access(gm)


def test_the_ruler_and_the_fog_work_by_keyboard(people):
    gm, pat = table_with_a_map(people)

    def press(*keys):
        for key in keys:
            gm.locator(".map-view").press(key)

    tool(gm, "Ruler")
    press("Enter", "ArrowLeft", "ArrowUp")
    expect(pat.locator(".map-ruler")).to_contain_text("squares")
    press("Enter")
    expect(pat.locator(".map-ruler")).to_have_count(0)
    tool(gm, "Fog")
    press("Enter", "ArrowRight", "ArrowDown", "Enter")
    gm.locator("#log-filter select").select_option("map")
    expect(gm.locator("#log .line").last).to_contain_text("covers a part of")


def test_a_picture_can_be_dropped_or_pasted_and_a_bad_one_says_why(people):
    gm = people.gm("Black Christmas")
    give = """([how, name, data]) => {
        const files = new DataTransfer();
        files.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
        const event = how === "drop"
            ? new DragEvent(how, { dataTransfer: files, bubbles: true })
            : new ClipboardEvent(how, { clipboardData: files, bubbles: true });
        document.body.dispatchEvent(event);
        return document.querySelectorAll(".uploading progress").length;
    }"""
    name = '../Zoë "<b>" 宁.final'
    for how in ("drop", "paste"):
        assert gm.evaluate(give, [how, f"{name}.png", base64.b64encode(pictures.mall()).decode()]) == 1
        expect(gm.locator(".uploading")).to_have_count(0)
        expect(gm.locator("[data-map-name]")).to_have_text(name)
    gm.evaluate(give, ["drop", "plan.pdf", base64.b64encode(b"%PDF-1.7").decode()])
    expect(gm.locator("#toasts")).to_contain_text("plan.pdf: That file is not a picture")
    expect(menu(gm, "Maps").locator(".map-thumb")).to_have_count(2)
    shoot(gm, "maps")
    check_access(gm)


def test_the_journal_keeps_the_words_of_a_writer_who_was_overtaken(people):
    gm = people.gm("Black Christmas")
    pat = people.player("Pat", phone=True)
    button(menu(pat, "Handouts and notes"), "New journal entry").click()
    pat.get_by_label("Title").fill("Night one")
    button(pat, "Save").click()
    button(pat, "Edit").click()
    pat.get_by_role("textbox", name="Text").fill("We ran.")
    button(menu(gm, "Handouts and notes"), "Night one").click()
    button(gm, "Edit").click()
    gm.get_by_role("textbox", name="Text").fill("| Who | Fun |\n|:-|-:|\n| Dot | 3 |")
    button(gm, "Save").click()
    expect(gm.locator(".written td")).to_have_count(2)
    button(pat, "Save").click()
    expect(pat.locator("#toasts")).to_contain_text("Somebody changed this page")
    button(pat, "Save the words as a new page").click()
    expect(pat.locator(".written")).to_have_text("We ran.")
    button(pat, "All handouts and notes").click()
    expect(pat.locator("#book-journal li")).to_have_count(2)
    shoot(pat, "pages-phone")
    check_access(pat)


def test_the_tv_shows_nothing_secret_and_the_safety_card_pauses_every_screen(people, server):
    gm, pat = table_with_a_map(people, phone=True)
    add_shambler(gm, "Offstage")
    put_on_map(gm, "Shambler", hidden=True)
    gm.locator("#menu summary").click()
    with gm.context.expect_page() as opened:
        gm.get_by_role("link", name="View for a TV").click()
    tv = connected(opened.value)
    to_tv = Wiretap(tv)
    connected(tv)
    gm.keyboard.press("Escape")
    button(gm, "Take turns").click()
    server.script(6, 5, 1)
    say(gm, "/r 2d6 for all to see")
    say(gm, "/gmroll 1d6 ambush")
    say(gm, "/w Pat psst")
    expect(pat.locator("#log")).to_contain_text("psst")
    drag(gm, place_of(gm, DOT), (385, 385))
    stands(tv, DOT, 385, 385)
    expect(tv.locator("#latest .verdict")).to_have_text("11")
    expect(tv.locator(".turn-order [aria-current]")).to_have_text(DOT)
    expect(tv.locator(".map-token.current")).to_have_count(1)
    assert not re.search("Shambler|ambush|psst", to_tv.read())
    expect(tv.locator("button, input, select, a, summary, [role=button]")).to_have_count(0)
    assert tv.locator(".map-view").bounding_box()["width"] > 900
    shoot(tv, "tv")
    check_access(tv)

    button(pat, "Safety card").click()
    for page in (gm, pat, tv):
        expect(page.locator(".paused")).to_be_visible()
        expect(page.locator("#map")).to_be_hidden()
    shoot(gm, "paused")
    shoot(pat, "paused-phone")
    check_access(pat)
    say(pat, "thanks")
    expect(gm.locator("#log")).to_contain_text("thanks")
    shoot(pat, "paused-phone-log")
    tab(pat, "Table")
    button(gm, "We are ready to go on").click()
    for page in (gm, pat, tv):
        expect(page.locator("#map")).to_be_visible()
