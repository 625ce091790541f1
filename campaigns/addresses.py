"""The address by which other people reach this server."""

import socket
from ipaddress import ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

EVERYWHERE = ("0.0.0.0", "::")
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet")
VPN_ADAPTERS = ("tun", "utun", "wg")
FAR_AWAY = ("198.51.100.1", 9)  # reserved for documentation, so only the default route leads there


def url(host: str, port: int | str) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def is_loopback(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def only_local() -> bool:
    return not (settings.HOME_ADDRESS or settings.LISTEN_HOST in EVERYWHERE) and is_loopback(
        settings.LISTEN_HOST
    )


def default_route_address() -> str | None:
    """Connecting a UDP socket only picks its route. Nothing is sent."""
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.connect(FAR_AWAY)
            return probe.getsockname()[0]
    except OSError:
        return None


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be on the home network first."""
    if settings.NETWORK_ADDRESSES:
        return settings.NETWORK_ADDRESSES
    default = default_route_address()
    found = [
        (
            adapter.name.startswith(VPN_ADAPTERS),  # it takes the default route, but no phone is on it
            ip.ip != default,
            adapter.name.startswith(VIRTUAL_ADAPTERS),
            not ip.ip.startswith("192.168."),
            ip.ip,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not is_loopback(ip.ip) and not ip_address(ip.ip).is_link_local
    ]
    return [rank[-1] for rank in sorted(found)]


def network_address() -> str | None:
    return next(iter(network_addresses()), None)


def home_address() -> str | None:
    """The address by which the home network reaches this server, if it does."""
    if settings.HOME_ADDRESS:
        return settings.HOME_ADDRESS
    if settings.LISTEN_HOST in EVERYWHERE:
        return network_address()
    return None if is_loopback(settings.LISTEN_HOST) else settings.LISTEN_HOST


def shared_origin(request: HttpRequest) -> str | None:
    """What links for other people start with, or None while only this machine can reach the server."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    if not is_loopback(split_domain_port(request.get_host())[0]):
        return f"{request.scheme}://{request.get_host()}"
    host = home_address()
    return url(host, request.get_port()) if host else None


def link(request: HttpRequest, path: str) -> str:
    origin = shared_origin(request)
    return origin + path if origin else request.build_absolute_uri(path)
