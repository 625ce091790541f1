"""A server's host, and a stand-in for cloudflared. The real program is never run."""

import re
import sys
from html import unescape

from tests.campaigns.visitors import Visitor
from tests.servers import wait_until

TUNNEL = "https://four-words-for-tests.trycloudflare.com"
STAND_IN = f"""#!{sys.executable}
import os, pathlib, signal, sys, time
here = pathlib.Path(__file__).parent
signal.signal(signal.SIGTERM, signal.SIG_IGN)  # the real one takes its time, too
with (here / "started").open("a") as started:
    print(os.getpid(), *sys.argv[1:], file=started)
print("INF Read the terms (https://www.cloudflare.com/website-terms/)", file=sys.stderr)
if (here / "offline").exists():
    sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": <no such host>')
print("INF |  {TUNNEL}   |", file=sys.stderr, flush=True)
time.sleep(300)
"""


class Cloudflared:
    def __init__(self, folder):
        self.folder, self.path = folder, folder / "cloudflared"
        self.env = {"TABLETOP_CLOUDFLARED": str(self.path)}

    def install(self):
        self.path.write_text(STAND_IN)
        self.path.chmod(0o755)
        return self

    @property
    def starts(self):
        return [line.split() for line in (self.folder / "started").read_text().splitlines()]

    @property
    def pid(self):
        return int(self.starts[-1][0])


def host_link(server):
    """The path of the link that its last start printed."""
    return wait_until(lambda: re.findall(r"/host/link/[\w-]+/", server.output), "the host's link")[-1]


class Host(Visitor):
    def __init__(self, server):
        super().__init__(server)
        self.http.get(host_link(server))

    @property
    def page(self):
        return unescape(self.http.get("/host/").text)

    def sees(self, text):
        return wait_until(lambda: text in self.page, text)

    def press(self, button, value=""):
        return unescape(self.submit("/host/friends/", **{button: value}).text)
