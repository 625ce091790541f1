"""A table in the test database whose notices are sent when the test says so."""

import copy
import re
from functools import cache

from django.test import Client
from django.utils import timezone

from campaigns.notices import sending
from campaigns.notices.models import Subscription, Webhook
from tests.campaigns.seated import Seated
from tests.services import Device

EASY, PLAIN = ["difficulty:6", "die:6"], ["attribute:Physical", "skill:Fight"]


@cache
def _client():
    """Its first request reads every static file, so all others are copies of it."""
    client = Client(headers={"Host": "localhost"})
    client.get("/login/")
    return client


def browser(user):
    client = copy.copy(_client())
    client.cookies = type(client.cookies)()
    client.force_login(user)
    return client


def send_what_is_due():
    """One round of the sending loop. Gives whether it had anything to do."""
    steps = [(kind, id) for kind in sending.KINDS for id in kind.ready()]
    for kind, id in steps:
        kind.send(id)
    return bool(steps)


def let_time_pass():
    for model in (Subscription, Webhook):
        model.objects.update(due=timezone.now())


def send_everything():
    for _ in range(100):
        let_time_pass()
        if not send_what_is_due():
            return
    raise AssertionError("the loop never runs out of work")


def seconds_until_due(model):
    return (model.objects.get().due - timezone.now()).total_seconds()


class ByPost(Seated):
    def __init__(self, service):
        super().__init__("firefly")
        self.service, self.url = service, f"/table/{self.campaign.pk}/"
        self.browsers = {role: browser(user) for role, user in self.users.items()}

    def say(self, role, text):
        return self.send(role, "chat", text=text)[0]

    def call_for_a_roll(self, stake="The airlock"):
        """Then the table waits for the player."""
        self.send("gm", "firefly.frame", actor=self.things["figure"], stake=stake, pool=EASY, roll_later=True)

    def page(self, role):
        return self.browsers[role].get(f"{self.url}notices/").text

    def post(self, role, part, **fields):
        return self.browsers[role].post(f"{self.url}notices/{part}/", fields)

    def subscribe(self, role):
        device = Device(self.service)
        device.server_key = re.search(r'data-key="([^"]+)"', self.page(role))[1]
        assert self.post(role, "push", do="on", endpoint=device.endpoint, **device.keys).status_code == 302
        return device

    def connect_discord(self, topics=("rolls", "moves", "recaps")):
        ticked = dict.fromkeys(topics, "on")
        assert self.post("gm", "discord", address=self.service.webhook, **ticked).status_code == 302
