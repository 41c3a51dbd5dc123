from pathlib import Path

import click

from arena.cli.common import options
from arena.cli.league.season import measure, print_season
from arena.tournaments.contest.access import HOST
from arena.tournaments.contest.club import Club


@click.command("table")
@options.folder
@measure
@options.as_json
@options.as_csv
@options.excel
def command(folder: Path, places: bool | None, as_json: bool, as_csv: bool, excel: bool) -> None:
    """Print the term's table, which has every member and every task that has opened.

    \b
    Example:
      arena club table school
    """
    options.refuse_two_formats(as_json, as_csv or excel)
    with Club(folder) as club:
        season = club.table(HOST, places=places)
    print_season(season, as_json=as_json, as_csv=as_csv, excel=excel)
