"""A league's tables in the terminal, and for a spreadsheet."""

import csv
import io
from collections.abc import Iterator, Sequence

from rich import box
from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from arena.referees.records.faults import Status
from arena.tournaments.results.standings import Standing, Table
from arena.views.common.league_notes import table_remarks
from arena.views.common.text import count, duration, one_line

MAX_CROSSED = 40
"""The most bots for which the terminal gets a crosstable."""
FAULTS = [status.value for status in Status if status is not Status.OK]
_CROSSED_NAME = 14


def league_report(table: Table, width: int) -> Group:
    """The standings come last but for the remarks, so that they are what stays on the screen."""
    title = Text(f"{one_line(table.game)}: {count(table.games, 'game')}", "bold")
    if table.provisional:
        title.append(" (provisional)", "yellow")
    parts: list[RenderableType] = []
    if table.games and len(table.standings) <= MAX_CROSSED:
        parts += [*_crosstable(table, width), ""]
    if faulty := [standing for standing in table.standings if standing.faults]:
        parts += [Text("Faults", "bold"), _faults(faulty), ""]
    parts += [title, _standings(table.standings)]
    if remarks := table_remarks(table):
        parts += ["", *map(Text, remarks)]
    return Group(*parts)


def grid(*headings: str) -> Grid:
    """Numbers in every column but the one headed Bot, which alone gives way when room is short."""
    table = Grid(box=box.SIMPLE_HEAD, show_edge=False, padding=0, pad_edge=False)
    for heading in headings:
        if heading == "Bot":
            table.add_column(heading, overflow="fold")
        else:
            table.add_column(heading, justify="right", no_wrap=True)
    return table


def halves(points: float) -> str:
    return f"{int(points) or ''}½" if points % 1 else str(int(points))


def table_csv(table: Table) -> bytes:
    """With a BOM, without which Excel reads Cyrillic as some other alphabet."""
    fields = ["games", "wins", "draws", "losses", "points", "elo", "elo_error", "faults"]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["rank", "name", *fields, *FAULTS, "seconds_per_move"])
    for standing in table.standings:
        name, seconds = one_line(standing.name), standing.seconds_per_move
        writer.writerow(
            [
                standing.rank,
                f"'{name}" if name.startswith(tuple("=+-@＝＋－＠")) else name,  # or it's a formula
                *(getattr(standing, field) for field in fields),
                *(standing.faults_by_kind.get(kind, 0) for kind in FAULTS),
                "" if seconds is None else f"{seconds:.6f}",
            ]
        )
    return text.getvalue().encode("utf-8-sig")


def _standings(standings: Sequence[Standing]) -> Grid:
    table = grid(
        "#",
        "Bot",
        "Games",
        "Wins",
        "Draws",
        "Losses",
        "Points",
        "Elo",
        "±95%",
        "Faults",
        "Per move",
    )
    for row in standings:
        table.add_row(
            str(row.rank),
            Text(one_line(row.name)),
            *map(str, (row.games, row.wins, row.draws, row.losses)),
            Text(halves(row.points), "bold"),
            f"{round(row.elo):+}" if round(row.elo) else "0",
            f"{row.elo_error:.0f}",
            Text(str(row.faults), "red" if row.faults else "dim"),
            "-" if row.seconds_per_move is None else duration(row.seconds_per_move),
        )
    return table


def _faults(standings: Sequence[Standing]) -> Grid:
    kinds = [kind for kind in FAULTS if any(kind in row.faults_by_kind for row in standings)]
    table = grid("Bot", *kinds)
    for row in standings:
        counts = (str(row.faults_by_kind.get(kind, "-")) for kind in kinds)
        table.add_row(Text(one_line(row.name)), *counts)
    return table


def _crosstable(table: Table, width: int) -> Iterator[Text]:
    """In as many blocks of columns as it takes to fit."""
    cells = [
        [halves(points) if games else "·" for points, games in row] for row in table.crosstable
    ]
    bots = len(cells)
    wide = 1 + max(len(str(bots)), *(len(cell) for row in cells for cell in row))
    names = [Text(one_line(standing.name)) for standing in table.standings]
    room = min(
        max(cell_len(name.plain) for name in names), max(_CROSSED_NAME, width - 3 - wide * bots)
    )
    for name in names:
        name.truncate(room, overflow="ellipsis", pad=True)
    blocks = -(-bots // max(1, (width - 3 - room) // wide))
    step = -(-bots // blocks)
    yield Text("Crosstable: each row's 1, ½ or 0 a game against each column", "bold")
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
