"""`tabletop serve`: migrate, then serve on Daphne."""

import gc
import webbrowser
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import OperationalError, connection

from campaigns import addresses, housekeeping
from campaigns.notices import hosts, sending
from tabletop.backups import in_use
from tabletop.migrating import migrate


class Command(BaseCommand):
    help = "Bring the database up to date and serve Tabletop."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets the home network in")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--open", action="store_true", help="open the address in a browser")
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
        try:
            migrate()
        except OperationalError as error:
            raise CommandError(f"The database cannot be reached: {error}") from None
        # SQLite's stays open: closing the last one would fold its journal in after every request.
        if connection.vendor != "sqlite":
            connection.close()
        _prepare_for_many_sockets()
        settings.LISTEN_HOST = host
        [endpoint] = build_endpoint_description_strings(host=host, port=port)
        server: Any = Server(application, endpoint, lambda: self.announce(server, host, open))
        LoopingCall(deferToThread, housekeeping.sweep_in_thread).start(housekeeping.EVERY_SECONDS)
        with sending.running():
            server.run()
        if server.abort_start:
            raise CommandError(
                f"Cannot listen on {host}:{port}. If the port is in use, pick another with --port."
            )

    def announce(self, server: Any, host: str, open: bool) -> None:
        port = server.listening_addresses[0][1]
        everywhere = host in addresses.EVERYWHERE
        here = addresses.url("127.0.0.1" if everywhere else host, port)
        lines = [f"Tabletop is ready at {here}/"]
        if everywhere and (network := addresses.network_address()):
            lines.append(f"Phones on the same network: {addresses.url(network, port)}/")
        if settings.PUBLIC_URL:
            lines.append(f"Everyone else: {settings.PUBLIC_URL}{settings.PUBLIC_PATH}/")
        lines.append(f"Its data is in {settings.DATA_DIR}. Press Ctrl+C to stop.")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
        if open:
            webbrowser.open(here)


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
