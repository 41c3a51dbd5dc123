"""`arena league site`."""

import sys
from pathlib import Path

import click

from arena.cli.common import options
from arena.translation import tr, tr_plural
from arena.views.text import notice, one_line

MAX_REPLAYS = 1000


@click.command("site")
@options.folder
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--with-logs", is_flag=True, help="Publish bots' logs, marks and output, and local paths."
)
@click.option(
    "--max-replays",
    type=click.IntRange(min=0),
    default=MAX_REPLAYS,
    metavar="N",
    help="Export at most N games' replays; 1,000 by default.",
)
def command(folder: Path, out: Path, with_logs: bool, max_replays: int) -> None:
    """Publish a league as a static site.

    The site in the folder OUT opens from disk or from any web host. Run this again to update it:
    files that arena didn't write are left alone.

    \b
    Example:
      arena league site spring spring-site
    """
    from arena.web.site import write_site

    site = write_site(folder, out, logs=with_logs, max_replays=max_replays, progress=_progress)
    if site.replays < site.games:
        notice(
            tr_plural(
                "{replays:,} of {n:,} game have a replay. For all of them, add --max-replays"
                " {games}.",
                "{replays:,} of {n:,} games have a replay. For all of them, add --max-replays"
                " {games}.",
                site.games,
                replays=site.replays,
                games=site.games,
            )
        )
    if with_logs:
        notice(tr("Anyone who gets this site can read the bots' logs and this machine's paths."))
    bots = tr_plural("{n:,} bot", "{n:,} bots", site.bots)
    replays = tr_plural("{n:,} replay", "{n:,} replays", site.replays)
    click.echo(tr("Published {bots} and {replays}.", bots=bots, replays=replays))
    click.echo(tr("Open {page}", page=one_line(str(site.front_page))))
    if site.show:
        click.echo(
            tr(
                "For the show, with no result given away, open {page}",
                page=one_line(str(site.show)),
            )
        )


def _progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        # The cursor returns to the start, so that whatever comes next covers this.
        line = tr("Replay {done:,} of {total:,}", done=done, total=total) if done < total else ""
        print(f"{line:32}", end="\r", file=sys.stderr, flush=True)
