"""`tabletop serve`: migrate, then serve on Daphne."""

import gc
import threading
import webbrowser
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import OperationalError, connection

from campaigns import addresses, housekeeping
from campaigns.notices import hosts, sending
from rules.errors import Stale
from tabletop.backups import in_use, jobs
from tabletop.host import links
from tabletop.host.friends import ways
from tabletop.migrating import migrate
from tabletop.models import HostChoices

# Each runs in a thread when the server starts, and then every so many seconds. None may raise.
CHORES: list[tuple[Callable[[], None], float]] = [
    (housekeeping.sweep_in_thread, housekeeping.EVERY_SECONDS),
    (jobs.daily_in_thread, jobs.EVERY_SECONDS),
]


class Command(BaseCommand):
    help = "Bring the database up to date and serve Tabletop."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="", help="0.0.0.0 lets the home network in (default: 127.0.0.1)"
        )
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--open", action="store_true", help="open the host's link in a browser")
        # tabletop.cli has taken these two already; they are here for --help.
        parser.add_argument("--data-dir", help="where the database, uploads and secret key are kept")
        parser.add_argument("--public-url", help="the address that a tunnel or proxy gives this server")

    def handle(self, *args: Any, host: str, port: int, open: bool, **options: Any) -> None:
        # Importing Daphne installs its event loop, which no other command should get.
        from tabletop.server import Server  # isort: skip
        from daphne.endpoints import build_endpoint_description_strings
        from twisted.internet.task import LoopingCall
        from twisted.internet.threads import deferToThread

        from tabletop.asgi import application

        if not 0 <= port <= 65535:
            raise CommandError("--port must be from 0 to 65535.")
        try:
            hosts.added()
        except ValueError as error:
            raise CommandError(error) from None
        in_use.by_a_server()
        if connection.vendor == "sqlite" and not settings.REDIS_URL and not in_use.by_one_server():
            running = in_use.server_url()
            if open and running:
                webbrowser.open(running)
            raise CommandError(f"Tabletop is already running on {settings.DATA_DIR}. Use that one: {running}")
        try:
            migrate()
        except OperationalError as error:
            raise CommandError(f"The database cannot be reached: {error}") from None
        host_link, home = links.issue(), HostChoices.get().home_address
        # SQLite's stays open: closing the last one would fold its journal in after every request.
        if connection.vendor != "sqlite":
            connection.close()
        _prepare_for_many_sockets()
        ways.host_flag, ways.public_url_flag = host, settings.PUBLIC_URL
        settings.LISTEN_HOST = host = host or "127.0.0.1"
        [endpoint] = build_endpoint_description_strings(host=host, port=port)
        server: Any = Server(application, endpoint, lambda: self.ready(server, home, host_link, open))
        for chore, seconds in CHORES:
            LoopingCall(deferToThread, chore).start(seconds)
        with sending.running():
            server.run()
        if server.abort_start:
            raise CommandError(
                f"Cannot listen on {host}:{port}. If the port is in use, pick another with --port."
            )

    def ready(self, server: Any, home: str, host_link: str, open: bool) -> None:
        host, port = settings.LISTEN_HOST, server.listening_addresses[0][1]
        here = addresses.url("127.0.0.1" if host in addresses.EVERYWHERE else host, port)
        ways.server, ways.url = server, here
        in_use.note_server_url(here)
        if home:
            with suppress(Stale):  # on another network, it stays shut
                ways.open_home(home)
        lines = [f"Tabletop is ready at {here}/"]
        if (network := addresses.home_address()) and network != host:
            lines.append(f"Phones on the same network: {addresses.url(network, port)}/")
        if settings.PUBLIC_URL:
            lines.append(f"Everyone else: {settings.PUBLIC_URL}{settings.PUBLIC_PATH}/")
        lines.append(links.INVITATION.format((settings.PUBLIC_URL or here) + host_link))
        lines.append(f"Its data is in {settings.DATA_DIR}. Press Ctrl+C to stop.")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
        if open:
            # Some browsers' commands return only when the browser is closed.
            threading.Thread(target=webbrowser.open, args=[here + host_link], daemon=True).start()


def _prepare_for_many_sockets() -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows has no such limit
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if most == resource.RLIM_INFINITY else most  # macOS allows no more
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))
    # A full collection walks every socket and stops every table, so leave it less to walk, less often.
    gc.collect()
    gc.freeze()
    gc.set_threshold(5000, 10, 50)
