"""`arena serve`: a league as a contest that students enter from a browser."""

from pathlib import Path

import click

from arena.cli.common import options, workers
from arena.errors import InputError
from arena.referees.process.sandboxing import sandbox_problem
from arena.translation import tr
from arena.views.text import notice

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("serve")
@options.folder
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="HOST",
    help="Listen here; 0.0.0.0 lets the network in. By default only this machine can connect.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    metavar="N",
    help="8000 by default; 0 takes a free one.",
)
@click.option("--url", metavar="URL", help="The address for links and cards, as behind a proxy.")
@click.option("--certificate", type=_FILE, metavar="FILE", help="Use this PEM file for HTTPS.")
@click.option("--key", type=_FILE, metavar="FILE", help="The certificate's private key.")
@click.option("--plain-http", is_flag=True, help="Don't encrypt what goes over the network.")
@workers.jobs
@workers.cluster
@options.sandbox
def command(
    folder: Path,
    host: str,
    port: int,
    url: str | None,
    certificate: Path | None,
    key: Path | None,
    plain_http: bool,
    jobs: int | None,
    cluster: str | None,
    sandbox: bool | None,
) -> None:
    """Serve a league or a club: take entries, play their games, and show the tables.

    It is safe to stop at any moment, and goes on from there.

    \b
    Example:
      arena serve spring --host 0.0.0.0
    """
    from arena.server.addresses import is_local
    from arena.server.serve import Listening, Started, serve

    def tell_start(started: Started) -> None:
        addresses, hosts_link, own_certificate = started
        click.echo(tr("The contest is at {address}", address=addresses[0] + "/"))
        for other in addresses[1:]:
            click.echo(tr("It is also at {address}", address=other + "/"))
        click.echo(tr("The host's page, for you alone: {link}", link=hosts_link))
        if is_local(host) and not url:
            notice(tr("Only this machine can connect. To let a class in, add --host 0.0.0.0."))
        elif own_certificate:
            message = tr(
                "A browser will warn once that it doesn't know the certificate, which arena made:"
                " choose Advanced, and go on. For scripts, it is {file}.",
                file=own_certificate,
            )
            notice(message)
        elif addresses[0].startswith("http:"):
            notice(tr("This is plain HTTP: whoever can watch the network sees codes and sources."))
        notice(tr("Press Ctrl-C to stop."))

    listening = Listening(host, port, url, certificate, key, plain_http)
    confined = _sandbox(sandbox)
    serve(folder, listening, sandbox=confined, jobs=jobs, cluster=cluster, on_start=tell_start)


def _sandbox(asked: bool | None) -> bool:
    """Only the command line can turn it off, and league.toml can't."""
    if asked is False:
        notice(tr("There is no sandbox: an entry can read and do all that you can."))
    elif problem := sandbox_problem():
        message = tr(
            "A contest runs other people's code, so it needs the sandbox, but {problem}."
            " If you trust every entrant with this machine, add --no-sandbox.",
            problem=problem,
        )
        raise InputError(message)
    return asked is not False
