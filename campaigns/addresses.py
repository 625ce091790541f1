"""The address by which other people reach this server."""

from ipaddress import ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

EVERYWHERE = ("0.0.0.0", "::")
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun")


def url(host: str, port: int | str) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def is_loopback(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def only_local() -> bool:
    return settings.LISTEN_HOST not in EVERYWHERE and is_loopback(settings.LISTEN_HOST)


def network_address() -> str | None:
    """This machine's IPv4 address on the home network, as well as it can be told from the adapters."""
    found = [
        (adapter.name.startswith(VIRTUAL_ADAPTERS), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not is_loopback(ip.ip) and not ip_address(ip.ip).is_link_local
    ]
    return min(found)[-1] if found else None


def shared_origin(request: HttpRequest) -> str | None:
    """What links for other people start with, or None while only this machine can reach the server."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    if not is_loopback(split_domain_port(request.get_host())[0]):
        return f"{request.scheme}://{request.get_host()}"
    host = network_address() if settings.LISTEN_HOST in EVERYWHERE else settings.LISTEN_HOST
    return url(host, request.get_port()) if host and not is_loopback(host) else None


def link(request: HttpRequest, path: str) -> str:
    origin = shared_origin(request)
    return origin + path if origin else request.build_absolute_uri(path)
