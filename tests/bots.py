"""Clients of the public API, for tests against a real server."""

import json
import uuid

import httpx
from websockets.sync.client import connect

HTTP = httpx.Client(timeout=60, limits=httpx.Limits(max_connections=200, max_keepalive_connections=0))


def command(type, **fields):
    return {"id": str(uuid.uuid4()), "type": type, **fields}


class Bot:
    def __init__(self, server, token, campaign=None, seat=None):
        self.server, self.token, self.campaign, self.seat = server, token, campaign, seat
        self.headers = {"Authorization": f"Bearer {token}"}

    @classmethod
    def sign_up(cls, server):
        account = {"username": f"gale-{uuid.uuid4().hex[:8]}", "password": "a long password"}
        return cls(server, HTTP.post(f"{server.url}/api/v1/accounts/", json=account).json()["token"])

    def on(self, server):
        """The same seat, through another process."""
        return Bot(server, self.token, self.campaign, self.seat)

    def request(self, method, path, **options):
        return HTTP.request(method, f"{self.server.url}/api/v1/{path}", headers=self.headers, **options)

    def post(self, body):
        return self.request("POST", f"campaigns/{self.campaign}/commands/", json=body)

    def send(self, type, **fields):
        response = self.post(command(type, **fields))
        assert response.status_code == 200, response.text
        return response.json()["events"]

    def say(self, text):
        [event] = self.send("chat", text=text)
        return event

    def events(self):
        events, more = [], True
        while more:
            page = self.request("GET", f"campaigns/{self.campaign}/events/?after={len(events)}").json()
            events, more = events + page["events"], page["more"]
        return events

    def socket(self, after=0):
        url = f"ws://127.0.0.1:{self.server.port}/ws/v1/campaigns/{self.campaign}/?after={after}"
        return Socket(
            connect(url, additional_headers=self.headers, max_queue=None, proxy=None, open_timeout=30)
        )


class Socket:
    def __init__(self, connection):
        self.connection = connection.__enter__()
        self.events = []

    def send(self, body):
        self.connection.send(json.dumps(body))

    def until(self, wanted):
        """Read frames, keeping the events, up to the first that is wanted."""
        beats = 0
        while beats < 6:
            frame = json.loads(self.connection.recv(timeout=30))
            self.events += [frame] * ("seq" in frame)
            beats += frame["type"] == "heartbeat"
            if wanted(frame):
                return frame
        raise AssertionError("the frame never came")

    def answer(self, body):
        self.send(body)
        return self.until(lambda frame: frame.get("id") == body["id"])

    def up_to(self, seq):
        if not self.events or self.events[-1]["seq"] < seq:
            self.until(lambda frame: frame.get("seq") == seq)
        return self.events

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.connection.close()


class Cast:
    """A campaign with the standing cast: its GM, a player, another player, and an outsider."""

    def __init__(self, server, ruleset="black-christmas"):
        self.server = server
        self.gm, self.outsider = Bot.sign_up(server), Bot.sign_up(server)
        made = self.gm.request(
            "POST", "campaigns/", json={"name": "Mall at midnight", "ruleset": ruleset}
        ).json()
        self.id, self.invite = made["id"], made["invite_code"]
        self.gm.campaign = self.outsider.campaign = self.id
        self.gm.seat = "s1"
        self.player, self.other = self.join("Pat"), self.join("Olive")

    def join(self, name, **more):
        joined = HTTP.post(
            f"{self.server.url}/api/v1/invites/{self.invite}/join/", json={"name": name, **more}
        )
        assert joined.status_code == 201, joined.text
        return Bot(self.server, joined.json()["token"], self.id, joined.json()["seat"])
