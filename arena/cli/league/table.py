from pathlib import Path

import click

from arena.cli.common import options
from arena.cli.league import options as league_options
from arena.tournaments.league.league import League, open_league
from arena.tournaments.league.overviews.bracket import Bracket, read_bracket
from arena.tournaments.league.overviews.documents import table_document
from arena.tournaments.results.table import Table
from arena.tournaments.systems.base import SystemName
from arena.translation import tr, tr_plural
from arena.views.common.league_notes import absence, gauntlet_remark, table_remarks
from arena.views.common.text import console, notice, one_line


@click.command("table")
@league_options.folder
@options.as_json
@league_options.as_csv
@league_options.excel
def command(folder: Path, as_json: bool, as_csv: bool, excel: bool) -> None:
    """Print the table as it stands, even during a run.

    \b
    Examples:
      arena league table spring
      arena league table spring --csv > spring.csv
    """
    options.refuse_two_formats(as_json, as_csv or excel)
    with open_league(folder) as league:
        table, bracket = league.table(), read_bracket(league)
    # Printed with the store closed, since a pager could otherwise hold up the start of a run.
    for entrant in league.absent:
        notice(absence(entrant))
    if as_csv or excel:
        from arena.views.reports.tournaments.standings import table_csv

        click.echo(table_csv(table, semicolons=excel), nl=False)
        _remark(table)
    else:
        print_table(league, table, bracket, as_json=as_json)


def print_table(league: League, table: Table, bracket: Bracket | None, *, as_json: bool) -> None:
    if as_json:
        options.print_json(table_document(league, table, bracket))
        _remark(table)
        return
    from arena.views.reports.tournaments.bracket import bracket_report
    from arena.views.reports.tournaments.standings import league_report

    screen = console()
    screen.print(league_report(table, screen.width, bracket_report(bracket) if bracket else None))
    if league.config.system is SystemName.GAUNTLET and table.games:
        screen.print(gauntlet_remark(league.entrants[0].name))
    if sum(row.games for row in table.standings) > table.games * league.config.seats:
        screen.print(
            tr("Earlier versions' games stand in for those that new ones have yet to play.")
        )
    if league.absent:
        screen.print(
            tr(
                "Not playing: {names}.",
                names=", ".join(one_line(each.name) for each in league.absent),
            )
        )
    if superseded := league.stored - table.games:
        screen.print(
            tr_plural(
                "Stored, but not counted with these bots and settings: {n:,} game.",
                "Stored, but not counted with these bots and settings: {n:,} games.",
                superseded,
            )
        )


def _remark(table: Table) -> None:
    for remark in table_remarks(table):
        notice(remark)
