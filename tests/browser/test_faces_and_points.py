"""Portraits and labels, points that travel, the sound of dice, and Yuletide's board on the TV."""

import json

from django.templatetags.static import static
from playwright.sync_api import expect

from tests import pictures
from tests.browser.maps import file, token
from tests.browser.people import (
    button,
    check_access,
    check_thumbs,
    connected,
    figure,
    menu,
    open_sheet,
    send,
    shoot,
)
from tests.servers import wait_until

LAPTOP = {"viewport": {"width": 1280, "height": 720}}
# Notes each point that is shown, with where its flight begins and ends, and each sound that is begun.
WATCH = """() => {
  Object.assign(window, { flights: [], signs: [], sounds: [] });
  const spotAt = (point, time) => {
    const [flight] = point.getAnimations();
    flight.currentTime = flight.effect.getTiming().delay + time;
    const { x, y, width, height } = point.getBoundingClientRect();
    flight.currentTime = 0;
    return [x + width / 2, y + height / 2];
  };
  new MutationObserver((changes) => {
    for (const added of changes.flatMap((change) => [...change.addedNodes])) {
      if (added.matches?.(".flying-point")) flights.push([spotAt(added, 0), spotAt(added, 899)]);
      if (added.matches?.(".point-change")) signs.push(added.textContent);
    }
  }).observe(document.body, { childList: true });
  for (const Source of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
    const { start } = Source.prototype;
    Source.prototype.start = function (...when) {
      sounds.push(this.constructor.name);
      start.apply(this, when);
    };
  }
}"""


def bring(page, kind, ready_made, **more):
    return send(page, "sheet.create", kind=kind, ready_made=ready_made, **more)["figures"][0]


def open_tv(gm):
    tv = gm.context.new_page()
    tv.set_viewport_size({"width": 1920, "height": 1080})
    tv.goto(f"{gm.url}?as=tv")
    return connected(tv)


def comes_true(page, claim):
    wait_until(lambda: page.evaluate(claim), claim)


def is_on(spot, element):
    box = element.bounding_box()
    return 0 <= spot[0] - box["x"] <= box["width"] and 0 <= spot[1] - box["y"] <= box["height"]


def test_a_portrait_is_picked_uploaded_and_brought_from_a_file_and_a_token_says_a_whole_name(people):
    gm = people.gm("Black Christmas", **LAPTOP)
    pat = people.player("Pat", phone=True)
    rime = bring(pat, "character", "mythic")
    face = figure(gm, "Old Mother Rime").locator(".token img")
    expect(face).to_have_attribute("src", static("games/black-christmas/portraits/mythic.svg"))

    sheet = open_sheet(pat, "Old Mother Rime")
    sheet.get_by_text("Change the portrait").click()
    button(sheet, "Coal demon").click()
    expect(face).to_have_attribute("src", static("games/black-christmas/portraits/demon.svg"))
    expect(button(sheet, "Coal demon")).to_have_attribute("aria-pressed", "true")
    shoot(pat, "portrait-picker")
    check_thumbs(pat)
    check_access(pat)
    sheet.get_by_label("Upload a portrait").set_input_files(file("me.png", pictures.mall()))
    expect(face).to_have_js_property("naturalWidth", 384)

    exported = pat.request.get(f"{pat.url.partition('#')[0]}sheets/{rime}/as/json/").json()
    exported["sheet"]["name"] = "Cousin Sleet"
    shelf = menu(gm, "Sheets and shelf")
    shoot(gm, "portrait-shelf")
    button(shelf, "Paste a sheet").click()
    gm.locator("[data-paste] textarea").fill(json.dumps(exported))
    expect(gm.get_by_alt_text("Portrait of Cousin Sleet")).to_be_visible()
    button(gm, "Bring it to the table").click()
    expect(figure(pat, "Cousin Sleet").locator(".token img")).to_have_js_property("naturalWidth", 384)

    button(menu(gm, "Maps"), "Start a blank one").click()
    button(gm, "Show to the table").click()
    map = gm.request.get(f"{gm.url}map/").json()["map"]["id"]
    send(gm, "token.place", map=map, places={rime: [385, 385]})
    captions = token(gm, "Old Mother Rime").locator(".caption")
    expect(captions).to_have_text(["Old Mother", "Rime"])
    comes_true(gm, "document.querySelector('.caption').getScreenCTM().a * 19 > 11.9")

    pat.goto("/library/new/firefly/crew/")
    button(pat, "Take a copy: Teo Marchetti").click()
    pat.get_by_text("Change the portrait").click()
    expect(button(pat, "Pilot")).to_have_attribute("aria-pressed", "true")
    button(pat, "Deputy").click()
    expect(pat.locator(".likeness")).to_have_attribute("src", static("games/firefly/portraits/deputy.svg"))
    shoot(pat, "portrait-library")
    pat.get_by_label("Upload a portrait").set_input_files(file("me.txt", b"words"))
    expect(pat.locator("#toasts")).to_contain_text("not a picture")
    pat.get_by_label("Upload a portrait").set_input_files(file("me.png", pictures.mall()))
    expect(pat.locator(".likeness")).to_have_js_property("naturalWidth", 384)


