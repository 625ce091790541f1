"""The server's memory and time for the largest pictures and the longest exports."""

import io
import json
import os
import re
import subprocess
import sys
import time
import zipfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
from PIL import Image

from tests import pictures
from tests.benchmarks.hosting import REAL, seed
from tests.benchmarks.versions import Today
from tests.bots import Cast
from tests.servers import ROOT

LARGEST = (8366, 8366)  # just under 70 megapixels


@dataclass
class Cost:
    seconds: float = 0
    peak: float = 0
    kept: float = 0

    def __str__(self):
        return f"{self.seconds:.1f} s; memory {self.peak:+.0f} MB at the peak, {self.kept:+.0f} MB afterwards"


def memory_mb(server, name):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(rf"{name}:\s*(\d+)", status)[1]) / 1024


@contextmanager
def cost_to(server):
    Path(f"/proc/{server.process.pid}/clear_refs").write_text("5")  # Linux forgets the peak so far
    cost, before, began = Cost(), memory_mb(server, "VmRSS"), time.perf_counter()
    yield cost
    cost.seconds = time.perf_counter() - began
    cost.peak, cost.kept = (memory_mb(server, name) - before for name in ("VmHWM", "VmRSS"))


def api(server, token):
    headers = {"Authorization": f"Bearer {token}"}
    return httpx.Client(base_url=f"{server.url}/api/v1/", headers=headers, timeout=600, trust_env=False)


def big_pictures(folder):
    clear = Image.new("RGBA", LARGEST, (9, 9, 9, 9))
    trials = (
        ("A cut-short 8000 × 6000 PNG, six times", pictures.plain(pictures.FLOOR, (8000, 6000))[:-500], 6),
        ("A transparent PNG of 70 megapixels", pictures.saved(clear, compress_level=1), 1),
        ("A transparent WebP of 70 megapixels", pictures.saved(clear, "WEBP", lossless=True, method=0), 1),
    )
    with Today(folder) as server:
        cast = Cast(server)
        with api(server, cast.gm.token) as gm:
            path = f"campaigns/{cast.id}/pictures/?for=map"
            gm.post(path, content=pictures.mall()).raise_for_status()
            for what, data, times in trials:
                with cost_to(server) as cost:
                    answers = [gm.post(path, content=data).status_code for _ in range(times)]
                yield what, f"answered {answers[-1]} in {cost}"


def many_matches(folder, count=400):
    env = os.environ | REAL | {"TABLETOP_DATA_DIR": str(folder), "DATABASE_URL": "", "REDIS_URL": ""}
    command = [sys.executable, "-m", "tests.benchmarks.seed_matches", str(count)]
    table = json.loads(subprocess.run(command, cwd=ROOT, env=env, check=True, stdout=subprocess.PIPE).stdout)
    with Today(folder) as server, api(server, table["token"]) as gm:
        gm.get(f"campaigns/{table['id']}/").raise_for_status()
        with cost_to(server) as cost:
            archive = gm.get(f"campaigns/{table['id']}/archive/").raise_for_status().content
        unpacked = sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(archive)).infolist())
        yield (
            f"Exporting {count} Yuletide matches of {table['moves']} moves",
            f"{len(archive) / 2**20:.1f} MB, {unpacked / 2**20:.0f} unpacked, in {cost}",
        )
        with cost_to(server) as cost:
            gm.post("campaigns/import/", content=archive).raise_for_status()
        yield "Importing them", str(cost)


def long_log(folder, lines=10_000):
    """Only its start is read: the rest comes at the same pace."""
    table = seed(folder, 0, "--long-logs")[-1]
    with Today(folder) as server, api(server, table["tokens"][0]) as gm:
        gm.get(f"campaigns/{table['id']}/").raise_for_status()
        began, seen = time.perf_counter(), 0
        with cost_to(server) as cost, gm.stream("GET", f"campaigns/{table['id']}/log.html") as page:
            first = time.perf_counter() - began
            for chunk in page.raise_for_status().iter_bytes():
                seen += chunk.count(b"data-seq=")
                if seen >= lines:
                    break
    yield (
        f"The log of {table['last']:,} events as a page",
        f"begins after {first:.1f} s; its first {seen:,} lines in {cost}",
    )


def rows(folder):
    yield from big_pictures(folder / "pictures")
    yield from many_matches(folder / "matches")
    yield from long_log(folder / "log")
