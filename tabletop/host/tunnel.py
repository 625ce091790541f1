"""Running Cloudflare's `cloudflared`, and taking the address that it prints as the public one."""

import logging
import os
import re
import shutil
import subprocess
import sys
import threading
from pathlib import Path
from typing import Literal

from django.conf import settings

from rules.words import clipped

logger = logging.getLogger(__name__)

# Its errors name api.trycloudflare.com, which is no tunnel.
ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com(?![\w.-])")
# Where its installers put it. One that ran after Tabletop started has not changed Tabletop's PATH.
USUAL_FOLDERS = (
    "/opt/homebrew/bin",
    "/usr/local/bin",
    os.path.expandvars(r"%ProgramFiles(x86)%\cloudflared"),
    os.path.expandvars(r"%ProgramFiles%\cloudflared"),
)

State = Literal["off", "starting", "up", "died"]


def program() -> str | None:
    folders = [*os.get_exec_path(), *filter(os.path.isabs, USUAL_FOLDERS)]
    return shutil.which(settings.CLOUDFLARED, path=os.pathsep.join(folders))


class Tunnel:
    def __init__(self) -> None:
        self.state: State = "off"
        self.address = ""
        self.last_words = ""  # of a program that died
        self._process: subprocess.Popen[str] | None = None
        self._lock = threading.Lock()

    def start(self, program: str, target: str) -> None:
        """Does nothing while one is running."""
        tether = Path(__file__).with_name("tether.py")
        with self._lock:
            if self._process:
                return
            self._process = process = subprocess.Popen(
                [sys.executable, "-I", tether, program, "tunnel", "--no-autoupdate", "--url", target],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
            )
            self.state, self.last_words = "starting", ""
        threading.Thread(target=self._follow, args=[process], daemon=True).start()

    def stop(self) -> None:
        with self._lock:
            self._end("off")

    def _follow(self, process: subprocess.Popen[str]) -> None:
        impatience = threading.Timer(settings.TUNNEL_START_SECONDS, self._give_up, [process])
        impatience.daemon = True
        impatience.start()
        last = ""
        with process:
            for line in process.stdout or ():
                if line.strip() and "INF" not in line.split()[:2]:  # that marks its routine lines
                    last = line.strip()
                with self._lock:
                    if self._process is process and not self.address and (found := ADDRESS.search(line)):
                        self.state = "up"
                        self._take(found[0])
            impatience.cancel()
            with self._lock:
                if self._process is process:
                    self._died(last)

    def _give_up(self, process: subprocess.Popen[str]) -> None:
        with self._lock:
            if self._process is process and not self.address:
                self._died(f"It gave no address in {settings.TUNNEL_START_SECONDS} seconds.")

    def _died(self, last_words: str) -> None:
        self.last_words = clipped(last_words, 300)
        self._end("died")
        logger.warning("The tunnel has stopped, so friends elsewhere are cut off. %s", self.last_words)

    def _end(self, state: State) -> None:
        if self._process and self._process.stdin:
            self._process.stdin.close()
        if self.address:
            self._take("")
        self._process, self.state = None, state

    def _take(self, address: str) -> None:
        """What settings.py does for --public-url. Plain http still gets cookies that it can keep."""
        self.address = settings.PUBLIC_URL = address
        settings.SESSION_COOKIE_SECURE = settings.CSRF_COOKIE_SECURE = bool(address)
