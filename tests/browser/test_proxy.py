"""Browsers behind a real nginx, with TLS."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.people import People, check_access, connected, say, shoot
from tests.campaigns.visitors import Visitor
from tests.proxies import Nginx
from tests.servers import Server

SELF_SIGNED = {"ignore_https_errors": True}


@contextmanager
def behind_nginx(browser, folder, changes=None):
    nginx = Nginx(folder / "nginx", changes)
    nginx.behind = Server(folder / "data", "--public-url", nginx.url)
    people = People(browser, nginx)
    with nginx.behind, nginx:
        try:
            yield people
        finally:
            people.leave()
    assert people.errors == []
    assert "Traceback" not in nginx.behind.output


def test_a_table_plays_behind_tls_with_only_the_public_url_set(browser, tmp_path):
    with behind_nginx(browser, tmp_path) as people:
        gm = people.gm("Black Christmas", **SELF_SIGNED)
        assert people.invite.startswith(f"{people.server.url}/join/")
        player = people.player("Pat", phone=True, **SELF_SIGNED)
        say(player, "/roll 3d1 through the proxy")
        expect(gm.locator("#log")).to_contain_text("through the proxy")
        assert [cookie["secure"] for cookie in player.context.cookies()] == [True, True]


def test_a_proxy_that_drops_websockets_is_named_on_the_page_until_it_is_mended(browser, tmp_path):
    # The least that people write: not even the Host header is passed on.
    bare = {f"proxy_set_header {name}": "#" for name in ("Upgrade", "Connection", "Host", "X-Forwarded-For")}
    with behind_nginx(browser, tmp_path, bare) as people:
        nginx, page = people.server, people.visitor(phone=True, **SELF_SIGNED)
        page.goto(Visitor(nginx.behind).found().links("invite/")[0])
        page.get_by_label("Your name").fill("Pat")
        page.get_by_role("button", name="Take a seat").click()
        expect(page.locator("#connection")).to_contain_text("is not passing WebSockets on")
        shoot(page, "no-socket-banner")
        page.get_by_role("link", name="What to change").click()
        expect(page.get_by_text("proxy_set_header Upgrade $http_upgrade;")).to_be_visible()
        shoot(page, "no-socket")
        check_access(page)
        page.get_by_role("link", name="Back to the table").click()
        expect(page.locator("#connection")).to_contain_text("WebSockets")
        nginx.stop()
        nginx.changes = {"proxy_set_header Host": "#"}
        nginx.start()
        expect(connected(page).locator("#connection")).to_be_hidden()
