"""A steady flow of commands, from clients that resume, and send each command again until it is answered."""

import json
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from websockets.exceptions import WebSocketException

from tests.bots import command
from tests.servers import wait_until

PATIENCE = 120  # seconds for a whole test, after which every client stops


class Client:
    def __init__(self, bot, rolls=True):
        self.bot, self.rolls = bot, rolls
        self.events, self.acknowledged, self.refused = [], [], []
        self.unanswered, self.connections = None, 0

    def run(self, done):
        deadline = time.monotonic() + PATIENCE
        while not done.is_set() and time.monotonic() < deadline:
            with suppress(OSError, WebSocketException), self.bot.socket(after=len(self.events)) as socket:
                self.connections += 1
                if self.unanswered:
                    socket.send(self.unanswered)
                while not done.is_set() and time.monotonic() < deadline:
                    self.step(socket)
            done.wait(0.2)

    def step(self, socket):
        try:
            frame = json.loads(socket.connection.recv(timeout=0.05 if self.rolls else 0.5))
        except TimeoutError:
            frame = {}
        if "seq" in frame:
            self.events.append(frame)
        elif self.unanswered and frame.get("id") == self.unanswered["id"]:
            answers = self.acknowledged if frame["type"] == "ack" else self.refused
            answers.append(self.unanswered | frame)
            self.unanswered = None
        elif not frame and self.rolls and not self.unanswered:
            roll = command("chat")
            self.unanswered = roll | {"text": f"/roll d1000 as {roll['id']}"}
            socket.send(self.unanswered)


class Flow:
    """Leaving it checks that what was acknowledged is in the log once, and that all have the same log."""

    def __init__(self, bots, watchers=()):
        self.players = [Client(bot) for bot in bots]
        self.clients = self.players + [Client(bot, rolls=False) for bot in watchers]
        self.done, self.pool = threading.Event(), ThreadPoolExecutor(len(self.clients))

    def __enter__(self):
        self.running = [self.pool.submit(client.run, self.done) for client in self.clients]
        return self

    def goes_on(self, rolls=5):
        goals = [len(player.acknowledged) + rolls for player in self.players]
        reached = lambda: all(len(p.acknowledged) >= n for p, n in zip(self.players, goals, strict=True))  # noqa: E731
        wait_until(reached, "every player to roll again")

    def __exit__(self, failed, *error):
        try:
            if not failed:
                self.check()
        finally:
            self.done.set()
            for running in self.running:
                running.result()

    def check(self):
        for player in self.players:
            player.rolls = False
        wait_until(lambda: not any(player.unanswered for player in self.players), "the last answers")
        # One more event, so that a client which missed a broadcast need not wait for a heartbeat.
        # A proxy answers 502 once it finds a process dead, and a client then sends the same command again.
        bot, goodbye = self.players[0].bot, command("chat", text="That is all.")
        wait_until(lambda: bot.post(goodbye).status_code != 502, "the proxy to find a live process")
        last = bot.post(goodbye).json()["events"][0]["seq"]
        log = bot.events()
        assert [event["seq"] for event in log] == list(range(1, last + 1))
        wait_until(lambda: all(len(client.events) >= last for client in self.clients), "the whole log")
        assert all(client.events == log for client in self.clients)
        logged = Counter(event["label"] for event in log if "label" in event)
        assert logged == Counter(f"as {roll['id']}" for p in self.players for roll in p.acknowledged)
