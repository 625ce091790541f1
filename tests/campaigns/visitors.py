"""People with cookies but no browser: for checking the very bytes that a page is sent."""

import json
import re
import uuid
from html import unescape

import httpx
from websockets.sync.client import connect

from tests.bots import Socket, command

PASSWORD = "a long password"


class Visitor:
    def __init__(self, server):
        self.server = server
        self.http = httpx.Client(base_url=server.url, follow_redirects=True, timeout=30)
        self.table = None

    def submit(self, url, **fields):
        self.http.get("/login/")
        response = self.http.post(
            url, data={"csrfmiddlewaretoken": self.http.cookies["tabletop_csrf"], **fields}
        )
        if response.url.path.startswith("/table/"):
            self.table = response.url.path
        return response

    def sign_up(self):
        self.username = f"gale-{uuid.uuid4().hex[:8]}"
        self.submit("/signup/", username=self.username, password=PASSWORD)
        return self

    def found(self, ruleset="black-christmas"):
        self.sign_up().submit("/campaigns/new/", name="Mall at midnight", ruleset=ruleset)
        return self

    def join(self, invite, name, **more):
        self.submit(invite, name=name, **more)
        return self

    def get(self, part=""):
        return self.http.get(self.table + part)

    def links(self, part):
        return [unescape(link) for link in re.findall(r'readonly value="([^"]+)"', self.get(part).text)]

    @property
    def seat(self):
        return re.search(r'data-seat="(\w+)"', self.get().text)[1]

    def socket(self, query="after=0&role=player", origin=None):
        cookie = {"Cookie": f"tabletop_session={self.http.cookies['tabletop_session']}"}
        url = f"ws://127.0.0.1:{self.server.port}{self.table}socket/?{query}"
        return Socket(
            connect(
                url, origin=origin or self.server.url, additional_headers=cookie, max_queue=None, proxy=None
            )
        )

    def send(self, type, **fields):
        with self.socket() as socket:
            answer = socket.answer(command(type, **fields))
        assert answer["type"] == "ack", answer
        return answer


def frames_until(socket, text):
    """All that a socket is sent, up to the frame that holds this text."""
    frames = []
    socket.until(lambda frame: frames.append(json.dumps(frame, ensure_ascii=False)) or text in frames[-1])
    return "\n".join(frames)
