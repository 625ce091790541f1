"""Exporting, importing, deleting and tokens, as people do them."""

from playwright.sync_api import expect

from tests.bots import Bot
from tests.browser.people import (
    PASSWORD,
    button,
    check_access,
    check_thumbs,
    close_drawer,
    connected,
    figure,
    menu,
    open_sheet,
    say,
    shoot,
)
from tests.campaigns.mid_play import bots_of, get, go_on, scripted, stop_mid_play


def saved(page, control, path):
    with page.expect_download() as download:
        control.click()
    download.value.save_as(path / download.value.suggested_filename)
    return path / download.value.suggested_filename


def take_juniper(player):
    button(menu(player, "Sheets and shelf"), "Take Juniper Sprocket").click()
    expect(figure(player, "Juniper Sprocket")).to_be_visible()


def test_a_gm_exports_deletes_brings_back_and_imports(people, tmp_path):
    gm = people.gm("Black Christmas")
    pat = people.player("Pat", phone=True)
    people.player("Olive").close()
    take_juniper(pat)
    say(pat, "/w Olive psst")
    expect(pat.locator("#log")).to_contain_text("psst")
    expect(menu(pat, "Export")).to_contain_text("Only the GM can export the whole campaign")
    shoot(pat, "export-player")
    assert "psst" in saved(pat, button(pat, "Save as Markdown"), tmp_path).read_text()

    drawer = menu(gm, "Export or delete")
    expect(drawer).to_contain_text("1 line of the log is only a hidden number")
    shoot(gm, "export")
    check_access(gm)
    with gm.expect_popup() as opened:
        button(drawer, "Read it as a page").click()
    expect(opened.value.locator(".line", has_text="Pat sits down")).to_have_css("position", "relative")
    opened.value.close()
    archive = saved(gm, drawer.get_by_role("link", name="Save the archive"), tmp_path)
    expect(gm.locator("body")).to_have_attribute("data-connected", "true")
    drawer.get_by_role("link", name="Delete the campaign").click()
    shoot(gm, "delete")
    check_access(gm)
    button(gm, "Delete the campaign").click()
    expect(pat.locator("#connection")).to_contain_text("its campaign was deleted")
    shoot(gm, "deleted")
    check_access(gm)
    button(gm, "Bring back Mall at midnight").click()
    expect(connected(gm).locator("#log")).to_contain_text("brings the campaign back")

    gm.goto("/")
    gm.get_by_role("link", name="Import a campaign").click()
    gm.get_by_label("The archive").set_input_files(
        {"name": "x.zip", "mimeType": "", "buffer": archive.read_bytes()[:-50]}
    )
    button(gm, "Import it").click()
    expect(gm.get_by_role("alert")).to_contain_text("cut short")
    shoot(gm, "import")
    check_access(gm)
    gm.get_by_label("The archive").set_input_files(archive)
    button(gm, "Import it").click()
    expect(gm.locator("main")).to_contain_text("1 line of the log is only a hidden number")
    shoot(gm, "imported")
    check_access(gm)
    pat.goto(gm.get_by_role("textbox", name="Personal link of Pat").input_value())
    pat.locator("main").get_by_role("button").click()
    expect(figure(connected(pat), "Juniper Sprocket")).to_contain_class("mine")


def test_a_removed_sheet_asks_first_and_is_brought_back(people):
    gm = people.gm("Black Christmas")
    pat, asked = people.player("Pat", phone=True), []
    take_juniper(pat)
    pat.on("dialog", lambda dialog: asked.append(dialog.message))
    button(open_sheet(pat, "Juniper Sprocket").locator("#sheet-footer"), "Remove").click()
    expect(figure(gm, "Juniper Sprocket")).to_have_count(0)
    assert "for 30 days" in asked[0]
    drawer = menu(pat, "Removed sheets")
    shoot(pat, "removed")
    check_access(pat)
    button(drawer, "Bring back Juniper Sprocket").click()
    expect(drawer).to_contain_text("None of your sheets has been removed")
    close_drawer(pat)
    expect(figure(gm, "Juniper Sprocket")).to_be_visible()


def test_the_saved_log_opens_with_no_server(people, server, tmp_path):
    cast, step = stop_mid_play(server, "valiant")
    with scripted(server):
        go_on(step, bots_of(cast))
    (tmp_path / "log.html").write_bytes(get(cast.gm, "log.html").content)
    for phone in (False, True):
        page, fetched = people.visitor(phone=phone, offline=True), []
        page.on("request", lambda request, fetched=fetched: fetched.append(request.url.partition(":")[0]))
        page.goto((tmp_path / "log.html").as_uri())
        expect(page.locator(".roll-card").first).to_have_css("display", "grid")
        assert fetched.count("file") == 1 and set(fetched) <= {"file", "data"}
        shoot(page, f"log-page-{phone}")
        check_access(page)


def test_tokens_are_made_and_revoked_and_an_account_is_deleted(people, server):
    page = people.gm("Firefly", phone=True)
    page.goto("/")
    page.get_by_role("link", name="Your account").click()
    page.get_by_label("What is it for?").fill("Dice <b>bot</b>")
    button(page, "Make a token").click()
    bot = Bot(server, page.get_by_label("Your new token").input_value())
    shoot(page, "account")
    check_access(page)
    assert bot.request("GET", "campaigns/").json()["campaigns"][0]["name"] == "Mall at midnight"
    button(page, "Revoke Dice <b>bot</b>").click()
    expect(page.locator("main")).to_contain_text("You have no tokens")
    assert bot.request("GET", "campaigns/").status_code == 401
    check_thumbs(page)

    page.get_by_role("link", name="Delete my account").click()
    expect(page.locator("main")).to_contain_text("Mall at midnight is erased")
    for password, then in (("a wrong password", "That is not your password"), (PASSWORD, "Pull up a chair")):
        shoot(page, "delete-account")
        check_access(page)
        page.get_by_label("Your password").fill(password)
        button(page, "Delete my account").click()
        expect(page.locator("main")).to_contain_text(then)


def test_the_api_can_be_browsed(people, server):
    for phone in (False, True):
        page, fetched = people.visitor(phone=phone), []
        page.on("request", lambda request, fetched=fetched: fetched.append(request.url))
        page.goto("/")
        page.get_by_role("link", name="The API").click()
        shoot(page, f"api-{phone}")
        page.get_by_role("searchbox").fill("fog.paint")
        expect(page.locator("summary:visible")).to_have_count(1)
        page.locator("summary:visible").click()
        shoot(page, f"api-found-{phone}")
        check_access(page)
        page.get_by_role("link", name="Shape", exact=True).click()
        expect(page.locator("details:target").get_by_text("radius")).to_be_visible()
        assert all(url.startswith(server.url) for url in fetched)
    links = page.eval_on_selector_all("a[href^='#']", "links => links.map((link) => link.hash.slice(1))")
    assert set(links) <= set(page.eval_on_selector_all("[id]", "all => all.map((each) => each.id)"))
