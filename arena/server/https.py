"""HTTPS: reading a certificate, and a port that also answers plain HTTP."""

import asyncio
import socket
import ssl
from contextlib import suppress
from pathlib import Path

import uvicorn

from arena.errors import InputError
from arena.server.guards import IDLE_SECONDS
from arena.translation import tr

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
