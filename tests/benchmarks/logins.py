"""What a crowd of logins costs the rolls of a table that is playing."""

import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from tests.bots import Cast, command
from tests.campaigns.visitors import PASSWORD, Visitor
from tests.servers import Server

LOGINS = 29
QUIET_ROLLS = 60
PAUSE_SECONDS = 0.05


def roll(socket):
    time.sleep(PAUSE_SECONDS)
    began = time.perf_counter()
    assert socket.answer(command("chat", text="/roll 2d6"))["type"] == "ack"
    return (time.perf_counter() - began) * 1000


def rows(folder):
    # The product's own settings, since the tests' hash passwords cheaply.
    with Server(
        folder / "logins", DJANGO_SETTINGS_MODULE="tabletop.settings", TABLETOP_RATE_LIMITS="off"
    ) as server:
        username, crowd = Visitor(server).sign_up().username, [Visitor(server) for _ in range(LOGINS)]
        for browser in crowd:
            browser.http.timeout = 300

        with Cast(server).player.socket() as socket, ThreadPoolExecutor(LOGINS) as pool:
            quiet, busy = median(roll(socket) for _ in range(QUIET_ROLLS)), []
            began = time.perf_counter()
            logins = [
                pool.submit(each.submit, "/login/", username=username, password=PASSWORD) for each in crowd
            ]
            while not all(login.done() for login in logins):
                busy.append(roll(socket))
            seconds = time.perf_counter() - began
        assert all("Log out" in login.result().text for login in logins)
    figure = f"{median(busy):.1f} ms, against {quiet:.1f}: {median(busy) / quiet:.1f} ×"
    yield f"another table's roll during {LOGINS} logins at once, at the median", figure
    yield "the last of those logins is answered after", f"{seconds:.1f} s"
