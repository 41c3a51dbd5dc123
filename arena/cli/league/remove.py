from pathlib import Path

import click

from arena.cli.common import options
from arena.tournaments.league.changes import remove_bots
from arena.tournaments.league.settings import FILE
from arena.translation import tr
from arena.views.text import notice


@click.command("remove")
@options.folder
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
def command(folder: Path, names: tuple[str, ...]) -> None:
    """Take bots out of the league. Their games stay stored, and count again if they come back.

    \b
    Example:
      arena league remove spring carol
    """
    withdrawn = remove_bots(folder, names)
    notice(tr("Removed {names}.", names=", ".join(names)))
    if withdrawn:
        notice(
            tr(
                "To bring an entry back, take its name out of withdrawn in {file}.",
                file=folder / FILE,
            )
        )
