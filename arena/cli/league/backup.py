from pathlib import Path

import click

from arena.cli.common import options
from arena.tournaments.league.backup import write_backup
from arena.translation import tr
from arena.views.text import notice


@click.command("backup")
@options.folder
@click.argument("file", metavar="FILE.zip", type=click.Path(dir_okay=False, path_type=Path))
def command(folder: Path, file: Path) -> None:
    """Copy a league or a club into one zip, safely even while it is served.

    To restore it, unpack the zip into a new folder. It holds entrants' sources, so keep it private.

    \b
    Examples:
      arena league backup spring spring.zip
      arena club backup school school.zip
    """
    write_backup(folder, file)
    notice(tr("Wrote {file}.", file=file))
