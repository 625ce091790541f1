"""Tables of six sockets on loopback, and the ways that they roll. Every loop is bounded by a count."""

import asyncio
import json
import random
import time
from bisect import bisect_left
from itertools import count

from websockets.asyncio.client import connect

from tests.bots import command

LOG_LENGTHS = (1_000, 100_000)
# An attack is a roll to hit, a roll for damage and a wound, so its cost varies with the dice. Ratios that
# must show a small difference use this roll instead, which does the same work every time.
PLAIN_ROLL = {"type": "black-christmas.roll", "traits": ["DEX"]}
PATIENCE = 60  # seconds


class Seat:
    """One socket, which notes when its cursor reached each number."""

    def __init__(self, socket, last):
        self.socket, self.numbers, self.times = socket, [last], [0.0]
        self.asked, self.moved, self.bytes = {}, asyncio.Event(), 0
        self.reader = asyncio.create_task(self.read())

    async def read(self):
        async for text in self.socket:
            frame = json.loads(text)
            number = frame.get("last") if frame["type"] == "html" else frame.get("seq")
            if number and number > self.numbers[-1]:
                self.numbers.append(number)
                self.times.append(time.perf_counter())
                self.bytes += len(text)
                self.moved.set()
            if answer := self.asked.pop(frame.get("id"), None):
                answer.set_result((frame, self.numbers[-1]))

    async def ask(self, body):
        """The number of the command's last event, since an ack follows its events."""
        answer = self.asked[body["id"]] = asyncio.get_running_loop().create_future()
        await self.socket.send(json.dumps(body))
        frame, number = await answer
        assert frame["type"] != "refused", frame
        return number

    async def reached(self, number):
        while self.numbers[-1] < number:
            self.moved.clear()
            await self.moved.wait()
        return self.times[bisect_left(self.numbers, number)]


class Table:
    def __init__(self, seeded, ports, html=False, replays=True):
        self.seeded, self.ports, self.html = seeded, ports, html
        self.last, self.seats = seeded["last"] if replays else 0, []
        self.turns = count(random.randrange(15))

    async def open(self):
        id = self.seeded["id"]
        for number, token in enumerate(self.seeded["tokens"]):
            path = f"table/{id}/socket/" if self.html else f"ws/v1/campaigns/{id}/"
            query = f"after={self.last}&role={'player' if number else 'gm'}"
            socket = await connect(
                f"ws://127.0.0.1:{self.ports[number % len(self.ports)]}/{path}?{query}",
                additional_headers={"Authorization": f"Bearer {token}"},
                ping_interval=None,
                open_timeout=PATIENCE,
                proxy=None,
            )
            await socket.recv()  # the first frame shows that it is listening
            self.seats.append(Seat(socket, self.last))

    async def close(self):
        await asyncio.gather(*(seat.socket.close() for seat in self.seats))
        self.seats = []

    async def roll(self, plain=False, due=None):
        """Seconds from when it was due to be sent until the last seat has all of it."""
        turn = 1 if plain else next(self.turns)
        attack = {"type": "black-christmas.attack", "target": self.seeded["foes"][turn % 3]}
        body = command(actor=self.seeded["actors"][turn % 5], **(PLAIN_ROLL if plain else attack))
        began = due or time.perf_counter()
        async with asyncio.timeout(PATIENCE):
            self.last = number = await self.seats[1 + turn % 5].ask(body)
            return max([await seat.reached(number) for seat in self.seats]) - began


async def open_all(tables):
    for start in range(0, len(tables), 10):
        await asyncio.gather(*(table.open() for table in tables[start : start + 10]))


async def one_at_a_time(tables, rounds, plain=False):
    took = []
    for table in tables * rounds:
        took.append(await table.roll(plain))
        await asyncio.sleep(0.005)
    return took


async def steadily(tables, seconds_apart, rolls):
    """Each table rolls on its own clock, from a random start, whether or not the server keeps up."""
    start, offsets = time.perf_counter() + 0.1, random.Random(0)
    firsts = [(offsets.uniform(0, seconds_apart), table) for table in tables]

    async def roll_at(due, table):
        await asyncio.sleep(due - time.perf_counter())
        # Timed from the send, unless this client is itself running late by more than its timer's tick.
        return await table.roll(due=min(time.perf_counter(), due + 0.002))

    dues = [(start + first + n * seconds_apart, table) for first, table in firsts for n in range(rolls)]
    return await asyncio.gather(*(roll_at(due, table) for due, table in dues))


async def flat_out(tables, rolls):
    """Rolls a second, when every table rolls again as soon as it can."""
    began = time.perf_counter()
    await asyncio.gather(*(one_at_a_time([table], rolls) for table in tables))
    return len(tables) * rolls / (time.perf_counter() - began)
