"""The library, the paste box and printing, in a browser."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rules.engine.registry import games
from tests.browser.people import button, check_access, check_thumbs, figure, menu, open_sheet, shoot, tab

FORUM_POST = """[b]Wren Halloway[/b]
Mental d10 | Physical d6 | Social d8
[list][*]Fix d12 (reactors)[*]Shoot d7[*]Juggling d8[/list]
"""
ELF = "Pépin Quill, Elf\r\nPHY 1 – all elbows\r\nDEX 3\r\nMEN 2\r\nElf Tech 4\r\n  jetpack (MOV 3)\r\n"


def link(where, name):
    return where.get_by_role("link", name=name, exact=True)


def text_file(content):
    return {"name": "sheet.txt", "mimeType": "text/plain", "buffer": content}


@pytest.mark.parametrize("phone", [False, True])
def test_a_visitor_pastes_keeps_edits_deletes_and_restores(people, phone):
    page = people.visitor(phone)
    page.goto("/")
    link(page, "Library").click()
    check_access(page)
    shoot(page, f"library-empty-{phone}")
    link(page, "Paste or import a sheet").click()
    page.get_by_role("textbox").fill(FORUM_POST)
    expect(page.locator(".paste-preview")).to_contain_text("Wren Halloway, a Firefly crew member")
    expect(page.locator(".findings")).to_contain_text("“Shoot d7” is not read")
    expect(page.get_by_role("region", name="Not read")).to_contain_text("Juggling d8")
    check_access(page)
    shoot(page, f"paste-{phone}")
    button(page, "Keep it in my library").click()

    expect(page.get_by_role("textbox", name="Specialty", exact=True)).to_have_value("reactors")
    page.get_by_label("Name", exact=True).fill("Wren <b>II</b>")
    expect(page.locator("h1")).to_have_text("Wren <b>II</b>")
    check_access(page)
    shoot(page, f"library-sheet-{phone}")
    button(page, "Duplicate").click()
    expect(page.locator("h1")).to_have_text("Wren <b>II</b> (copy)")
    button(page, "Delete").click()
    expect(page.locator(".library-tile")).to_have_count(1)
    expect(page.locator(".note").first).to_contain_text("bring it back for 30 days")
    check_access(page)
    if phone:
        check_thumbs(page)
    shoot(page, f"library-{phone}")
    button(page, "Undo").click()
    expect(page.locator(".library-tile")).to_have_count(2)


def test_every_form_works_with_no_table(people):
    page = people.visitor()
    for game in games().values():
        for kind in game.sheets:
            page.goto(f"/library/new/{game.slug}/{kind.kind}/")
            button(page, "Build from nothing").click()
            sheet = page.locator("#library-sheet")
            expect(sheet).to_be_visible()
            adds = sheet.locator('[data-edit*="add_item"]:visible')
            if adds.count():
                fields = sheet.locator("[data-path]").count()
                adds.last.click()
                expect(sheet.locator("[data-path]")).not_to_have_count(fields)
            sheet.locator('[data-path="name"] input').fill("Made here")
            page.keyboard.press("Tab")
            expect(page.locator("h1")).to_have_text("Made here")
            assert not sheet.locator("[data-command], [data-open], [data-dock]").count(), kind
            shoot(page, f"form-{kind.kind}")


def test_a_sheet_goes_from_a_file_to_a_table_home_and_to_another(people):
    gm = people.gm("Black Christmas")
    player = people.player("Ann", phone=True)
    tab(player, "Sheet")
    button(player, "Paste a sheet").click()
    player.locator("[data-paste] [type=file]").set_input_files(text_file(ELF.encode("utf-16")))
    expect(player.locator(".proof")).to_contain_text("all elbows")
    check_access(player)
    check_thumbs(player)
    shoot(player, "paste-at-table")
    button(player, "Bring it to the table").click()
    expect(figure(gm, "Pépin Quill")).to_be_visible()
    expect(player.get_by_label("Gadget", exact=False).first).to_be_visible()

    button(open_sheet(gm, "Pépin Quill"), "Take a copy home").click()
    expect(gm.locator("#toasts")).to_contain_text("is in your library")
    with gm.expect_download() as download:
        link(gm, "Export JSON").click()
    exported = Path(download.value.path()).read_bytes()
    assert json.loads(exported)["sheet"]["gadgets"][0]["name"] == "jetpack"

    button(menu(gm, "Sheets and shelf"), "From my library").click()
    button(gm, "Choose Pépin Quill").click()
    expect(gm.locator(".proof")).to_be_visible()
    check_access(gm)
    shoot(gm, "from-library")
    button(gm, "Bring it to the table").click()
    expect(figure(gm, "Pépin Quill 2")).to_be_visible()

    player.goto("/library/paste/")
    files = player.evaluate_handle(
        "text => { const all = new DataTransfer(); all.items.add(new File([text], 'a')); return all; }",
        exported.decode(),
    )
    player.get_by_role("textbox").dispatch_event("drop", {"dataTransfer": files})
    button(player, "Keep it in my library").click()
    link(player, "Bring to a table").click()
    check_access(player)
    button(player, "Mall at midnight").click()
    expect(figure(gm, "Pépin Quill 3")).to_be_visible()


def test_a_file_that_is_not_text_is_refused_with_its_cause(people):
    page = people.visitor()
    page.goto("/library/paste/")
    page.locator("[type=file]").set_input_files(text_file(b"%PDF-1.7 \x00"))
    expect(page.get_by_role("alert")).to_contain_text("That file is a PDF")


def printed(page, name):
    """How many pages it takes on each paper."""
    pages = []
    for paper in ("A4", "Letter"):
        pdf = page.pdf(format=paper)
        pages.append(pdf.count(b"/Type /Page\n"))
        if folder := os.environ.get("SCREENSHOTS"):
            subprocess.run(["pdftoppm", "-png", "-r", "80", "-", f"{folder}/print-{name}-{paper}"], input=pdf)
    return pages


@pytest.mark.parametrize("game", games().values(), ids=games())
def test_each_kind_prints_on_one_page_filled_or_blank(people, game):
    page = people.visitor()
    pages = {}
    for kind in game.sheets:
        page.goto(f"/library/blank/{game.slug}/{kind.kind}/")
        assert not "".join(page.locator(".ink, .score").all_inner_texts()).strip()
        pages[kind.kind, "blank"] = printed(page, f"{kind.kind}-blank")
        page.goto(f"/library/new/{game.slug}/{kind.kind}/")
        page.locator("main form button").last.click()
        name = page.locator("#library-sheet h1").inner_text()
        link(page, "Print").click()
        expect(page.locator("h1")).to_have_text(name, ignore_case=True)
        pages[kind.kind, "filled"] = printed(page, kind.kind)
        if kind is game.sheets[0]:
            check_access(page)
    assert pages == {sheet: [1, 1] for sheet in pages}
