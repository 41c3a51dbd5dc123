"""The board's geometry, on bitboards.

A set of cells is an integer, with a bit for each character of the board's text, and a single cell
is a set of one. The newlines are never free, and stop a shift from wrapping into the next row.
"""

from collections.abc import Iterator

HORIZON = 200
"""Nothing spreads for more steps than this, which bounds the work on the largest boards."""


def cells(board: str, characters: str) -> int:
    digits = {ord(c): "1" if c in characters else "0" for c in ".\nABCDabcd"}
    return int(board.translate(digits)[::-1], 2)


def each(these: int) -> Iterator[int]:
    while these:
        cell = these & -these
        these ^= cell
        yield cell


class Grid:
    def __init__(self, height: int, width: int) -> None:
        self.stride = width + 1
        self.bits = height * self.stride
        rows = ("10" * self.stride, "01" * self.stride)
        self.black = int("".join(rows[row % 2][: self.stride] for row in range(height)), 2)
        """Every other cell, as on a chessboard."""

    def letter(self, head: int, target: int) -> str:
        step = target.bit_length() - head.bit_length()
        return {-1: "L", 1: "R", -self.stride: "U", self.stride: "D"}[step]

    def around(self, these: int) -> int:
        return these << 1 | these >> 1 | these << self.stride | these >> self.stride

    def steps(self, head: int, free: int) -> list[int]:
        stride = self.stride
        return [c for c in (head << 1, head >> 1, head << stride, head >> stride) if c & free]

    def reach(self, front: int, free: int) -> int:
        """The free cells that can be walked to from `front`."""
        stride, slant, left = self.stride, self.stride - 1, free
        for _ in range(HORIZON):
            # As `around`, in three shifts for four.
            front |= front << slant
            front = (front << 1 | front >> stride) & left
            if not front:
                break
            left ^= front
        return free ^ left

    def edges(self, these: int) -> int:
        """How many pairs of these cells share a side."""
        return (these & these >> 1).bit_count() + (these & these >> self.stride).bit_count()

    def alternating(self, head: int, these: int) -> int:
        """The most of these cells that a walk from `head` could take, as it alternates colours."""
        black = (these & self.black).bit_count()
        white = these.bit_count() - black
        first, second = (white, black) if head & self.black else (black, white)
        return 2 * first if first <= second else 2 * second + 1

    def has_chambers(self, these: int) -> bool:
        """Whether the open ground among these cells, that of 2×2 squares, is in several parts."""
        pairs = these & these >> 1
        squares = pairs & pairs >> self.stride
        first = squares & -squares
        return first | self.reach(first, squares) != squares

    def may_split(self, cell: int, free: int) -> bool:
        """Whether the cell's free neighbours fail to join up within the eight cells around it."""
        row = cell << 1 | cell | cell >> 1
        ring = (row << self.stride | row | row >> self.stride) & free & ~cell
        sides = self.around(cell) & ring
        corners = ring & (sides << 1 | sides >> 1) & (sides << self.stride | sides >> self.stride)
        return sides.bit_count() - corners.bit_count() > 1
