"""`tabletop serve`: migrate, then serve on Daphne."""

import webbrowser
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connections

from campaigns import addresses, housekeeping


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
        from daphne.endpoints import build_endpoint_description_strings
        from daphne.server import Server
        from twisted.internet.task import LoopingCall
        from twisted.internet.threads import deferToThread

        from tabletop.asgi import application

        if not 0 <= port <= 65535:
            raise CommandError("--port must be from 0 to 65535.")
        try:
            call_command("migrate", verbosity=0, interactive=False)
        except OperationalError as error:
            raise CommandError(f"The database cannot be reached: {error}") from None
        connections.close_all()
        settings.LISTEN_HOST = host
        server: Any = Server(
            application,
            endpoints=build_endpoint_description_strings(host=host, port=port),
            ready_callable=lambda: self.announce(server, host, open),
        )
        LoopingCall(deferToThread, housekeeping.sweep_in_thread).start(housekeeping.EVERY_SECONDS)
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
            lines.append(f"Everyone else: {settings.PUBLIC_URL}/")
        lines.append(f"Its data is in {settings.DATA_DIR}. Press Ctrl+C to stop.")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
        if open:
            webbrowser.open(here)
