"""Letting friends in while the server runs: on the home network, or through a tunnel. Flags win over both."""

import threading
from dataclasses import dataclass, field
from typing import Protocol

from django.conf import settings

from campaigns import addresses
from rules.errors import Stale
from tabletop.host import tunnel
from tabletop.host.tunnel import Tunnel


class Listener(Protocol):
    def listen_also(self, address: str) -> None:
        """Listen on this address besides the first, in place of any other; with "", on no other."""


@dataclass
class Ways:
    """The ways in to this process. `serve` fills in the first four."""

    server: Listener | None = None
    url: str = ""  # at which this machine reaches it
    host_flag: str = ""
    public_url_flag: str = ""
    tunnel: Tunnel = field(default_factory=Tunnel)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def home_addresses(self) -> list[str]:
        """Those that the host may choose from, the likeliest first."""
        if self.public_url_flag or self.host_flag not in ("", *addresses.EVERYWHERE):
            return []
        return addresses.network_addresses()

    def open_home(self, address: str) -> None:
        """With --host 0.0.0.0 the network is in already, and this only picks the address that links name."""
        if address not in self.home_addresses():
            raise Stale("That address is not on offer. The network may have changed, or a flag decides it.")
        self._set_home(address)

    def close_home(self) -> None:
        self._set_home("")

    def _set_home(self, address: str) -> None:
        with self._lock:
            if not self.host_flag and address != settings.HOME_ADDRESS:
                try:
                    self._running().listen_also(address)
                except OSError as error:
                    raise Stale(f"Tabletop cannot listen on {address}: {error.strerror}.") from None
            settings.HOME_ADDRESS = address

    def open_tunnel(self) -> None:
        self._running()
        if self.public_url_flag:
            raise Stale("This server was started with --public-url, which wins.")
        if not (program := tunnel.program()):
            raise Stale("cloudflared is not installed on this computer yet.")
        self.tunnel.start(program, self.url)

    def _running(self) -> Listener:
        if self.server is None:
            raise Stale("Only a server that `tabletop serve` started can let friends in by itself.")
        return self.server

    @property
    def stamp(self) -> str:
        """It changes whenever a page that shows these ways should be drawn again."""
        parts = self.tunnel.state, self.tunnel.address, settings.HOME_ADDRESS, bool(tunnel.program())
        return " ".join(map(str, (*parts, *self.home_addresses())))


ways = Ways()
