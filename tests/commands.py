"""The `tabletop` command, and a look into its SQLite database."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

from tests.servers import ROOT


def tabletop(folder, *args, fails=False, **env):
    """Run it on this data folder, and return all that it printed."""
    inherited = {key: value for key, value in os.environ.items() if key not in ("DATABASE_URL", "REDIS_URL")}
    done = subprocess.run(
        [sys.executable, "manage.py", *args, "--data-dir", folder],
        cwd=ROOT,
        env=inherited | {"DJANGO_SETTINGS_MODULE": "tests.settings", **env},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=120,
    )
    assert bool(done.returncode) == fails and "Traceback" not in done.stdout, done.stdout
    return done.stdout


def sql(folder, statement, *values):
    with closing(sqlite3.connect(folder / "tabletop.sqlite3", timeout=30)) as database, database:
        return database.execute(statement, values).fetchall()
