"""This checkout and the first release, as servers to measure in turn."""

import os
import shutil
import subprocess
import sys
import time

from tests.servers import ROOT, Server

RELEASE = "d5c77c0"  # 0.1.0
ENV = {
    "DJANGO_SETTINGS_MODULE": "seeded_dice",
    "PYTHONPATH": str(ROOT / "tests/benchmarks/settings"),
    "TABLETOP_RATE_LIMITS": "off",
}


class Today(Server):
    python = sys.executable

    def start(self):
        command = [self.python, "manage.py", "serve", "--port", str(self.port), "--data-dir", self.folder]
        env = {key: value for key, value in os.environ.items() if key not in ("DATABASE_URL", "REDIS_URL")}
        return self.launch(command, cwd=self.project, env=env | ENV | self.env)

    def cpu_ms(self):
        """Linux gives each process a clock of its own CPU time, under this number."""
        return time.clock_gettime((~self.process.pid << 3) | 2) * 1000


class Released(Today):
    """From the repository's history, with the libraries that it had locked."""

    def __init__(self, folder):
        super().__init__(folder / "data")
        self.project, self.python = folder, folder / ".venv/bin/python"
        files = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, stdout=subprocess.PIPE)
        subprocess.run(["tar", "-x", "-C", folder], input=files.stdout, check=True)
        uv = shutil.which("uv", path=f"{sys.prefix}/bin")
        subprocess.run(
            [uv, "sync", "-q", "--frozen", "--no-dev", "--python", sys.executable], cwd=folder, check=True
        )
