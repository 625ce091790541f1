"""The site at https://NAME/table/, behind a real nginx. That path is also the first word of a route."""

import httpx
import pytest
from django.templatetags.static import static
from playwright.sync_api import expect

from tests.bots import HTTP, Cast
from tests.browser import test_first_table as first_table
from tests.browser.people import People, button
from tests.browser.uploading import upload_noise
from tests.proxies import Nginx
from tests.servers import Server


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    nginx = Nginx(tmp_path_factory.mktemp("nginx"), {"location / ": "location /table/ "})
    nginx.url += "/table"
    nginx.behind = Server(tmp_path_factory.mktemp("data"), "--public-url", f"{nginx.url}/")
    with nginx.behind, nginx:
        yield nginx
    assert "Traceback" not in nginx.behind.output


class Watched(People):
    """Notes every request that leaves the path, and every file that is not found."""

    def visitor(self, **options):
        page = super().visitor(ignore_https_errors=True, **options)
        page.on("response", self.check)
        return page

    def check(self, response):
        is_inside = response.url.startswith((f"{self.server.url}/", "blob:"))
        if not is_inside or (response.status == 404 and "/static/" in response.url):
            self.errors.append(f"{response.status} {response.url}")


def test_the_whole_story_plays_under_a_path(browser, site):
    people = Watched(browser, site)
    first_table.test_a_gm_and_two_players_go_from_a_link_to_a_fight(people, site.behind)
    gm = people.contexts[0].pages[0]
    assert people.invite.startswith(f"{site.url}/join/")
    assert {(cookie["path"], cookie["secure"]) for cookie in gm.context.cookies()} == {("/table/", True)}
    scenery = gm.locator(".stage").evaluate("(stage) => getComputedStyle(stage).backgroundImage")
    assert site.url + static("games/black-christmas/scenery.svg") in scenery

    # A body over the usual limit is still known for a picture.
    assert upload_noise(gm, 600) > 600_000

    gm.get_by_role("link", name="Front page").click()
    gm.get_by_role("link", name="Library").click()
    button(gm, "Log out").click()
    expect(gm).to_have_url(f"{site.url}/")
    people.leave()
    assert people.errors == []


def test_a_request_that_lacks_the_path_still_finds_its_way(site):
    server, page = site.behind, {"Accept": "text/html"}
    assert f"{site.url}/" in server.output
    assert HTTP.get(f"{server.url}/login/?next=x", headers=page).headers["Location"] == "/table/login/?next=x"
    assert HTTP.get(f"{server.url}/table", headers=page).headers["Location"] == "/table/"
    # A proxy that takes the path off must not be sent round in a circle.
    stripped = HTTP.get(f"{server.url}/login/", headers=page | {"X-Forwarded-For": "203.0.113.9"})
    assert (stripped.status_code, 'href="/table/static/' in stripped.text) == (200, True)

    cast = Cast(server)
    with cast.player.socket() as socket:
        assert socket.up_to(cast.gm.say("hello")["seq"])[-1]["text"] == "hello"
    for root in (server.url, f"{server.url}/table"):
        assert "no seat at it" in HTTP.get(f"{root}/table/{cast.id}/").text
        assert HTTP.get(f"{root}/api/v1/nothing/").json()["error"]["code"]
    assert "/table/api/v1/campaigns/" in HTTP.get(f"{server.url}/table/api/v1/schema/").json()["paths"]


def test_a_cookie_left_at_the_root_does_not_hide_the_one_for_the_path(site):
    with httpx.Client(base_url=f"{site.behind.url}/table/", follow_redirects=True, timeout=30) as http:
        token = http.get("signup/").cookies["tabletop_csrf"]
        http.post(
            "signup/", data={"csrfmiddlewaretoken": token, "username": "Rooted", "password": "12345678"}
        )
        both = f"tabletop_session={http.cookies['tabletop_session']}; tabletop_session={'x' * 32}"
    assert HTTP.get(f"{site.behind.url}/table/account/", headers={"Cookie": both}).status_code == 200
