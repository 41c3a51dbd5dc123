"""Running a contest and its web server together, until Ctrl-C."""

import logging
import os
import sys
from collections.abc import Callable
from contextlib import closing
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import uvicorn

from arena.errors import InputError
from arena.referees.process.backend import open_backend
from arena.server.addresses import addresses, is_local, listen, public_address
from arena.server.app import make_app
from arena.server.https import HttpsServer, tls_context
from arena.server.request import Server
from arena.tournaments.contest.serving import serve_club, serve_contest
from arena.tournaments.league.club_folder import is_club
from arena.translation import tr
from arena.views.text import notice


class Listening(NamedTuple):
    host: str
    port: int
    url: str | None
    """The address to give people, if it is not the one that is listened on."""
    certificate: Path | None
    key: Path | None
    plain_http: bool


class Started(NamedTuple):
    addresses: list[str]
    """The first is the one on the cards."""
    hosts_link: str
    own_certificate: Path | None


def serve(
    folder: Path,
    listening: Listening,
    *,
    sandbox: bool,
    jobs: int | None,
    cluster: str | None,
    on_start: Callable[[Started], None],
) -> None:
    given = listening.url and public_address(listening.url)
    if listening.key and not listening.certificate:
        raise InputError(tr("--key needs --certificate too."))
    if listening.plain_http and listening.certificate:
        raise InputError(tr("--plain-http takes no --certificate."))
    tls = tls_context(listening.certificate, listening.key) if listening.certificate else None
    # The form parser logs what is wrong with a form, of which the sender is told already.
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)
    # numpy's idle threads would spin beside the games after each table's ratings.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Otherwise a request waits 5 ms, many times over, behind a thread that works out a table.
    sys.setswitchinterval(0.001)
    served = serve_club if is_club(folder) else serve_contest
    with (
        listen(listening.host, listening.port) as listener,
        served(folder, sandbox=sandbox, jobs=jobs, cluster=cluster, tell=notice) as people,
        open_backend() as backend,
    ):
        bound, port = listener.getsockname()[:2]
        secure = bool(tls) or not (is_local(bound) or listening.plain_http)
        direct, certificate = addresses(listener, secure=secure), None
        found = [given] if given else direct
        if secure and not tls:
            from arena.server.certificate import own_certificate  # It is slow to import.

            hosts = [urlsplit(each).hostname or "" for each in (*found, *direct)]
            certificate, key = own_certificate(hosts)
            tls = tls_context(certificate, key)
        server = Server(people, backend, found, bound, self_signed=bool(certificate))
        people.set_address(server.address)
        hosts_address = server.address
        if not hosts_address.startswith("https:"):
            everywhere = ip_address(bound).is_unspecified
            hosts_address = f"http://127.0.0.1:{port}" if everywhere else direct[0]
        config = uvicorn.Config(
            make_app(server, https_only=secure),
            log_level="error",
            access_log=False,
            server_header=False,
            lifespan="off",
            ws="none",
            timeout_keep_alive=30,  # An open page asks again within seconds.
            timeout_graceful_shutdown=3,
        )
        link = f"{hosts_address}/enter#{people.accounts.host_token}"
        on_start(Started(list(dict.fromkeys([server.address, *found])), link, certificate))
        with closing(server):
            (HttpsServer(config, tls) if tls else uvicorn.Server(config)).run([listener])
