from pathlib import Path

import click

from arena.cli.common import options
from arena.cli.league import options as league_options
from arena.tournaments.league.league import League, open_league
from arena.tournaments.results.standings import Table
from arena.views.common.league_notes import absence, table_remarks
from arena.views.common.text import console, count, notice, one_line


@click.command("table")
@league_options.folder
@options.as_json
@click.option("--csv", "as_csv", is_flag=True, help="Print the standings for a spreadsheet.")
def command(folder: Path, as_json: bool, as_csv: bool) -> None:
    """Print the table as it stands, even during a run.

    \b
    Examples:
      arena league table spring
      arena league table spring --csv > spring.csv
    """
    if as_json and as_csv:
        raise click.UsageError("Give --json or --csv, not both.")
    with open_league(folder) as league:
        table = league.table()
    # Printed with the store closed, since a pager could otherwise hold up the start of a run.
    for entrant in league.absent:
        notice(absence(entrant))
    if as_csv:
        from arena.views.reports.standings import table_csv

        click.echo(table_csv(table), nl=False)
        _remark(table)
    else:
        print_table(league, table, as_json=as_json)


def print_table(league: League, table: Table, *, as_json: bool) -> None:
    if as_json:
        options.print_json(_document(league, table))
        _remark(table)
        return
    from arena.views.reports.standings import league_report

    screen = console()
    screen.print(league_report(table, screen.width))
    if league.absent:
        screen.print(f"Not playing: {', '.join(one_line(each.name) for each in league.absent)}.")
    if superseded := league.stored - table.games:
        screen.print(
            f"Stored, but not counted with these bots and settings: {count(superseded, 'game')}."
        )


def _remark(table: Table) -> None:
    for remark in table_remarks(table):
        notice(remark)


def _document(league: League, table: Table) -> dict[str, object]:
    return {
        "game": table.game,
        "games": table.games,
        "scheduled": table.scheduled,
        "provisional": table.provisional,
        "repeats": table.repeats,
        "standings": table.standings,
        "absent": [{"name": each.name, "reason": each.problem} for each in league.absent],
    }
