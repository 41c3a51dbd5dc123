"""Where the server listens, and the address that people are given."""

import errno
import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

import psutil

from arena.errors import InputError
from arena.translation import tr


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = tr("Port {port} is in use. Give another with --port.", port=port)
        else:
            message = tr("Can't listen on {host}: {reason}.", host=host, reason=error)
        raise InputError(message) from error


def addresses(listener: socket.socket, *, secure: bool) -> list[str]:
    """Where a browser finds the server, the likeliest first. None ends in a slash."""
    host, port = listener.getsockname()[:2]
    hosts = [f"[{host}]" if ":" in host else host]
    if ip_address(host).is_unspecified:
        hosts = [*_network_addresses(), "localhost"]
    return [f"{'https' if secure else 'http'}://{each}:{port}" for each in hosts]


def public_address(url: str) -> str:
    """The value of --url, checked."""
    try:
        parts = urlsplit(url.strip())
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or parts.path.strip("/") or parts.query or parts.fragment:
        raise InputError(
            tr("--url must be an address with no path, such as https://arena.school.example.")
        )
    return f"{parts.scheme}://{parts.netloc}"


def is_local(host: str) -> bool:
    """Whether only this machine can reach it."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _network_addresses() -> list[str]:
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        address.address
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if name in running and address.family == socket.AF_INET and not is_local(address.address)
    ]
    # Classrooms use 192.168 and 10, while Docker and WSL take their networks from 172.
    return sorted(found, key=lambda each: (not each.startswith(("192.168.", "10.")), each))
