"""The public address, forwarded headers and wrong names. tests/browser/test_proxy.py plays through nginx."""

from ipaddress import ip_network

import httpx
import pytest

from accounts import limits
from tabletop.proxies import Forwarded
from tests.bots import HTTP
from tests.campaigns.visitors import Visitor
from tests.proxies import Nginx
from tests.servers import Server


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    nginx = Nginx(tmp_path_factory.mktemp("nginx"))
    nginx.behind = Server(
        tmp_path_factory.mktemp("data"), "--public-url", nginx.url, TABLETOP_RATE_LIMITS="on"
    )
    with nginx.behind, nginx:
        yield nginx


def through(proxy, sender="127.0.0.1", **headers):
    return httpx.Client(
        base_url=f"https://127.0.0.1:{proxy.port}",
        transport=httpx.HTTPTransport(verify=False, local_address=sender),
        headers={"Host": f"{proxy.name}:{proxy.port}"} | headers,
        timeout=60,
    )


def test_cookies_are_secure_by_the_public_address(proxy):
    response = through(proxy).get("/login/")
    assert "Secure" in response.headers["Set-Cookie"]
    assert "max-age" in response.headers["Strict-Transport-Security"]


def test_the_gm_may_still_come_by_plain_http_and_hands_out_the_public_address(proxy):
    gm = Visitor(proxy.behind).found()
    assert not any(cookie.secure for cookie in gm.http.cookies.jar)
    assert "Strict-Transport-Security" not in gm.get().headers
    assert gm.links("invite/")[0].startswith(f"{proxy.url}/join/")
    with gm.socket("after=0&role=gm") as socket:
        assert socket.until(lambda frame: frame["type"] == "html")["last"] == 1


def test_people_behind_one_proxy_have_their_own_limits_whatever_they_claim(proxy):
    guesser = through(proxy, "127.0.0.2")
    tries = [guesser.get("/join/guess/") for _ in range(limits.JOINS.burst + 30)]
    assert {response.status_code for response in tries} == {404, 429}
    assert through(proxy, "127.0.0.3").get("/join/guess/").status_code == 404
    forged = [guesser.get("/join/guess/", headers={"X-Forwarded-For": f"203.0.113.{n}"}) for n in range(20)]
    assert 429 in {response.status_code for response in forged}


def test_a_wrong_name_is_told_what_to_change(proxy, server):
    moved = through(proxy, Host="new.example.org").get("/")
    assert moved.status_code == 400
    assert proxy.url in moved.text
    assert "--public-url https://new.example.org" in moved.text
    tunnelled = HTTP.get(server.url, headers={"Host": "quick.example.org"})
    assert "--public-url https://quick.example.org" in tunnelled.text
    assert HTTP.get(f"{server.url}/healthz", headers={"Host": "quick.example.org"}).status_code == 200


def test_a_form_from_an_unknown_address_is_told_what_to_change_but_not_to_trust_it(server):
    refused = HTTP.post(f"{server.url}/login/", headers={"Origin": "https://quick.example.org"})
    assert refused.status_code == 403
    assert "--public-url" in refused.text
    assert "quick.example.org" not in refused.text


@pytest.mark.parametrize(
    "name", ["192.168.1.20:8000", "[fd00::2]:8000", "laptop", "laptop.local", "laptop.fritz.box"]
)
def test_a_home_network_may_call_the_server_anything(name, settings, client):
    settings.LISTEN_HOST = "0.0.0.0"
    assert client.get("/nothing/", headers={"Host": name}).status_code == 404


@pytest.mark.parametrize(
    ("public_url", "peer", "chain", "sender", "scheme"),
    [
        ("", "127.0.0.1", "203.0.113.9", "127.0.0.1", "http"),
        ("https://t.example.org", "127.0.0.1", "203.0.113.9", "203.0.113.9", "https"),
        ("https://t.example.org", "::1", "198.51.100.1, 203.0.113.9", "203.0.113.9", "https"),
        ("https://t.example.org", "127.0.0.1", "203.0.113.9, 127.0.0.2", "127.0.0.2", "https"),
        ("https://t.example.org", "127.0.0.1", "nonsense", "127.0.0.1", "https"),
        ("https://t.example.org", "192.0.2.7", "203.0.113.9, 192.0.2.8", "203.0.113.9", "https"),
        ("https://t.example.org", "198.51.100.1", "203.0.113.9", "198.51.100.1", "http"),
        ("http://t.example.org", "127.0.0.1", "203.0.113.9", "203.0.113.9", "http"),
    ],
)
def test_forwarded_headers_count_only_with_a_public_url_and_from_a_known_proxy(
    settings, public_url, peer, chain, sender, scheme
):
    settings.PUBLIC_URL, settings.TRUSTED_PROXIES, seen = public_url, [ip_network("192.0.2.0/24")], {}

    async def application(scope, receive, send):
        seen.update(scope)

    headers = [(b"x-forwarded-for", chain.encode()), (b"x-forwarded-proto", b"https")]
    scope = {"type": "http", "scheme": "http", "client": [peer, 1], "headers": headers}
    with pytest.raises(StopIteration):  # nothing in it waits, so it needs no event loop
        Forwarded(application)(scope, None, None).send(None)
    assert (seen["client"][0], seen["scheme"]) == (sender, scheme)


def test_an_ipv6_home_is_one_sender():
    assert (
        limits.client_network("2001:db8::1")
        == limits.client_network("2001:db8::2")
        != limits.client_network("2001:db8:1::1")
    )
    assert (
        limits.client_network("::ffff:203.0.113.9") == limits.client_network("203.0.113.9") == "203.0.113.9"
    )
