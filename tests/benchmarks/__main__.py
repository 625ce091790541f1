"""`make bench`: what real browsers cost beside the first release, and the costs that could run away.

It needs Linux, Chromium, PostgreSQL and the repository's history. docs/performance.md has the method.
"""

import argparse
import os
import tempfile
from pathlib import Path

from tests.benchmarks import big_files, browsers, commands, growth, hosting, logins, profiles
from tests.benchmarks.report import line
from tests.benchmarks.versions import Released, Today
from tests.servers import ROOT

COMPARED = ("actions", "commands", "loading")
ALONE = {"growth": growth.rows, "logins": logins.rows, "files": big_files.rows}


def compare(parts, folder):
    print(line("Measure", "0.1.0", "Now", "Ratio"), line(*["---"] * 4), sep="\n")
    with Released(folder / "released") as old, Today(folder / "today") as new:
        for rows in (
            browsers.rows((old, new), parts),
            commands.rows((old, new)) if "commands" in parts else (),
        ):
            for what, before, now in rows:
                figures = (f"{figure:,.{0 if figure >= 100 else 1}f}" for figure in (before, now))
                print(line(what, *figures, f"{now / before:.2f}" if before else ""), flush=True)


def main():
    usual, others = (*COMPARED, *ALONE), ("profile", *hosting.PARTS)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", help=f"any of {', '.join(usual)}, the default; or of {', '.join(others)}"
    )
    parser.add_argument(
        "--tables", type=int, default=200, help="for the parts that fill a server, from 25 to 1000"
    )
    options = parser.parse_args()
    parts = options.parts or usual
    if not (set(parts) <= {*usual, *others} and 25 <= options.tables <= 1000):
        parser.error("see --help for the parts and --tables")
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}\n")
    # Beside the checkout, because /tmp may be in memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(dir=ROOT, prefix=".bench-") as name:
        folder = Path(name)
        if set(parts) & set(COMPARED):
            compare(parts, folder)
        for part in filter(ALONE.get, parts):
            print("", line(part.capitalize(), "Now"), line("---", "---"), sep="\n")
            for row in ALONE[part](folder / part):
                print(line(*row), flush=True)
        if "profile" in parts:
            profiles.show(folder / "profile")
        if filling := [part for part in parts if part in hosting.PARTS]:
            hosting.show(filling, options.tables, folder)


main()
