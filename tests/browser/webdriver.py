"""Firefox and WebKit, as a system's packages have them. Playwright drives only its own builds of those.

Firefox speaks WebDriver BiDi itself, and WebKitGTK's driver speaks plain WebDriver. Both take the same
pointer and key actions, so each needs only `goto`, `evaluate`, `perform` and `screenshot`.
"""

import base64
import itertools
import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path

from websockets.sync.client import connect

from tests.bots import HTTP
from tests.servers import Process, need, wait_until

WIDTH, HEIGHT = 1280, 800
TAB = "\ue004"
# The middle of the first such element that is in view, once nothing covers it.
SPOT = """(selector, text) => {
  const element = [...document.querySelectorAll(selector)]
    .find((each) => each.getClientRects().length && each.textContent.includes(text));
  if (!element || element.closest("[inert]") || document.fonts.status !== "loaded") return null;
  element.scrollIntoView({ block: "nearest", behavior: "instant" });
  const box = element.getBoundingClientRect();
  const spot = [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
  return element.contains(document.elementFromPoint(...spot)) ? spot : null;
}"""


class Browser(Process):
    def __init__(self, folder):
        super().__init__(folder)
        self.opened = ExitStack()
        # All but loopback goes to this proxy, a port of our own on which nothing listens.
        dead_end = self.opened.enter_context(socket.socket())
        dead_end.bind(("127.0.0.1", 0))
        self.proxy_port = dead_end.getsockname()[1]

    def launch(self, command, **env):
        home = {name: str(self.folder) for name in ("HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME")}
        super().launch(command, env=os.environ | home | env, start_new_session=True)

    def stop(self):
        """A browser is many processes, all in the group that `launch` began."""
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
        self.opened.close()

    def run(self, function, *arguments):
        """Call a JavaScript function in the page. Its arguments and its answer are JSON."""
        return json.loads(self.evaluate(f"JSON.stringify(({function})(...{json.dumps(arguments)}) ?? null)"))

    def wait_for(self, selector, text=""):
        found = "(css, text) => [...document.querySelectorAll(css)].some((e) => e.textContent.includes(text))"
        wait_until(lambda: self.run(found, selector, text), f"{selector} {text}")

    def spot(self, selector, text=""):
        def settled():
            first = self.run(SPOT, selector, text)
            return first == self.run(SPOT, selector, text) and first

        return wait_until(settled, f"{selector} {text} to be in reach")

    def drag(self, start, *path):
        moves = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in (start, *path)]
        down, up = ({"type": type, "button": 0} for type in ("pointerDown", "pointerUp"))
        self.perform({"type": "pointer", "id": "mouse", "actions": [moves[0], down, *moves[1:], up]})

    def click(self, selector, text=""):
        self.drag(self.spot(selector, text))

    def submit(self, selector):
        """Click what leads to another page, and wait until that has loaded."""
        self.run("() => { window.left = true; }")
        self.click(selector)

        def arrived():
            with suppress(AssertionError):  # a script that meets the change of page is refused
                return self.run("() => !window.left && document.readyState === 'complete'")

        wait_until(arrived, "the next page")

    def type(self, selector, text):
        self.click(selector)
        keys = [{"type": type, "value": key} for key in text for type in ("keyDown", "keyUp")]
        self.perform({"type": "key", "id": "keyboard", "actions": keys})

    def shoot(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            (Path(folder) / f"{name}.png").write_bytes(base64.b64decode(self.screenshot()))


class Firefox(Browser):
    def start(self):
        found = shutil.which("firefox-esr") or shutil.which("firefox")
        program = need(found, "Firefox", "apt-get install firefox-esr")
        settings = {
            "network.proxy.type": 1,
            "network.proxy.http": "127.0.0.1",
            "network.proxy.http_port": self.proxy_port,
            "network.proxy.ssl": "127.0.0.1",
            "network.proxy.ssl_port": self.proxy_port,
            "network.proxy.allow_bypass": False,
            "network.proxy.failover_direct": False,
            "network.dns.disabled": True,
            "datareporting.healthreport.uploadEnabled": False,
            "datareporting.policy.dataSubmissionEnabled": False,
            "datareporting.usage.uploadEnabled": False,
            "fission.autostart": False,  # fewer processes
            "dom.ipc.processPrelaunch.enabled": False,
        }
        lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in settings.items()]
        (self.folder / "user.js").write_text("".join(lines))
        options = ["--headless", "--no-remote", f"--remote-debugging-port={self.port}"]
        self.launch([program, *options, "--profile", self.folder], MOZ_CRASHREPORTER_DISABLE="1")
        url = f"ws://127.0.0.1:{self.port}/session"
        connection = connect(url, proxy=None, open_timeout=120, ping_interval=None, max_size=None)
        self.socket = self.opened.enter_context(connection)
        self.ids = itertools.count()
        self.ask("session.new", capabilities={})
        self.context = self.ask("browsingContext.create", type="tab")["context"]
        viewport = {"width": WIDTH, "height": HEIGHT}
        self.ask("browsingContext.setViewport", context=self.context, viewport=viewport)
        return self

    def answers(self):
        return "WebDriver BiDi listening" in self.output

    def ask(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        answer = json.loads(self.socket.recv(120))
        assert answer["type"] == "success", answer
        return answer["result"]

    def goto(self, url):
        self.ask("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, code):
        ran = self.ask(
            "script.evaluate", expression=code, target={"context": self.context}, awaitPromise=False
        )
        assert ran["type"] == "success", ran
        return ran["result"]["value"]

    def perform(self, actions):
        self.ask("input.performActions", context=self.context, actions=[actions])

    def screenshot(self):
        return self.ask("browsingContext.captureScreenshot", context=self.context)["data"]


class WebKit(Browser):
    """WebKitGTK has no headless mode, so it draws on an X server of its own."""

    screen = None

    def start(self):
        how = "apt-get install webkit2gtk-driver xvfb"
        driver, xvfb = (need(shutil.which(name), "WebKit", how) for name in ("WebKitWebDriver", "Xvfb"))
        self.screen = subprocess.Popen(
            [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        with self.screen.stdout as said:
            display = f":{said.readline().strip()}"
        self.launch(
            [driver, f"--port={self.port}", "--host=127.0.0.1"],
            DISPLAY=display,
            GDK_BACKEND="x11",
            NO_AT_BRIDGE="1",
            WEBKIT_DISABLE_COMPOSITING_MODE="1",  # there is no GPU
        )
        nowhere = f"127.0.0.1:{self.proxy_port}"
        proxy = {"proxyType": "manual", "httpProxy": nowhere, "sslProxy": nowhere, "noProxy": ["127.0.0.1"]}
        self.url = f"http://127.0.0.1:{self.port}"
        self.url += (
            "/session/" + self.ask("session", capabilities={"alwaysMatch": {"proxy": proxy}})["sessionId"]
        )
        self.ask("window/rect", width=WIDTH, height=HEIGHT)
        return self

    def stop(self):
        super().stop()
        if self.screen:
            self.screen.terminate()
            self.screen.wait()

    def ask(self, path, method="POST", **body):
        response = HTTP.request(method, f"{self.url}/{path}", json=body or None, timeout=120)
        assert response.status_code == 200, response.text
        return response.json()["value"]

    def goto(self, url):
        self.ask("url", url=url)

    def evaluate(self, code):
        return self.ask("execute/sync", script=f"return {code}", args=[])

    def perform(self, actions):
        self.ask("actions", actions=[actions])

    def screenshot(self):
        return self.ask("screenshot", "GET")
