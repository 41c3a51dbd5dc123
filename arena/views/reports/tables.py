"""A league's table, its bracket and a season, for a terminal or for a spreadsheet."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from arena.referees.records.faults import Status
from arena.tournaments.league.season import Season
from arena.tournaments.league.snapshot import Bracket, Pairing, Side
from arena.tournaments.results.standings import Standing, Table, Totals
from arena.translation import tr, tr_plural
from arena.views.notes import (
    decision,
    mean_text,
    place_range,
    seat_remarks,
    table_remarks,
    tie_title,
)
from arena.views.reports.columns import NAME_ROOM, Column, fits, fitted
from arena.views.reports.spreadsheet import Value, spreadsheet
from arena.views.text import one_line, points_text, short_names, time_text

MAX_CROSSED = 40
"""The most bots for which the terminal gets a crosstable."""
FAULTS = [status.value for status in Status if status is not Status.OK]
_CROSSED_NAME = 14


def league_report(table: Table, width: int, bracket: RenderableType | None = None) -> Group:
    """The standings come last but for the remarks, so that they are what stays on the screen.

    A knockout's bracket takes the place of the crosstable.
    """
    title = Text(
        tr_plural(
            "{game}: {n:,} game", "{game}: {n:,} games", table.games, game=one_line(table.game)
        ),
        "bold",
    )
    if table.provisional:
        title.append(" " + tr("(provisional)"), "yellow")
    parts: list[RenderableType] = []
    if bracket:
        parts.append(bracket)
    elif table.games and not (table.solo or table.by_rating or len(table.standings) > MAX_CROSSED):
        parts += [*_crosstable(table, width), ""]
    if faulty := [standing for standing in table.standings if standing.faults]:
        parts += [Text(tr("Faults"), "bold"), _faults(faulty, width), ""]
    parts += [title, _standings(table, width)]
    if remarks := seat_remarks(table) + table_remarks(table):
        parts += ["", *map(Text, remarks)]
    return Group(*parts)


def problem_report(table: Table, versions: Mapping[str, int], width: int) -> Group:
    rows = table.standings
    columns = [
        Column("#", [str(row.rank) for row in rows]),
        Column(tr("Entrant"), [one_line(row.name) for row in rows], words=True),
        Column(
            tr("Points"), [Text(f"{row.points:.10g}" if row.games else "-", "bold") for row in rows]
        ),
    ]
    if versions:
        columns.append(Column(tr("Version"), [str(versions.get(row.name, "")) for row in rows], 1))
    return Group(Text(one_line(table.game), "bold"), fitted(columns, width))


def result_columns(
    ranking: Sequence[tuple[int | None, Standing | Totals]], *, solo: bool
) -> list[Column]:
    """What the finished table and the live one both start with. A house bot has no place."""
    rows = [row for _, row in ranking]
    who = [
        Column("#", [str(place) if place else Text(tr("house"), "dim") for place, _ in ranking]),
        Column(tr("Bot"), [one_line(row.name) for row in rows], words=True),
        Column(tr("Games"), [str(row.games) for row in rows], drop=4),
    ]
    if solo:
        means = [Text(mean_text(row.mean_score), "bold") for row in rows]
        return [*who, Column(tr("Mean score"), means)]
    return [
        *who,
        Column(tr("Wins"), [str(row.wins) for row in rows], drop=2),
        Column(tr("Draws"), [str(row.draws) for row in rows], drop=7),
        Column(tr("Losses"), [str(row.losses) for row in rows], drop=6),
        Column(tr("Points"), [Text(halves(row.points), "bold") for row in rows]),
    ]


def faults_column(faults: Sequence[int]) -> Column:
    cells = [Text(str(number), "red" if number else "dim") for number in faults]
    return Column(tr("Faults"), cells, drop=3)


def halves(points: float) -> str:
    """Without the commas, to keep the columns narrow."""
    return points_text(points).replace(",", "")


def table_csv(table: Table, *, semicolons: bool = False) -> bytes:
    fields = ["rank", "name", "games", "wins", "draws", "losses", "points"]
    fields += ["elo", "elo_error", "faults"]
    # Scripts may count columns, so a new one goes last.
    last = ["seconds_per_move", *["mean_score"] * table.solo]
    if any(row.house for row in table.standings) and not table.house_only:
        last.append("place")
    rows: list[list[Value]] = [[*fields, *FAULTS, *last]]
    rows += [
        [
            *(getattr(standing, field) for field in fields),
            *(standing.faults_by_kind.get(kind, 0) for kind in FAULTS),
            *(getattr(standing, field) for field in last),
        ]
        for standing in table.standings
    ]
    return spreadsheet(rows, semicolons=semicolons)


def _standings(table: Table, width: int) -> Grid:
    rows = table.standings
    times = ["-" if (time := row.seconds_per_move) is None else time_text(time) for row in rows]
    elos = [round(row.elo or 0) for row in rows]
    ratings = [
        Column(tr("Elo"), [f"{elo:+}" if elo else "0" for elo in elos], drop=5),
        Column("±95%", [f"{row.elo_error or 0:.0f}" for row in rows], drop=8),
    ]
    ranges = Column(tr("Could be"), list(map(place_range, rows)), drop=1)
    seats = Column(tr("By seat"), ["/".join(map(str, row.wins_by_seat)) for row in rows], drop=10)
    columns = [
        *result_columns([(table.shown_place(row), row) for row in rows], solo=table.solo),
        *([ranges] if table.has_open_places else []),
        *([] if table.solo else ratings),
        faults_column([row.faults for row in rows]),
        Column(tr("Per move"), times, drop=9),
        *([] if table.solo else [seats]),
    ]
    if any(row.note for row in rows):
        columns.append(Column(tr("Note"), [one_line(row.note) for row in rows], 1, words=True))
    if table.by_rating:  # The rating is what matters, and stays longest.
        columns = [each._replace(drop=0) if each in ratings else each for each in columns]
    return fitted(columns, width)


def strength_chart(table: Table, versions: Sequence[str], width: int) -> Group:
    """A line for each version, oldest first: its rating's interval, or else its mean score."""
    rows = [row for name in versions if (row := table.row(name)) and row.games]
    if len(rows) < 2:
        return Group()
    middles = [(row.mean_score if table.solo else row.elo) or 0 for row in rows]
    spans = [
        (middle - (row.elo_error or 0), middle, middle + (row.elo_error or 0))
        for middle, row in zip(middles, rows, strict=True)
    ]
    low, high = min(span[0] for span in spans), max(span[2] for span in spans)
    cells = max(8, min(NAME_ROOM, width // 3))

    def bar(span: tuple[float, float, float]) -> Text:
        start, middle, end = (round((at - low) / (high - low or 1) * (cells - 1)) for at in span)
        line = " " * start + "─" * (middle - start) + "●" + "─" * (end - middle)
        return Text(line, "cyan")

    figures = [mean_text(each) if table.solo else f"{each:+.0f}" for each in middles]
    columns = [
        Column(tr("Version"), [one_line(row.name) for row in rows], words=True),
        Column(tr("Mean score") if table.solo else tr("Elo"), figures),
        Column("", list(map(bar, spans)), words=True),
        Column(tr("Note"), [one_line(row.note) for row in rows], 1, words=True),
    ]
    return Group("", Text(tr("Strength by version"), "bold"), fitted(columns, width))


def _faults(rows: Sequence[Standing], width: int) -> Grid:
    """A column for each kind of fault, or if those don't fit, a list of them beside each name."""
    names = Column(tr("Bot"), [one_line(row.name) for row in rows], words=True)
    kinds = [
        Column(kind, [str(row.faults_by_kind.get(kind, "-")) for row in rows])
        for kind in FAULTS
        if any(kind in row.faults_by_kind for row in rows)
    ]
    if not fits([names, *kinds], width):
        lists = ["\n".join(f"{kind} {n}" for kind, n in row.faults_by_kind.items()) for row in rows]
        kinds = [Column(tr("Faults"), lists)]
    return fitted([names, *kinds], width)


def _crosstable(table: Table, width: int) -> Iterator[Text]:
    """In as many blocks of columns as it takes to fit."""
    cells = [
        [halves(points) if games else "·" for points, games in row] for row in table.crosstable
    ]
    bots = len(cells)
    wide = 1 + max(len(str(bots)), *(len(cell) for row in cells for cell in row))
    whole = [one_line(standing.name) for standing in table.standings]
    short = short_names(whole, max(_CROSSED_NAME, width - 3 - wide * bots))
    room = min(max(map(cell_len, short)), max(_CROSSED_NAME, width - 3 - wide))
    names = [Text(name) for name in short]
    for name in names:
        name.truncate(room, overflow="ellipsis", pad=True)
    blocks = -(-bots // max(1, (width - 3 - room) // wide))
    step = -(-bots // blocks)
    yield Text(tr("Crosstable: each row's 1, ½ or 0 a game against each column"), "bold")
    for first in range(0, bots, step):
        columns = range(first, min(bots, first + step))
        yield Text(" " * (3 + room) + "".join(f"{at + 1:>{wide}}" for at in columns), "bold")
        for row, name in enumerate(names):
            line = Text.assemble(f"{row + 1:>2} ", name)
            for column in columns:
                points, games = table.crosstable[row][column]
                style = "green" if 2 * points > games else "red" if 2 * points < games else ""
                line.append(f"{cells[row][column]:>{wide}}", style)
            yield line


def bracket_report(bracket: Bracket) -> Group:
    return Group(*_parts(bracket))


def _parts(bracket: Bracket) -> Iterator[RenderableType]:
    titled = [
        (tie_title(bracket, stage, tie), tie)
        for stage, ties in enumerate(bracket)
        for tie in sorted(ties, key=lambda tie: not tie.third_place)
    ]
    for title, ties in groupby(titled, key=lambda each: each[0]):
        table = Grid.grid(padding=(0, 1))
        table.add_column(justify="right", no_wrap=True, min_width=4)
        table.add_column(overflow="fold")
        table.add_column(justify="right", no_wrap=True)
        for _, tie in ties:
            for side in tie.sides:
                table.add_row(*_cells(side, tie))
            if tie.winner:
                table.add_row("", Text(decision(tie), "dim"))
            table.add_row("")
        yield Text(title, "bold")
        yield table


def _cells(side: Side | None, tie: Pairing) -> list[Text]:
    if side is None:
        return [Text(), Text("?", "dim")]
    mark, style = ("→ ", "bold green") if side.name == tie.winner else ("", "")
    points = halves(side.points) if tie.games else ""
    return [
        Text(f"{mark}({side.seed})", style),
        Text(one_line(side.name), style),
        Text(points, style),
    ]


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
