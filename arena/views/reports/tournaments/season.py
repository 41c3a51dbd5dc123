"""A season in the terminal, and for a spreadsheet."""

from rich.console import Group
from rich.text import Text

from arena.tournaments.league.overviews.season import Season
from arena.translation import tr
from arena.views.common.short_names import short_names
from arena.views.common.text import one_line
from arena.views.reports.spreadsheet import Value, spreadsheet
from arena.views.reports.tournaments.columns import Column, fits, fitted
from arena.views.reports.tournaments.standings import halves

_TITLE_ROOM = 12


def season_report(season: Season, width: int) -> Group:
    rows = season.standings
    titles = short_names([one_line(title) for title in season.leagues], _TITLE_ROOM)
    columns = [
        Column("#", [str(row.rank) for row in rows]),
        Column(tr("Bot"), [one_line(row.name) for row in rows], words=True),
        *(
            Column(title, [_figure(row.by_league[at]) for row in rows], drop=len(titles) - at)
            for at, title in enumerate(titles)
        ),
        Column(tr("Total"), [Text(halves(row.points), "bold") for row in rows]),
    ]
    hint = tr("The first leagues' columns don't fit here. --csv and --html have them all.")
    return Group(fitted(columns, width), *([] if fits(columns, width) else [Text(hint, "dim")]))


def season_csv(season: Season, *, semicolons: bool = False) -> bytes:
    rows: list[list[Value]] = [["rank", "name", *season.leagues, "points"]]
    rows += [[row.rank, row.name, *row.by_league, row.points] for row in season.standings]
    return spreadsheet(rows, semicolons=semicolons)


def _figure(points: float | None) -> str:
    return "-" if points is None else halves(points)
