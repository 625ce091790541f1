"""Where the server's CPU goes, for each single command and each game's whole action. It needs py-spy."""

import re
import shutil
import signal
import subprocess
import sys
from collections import Counter

from playwright.sync_api import sync_playwright

from tests.benchmarks import browsers, commands
from tests.benchmarks.report import line
from tests.benchmarks.seated import CASTS, Table
from tests.benchmarks.versions import Today
from tests.browser.conftest import launch

COMMANDS = 1000
ACTIONS = 25
# A sample counts for the first of these that its stack matches.
WORK = {
    "Docks and odds": r"live/dock\.py",
    "Log lines, panels and cards": r"live/updates\.py",
    "Queries": r"campaigns/sql\.py|django/db/",
    "The rules": r"engine/",
    "The rest of the write path": r"campaigns/play\.py",
    "The event loop and threads": "",
}


def sampled(server, work):
    """How many samples of each kind of work the server gave meanwhile."""
    file = server.folder / "samples.txt"
    record = ["py-spy", "record", "--gil", "--rate=250", "--format=raw", "--full-filenames", "--nonblocking"]
    with subprocess.Popen(
        [*record, f"--pid={server.process.pid}", f"--output={file}"],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as spy:
        began = spy.stdout.readline()
        assert b"Sampling" in began, began
        try:
            work()
        finally:
            spy.send_signal(signal.SIGINT)
            spy.communicate()
    counts = Counter()
    for stack, _, count in (each.rpartition(" ") for each in file.read_text().splitlines()):
        # Pausing the server would skew the samples, and without that some stacks come cut short.
        if re.match(r"<module> |(Thread\.)?_bootstrap ", stack):
            counts[next(kind for kind, pattern in WORK.items() if re.search(pattern, stack))] += int(count)
    return counts


def print_row(name, counts):
    shares = (f"{counts[kind] / counts.total():.0%}" for kind in WORK)
    print(line(name, *shares, f"{counts.total():,}"), flush=True)


def show(folder):
    if not shutil.which("py-spy"):
        sys.exit("The profile needs py-spy on the PATH, and the right to trace a process.")
    print("", line("Profile", *WORK, "Samples"), line(*["---"] * (len(WORK) + 2)), sep="\n")
    with Today(folder) as server, sync_playwright() as playwright:
        with commands.with_map(Table(server, "black-christmas")).listen() as table:
            for name, one in commands.EACH.items():
                print_row(name, sampled(server, lambda one=one: [one(table, n) for n in range(COMMANDS)]))
        browser = launch(playwright)
        for game in (*CASTS, "yuletide-skirmish"):
            with browsers.Evening(browser, server, game) as evening:
                print_row(game, sum((sampled(server, evening.prepare()) for _ in range(ACTIONS)), Counter()))
