"""A game of your own, in one file: `arena play examples/tictactoe.py BOT BOT`."""

import re

from arena import Cell, Game, IllegalMove, Setup, UnreadableMove

MARKS = "XO"
ROWS = [[(row, column) for column in range(3)] for row in range(3)]
DIAGONALS = [[(0, 0), (1, 1), (2, 2)], [(0, 2), (1, 1), (2, 0)]]
LINES = [*ROWS, *zip(*ROWS, strict=True), *DIAGONALS]
LEGEND = {".": Cell(), "X": Cell(seat=0, text="X"), "O": Cell(seat=1, text="O")}


class TicTacToe(Game):
    """Be the first to get three in a row, a column or a diagonal.

    `X` moves first, then `O`. Before each turn your bot reads four lines from stdin: its own mark,
    then the board's three rows, with `.` for an empty cell. It prints the row and the column of an
    empty cell, each from 0 to 2, as one line such as `0 2`, and flushes.
    """

    name = "tictactoe"
    legend = LEGEND

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.cells = {cell: "." for row in ROWS for cell in row}
        self.turns = 0

    def position(self) -> str:
        return "\n".join([MARKS[self.turns % 2], *self.board()]) + "\n"

    def legal_moves(self) -> list[str]:
        return [f"{row} {column}" for (row, column), mark in self.cells.items() if mark == "."]

    def play(self, move: str) -> None:
        numbers = re.fullmatch(r"(-?[0-9]{1,9})\s+(-?[0-9]{1,9})", move)
        if not numbers:
            raise UnreadableMove("a move is a row and a column, such as 0 2")
        cell = int(numbers[1]), int(numbers[2])
        if cell not in self.cells:
            raise IllegalMove("rows and columns are from 0 to 2")
        if self.cells[cell] != ".":
            raise IllegalMove("that cell is taken")
        self.cells[cell] = MARKS[self.turns % 2]
        self.turns += 1
        over = any(self.scores()) or self.turns == len(self.cells)
        self.to_move = None if over else self.turns % 2

    def scores(self) -> list[int]:
        lines = {"".join(self.cells[cell] for cell in line) for line in LINES}
        return [int(mark * 3 in lines) for mark in MARKS]

    def board(self) -> list[str]:
        return ["".join(self.cells[cell] for cell in row) for row in ROWS]
