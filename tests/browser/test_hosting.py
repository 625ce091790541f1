"""From the link that `serve` prints to friends at the table, with no other command."""

import os
import re
import signal

import pytest
from playwright.sync_api import expect

from tests.browser.people import PASSWORD, People, button, check_access, close_drawer, connected, shoot
from tests.hosting.hosted import TUNNEL, Cloudflared, host_link
from tests.servers import Server


@pytest.fixture
def cloudflared(tmp_path):
    return Cloudflared(tmp_path)


@pytest.fixture
def people(browser, tmp_path, cloudflared):
    with Server(tmp_path / "data", **cloudflared.env) as server:
        yield (people := People(browser, server))
        people.leave()
        assert not people.errors and "Traceback" not in server.output


def test_a_new_host_lets_friends_in_from_invite_and_takes_a_backup(people, cloudflared):
    gm = people.visitor(viewport={"width": 1280, "height": 720})
    gm.goto(host_link(people.server))
    expect(gm.get_by_role("link", name="Hosting")).to_be_visible()
    gm.goto("/campaigns/new/")
    gm.get_by_label("Username").fill("Gale")
    gm.get_by_label("Password").fill(PASSWORD)
    button(gm, "Sign up").click()
    gm.get_by_label("Campaign name").fill("Mall at midnight")
    gm.get_by_role("radio", name="Black Christmas").check()
    button(gm, "Open the table").click()
    invite = connected(gm).get_by_role("textbox", name="Invite link")
    expect(gm.get_by_role("link", name="Download and install it")).to_be_visible()
    shoot(gm, "host-invite-shut")

    button(gm, "Let the home network in").click()
    expect(invite).to_have_value(re.compile(r"http://127\.0\.0\.2:"))
    people.invite = invite.input_value()
    people.player("Pat", phone=True)
    cloudflared.install()
    button(gm, "Start a tunnel").click()
    expect(invite).to_have_value(re.compile(f"{TUNNEL}/join/"))
    shoot(gm, "host-invite-open")

    close_drawer(gm)
    os.kill(cloudflared.pid, signal.SIGKILL)
    warning = gm.get_by_role("alert").filter(has_text="The tunnel has stopped")
    expect(warning).to_be_visible()
    shoot(gm, "host-tunnel-died")
    button(warning, "Open Invite").click()
    expect(invite).to_have_value(people.invite)
    button(gm, "Start a tunnel").click()
    expect(warning).to_have_count(0)

    gm.goto("/host/")
    button(gm, "Stop the tunnel").click()
    expect(button(gm, "Start a tunnel")).to_be_visible()
    button(gm, "Make a backup now").click()
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Download tabletop-").click()
    assert download.value.path().read_bytes().startswith(b"PK")
    gm.get_by_label("Username of a new account").fill("Robin")
    button(gm, "Add the account").click()
    expect(gm.get_by_role("textbox", name="Reset link for Robin")).to_have_value(re.compile("/reset/"))
    check_access(gm)
    shoot(gm, "host-page")
    gm.set_viewport_size({"width": 390, "height": 800})
    gm.goto("/host/")
    check_access(gm)
    shoot(gm, "host-page-phone")
