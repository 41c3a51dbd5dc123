"""Where the server listens, and the address that people are given."""

import errno
import socket
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from arena.errors import InputError
from arena.translation import tr


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((host, port), family=family, backlog=1024, dualstack_ipv6=both)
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


def likeliest_first(interfaces: Mapping[str, Sequence[str]], routes: str) -> list[str]:
    """The interfaces' addresses, from those of the default route in a system's routing table."""
    rows = [line.split() for line in routes.splitlines()]
    # Linux has `NAME 00000000`, and lists the best first. macOS has `default ... NAME`.
    defaults = [
        row for row in rows if row[1:2] == row[7:8] == ["00000000"] or row[:1] == ["default"]
    ]
    # Windows has `0.0.0.0 0.0.0.0 GATEWAY ADDRESS METRIC`.
    windows = [row for row in rows if row[:2] == ["0.0.0.0"] * 2 and row[-1].isdecimal()]
    defaults += sorted(windows, key=lambda row: int(row[-1]))

    def rank(name: str, address: str) -> int:
        used = (at for at, row in enumerate(defaults) if name in row or address in row)
        # With no route out, a classroom uses 192.168 or 10, while Docker and WSL take from 172.
        return next(used, len(defaults) + (not address.startswith(("192.168.", "10."))))

    found = [(name, address) for name, addresses in interfaces.items() for address in addresses]
    return [address for name, address in sorted(found, key=lambda each: rank(*each))]


def _network_addresses() -> list[str]:
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    interfaces = {
        name: [
            each.address
            for each in addresses
            if each.family == socket.AF_INET and not is_local(each.address)
        ]
        for name, addresses in psutil.net_if_addrs().items()
        if name in running
    }
    return likeliest_first(interfaces, _routing_table())


def _routing_table() -> str:
    with suppress(OSError, subprocess.SubprocessError):
        if psutil.LINUX:
            return Path("/proc/net/route").read_text(encoding="latin-1")
        return subprocess.check_output(["netstat", "-rn"], encoding="latin-1", timeout=10)
    return ""
