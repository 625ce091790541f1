"""New devices, lost passwords, second tabs and seats that come back, in the browser."""

import shutil

from playwright.sync_api import expect

from tests.bots import Cast
from tests.browser.people import (
    PASSWORD,
    People,
    button,
    check_access,
    connected,
    menu,
    say,
    shoot,
)
from tests.browser.people import tab as show
from tests.browser.uploading import upload_noise
from tests.servers import Server

LAPTOP = {"viewport": {"width": 1280, "height": 720}}


def gone(page):
    expect(page.locator("#connection")).to_contain_text("This seat is gone")


def log_in(page, name, password=PASSWORD):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(password)
    button(page, "Log in").click()


def test_a_player_on_a_new_device_picks_their_name_and_the_gm_lets_them_in_with_one_tap(people):
    gm = people.gm("Firefly", **LAPTOP)
    old, phone = people.player("Pat"), people.visitor(phone=True)
    say(gm, "/w Pat the cargo is alive")
    phone.goto(people.invite)
    shoot(phone, "seats-invite")
    check_access(phone)
    card = gm.get_by_role("region", name="Pat asks to come in")

    button(phone, "I'm Pat").click()
    button(card, "Turn away").click()
    expect(phone.get_by_role("heading", name="You were not let in")).to_be_visible()

    phone.goto(people.invite)
    button(phone, "I'm Pat").click()
    expect(card).to_contain_text(phone.locator("main b").last.inner_text())
    shoot(phone, "seats-waiting")
    shoot(gm, "seats-request")
    check_access(gm)
    check_access(phone)
    button(card, "Let Pat in").click()
    expect(connected(phone).locator("#log")).to_contain_text("the cargo is alive")
    expect(card).to_have_count(0)
    gone(old)

    seat = menu(gm, "Seats").get_by_role("region", name="Pat")
    seat.get_by_text("Personal link").click()
    shoot(gm, "seats-link")
    button(seat, "Put the holder out, and issue a link").click()
    gone(phone)
    shoot(phone, "seats-gone")
    phone.get_by_role("link", name="Get back in").click()
    expect(phone.get_by_text("open the invite link and pick your name")).to_be_visible()
    shoot(phone, "seats-no-seat")


def test_a_table_whose_seat_is_gone_takes_nothing_and_comes_back_by_itself(people, server):
    cast = Cast(server)
    people.invite = f"/join/{cast.invite}/"
    page = people.player("Zoe")
    # One line is still waiting to be sent when the seat goes.
    page.context.set_offline(True)
    page.evaluate("() => { window.send = WebSocket.prototype.send; WebSocket.prototype.send = () => {}; }")
    say(page, "/roll 1d1 queued")
    cast.gm.request("DELETE", f"campaigns/{cast.id}/")
    page.context.set_offline(False)
    gone(page)
    page.evaluate("() => { WebSocket.prototype.send = window.send; }")
    chat = page.get_by_role("textbox", name="Chat")
    expect(chat).to_have_value("/roll 1d1 queued")
    say(page, "typed while gone")
    expect(page.locator("#chat .error")).to_contain_text("was not sent")
    expect(chat).to_have_value("typed while gone")

    cast.gm.request("POST", f"campaigns/{cast.id}/restore/")
    say(connected(page), "back again")
    expect(page.locator("#log")).to_contain_text("back again")
    log = str(cast.gm.events())
    assert "queued" not in log and "while gone" not in log


def test_an_open_table_follows_logins_and_passwords_in_another_tab(people, server):
    name = f"Gale{server.port}"
    table = people.gm("Valiant", name=name, **LAPTOP)
    tab, library = table.context.new_page(), table.context.new_page()
    library.goto("/library/")
    tab.goto("/")
    shoot(tab, "seats-front")
    tab.get_by_role("link", name="make a recovery code").click()
    tab.get_by_label("Your password").fill(PASSWORD)
    button(tab, "Make the code").click()
    code = tab.get_by_label("Your recovery code").input_value()
    shoot(tab, "seats-code")
    check_access(tab)
    button(tab, "Log out").click()
    gone(table)

    tab.get_by_role("link", name="Log in").click()
    log_in(tab, name.upper(), "a forgotten password")
    shoot(tab, "seats-login")
    tab.get_by_role("link", name="Use your recovery code").click()
    tab.get_by_label("Username").fill(name)
    tab.get_by_label("Recovery code").fill(code)
    tab.get_by_label("New password").fill("one that I remember")
    check_access(tab)
    button(tab, "Set it and log in").click()
    tab.get_by_role("link", name="I have saved it").click()

    # The table is back with no reload, and what it posts is trusted.
    assert upload_noise(connected(table), 8)
    show(table, "Log")
    table.get_by_role("textbox", name="Chat").fill("/gmroll 1d6")
    expect(table.locator(".chat-readers")).not_to_be_empty()

    tab.get_by_role("link", name="Your account").click()
    shoot(tab, "seats-account")
    tab.get_by_role("link", name="Change my password").click()
    tab.get_by_label("Your password").fill("one that I remember")
    tab.get_by_label("New password").fill(PASSWORD)
    button(tab, "Change it").click()
    expect(tab.get_by_role("heading", name="Your password is changed")).to_be_visible()

    # So is a form that was drawn before the login.
    button(library, "Log out").click()
    expect(library.get_by_role("link", name="Log in")).to_be_visible()
    gone(table)


def test_open_tabs_reload_after_an_upgrade_and_keep_what_was_typed(browser, tmp_path):
    project, server = tmp_path / "project", Server(tmp_path / "data")
    for part in ("tabletop", "templates", "static"):
        shutil.copytree(server.project / part, project / part)
    shutil.copy(server.project / "manage.py", project)
    server.env["PYTHONPATH"], server.project = str(server.project), project
    people = People(browser, server)
    with server:
        people.invite = f"/join/{Cast(server).invite}/"
        page = people.player("Zoe")
        page.get_by_role("textbox", name="Chat").fill("half a thought")
        server.kill()
        table = project / "templates/campaigns/table.html"
        table.write_text(table.read_text().replace("<h1>", "<h1>Upgraded "))
        server.start()
        expect(page.locator("h1")).to_contain_text("Upgraded")
        expect(connected(page).get_by_role("textbox", name="Chat")).to_have_value("half a thought")
        # A page of the release names no version.
        script = """() => new Promise((resolve) => {
          const socket = new WebSocket(`${location.href.replace("http", "ws")}socket/?after=0&role=player`);
          socket.onmessage = ({ data }) => resolve(JSON.parse(data).type);
        })"""
        assert page.evaluate(script) == "reload"
        people.leave()
    assert people.errors == []
