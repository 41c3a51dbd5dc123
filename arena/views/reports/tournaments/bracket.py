"""A knockout's bracket in the terminal: a list of ties, which fits any width."""

from collections.abc import Iterator
from itertools import groupby

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from arena.tournaments.league.overviews.bracket import Bracket, Pairing, Side
from arena.views.common.bracket_notes import decision, tie_title
from arena.views.common.text import one_line
from arena.views.reports.tournaments.standings import halves


def bracket_report(bracket: Bracket) -> Group:
    return Group(*_parts(bracket))


def _parts(bracket: Bracket) -> Iterator[RenderableType]:
    titled = [
        (tie_title(bracket, stage, tie), tie)
        for stage, ties in enumerate(bracket)
        for tie in sorted(ties, key=lambda tie: not tie.third_place)
    ]
    for title, ties in groupby(titled, key=lambda each: each[0]):
        table = Table.grid(padding=(0, 1))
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
