"""Running a contest and its web server together, until Ctrl-C."""

import logging
import os
import ssl
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import uvicorn

from arena.errors import InputError
from arena.referees.process.backend import open_backend
from arena.server.addresses import addresses, listen, public_address
from arena.server.app import make_app
from arena.server.request import Server
from arena.tournaments.contest.by_hand import HandGames
from arena.tournaments.contest.serving import serve_contest
from arena.translation import tr
from arena.views.text import notice


class Listening(NamedTuple):
    host: str
    port: int
    url: str | None
    """The address to give people, if it is not the one that is listened on."""
    certificate: Path | None
    key: Path | None


def serve(
    folder: Path,
    listening: Listening,
    *,
    sandbox: bool,
    jobs: int | None,
    cluster: str | None,
    on_start: Callable[[Sequence[str], str], None],
) -> None:
    """`on_start` is given the server's addresses, and the host's link."""
    given = listening.url and public_address(listening.url)
    _check_certificate(listening)
    # The form parser logs what is wrong with a form, of which the sender is told already.
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)
    # numpy's idle threads would spin beside the games after each table's ratings.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with (
        listen(listening.host, listening.port) as listener,
        serve_contest(folder, sandbox=sandbox, jobs=jobs, cluster=cluster, tell=notice) as contest,
        open_backend() as backend,
        closing(HandGames(backend)) as hand_games,
    ):
        found = [given] if given else addresses(listener, secure=bool(listening.certificate))
        contest.set_address(found[0])
        config = uvicorn.Config(
            make_app(Server(contest, hand_games, found[0])),
            ssl_certfile=listening.certificate,
            ssl_keyfile=listening.key,
            log_level="error",
            access_log=False,
            server_header=False,
            lifespan="off",
            ws="none",
            timeout_keep_alive=30,  # An open page asks again within seconds.
            timeout_graceful_shutdown=3,
        )
        on_start(found, f"{found[0]}/enter#{contest.accounts.host_token}")
        uvicorn.Server(config).run([listener])


def _check_certificate(listening: Listening) -> None:
    if not listening.certificate:
        if listening.key:
            raise InputError(tr("--key needs --certificate too."))
        return
    try:
        # The empty password keeps OpenSSL from asking for one.
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(listening.certificate, listening.key, password="")
    except OSError as error:
        message = tr(
            "Can't use the certificate {file}: {reason}. It and its key must be PEM files that"
            " belong together, and the key must have no password.",
            file=listening.certificate,
            reason=error.strerror,
        )
        raise InputError(message) from error
