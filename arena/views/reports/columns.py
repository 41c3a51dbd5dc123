"""A terminal table that gives up its lesser columns before it squeezes the names."""

from collections.abc import Sequence
from typing import NamedTuple

from rich import box
from rich.cells import cell_len
from rich.table import Table
from rich.text import Text

NAME_ROOM = 32
"""Columns are dropped to show this much of a name on one line. The rest of it wraps."""


class Column(NamedTuple):
    heading: str
    cells: Sequence[str | Text]
    drop: int = 0
    """When room is short, the column with the highest number goes first. One with 0 stays."""
    words: bool = False
    """Whether it holds text, which may wrap, and not numbers."""

    @property
    def width(self) -> int:
        widest = max(cell_len(str(cell)) for cell in (self.heading, *self.cells))
        return min(widest, NAME_ROOM) if self.words else widest


def fits(columns: Sequence[Column], width: int) -> bool:
    return sum(column.width + 1 for column in columns) - 1 <= width


def fitted(columns: Sequence[Column], width: int) -> Table:
    kept = list(columns)
    while not fits(kept, width) and any(column.drop for column in kept):
        kept.remove(max(kept, key=lambda column: column.drop))
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=0, pad_edge=False)
    for column in kept:
        if column.words:
            table.add_column(Text(column.heading), overflow="fold")
        else:
            table.add_column(Text(column.heading), justify="right", no_wrap=True)
    for row in zip(*(column.cells for column in kept), strict=True):
        table.add_row(*(Text(cell) if isinstance(cell, str) else cell for cell in row))
    return table
