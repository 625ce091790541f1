"""Handling a map in a browser, in the map's own pixels."""

from playwright.sync_api import expect

from tests import pictures
from tests.browser.people import button, menu, unfold


def file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def make_map(gm, name="Mall.png", data=None):
    menu(gm, "Maps").get_by_label("Choose a picture").set_input_files(file(name, data or pictures.mall()))
    expect(gm.locator("#map.private [data-map-name]")).to_have_text(name.rpartition(".")[0])


def tool(page, name):
    expect(page.locator(".map-tools")).to_be_visible()
    unfold(page, "All map tools")
    button(page.locator(".map-tools"), name).click()


def token(page, name):
    return page.locator(f'.map-token[aria-label^="{name}"]')


def on_screen(page, x, y):
    page.locator(".map-view").scroll_into_view_if_needed()
    script = """(svg, [x, y]) => {
        const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
        return [point.x, point.y];
    }"""
    return page.locator(".map-drawing").evaluate(script, [x, y])


def place_of(page, name):
    return [int(n) for n in token(page, name).get_attribute("data-at").split(",")]


def stands(page, name, x, y):
    expect(token(page, name)).to_have_attribute("data-at", f"{x},{y}")


def hold(page, start, *path):
    page.mouse.move(*on_screen(page, *start))
    page.mouse.down()
    for point in path:
        page.mouse.move(*on_screen(page, *point), steps=4)


def drag(page, start, *path):
    hold(page, start, *path)
    page.mouse.up()


class Fingers:
    """Real touches, which Playwright has no calls for. Places are on the screen."""

    def __init__(self, page):
        self.session = page.context.new_cdp_session(page)

    def _send(self, type, places):
        touches = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(places)]
        self.session.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": touches})

    def down(self, *places):
        self._send("touchStart", places)

    def move(self, *places):
        self._send("touchMove", places)

    def up(self):
        self._send("touchEnd", [])


def put_on_map(page, *offstage, hidden=False):
    tool(page, "Tokens")
    for name in offstage:
        page.get_by_role("checkbox", name=name).check()
    button(page, "Put there hidden" if hidden else "Put on the map").click()
    expect(page.locator("#drawer")).to_be_hidden()


class Wiretap:
    """Every byte that a page is sent, by HTTP or socket."""

    def __init__(self, page):
        self.texts, self.pictures, self._requests = [], [], []
        # Leave first: the body of an answer to the old page could not be read any more.
        url = page.url
        page.goto("about:blank")
        page.on("requestfinished", lambda request: self._requests.append(request))
        page.on("websocket", lambda socket: socket.on("framereceived", lambda text: self.texts.append(text)))
        page.goto(url)

    def read(self):
        while self._requests:
            response = self._requests.pop().response()
            is_picture = response.headers.get("content-type") in ("image/jpeg", "image/webp")
            if is_picture:
                self.pictures.append(response.body())
            if "/static/" not in response.url:
                self.texts.append(response.body().decode(errors="replace"))
        return "\n".join(self.texts)

    def saw(self, colour):
        self.read()
        return any(pictures.shows(data, colour) for data in self.pictures)
