from pathlib import Path

import click

from arena.cli.common import options
from arena.tournaments.contest.names import near_match
from arena.tournaments.league.season import Season, read_season
from arena.translation import tr
from arena.views.notes import season_remarks
from arena.views.text import console, notice, one_line

measure = click.option(
    "--places/--points",
    default=None,
    help="What to add up. By default it is points if the leagues are alike, and otherwise"
    " places, where the lowest total wins.",
)


@click.command("season")
@click.argument(
    "folders", metavar="DIR...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@measure
@options.as_json
@options.as_csv
@options.excel
@click.option(
    "--html",
    "page",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Also write the table as a web page.",
)
def command(
    folders: tuple[Path, ...],
    places: bool | None,
    as_json: bool,
    as_csv: bool,
    excel: bool,
    page: Path | None,
) -> None:
    """Add up each name's results over several leagues.

    \b
    Examples:
      arena league season september october november
      arena league season xonix-cup flood-cup --html season.html
    """
    options.refuse_two_formats(as_json, as_csv or excel)
    season = read_season(folders, places=places)
    if page:
        from arena.web.site import write_season_page

        write_season_page(season, page)
        notice(tr("Open {page}", page=page))
    print_season(season, as_json=as_json, as_csv=as_csv, excel=excel)


def print_season(season: Season, *, as_json: bool, as_csv: bool, excel: bool) -> None:
    if as_json:
        options.print_json(season)
    else:
        from arena.views.reports.tables import season_csv, season_report

        if as_csv or excel:
            click.echo(season_csv(season, semicolons=excel), nl=False)
        else:
            screen = console()
            screen.print(season_report(season, screen.width))
    for remark in season_remarks(season):
        notice(remark)
    names = [row.name for row in season.standings]
    for at, name in enumerate(names):
        if other := near_match(name, names[:at]):
            twins = tr(
                "{other} and {name} are counted apart, because they are spelt differently. If they"
                " are one person, use `arena league rename`.",
                other=one_line(other),
                name=one_line(name),
            )
            notice(twins)
