"""Preparing scenes beside a player, playing them, and taking them to another server."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.people import (
    People,
    button,
    check_access,
    connected,
    figure,
    menu,
    say,
    send,
    shoot,
    undo,
)
from tests.servers import Server

LAPTOP = {"viewport": {"width": 1280, "height": 720}}
SILENT_MP3 = (b"\xff\xfb\x90\x00" + bytes(413)) * 200
SCENES = {"Saloon": "Smoky Room", "Vault": "Sudden Ambush", "Getaway": "Rockfall"}


def picture(name):
    Image.new("RGB", (600, 400), "teal").save(file := io.BytesIO(), "PNG")
    return {"name": name, "mimeType": "image/png", "buffer": file.getvalue()}


def prepare(gm, title, trait):
    page = menu(gm, "Prepared scenes")
    button(page, "New scene").click()
    page.get_by_label("Title").fill(title)
    page.get_by_label("Your notes").fill("Deal [[Loose Cargo d6]] when they run.")
    page.get_by_label("Scene Traits").fill(f"{trait} d8")
    button(page, "Save").click()
    expect(page.locator(".page-title")).to_have_text(title)
    return page


def test_three_scenes_are_prepared_in_secret_played_and_carried_to_another_server(people, browser, tmp_path):
    gm = people.gm("Firefly", **LAPTOP)
    pat, received = people.player("Pat", phone=True), []
    pat.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(frame)))
    answers = []
    pat.on("response", lambda answer: "/table/" in answer.url and answers.append(answer))
    connected(pat.reload() and pat)

    for title, trait in SCENES.items():
        page = prepare(gm, title, trait)
    page.locator("[data-backdrop-for]").set_input_files(picture("pass.png"))
    expect(page.get_by_alt_text("The backdrop")).to_be_attached()
    button(page, "Add to the cast").click()
    cast = page.locator("button[aria-label^='Cast ']").first
    foe = cast.get_attribute("aria-label").removeprefix("Cast ")
    cast.click()
    button(page, "Back to the scene").click()
    expect(button(page.get_by_role("region", name="Cast"), foe)).to_be_visible()
    shoot(gm, "prepared")
    check_access(gm)
    button(page, "Preview").click()
    expect(page.locator(".preview-scene")).to_contain_text(foe)
    say(gm, "Ready when you are")
    expect(pat.locator("#log")).to_contain_text("Ready when you are")
    received += [answer.text() for answer in answers]
    received += [pat.request.get(pat.url + route).text() for route in ("", "log.md", "export/")]
    assert any("Ready when you are" in each for each in received[:-3])
    secrets = [*SCENES, *SCENES.values(), "Loose Cargo", foe]
    assert [secret for secret in secrets if any(secret in each for each in received)] == []

    for title, trait in SCENES.items():
        button(menu(gm, "Prepared scenes"), f"Play {title}").click()
        expect(pat.locator("#stage")).to_contain_text(trait)
        expect(page.locator(".page-title")).to_have_text(title)
    expect(pat.locator("#stage")).not_to_contain_text("Sudden Ambush")
    expect(pat.locator("img.backdrop")).to_have_js_property("naturalWidth", 600)
    expect(figure(pat, foe)).to_be_visible()
    undo(gm)
    expect(pat.locator("#stage")).to_contain_text("Sudden Ambush")
    expect(figure(pat, foe)).to_have_count(0)
    button(page, "Loose Cargo d6").click()
    expect(pat.locator("#stage")).to_contain_text("Loose Cargo")

    menu(gm, "Prepared scenes").get_by_text("Take scenes with you").click()
    with gm.expect_download() as saving:
        button(page, "Save as a file").click()
    with Server(tmp_path) as second:
        elsewhere = People(browser, second)
        other = elsewhere.gm("Firefly", **LAPTOP)
        page = menu(other, "Prepared scenes")
        page.locator("[data-adventure-file]").set_input_files(saving.value.path())
        expect(button(page, "Play the first scene")).to_be_visible()
        button(menu(other, "Prepared scenes"), "Play Getaway").click()
        expect(figure(other, foe)).to_be_visible()
        expect(other.locator("#stage img.backdrop")).to_have_js_property("naturalWidth", 600)
        elsewhere.leave()
    assert elsewhere.errors == []


@pytest.mark.parametrize("game", ["Black Christmas", "Firefly", "Valiant Universe"])
def test_a_new_campaign_is_two_taps_from_its_adventures_first_scene(people, game):
    gm = people.gm(game, **LAPTOP)
    pat = people.player("Pat", phone=True)
    shoot(gm, f"offer-{game[0]}")
    button(gm, "Run this adventure").click()
    gm.locator("#drawer").get_by_role("button", name="Play").first.click()
    expect(gm.locator("#scene-notes")).to_be_visible()
    expect(pat.locator(".clock")).to_contain_text(
        gm.locator("#drawer .page-title").inner_text(), ignore_case=True
    )
    shoot(gm, f"first-scene-{game[0]}")
    shoot(pat, f"first-scene-{game[0]}-phone")


def test_a_pictures_name_gives_its_grid_and_columns_change_it(people):
    gm = people.gm("Black Christmas", **LAPTOP)
    menu(gm, "Maps").locator("[data-new-map]").set_input_files(picture("Mall [30x20].png"))
    gm.locator("[data-choose=grid]").click()
    expect(gm.get_by_label("Columns", exact=True)).to_have_value("30")
    gm.get_by_label("Columns", exact=True).fill("15")
    gm.keyboard.press("Tab")
    expect(gm.get_by_label("Pixels a cell")).to_have_value("40")
    shoot(gm, "grid-columns")


def test_music_clocks_tables_and_notes_on_a_sheet_from_a_gms_phone(people):
    gm = people.gm("Black Christmas", phone=True)
    pat = people.player("Pat")
    scene = send(gm, "scene.prepare", title="Grotto", notes="[[Weather]], then [[2d8]].")["scene"]
    send(gm, "scene.cast", scene=scene, kind="grinch", sheet={"name": "Badger"})

    page = menu(gm, "Random tables")
    button(page, "New table").click()
    page.get_by_label("Name").fill("Weather")
    page.get_by_label("The results").fill("1-3 Sleet\n4-6 Thaw")
    button(page, "Save").click()
    people.server.script(2)
    button(page, "Roll for all to see").click()
    expect(pat.locator("#log")).to_contain_text("Sleet")

    menu(gm, "Countdown clocks").get_by_label("Counting down to").fill("Midnight bell")
    button(page, "Start the clock").click()
    expect(button(page, "Show to everyone")).to_be_visible()
    expect(pat.locator("body")).not_to_contain_text("Midnight bell")
    button(page, "Show to everyone").click()
    expect(pat.locator(".countdowns")).to_contain_text("Midnight bell")
    shoot(gm, "clocks-phone")

    menu(gm, "Prepared scenes").locator(".open").click()
    page.locator("[data-music-for]").set_input_files({"name": "a.mp3", "mimeType": "", "buffer": SILENT_MP3})
    expect(button(page, "No music")).to_be_visible()
    shoot(gm, "prepared-phone")
    button(page, "Play this scene").click()
    expect(figure(pat, "Badger")).to_be_visible()
    menu(pat, "Sound and shortcuts").get_by_label("Music volume").fill("20")
    expect(pat.locator("#music")).to_have_js_property("volume", 0.2)
    expect(pat.locator("#music")).to_have_js_property("paused", False)
    expect(pat.locator("#music")).to_have_js_property("readyState", 4)
    shoot(pat, "volume")
    people.server.script(3, 4)
    button(page, "2d8").click()
    expect(pat.locator("#log")).to_contain_text("2d8")

    button(page, "Badger").click()
    button(page, "Your notes").click()
    page.get_by_label("For GMs alone").fill("Fears the [[Midnight bell]].")
    button(page, "Save").click()
    button(page.locator(".written"), "Midnight bell").click()
    expect(button(page, "Run in secret")).to_be_visible()

    menu(gm, "Prepared scenes").get_by_text("Take scenes with you").click()
    button(page, "Keep in my library").click()
    expect(gm.locator("#toasts")).to_contain_text("is in your library")
    shoot(gm, "scenes-phone")
    gm.goto("/library/adventures/")
    expect(gm.locator("main")).to_contain_text("Grotto")
    shoot(gm, "library-phone")
    check_access(gm)
