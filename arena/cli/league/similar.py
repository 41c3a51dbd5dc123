from pathlib import Path

import click

from arena.cli.common import options
from arena.starters import starter_files
from arena.tournaments.copies.entries import alike_entries
from arena.tournaments.league.settings import read_config
from arena.translation import tr
from arena.views.text import notice, one_line


@click.command("similar")
@options.folder
@options.as_json
def command(folder: Path, as_json: bool) -> None:
    """List the entries that look copied, whatever their names, comments and layout.

    \b
    Example:
      arena league similar spring
    """
    config = read_config(folder)
    pairs = alike_entries(folder, config, starter_files(config.game).values())
    for pair in pairs:
        click.echo(one_line(f"{pair.share:4.0%}  {pair.names[0]}  ↔  {pair.names[1]}"))
    if as_json:
        options.print_json({"pairs": [{"names": one.names, "share": one.share} for one in pairs]})
    if pairs:
        notice(tr("This is a hint, and no proof. The host's page shows the sources side by side."))
    else:
        notice(tr("No two entries look alike."))
