"""What ends a search, other than running out of moves."""

from grid import Grid

TABLE_BYTES = 64 << 20


class Exhausted(Exception):
    """The time or the table has run out."""


def table_capacity(grid: Grid) -> int:
    """How many positions a search may remember."""
    return TABLE_BYTES // (500 + grid.bits // 2)
