"""Real processes for tests, on loopback: Daphne, PostgreSQL and Redis."""

import os
import random
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import pytest

from tests.bots import HTTP
from tests.scripted import SCRIPT

ROOT = Path(__file__).parent.parent
PORTS = range(20_000, 32_000)  # below those that systems give to outgoing connections
_claims = []


def need(found, what, how):
    if not found:
        pytest.skip(f"needs {what}: {how}")
    return found


def free_port():
    """A port that stays ours while a server starts or restarts on it, however many tests run at once."""
    for port in random.SystemRandom().sample(PORTS, 100):
        # Holding the UDP port of the same number tells other tests that this one is taken.
        claim = socket.socket(type=socket.SOCK_DGRAM)
        try:
            claim.bind(("127.0.0.1", port))
            with socket.socket() as probe:
                probe.bind(("127.0.0.1", port))
        except OSError:
            claim.close()
        else:
            _claims.append(claim)
            return port
    raise AssertionError(f"no port is free in {PORTS}")


def wait_until(ready, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := ready()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


class Process:
    """A program that listens on a port, and can be killed and started again on the same one."""

    stop_signal = signal.SIGTERM
    process = None

    def __init__(self, folder):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.log_file = self.folder / f"output-{self.port}.log"

    def launch(self, command, **options):
        with self.log_file.open("a") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=subprocess.STDOUT, **options)
        wait_until(self._is_up, command[0], seconds=180)
        return self

    def _is_up(self):
        assert self.process.poll() is None, self.output
        try:
            return self.answers()
        except (OSError, httpx.TransportError):
            return False

    def answers(self):
        socket.create_connection(("127.0.0.1", self.port), 1).close()
        return True

    @property
    def output(self):
        return self.log_file.read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.send_signal(self.stop_signal)
            try:
                self.process.wait(10)
            except subprocess.TimeoutExpired:
                self.kill()

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.stop()
            raise

    def __exit__(self, *error):
        self.stop()


@contextmanager
def together(*processes):
    """Start them at the same moment."""
    with ExitStack() as stack:
        with ThreadPoolExecutor() as pool:
            starts = [pool.submit(stack.push(process).start) for process in processes]
        yield [start.result() for start in starts]


class Server(Process):
    """`tabletop serve`, with `folder` as its data folder."""

    project = ROOT

    def __init__(self, folder, *args, **env):
        super().__init__(folder)
        self.args, self.env = args, env
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self):
        command = [sys.executable, "manage.py", "serve", "--port", str(self.port), "--data-dir", self.folder]
        env = {key: value for key, value in os.environ.items() if key not in ("DATABASE_URL", "REDIS_URL")}
        env |= {"DJANGO_SETTINGS_MODULE": "tests.settings", **self.env}
        return self.launch([*command, *self.args], cwd=self.project, env=env)

    def answers(self):
        return HTTP.get(f"{self.url}/healthz", timeout=20).status_code == 200

    def script(self, *faces):
        """The faces that the server rolls next, in order. It fails if it needs more."""
        assert not self.faces_left, f"faces left unrolled: {self.faces_left}"
        (self.folder / SCRIPT).write_text(" ".join(map(str, faces)))

    @property
    def faces_left(self):
        file = self.folder / SCRIPT
        return file.read_text().split() if file.exists() else []

    def unscript(self):
        (self.folder / SCRIPT).unlink(missing_ok=True)


class Redis(Process):
    def start(self):
        program = need(shutil.which("redis-server"), "Redis", "apt-get install redis-server")
        self.url = f"redis://127.0.0.1:{self.port}/0"
        return self.launch(
            [program, "--port", str(self.port), "--bind", "127.0.0.1", "--save", ""], cwd=self.folder
        )


class Postgres(Process):
    stop_signal = signal.SIGINT  # a fast shutdown, which does not wait for clients

    def __init__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        initdb = need(
            debian[-1] if debian else shutil.which("initdb"), "PostgreSQL", "apt-get install postgresql"
        )
        super().__init__(tempfile.mkdtemp(prefix="tabletop-postgres-"))
        self.bin = Path(initdb).resolve().parent
        self.url = f"postgres://tabletop@127.0.0.1:{self.port}/postgres"
        # PostgreSQL will not run as root.
        self.as_user = {"user": "postgres", "cwd": self.folder} if os.geteuid() == 0 else {}
        if self.as_user:
            shutil.chown(self.folder, "postgres")
        options = ["-U", "tabletop", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run(
            [initdb, "-D", self.folder / "data", *options], check=True, capture_output=True, **self.as_user
        )

    def start(self):
        listen = ["-p", str(self.port), "-h", "127.0.0.1", "-k", self.folder]
        return self.launch([self.bin / "postgres", "-D", self.folder / "data", *listen], **self.as_user)

    def answers(self):
        return not subprocess.call([self.bin / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(self.port)])

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)
