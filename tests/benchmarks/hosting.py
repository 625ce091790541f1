"""A full server: Tabletop against stock Channels and a floor, with sockets that only listen."""

import asyncio
import gc
import json
import os
import re
import resource
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles

import httpx
import pytest

from tests.benchmarks import load, report
from tests.benchmarks.load import Table
from tests.page_weight import script_sizes
from tests.servers import ROOT, Postgres, Process, Redis, Server

PARTS = ("floor", "stock", "json", "html", "long-log", "postgres")
REAL = {"DJANGO_SETTINGS_MODULE": "tabletop.settings", "TABLETOP_RATE_LIMITS": "off"}
HELD_MS = 250  # a rate is held if 99 rolls in 100 reach every seat within this


class Rival(Process):
    def __init__(self, folder, name):
        super().__init__(folder)
        self.name = name

    def start(self):
        module = [sys.executable, "-m", "tests.benchmarks.rivals"]
        return self.launch([*module, self.name, str(self.port), self.folder], cwd=ROOT)


def cpu_seconds(servers):
    fields = [Path(f"/proc/{s.process.pid}/stat").read_text().rpartition(")")[2].split() for s in servers]
    return sum(int(stat[11]) + int(stat[12]) for stat in fields) / os.sysconf("SC_CLK_TCK")


def memory_kb(servers):
    texts = [Path(f"/proc/{server.process.pid}/status").read_text() for server in servers]
    return sum(int(re.search(r"VmRSS:\s*(\d+)", text)[1]) for text in texts)


def p50(seconds):
    return median(seconds) * 1000


def p99(seconds):
    return quantiles(seconds, n=100, method="inclusive")[98] * 1000


def seed(folder, *args, **env):
    env = os.environ | REAL | {"TABLETOP_DATA_DIR": str(folder), "DATABASE_URL": "", "REDIS_URL": ""} | env
    command = [sys.executable, "-m", "tests.benchmarks.seed", *map(str, args)]
    return json.loads(subprocess.run(command, cwd=ROOT, env=env, check=True, stdout=subprocess.PIPE).stdout)


async def measure(servers, seeded, **kind):
    tables = [Table(table, [server.port for server in servers], **kind) for table in seeded]
    first, found, quiet = tables[0], {}, []
    for table in tables[:25]:
        await table.open()
        quiet += await load.one_at_a_time([table], 5)
        await table.close()
    found["quiet"] = p50(quiet[25:])  # the first five tables warm the server up
    await first.open()
    alone = await load.one_at_a_time([first], 60, plain=True)
    before = memory_kb(servers)
    await load.open_all(tables[1:])
    found["socket_kb"] = (memory_kb(servers) - before) / (6 * len(tables[1:]))
    gc.freeze()  # this client's own pauses must not count against the server
    crowded = await load.one_at_a_time([first], 120, plain=True)
    await load.steadily(tables, 3, 1)
    cpu = cpu_seconds(servers)
    busy = await load.steadily(tables, 4, 3)
    found |= {"cpu": (cpu_seconds(servers) - cpu) * 1000 / len(busy), "p50": p50(busy), "p99": p99(busy)}
    found["rate"] = await highest_rate(tables)
    found["mb"] = memory_kb(servers) / 1024
    await asyncio.gather(*(table.close() for table in tables[1:]))
    await asyncio.sleep(1.5)
    alone += await load.one_at_a_time([first], 60, plain=True)
    await first.close()
    return found | {"plain": p50(alone), "idle": p50(crowded) / p50(alone)}


async def highest_rate(tables):
    most = await load.flat_out(tables, 2)
    for share in (0.9, 0.7, 0.5):
        rate = most * share
        rolls = max(2, min(20, round(3 * rate / len(tables))))
        if p99(await load.steadily(tables, len(tables) / rate, rolls)) <= HELD_MS:
            return rate
    return None


async def long_log(server, seeded):
    """The two tables take turns, so that whatever else the machine is doing falls on both."""
    tables = [Table(table, [server.port], html=True) for table in seeded]
    await load.open_all(tables)
    rolls = await load.one_at_a_time(tables, 150, plain=True)
    opens = []
    async with httpx.AsyncClient(base_url=server.url) as http:
        for table in seeded * 40:
            cookie, began = {"Cookie": f"tabletop_session={table['session']}"}, time.perf_counter()
            (await http.get(f"/table/{table['id']}/", headers=cookie)).raise_for_status()
            opens.append(time.perf_counter() - began)
        cpu = cpu_seconds([server])
        for _ in range(100):
            (await http.get(f"/table/{table['id']}/panel/dock/", headers=cookie)).raise_for_status()
        dock = (cpu_seconds([server]) - cpu) * 10
    await asyncio.gather(*(table.close() for table in tables))
    pairs = {"A plain roll": rolls, "Opening the table": opens}
    return {"dock": dock, "pairs": {what: (p50(took[::2]), p50(took[1::2])) for what, took in pairs.items()}}


def on_postgres(folder, count):
    with Postgres() as postgres, Redis(folder / "redis") as redis:
        seeded = seed(folder, count, DATABASE_URL=postgres.url)
        for processes in (1, 2):
            psql = [postgres.bin / "psql", "-q", postgres.url.removesuffix("postgres") + "template1"]
            subprocess.run([*psql, "-c", f"CREATE DATABASE copy{processes} TEMPLATE postgres"], check=True)
            url = postgres.url.removesuffix("postgres") + f"copy{processes}"
            with ExitStack() as stack:
                servers = [
                    Server(folder, DATABASE_URL=url, REDIS_URL=redis.url, **REAL) for _ in range(processes)
                ]
                found = asyncio.run(measure([stack.enter_context(s) for s in servers], seeded, html=True))
            yield f"postgres × {processes}", found


def run(parts, count, folder):
    seeded = seed(folder / "seed", count, *["--long-logs"] * ("long-log" in parts))
    for part in parts:
        if part in ("floor", "stock"):
            with Rival(folder / part, part) as rival:
                yield part, asyncio.run(measure([rival], seeded[:count], replays=False))
        elif part == "postgres":
            try:
                yield from on_postgres(folder / part, count)
            except pytest.skip.Exception as missing:
                print(f"Left out: the part on PostgreSQL {missing}")
        else:
            with Server(shutil.copytree(folder / "seed", folder / part), **REAL) as server:
                if part == "long-log":
                    yield part, asyncio.run(long_log(server, seeded[count:]))
                else:
                    yield part, asyncio.run(measure([server], seeded[:count], html=part == "html"))


def show(parts, tables, folder):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    print(f"\n{tables} tables of 6 sockets\n\n{report.HEAD}")
    results = {}
    for name, found in run(parts, tables, folder):
        results[name] = found
        if name != "long-log":
            print(report.row(name, found), flush=True)
    print("", *report.ratios(results, script_sizes()), sep="\n")
