"""Costs that could grow faster than the job, each against its small case in the same run."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from statistics import median

import psycopg

from tests import pictures
from tests.benchmarks import commands
from tests.benchmarks.hosting import seed
from tests.benchmarks.seated import Table
from tests.benchmarks.versions import Today
from tests.bots import Bot, Cast, command
from tests.servers import Postgres


def against(big, small, unit="ms"):
    return f"{big:.1f} {unit}, against {small:.1f}: {big / small:.1f} ×"


def typical(work, count=21):
    return median(work(n) for n in range(count))


def clocked(work):
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000


def open_rolls(server):
    for game, counter, seats, rolls in (("firefly", "bank", 10, 10), ("valiant", "pp", 48, 54)):
        with Table(server, game, seats).listen() as table:

            def bank(n, counter=counter):
                return table.timed(0, "counter.set", counter=counter, change=1)[0]

            small = typical(bank)
            for hero in (table.heroes * 2)[:rolls]:
                if game == "firefly":
                    last = table.timed(0, "firefly.frame", actor=hero)
                else:
                    last = table.timed(0, "valiant.attack", actor=table.foes[0], target=hero)
            yield (
                f"{game}, {seats + 2} seats, {rolls} open rolls: CPU to add 1 to the bank",
                against(typical(bank), small),
            )
            yield f"{game}: CPU to open the last of those rolls", f"{last[0]:.0f} ms"
    with Table(server, "firefly", 16).listen() as table:
        sizes = [table.timed(0, "firefly.frame", actor=hero)[2] for hero in (table.heroes * 2)[:18]]
        yield "firefly, 16 crew, 18 open actions: the GM's update", f"{sizes[-1] / 1e6:.1f} MB, delivered"


def database_mb(server):
    with closing(sqlite3.connect(server.folder / "tabletop.sqlite3")) as database:
        size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return database.execute(size).fetchone()[0] / 1e6


def fog(server):
    with (
        commands.with_map(Table(server, "black-christmas")) as clear,
        commands.with_map(Table(server, "black-christmas")) as table,
    ):
        table.listen()
        before = database_mb(server)
        for n in range(500):
            points = [[(n * 7 + step * 5) % 1000, (n * 13 + step * 3) % 1000] for step in range(20)]
            table.timed(
                0, "fog.paint", map=table.map, shape={"covers": n % 2 > 0, "form": "brush", "points": points}
            )
        yield "500 fog strokes of 20 points: the database grows by", f"{database_mb(server) - before:.1f} MB"
        clear.listen()
        moves = [[commands.move(each, n)[0] for each in (table, clear)] for n in range(61)]
        yield "CPU for a token move there", against(*map(median, zip(*moves, strict=True)))


def many_sheets(server):
    fetches, turns = [], {True: [], False: []}
    for more in (29, 0):
        with Table(server, "black-christmas") as table:
            for _ in range(more):
                table.send(table.gm, "sheet.create", kind="grinch", ready_made="shambler", count=10)
            headers = {"X-CSRFToken": table.gm.http.cookies["tabletop_csrf"]}
            face = pictures.plain(pictures.SECRET)
            key = table.gm.http.post(
                f"{table.gm.table}pictures/?for=portrait", content=face, headers=headers
            ).json()["picture"]
            table.send(table.gm, "sheet.portrait", figures=table.foes[:1], picture=key)
            fetch = partial(table.seats[1].get, f"pictures/{key}/")
            fetch().raise_for_status()
            fetches.append(median(clocked(fetch) for _ in range(41)))
            table.listen()
            for mobs, sizes in turns.items():
                table.timed(0, "turns.start", mobs=mobs)
                sizes.append(table.timed(0, "turns.next")[2] / 1000)
                table.timed(0, "turns.stop")
    yield "Next turn among 296 sheets, with like foes as a mob: sent to the GM", against(*turns[True], "KB")
    yield "The same, with 296 places in the order", against(*turns[False], "KB")
    yield "Fetching a portrait there", against(*fetches)


def long_texts(server):
    cast = Cast(server)
    table = "\n".join(["|" + "a|" * 200, "|" + "-|" * 200, *"x" * 325, "", ""])
    link = f"[a]: https://example.org/{'x' * 9000}\n\n" + "[a] " * 2500
    for what, text in (("13 tables of 200 × 325", table * 13), ("one long link, used 2,500 times", link)):
        began = time.perf_counter()
        answer = cast.gm.post(command("page.create", book="journal", title="Vast", text=text))
        yield (
            f"A page with {what}",
            f"answered {answer.status_code} in {(time.perf_counter() - began) * 1000:.0f} ms",
        )
    with Table(server, "black-christmas").listen() as table:
        for _ in range(50):
            table.timed(0, "chat", text="/r 1000d2!")
        yield "The table's page after 50 × `/r 1000d2!`", f"{len(table.gm.get().content) / 1e6:.2f} MB"


def rolls_during(bot, work):
    """The times of a table's rolls while `work` goes on, and its result."""
    with bot.socket(after=10**9) as socket, ThreadPoolExecutor() as pool:

        def roll(n):
            time.sleep(0.02)
            return clocked(lambda: socket.answer(command("chat", text="/roll 2d6")))

        quiet, busy = typical(roll, 51), []
        working = pool.submit(work)
        while not working.done() and len(busy) < 5000:
            busy.append(roll(0))
        return f"{against(median(busy), quiet)}; the slowest {max(busy):.0f} ms", working.result()


def erasing(folder):
    long = seed(folder, 0, "--long-logs")[-1]
    with Today(folder) as server:
        founder, path = Bot(server, long["tokens"][0]), f"campaigns/{long['id']}/"
        founder.request("DELETE", path).raise_for_status()
        figure, _ = rolls_during(
            Cast(server).gm, lambda: founder.request("POST", f"{path}erase/").raise_for_status()
        )
    yield "Another table's roll, while 100,000 events are erased", figure


def frozen(folder):
    with Postgres() as postgres, Today(folder, DATABASE_URL=postgres.url) as server:
        held, free = Cast(server), Cast(server)
        with psycopg.connect(postgres.url) as holder, held.gm.socket() as socket:
            holder.execute("UPDATE campaigns_campaign SET name = name WHERE id = %s", [held.id])

            def knock():
                socket.send(command("chat", text="Hello?"))
                return held.player.post(command("chat", text="Hello?")).status_code

            figure, status = rolls_during(free.gm, knock)
    yield (
        "Another table's roll, while one is held by a frozen process",
        f"{figure}. The held one answers {status}",
    )


def rows(folder):
    with Today(folder / "tables") as server:
        for measure in (open_rolls, fog, many_sheets, long_texts):
            yield from measure(server)
    yield from erasing(folder / "erasing")
    yield from frozen(folder / "frozen")
