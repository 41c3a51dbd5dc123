from pathlib import Path

import click

from arena.cli.common import options
from arena.tournaments.league.snapshot import Snapshot, read_snapshot
from arena.tournaments.systems.base import SystemName
from arena.translation import tr, tr_plural
from arena.views.notes import absence, gauntlet_remark, table_remarks
from arena.views.status import status_remarks
from arena.views.text import console, notice, one_line


@click.command("table")
@options.folder
@options.as_json
@options.as_csv
@options.excel
def command(folder: Path, as_json: bool, as_csv: bool, excel: bool) -> None:
    """Print the table as it stands, even during a run.

    \b
    Examples:
      arena league table spring
      arena league table spring --csv > spring.csv
    """
    options.refuse_two_formats(as_json, as_csv or excel)
    snapshot = read_snapshot(folder)
    for entrant in snapshot.absent:
        notice(absence(entrant))
    if as_csv or excel:
        from arena.views.reports.tables import table_csv

        click.echo(table_csv(snapshot.table, semicolons=excel), nl=False)
        _remark(snapshot)
    else:
        print_table(snapshot, as_json=as_json)


def print_table(snapshot: Snapshot, *, as_json: bool) -> None:
    table, bracket = snapshot.table, snapshot.bracket
    if as_json:
        options.print_json(snapshot.document())
        _remark(snapshot)
        return
    from arena.views.reports.tables import (
        bracket_report,
        league_report,
        problem_report,
        strength_chart,
    )

    screen = console()
    if table.of_problem:
        screen.print(problem_report(table, snapshot.versions, screen.width))
        for remark in [*table_remarks(table), *status_remarks(snapshot)]:
            screen.print(remark)
        return
    screen.print(league_report(table, screen.width, bracket_report(bracket) if bracket else None))
    screen.print(strength_chart(table, snapshot.config.kept_versions, screen.width))
    if snapshot.config.system is SystemName.GAUNTLET and table.games:
        screen.print(gauntlet_remark(snapshot.entrants[0].name))
    if sum(row.games for row in table.standings) > table.games * snapshot.config.seats:
        screen.print(
            tr("Earlier versions' games stand in for those that new ones have yet to play.")
        )
    for remark in status_remarks(snapshot):
        screen.print(remark)
    if snapshot.is_practice:
        screen.print(tr("`arena league close` plays the deciding table."))
    if snapshot.absent:
        screen.print(
            tr(
                "Not playing: {names}.",
                names=", ".join(one_line(each.name) for each in snapshot.absent),
            )
        )
    if superseded := snapshot.stored - table.games:
        screen.print(
            tr_plural(
                "Stored, but not counted with these bots and settings: {n:,} game.",
                "Stored, but not counted with these bots and settings: {n:,} games.",
                superseded,
            )
        )


def _remark(snapshot: Snapshot) -> None:
    for remark in [*table_remarks(snapshot.table), *status_remarks(snapshot)]:
        notice(remark)
