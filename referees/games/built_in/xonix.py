"""Xonix on bitboards.

Cell (row, column) is bit `row * 16 + column`. The spare sixteenth column stops a shift from
wrapping into the next row, and is where the newline stands in a position's text, so that one
number indexes both.
"""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Self

from arena.referees.games.base import Cell, Effect, Setup
from arena.referees.games.extended import ExtendedGame

SIDE = 15
STRIDE = SIDE + 1
MAX_TURNS = 1000
STEPS = {"L": -1, "R": 1, "U": -STRIDE, "D": STRIDE}

CELLS = frozenset(row * STRIDE + column for row in range(SIDE) for column in range(SIDE))
BOARD = sum(1 << cell for cell in CELLS)
EDGE = BOARD & ~(BOARD << 1 & BOARD >> 1 & BOARD << STRIDE & BOARD >> STRIDE)
_RING = 0b111 | 0b101 << STRIDE | 0b111 << 2 * STRIDE
AROUND = {cell: _RING << cell >> STRIDE + 1 for cell in CELLS}

MINE, THEIRS, MY_CURSOR, THEIR_CURSOR = b"1234"


def _enclosed(walls: int) -> int:
    """The cells from which every walk off the board crosses `walls`."""
    unreached = BOARD & ~walls & ~EDGE
    front = EDGE & ~walls
    while front := unreached & (front << 1 | front >> 1 | front << STRIDE | front >> STRIDE):
        unreached ^= front
    return unreached


def _cells(rows: Sequence[str], characters: str) -> int:
    return sum(1 << cell for cell, sign in enumerate("\n".join(rows)) if sign in characters)


def uncaptured(rows: Sequence[str]) -> tuple[int, int] | None:
    """The row and column of a free cell that one player encloses, which no real game has."""
    cells = (_enclosed(_cells(rows, "13")) | _enclosed(_cells(rows, "24"))) & _cells(rows, ".")
    return divmod((cells & -cells).bit_length() - 1, STRIDE) if cells else None


class Xonix(ExtendedGame):
    """Wall off more of a 15×15 board than your opponent.

    Two players start top left and bottom right, each owning that cell. Top left is seat 0 and
    moves first.

    - A turn moves your cursor one cell: `L`, `R`, `U` or `D`. The cell becomes yours. You may
      walk over your own cells.
    - A move off the board or onto an opponent's cell is ignored: no fault, but the turn is spent.
    - After your move you take every free cell from which one cannot walk off the board without
      crossing your cells. That walk goes by sides, not corners, and may cross the opponent's
      cells. The board's edge is no wall.
    - The game ends when no free cell is left, or after 1,000 turns, 500 each.
    - Whoever owns more cells wins. A fault ends the game, and the offender loses.

    Before each turn your bot reads 15 lines of 15 characters from stdin: `.` free, `1` yours,
    `2` the opponent's, `3` your cursor, `4` the opponent's cursor. The board is never rotated.
    It prints one letter and flushes. One process plays the whole game and must not exit.
    Anything else that it wants to say goes to stderr.
    """

    name = "xonix"
    time = "10/10"
    letters = "LRUD"
    legend: ClassVar[Mapping[str, Cell]] = {
        ".": Cell(),
        "1": Cell(seat=0),
        "2": Cell(seat=1),
        "3": Cell(seat=0, cursor=True),
        "4": Cell(seat=1, cursor=True),
    }

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._turns = 0
        self._cursors = [min(CELLS), max(CELLS)]
        self._owned = [1 << cell for cell in self._cursors]
        self._free = BOARD ^ sum(self._owned)
        # Each seat's text is edited in place: a move changes two characters of it.
        self._views = [bytearray((b"." * SIDE + b"\n") * SIDE) for _ in range(2)]
        for seat, cell in enumerate(self._cursors):
            self._views[seat][cell], self._views[1 - seat][cell] = MY_CURSOR, THEIR_CURSOR

    @classmethod
    def at(cls, rows: Sequence[str]) -> Self:
        """The game in which the seat to move is sent these rows. Its turn limit starts afresh."""
        game = cls(Setup(seats=2))
        # The starting corners never change hands, so they show whose view this is.
        first, last = rows[0][0], rows[-1][-1]
        seat = int(first not in "13" and (first in "24" or last in "13"))
        view = "\n".join([*rows, ""])
        views = [view, view.translate(str.maketrans("1234", "2143"))][:: -1 if seat else 1]
        game.to_move = game._turns = seat
        game._views = [bytearray(each.encode()) for each in views]
        game._cursors = [each.index("3") for each in views]
        game._owned = [_cells(each.split(), "13") for each in views]
        game._free = _cells(rows, ".")
        return game

    def position(self) -> str:
        return self._views[self._turns & 1].decode()

    def legal_moves(self) -> Sequence[str]:
        seat = self._turns & 1
        targets = {move: self._cursors[seat] + step for move, step in STEPS.items()}
        return [move for move, cell in targets.items() if self._may_enter(seat, cell)] or ["L"]

    def play(self, move: str) -> Effect | None:
        seat = self._turns & 1
        target = self._cursors[seat] + STEPS[move]
        effect = self._step(seat, target) if self._may_enter(seat, target) else Effect.IGNORED
        self._turns += 1
        self.to_move = 1 - seat if self._free and self._turns < MAX_TURNS else None
        return effect

    def scores(self) -> Sequence[int]:
        return [cells.bit_count() for cells in self._owned]

    def board(self) -> Sequence[str]:
        return self._views[0].decode().split()

    def _may_enter(self, seat: int, cell: int) -> bool:
        return cell in CELLS and self._views[seat][cell] not in (THEIRS, THEIR_CURSOR)

    def _step(self, seat: int, target: int) -> Effect | None:
        mine, theirs = self._views[seat], self._views[1 - seat]
        source, self._cursors[seat] = self._cursors[seat], target
        retraced = mine[target] == MINE
        mine[source], theirs[source] = MINE, THEIRS
        mine[target], theirs[target] = MY_CURSOR, THEIR_CURSOR
        if retraced:
            return None
        # Only a new cell that touches two of the old can close a loop.
        closes = (self._owned[seat] & AROUND[target]).bit_count() > 1
        captured = _enclosed(self._owned[seat] | 1 << target) & self._free if closes else 0
        self._owned[seat] |= captured | 1 << target
        self._free &= ~self._owned[seat]
        if not captured:
            return None
        while captured:
            cell = captured.bit_length() - 1
            mine[cell], theirs[cell] = MINE, THEIRS
            captured ^= 1 << cell
        return Effect.CAPTURE
