"""A GM and three players at a table of either version, each with a cookie and a socket."""

import json
import re
import time
from contextlib import ExitStack

from tests.bots import Bot, command
from tests.campaigns.visitors import Visitor

CASTS = {
    "black-christmas": (("character", "demon"), ("grinch", "shambler")),
    "valiant": (("dossier", "super"), ("villain", "henchman")),
    "firefly": (("crew", "mechanic"), ("minor", "cutter")),
}


class Table(ExitStack):
    def __init__(self, server, game, players=3):
        super().__init__()
        self.server, self.gm = server, Visitor(server).found(game)
        invite = re.search(r"/join/[\w-]+/", self.gm.get("invite/").text)[0]
        self.seats = [self.gm, *(Visitor(server).join(invite, f"Player {n}") for n in range(players))]
        joined = self.gm.http.post(
            f"/api/v1/invites/{invite.split('/')[2]}/join/", json={"name": "Sam", "role": "spectator"}
        )
        self.reader = Bot(server, joined.json()["token"], self.gm.table.split("/")[2])  # it has no socket
        self.sockets = []
        if game in CASTS:
            (hero, made), (foe, ready) = CASTS[game]
            self.heroes = [
                self.send(seat, "sheet.create", kind=hero, ready_made=made)["figures"][0]
                for seat in self.seats[1:]
            ]
            self.foes = self.send(self.gm, "sheet.create", kind=foe, ready_made=ready, count=3)["figures"]
            self.send(self.gm, "scene.start")

    def socket_of(self, seat):
        last = re.search(r'data-last="(\d+)"', seat.get().text)[1]
        socket = seat.socket(f"after={last}&role={'gm' if seat is self.gm else 'player'}")
        socket.until(lambda frame: frame["type"] == "presence")
        return socket

    def send(self, seat, type, /, **fields):
        with self.socket_of(seat) as socket:
            answer = socket.answer(command(type, **fields))
        assert answer["type"] == "ack", answer
        return answer

    def listen(self):
        self.sockets = [self.enter_context(self.socket_of(seat)) for seat in self.seats]
        return self

    def timed(self, sender, type, /, **fields):
        """The server's CPU, the time until the last seat has it, both in ms; and the bytes sent to the GM."""
        body, cpu, began = command(type, **fields), self.server.cpu_ms(), time.perf_counter()
        self.sockets[sender].send(body)
        sizes = [_read_update(socket) for socket in self.sockets]
        took = (time.perf_counter() - began) * 1000
        answer = self.sockets[sender].until(lambda frame: frame.get("id") == body["id"])
        assert answer["type"] == "ack", answer
        time.sleep(0.005)
        return self.server.cpu_ms() - cpu, took, sizes[0]


def _read_update(socket):
    size = 0
    while True:
        frame = json.loads(text := socket.connection.recv(timeout=60))
        assert frame["type"] != "refused", frame
        size += len(text.encode()) if frame["type"] in ("html", "slice") else 0
        if (frame["type"] == "html" and "last" in frame) or (
            frame["type"] == "slice" and '"last": ' in frame["text"][-40:]
        ):
            return size
