from pathlib import Path

import click

from arena.cli.common import options
from arena.translation import tr
from arena.views.text import one_line
from arena.web.site import write_club_site


@click.command("site")
@options.folder
@click.argument("out", type=click.Path(path_type=Path))
@click.option(
    "--max-replays",
    type=click.IntRange(min=0),
    default=200,
    metavar="N",
    help="The most replays for each task; 200 by default.",
)
def command(folder: Path, out: Path, max_replays: int) -> None:
    """Publish the term's table in OUT, with the site and the rules of each task that has opened.

    \b
    Example:
      arena club site school site
    """
    page = write_club_site(folder, out, max_replays=max_replays)
    click.echo(tr("Open {page}", page=one_line(str(page))))
