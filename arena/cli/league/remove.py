from pathlib import Path

import click

from arena.cli.league import options as league_options
from arena.tournaments.league.remove import remove_bots
from arena.tournaments.league.settings.config import FILE
from arena.translation import tr
from arena.views.common.text import notice


@click.command("remove")
@league_options.folder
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
