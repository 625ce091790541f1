"""Games by post: every page is closed between moves, and a push brings the next player back."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import button, check_access, check_thumbs, connected, say, send, shoot
from tests.browser.test_firefly import expect_verdict, roll
from tests.browser.test_yuletide_skirmish import BONHOMMES, RED_FIRST, plays, prompt, shows
from tests.campaigns.visitors import Visitor
from tests.servers import Server, wait_until
from tests.services import Device, StandIn

LAPTOP = {"viewport": {"width": 1280, "height": 720}}
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148"

# The browser would ask its maker's push service for an address. It is given the stand-in's instead.
# A headless one has no permission prompt either.
WITH_STAND_IN = """(given) => {
  const subscription = () => localStorage.key64 ? {
    options: { applicationServerKey: Uint8Array.from(atob(localStorage.key64), (c) => c.charCodeAt(0)) },
    toJSON: () => given,
  } : null;
  PushManager.prototype.getSubscription = async () => subscription();
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.key64 = btoa(String.fromCharCode(...applicationServerKey));
    return subscription();
  };
  Object.defineProperty(Notification, "permission", { get: () => localStorage.permission ?? "default" });
  Notification.requestPermission = async () => (localStorage.permission = "granted");
}"""


@pytest.fixture(scope="module")
def service():
    with StandIn() as service:
        yield service


@pytest.fixture(scope="module")
def server(tmp_path_factory, service):
    env = {"TABLETOP_NOTICE_HOSTS": service.url}
    env |= {"TEST_NOTICE_ROUND_SECONDS": "0.25", "TEST_NOTICE_PAUSE_SECONDS": "1"}
    with Server(tmp_path_factory.mktemp("by-post"), **env) as server:
        yield server
        assert "Traceback" not in server.output


class Correspondent:
    """Somebody who turns notices on, and then opens the table only when one comes."""

    def __init__(self, table, service):
        self.context, self.device, self.read = table.context, Device(service), 0
        given = json.dumps({"endpoint": self.device.endpoint, "keys": self.device.keys})
        self.context.add_init_script(f"({WITH_STAND_IN})({given})")
        self.page = table
        table.locator("#menu summary").click()
        table.get_by_role("link", name="Notices").click()
        button(self.page, "Turn notices on").click()
        expect(self.page.get_by_text("Notices are on.")).to_be_visible()
        key = self.page.evaluate("localStorage.key64")
        self.device.server_key = key.replace("+", "-").replace("/", "_").rstrip("=")

    def goes_back(self):
        self.page.get_by_role("link", name="Back to the table").click()
        return connected(self.page)

    def leave(self):
        for page in self.context.pages:
            page.close()

    def is_told(self, pattern):
        """The next push says this. Gives the table, opened at the address that the push names."""
        message = wait_until(lambda: self.device.messages[self.read :], pattern)[0]
        self.read += 1
        assert re.search(pattern, message["body"]), message
        page = self.context.new_page()
        page.goto(message["url"])
        return connected(page)


def seat_of(page):
    return page.locator("body").get_attribute("data-seat")


def test_a_yuletide_match_by_post(people, server, service):
    red = people.gm("Yuletide Skirmish", "The village green", name="Pat", **LAPTOP)
    green = people.player("Olive", phone=True)
    seat = seat_of(green)
    pat, olive = Correspondent(red, service), Correspondent(green, service)
    shoot(olive.page, "phone-notices")
    check_access(olive.page)
    check_thumbs(olive.page)
    olive.leave()
    send(pat.goes_back(), "yuletide-skirmish.challenge", seat=seat, team="carollers")
    pat.leave()

    green = olive.is_told("^Waiting for you: a challenge from Pat$")
    green.get_by_role("radio", name="The Carollers").check()
    server.script(*BONHOMMES, RED_FIRST)
    button(green, "Accept").click()
    expect(green.locator(".ys-match")).to_be_visible()
    olive.leave()

    for player, question, *taps in [
        (pat, "deploy", "Take the suggested deployment"),
        (olive, "deploy", "Take the suggested deployment"),
        (pat, "activate", "c2", "c3"),
    ]:
        plays(player.is_told("^Waiting for you: .* in Pat v Olive$"), question, *taps)
        player.leave()

    green = olive.is_told("^Waiting for you: a move in Pat v Olive$")
    shows(green, "c3", "Red")
    button(green, "Resign").click()
    expect(prompt(green)).to_contain_text("wins")
    say(green, "Well played, @Pat")
    expect(green.locator(".line.chat")).to_contain_text("Well played")
    olive.leave()
    expect(prompt(pat.is_told("^Olive: Well played, @Pat$"))).to_contain_text("wins")
    assert [len(each.device.messages) for each in (pat, olive)] == [3, 3]


def test_a_firefly_scene_by_post_with_its_news_on_discord(people, server, service):
    table = people.gm("Firefly", "Out past the last beacon", name="Gale", **LAPTOP)
    phone = people.player("Pat", phone=True)
    [wren] = send(phone, "sheet.create", kind="crew", sheet={"name": "Wren", "skills": {"Fight": 6}})[
        "figures"
    ]
    gale, pat = Correspondent(table, service), Correspondent(phone, service)

    # A wrong address is refused with advice. The right one is tested, and never shown again.
    page = gale.page
    for address in (f"{service.url}/channels/1/2", service.webhook):
        page.get_by_label("Webhook address").fill(address)
        button(page, "Connect").click()
        expect(page.locator("#discord")).to_contain_text(re.compile("That is not the address|Connected"))
    button(page, "Save and post a test").click()
    expect(page.locator("#discord")).to_contain_text("Last delivered")
    shoot(page, "gm-notices")
    check_access(page)

    # A page that is in view says so when the server asks.
    table, phone = gale.goes_back(), pat.goes_back()
    with phone.expect_response("**/notices/looking/") as answered:
        send(table, "chat", text="/w Pat Ready?")
    assert answered.value.status == 204
    pat.leave()
    send(table, "scene.start", title="The airlock")
    server.script(3, 2)
    send(table, "firefly.frame", actor=wren, stake="It opens", pool=["difficulty:6", "die:6"])
    send(table, "chat", text="Take your time.")
    gale.leave()

    # On a loaded machine the answer may have come too late to spare it a push.
    bodies = wait_until(
        lambda: [b for b in pat.device.bodies if "Waiting" in b] and pat.device.bodies, "a push"
    )
    pat.read = len(bodies) - 1
    front = pat.context.new_page()
    front.goto("/")
    expect(front.locator(".tile")).to_contain_text(re.compile(r"Waiting for you\s+\d unread"))
    shoot(front, "phone-front")
    check_access(front)
    phone = pat.is_told("^Waiting for you: Wren")
    server.script(4, 3)
    roll(phone, "Physical", "Fight")
    expect_verdict([phone], "Success", "7 beats 5 by 2.")
    send(phone, "firefly.roll", figure=wren, action="new", pool=["attribute:Physical", "skill:Fight"])
    pat.leave()

    table = gale.is_told("^Waiting for you: Wren")
    server.script(2, 2, 3, 3)
    roll(table, "Easy", "Situation d6")
    expect_verdict([table], "Success", "6 beats 4 by 2.")
    send(table, "night.end")
    send(table, "chat", text="/w Pat See you next week")
    gale.leave()
    pat.is_told("^Gale whispers to Pat: See you next week$")
    wait_until(lambda: "The airlock" in "".join(service.posts), "the recap")
    channel = "\n".join(service.posts)
    assert "Waiting for Pat: Wren" in channel and "Waiting for the GM: Wren" in channel
    assert "next week" not in channel


def test_the_service_worker_shows_a_push_and_stands_between_no_page_and_the_server(people, service):
    page = Correspondent(people.gm("Valiant"), service).page
    [worker] = wait_until(lambda: page.wait_for_timeout(1) or page.context.service_workers, "the worker")
    message = {"title": "<b>Mall</b>", "body": "Waiting for you", "url": page.url.removesuffix("notices/")}
    shown = worker.evaluate(
        """(data) => new Promise((shown) => {
          registration.showNotification = async (title, { body, tag }) => shown({ title, body, url: tag });
          dispatchEvent(Object.assign(new PushEvent("push", { data }), { waitUntil() {} }));
        })""",
        json.dumps(message),
    )
    assert shown == message
    page.reload()
    assert page.evaluate("async () => [navigator.serviceWorker.controller, await caches.keys()]") == [
        None,
        [],
    ]
    button(page, "Turn them off").click()
    expect(button(page, "Turn notices on")).to_be_visible()


@pytest.mark.parametrize(
    ("script", "options", "why"),
    [
        ("Object.defineProperty(window, 'isSecureContext', { value: false })", {}, "plain http"),
        ("delete window.PushManager", {"phone": True, "user_agent": IPHONE}, "Add to Home Screen"),
        ("delete window.PushManager", {}, "This browser has no push"),
        ("Object.defineProperty(Notification, 'permission', { value: 'denied' })", {}, "are blocked"),
    ],
)
def test_where_push_cannot_work_the_page_says_why(people, notices_of_a_seat, script, options, why):
    url, cookies = notices_of_a_seat
    page = people.visitor(**options)
    page.context.add_cookies(cookies)
    page.add_init_script(script)
    page.goto(url)
    expect(page.locator("#push .note:visible")).to_contain_text(why)
    expect(button(page, "Turn notices on")).to_be_hidden()


@pytest.fixture(scope="module")
def notices_of_a_seat(server):
    gm = Visitor(server).found()
    cookie = {"name": "tabletop_session", "value": gm.http.cookies["tabletop_session"], "url": server.url}
    return f"{gm.table}notices/", [cookie]
