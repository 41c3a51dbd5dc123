"""HTTPS: a certificate of arena's own making, and a port that also answers plain HTTP."""

import asyncio
import os
import socket
import ssl
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

import uvicorn
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from arena import textfiles
from arena.errors import InputError, write_failure
from arena.server.guards import IDLE_SECONDS
from arena.translation import tr
from arena.user_dirs import state_folder

_LIFE = timedelta(days=820)  # Apple's systems refuse a certificate that lasts over 825 days.
_HANDSHAKE = b"\x16"


def tls_context(certificate: Path, key: Path | None) -> ssl.SSLContext:
    try:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        # The empty password keeps OpenSSL from asking for one.
        context.load_cert_chain(certificate, key, password="")
    except OSError as error:
        message = tr(
            "Can't use the certificate {file}: {reason}. It and its key must be PEM files that"
            " belong together, and the key must have no password.",
            file=certificate,
            reason=error.strerror,
        )
        raise InputError(message) from error
    return context


def own_certificate(hosts: Sequence[str]) -> tuple[Path, Path]:
    """The certificate and the key that are kept for the first of these addresses.

    A browser remembers that it was let past its warning until the certificate changes.
    """
    folder, stem = state_folder() / "certificates", hosts[0].replace(":", "-")
    certificate, key = folder / f"{stem}.pem", folder / f"{stem}.key"
    with suppress(OSError, ValueError, InputError):
        tls_context(certificate, key)
        ends = x509.load_pem_x509_certificate(certificate.read_bytes()).not_valid_after_utc
        if ends > datetime.now(UTC) + timedelta(days=60):
            return certificate, key
    try:
        folder.mkdir(parents=True, exist_ok=True)
        os.chmod(folder, 0o700)
        for path, content in zip((certificate, key), _self_signed(hosts), strict=True):
            textfiles.write_bytes(path, content)
        key.chmod(0o600)
    except OSError as error:
        raise write_failure(certificate, error) from error
    return certificate, key


def _self_signed(hosts: Sequence[str]) -> tuple[bytes, bytes]:
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=arena")
    names = map(_alternative_name, dict.fromkeys([*hosts, "localhost", "127.0.0.1", "::1"]))
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=2))  # A school PC's clock may be behind.
        .not_valid_after(now + _LIFE)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([x509.OID_SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return certificate.public_bytes(pem), private


def _alternative_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(host))
    except ValueError:
        return x509.DNSName(host.encode("idna").decode())


class HttpsServer(uvicorn.Server):
    """Someone who types a bare address arrives by plain HTTP, and must be led on to HTTPS.

    So each connection's first byte says whether it gets TLS, which uvicorn can't do by itself.
    """

    def __init__(self, config: uvicorn.Config, context: ssl.SSLContext) -> None:
        super().__init__(config)
        self._context, self._tasks = context, set[asyncio.Task[None]]()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup([])
        self._tasks.update(asyncio.create_task(self._accept(each)) for each in sockets or ())

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for task in self._tasks:
            task.cancel()
        await super().shutdown()

    async def _accept(self, listener: socket.socket) -> None:
        listener.setblocking(False)
        while True:
            try:
                connection, _ = await asyncio.get_running_loop().sock_accept(listener)
            except OSError:  # The caller has gone, or there are too many open files.
                await asyncio.sleep(0.1)
                continue
            self._tasks.add(task := asyncio.create_task(self._hand_over(connection)))
            task.add_done_callback(self._tasks.discard)

    async def _hand_over(self, connection: socket.socket) -> None:
        try:
            first = await asyncio.wait_for(_first_byte(connection), IDLE_SECONDS)
            await asyncio.get_running_loop().connect_accepted_socket(
                self._protocol, connection, ssl=self._context if first == _HANDSHAKE else None
            )
        except OSError:
            connection.close()

    def _protocol(self) -> asyncio.Protocol:
        return self.config.http_protocol_class(self.config, self.server_state, {})  # type: ignore[call-arg]


async def _first_byte(connection: socket.socket) -> bytes:
    """It stays unread. Windows' event loop can't wait for that, so the socket is polled."""
    connection.setblocking(False)
    pause = 0.002
    while True:
        with suppress(BlockingIOError):
            return connection.recv(1, socket.MSG_PEEK)
        await asyncio.sleep(pause := min(2 * pause, 0.1))