def test_a_point_travels_on_every_screen_and_dice_are_heard_unless_the_viewer_would_rather_not(
    people, server
):
    gm = people.gm("Valiant", **LAPTOP)
    pat = people.player("Pat", phone=True)
    olive = people.player("Olive", reduced_motion="reduce")
    hero = bring(pat, "dossier", "super")
    menu(olive, "Sound and shortcuts").get_by_role("checkbox", name="Sound").uncheck()
    tv = open_tv(gm)
    for page in (gm, pat, olive, tv):
        expect(figure(page, "Kilnheart")).to_be_attached()
        page.evaluate(WATCH)

    send(pat, "valiant.twist", figure=hero, text="The floor gives way")
    for page in (gm, pat, tv):
        comes_true(page, "signs.length === 2")
        [(start, end)] = page.evaluate("flights")
        assert is_on(start, figure(page, "Kilnheart").locator(".token"))
        assert is_on(end, page.locator(".bank"))
    comes_true(olive, "signs.length === 2")
    assert olive.evaluate("[flights, signs.sort()]") == [[], ["+1", "−1"]]

    server.script(3, 4)
    send(pat, "chat", text="/roll 2d6")
    comes_true(gm, "sounds.includes('AudioBufferSourceNode')")
    expect(olive.locator("#latest .verdict")).to_have_text("7")
    assert olive.evaluate("sounds") == []


def test_the_tv_follows_yuletides_board_and_has_no_controls(people):
    gm = people.gm("Yuletide Skirmish", **LAPTOP)
    pat = people.player("Pat")
    tv = open_tv(gm)
    expect(tv.get_by_text("The board will appear here")).to_be_visible()
    send(
        gm,
        "yuletide-skirmish.challenge",
        seat=pat.locator("body").get_attribute("data-seat"),
        team="carollers",
    )
    pat.get_by_role("button", name="Accept").click()
    expect(tv.locator(".ys-board")).to_be_in_viewport(ratio=1)
    assert tv.locator(".ys-board").bounding_box()["height"] > 750

    match = json.loads(gm.locator("[data-match]").get_attribute("data-match"))
    option = match["question"]["options"][0]
    mover = gm if match["waits_for"] == "s1" else pat
    before = tv.locator(".ys-figure").count()
    move = {key: option[key] for key in ("verb", "piece", "square")}
    send(mover, "yuletide-skirmish.play", match=match["id"], at=match["at"], **move)
    expect(tv.locator(".ys-figure")).to_have_count(before + 1)
    expect(tv.locator("button, input, select, a, summary")).to_have_count(0)
    shoot(tv, "tv-yuletide")
    check_access(tv)
