"""Which addresses the server will call. They are only judged here: nothing is connected to or looked up."""

import pytest

from campaigns.notices import discord, hosts
from campaigns.notices.models import Subscription, Webhook
from rules.errors import Malformed
from tests.notices.by_post import send_everything
from tests.services import Device

HOOK = "/api/webhooks/12/to-ken_0"
OTHER_ORIGINS = [
    "http://{}",
    "ftp://{}",
    "{}",
    "https://{}:8443",
    "https://{}.example.org",
    "https://{}@example.org",
    "https://example.org@{}",
    "https://example.org\\@{}",
    "https://example.org/{}",
    "https://example.org#.{}",
    "https://not{}",
    "https://{}.",
    "https://{}\t.example.org",
    "https://localhost",
    "https://127.0.0.1",
    "https://[::1]",
    "https://[",
    "https://xn--",
    "https://",
]


def is_push_service(address):
    url = hosts.parsed(address)
    return bool(url and hosts.may_call(hosts.PUSH_SERVICES, url))


@pytest.mark.parametrize(
    "host",
    [
        "fcm.googleapis.com",
        "updates.push.services.mozilla.com",
        "web.push.apple.com",
        "a-1.notify.windows.com",
    ],
)
def test_each_browsers_push_service_is_allowed(host):
    assert is_push_service(f"https://{host}/send/abc:1?token=a%2b")


@pytest.mark.parametrize("origin", OTHER_ORIGINS)
def test_no_other_address_is_a_push_service_or_discord(origin):
    assert not is_push_service(origin.format("fcm.googleapis.com") + "/send")
    with pytest.raises(Malformed, match="not the address of a Discord webhook"):
        discord.read_address(origin.format("discord.com") + HOOK)


@pytest.mark.parametrize(
    ("pasted", "host", "thread"),
    [
        (f" https://discord.com{HOOK}\n", "discord.com", ""),
        (f"<https://DiscordApp.com:443{HOOK}/>", "discordapp.com", ""),
        (
            "https://ptb.discord.com/api/v9/webhooks/12/to-ken_0?thread_id=7",
            "ptb.discord.com",
            "&thread_id=7",
        ),
    ],
)
def test_a_webhooks_address_is_read_as_people_paste_it(pasted, host, thread):
    assert discord.read_address(pasted) == f"https://{host}/api/v10/webhooks/12/to-ken_0?wait=true{thread}"


@pytest.mark.parametrize(
    "path", ["/channels/1/2", "/api/webhooks/12", f"{HOOK}/../../../users", f"{HOOK}?thread_id=x", HOOK * 99]
)
def test_nothing_else_at_discord_is_called(path):
    with pytest.raises(Malformed):
        discord.read_address(f"https://discord.com{path}")


def test_the_host_adds_whole_origins_which_are_https_unless_it_says_otherwise(settings):
    settings.NOTICE_HOSTS = ["Push.example.org", " http://127.0.0.1:9000/", ""]
    allowed = ["https://push.example.org", "http://127.0.0.1:9000"]
    refused = ["http://push.example.org", "https://a.push.example.org", "http://127.0.0.1:9001"]
    assert [origin for origin in allowed + refused if is_push_service(f"{origin}/send")] == allowed
    for wrong in ("*.example.org", "example.org/push", "ftp://example.org"):
        settings.NOTICE_HOSTS = [wrong]
        with pytest.raises(ValueError, match="TABLETOP_NOTICE_HOSTS"):
            hosts.added()


def test_an_address_that_the_host_takes_back_is_neither_called_nor_accepted(table, service, settings):
    table.subscribe("player")
    table.connect_discord()
    settings.NOTICE_HOSTS = []
    table.call_for_a_roll()
    send_everything()
    device = Device(service)
    pushing = table.post("player", "push", do="on", endpoint=device.endpoint, **device.keys)
    assert pushing.status_code == 400 and "TABLETOP_NOTICE_HOSTS" in pushing.text
    assert table.post("gm", "discord", address=service.webhook).status_code == 400
    assert Webhook.objects.get().stopped and not Subscription.objects.exists()
    assert service.received == []
